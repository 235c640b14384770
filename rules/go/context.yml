library: Context values
packages: [context]

channels:
  - { name: value, call: context.WithValue, key: 1, sends: 2 }
  - { name: value, call: <Context>.Value, key: 0, receives: result }
