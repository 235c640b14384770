library: hashlib
packages: [hashlib]

misuses:
  - rule: weak-hash
    call: hashlib.{md5,sha1}
    when: [{ on: usedforsecurity, is: false, not: true }]
  - rule: weak-hash
    call: hashlib.new
    when:
      - { on: 0|name, matches: "/^(md[245]|sha-?1?)$/i" }
      - { on: usedforsecurity, is: false, not: true }

examples:
  digests.py: |
    import hashlib
    hashlib.md5(b'a')  # ! weak-hash
    hashlib.md5(b'a', usedforsecurity=False)  # ok
    hashlib.new('SHA1')  # ! weak-hash
    hashlib.new('sha256')  # ok
