library: Context values
packages: [context]

channels:
  - { name: value, call: context.WithValue, key: 1, sends: 2 }
  - { name: value, call: <Context>.Value, key: 0, receives: result }

names:
  # The key under which a middleware leaves the signed-in user.
  UserKey: /user(?!.?agent)|auth(?!or(?!i[sz]))|claims|session|principal|role|\buid|identity/i

context:
  - { call: &value "*{?ctx,Context,Context()}.Value", when: [{ on: 0, matches: <UserKey> }], gives: user }
  - { call: *value, when: [{ on: 0, written: <UserKey> }], gives: user }
