library: SCS sessions
packages: [github.com/alexedwards/scs]

sinks:
  - weakness: trust-boundary
    call: github.com/alexedwards/scs*.Put
    operand: 1+
