library: go-ldap
packages: [github.com/go-ldap/ldap]

names:
  Ldap: '{github.com/go-ldap,gopkg.in}/ldap*'

sinks:
  - weakness: ldap-injection
    call: <Ldap>.NewSearchRequest
    operand: 0|6
  - weakness: ldap-injection
    call: <Ldap>.SearchRequest
    operand: BaseDN|Filter

behaviours:
  - call: <Ldap>.{EscapeFilter,EscapeDN}
    sanitizes: [ldap-injection]
