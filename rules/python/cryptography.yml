library: cryptography
packages: [cryptography]

sinks:
  - weakness: weak-randomness
    call: cryptography.*.{AES,AESGCM,ChaCha20,Fernet,CBC,CTR,GCM}
    operand: 0+

misuses:
  - rule: weak-hash
    call: cryptography.*.hashes.{MD5,SHA1}
  - rule: weak-cipher
    call:
      - cryptography.*.algorithms.{TripleDES,ARC4,RC2,Blowfish,CAST5,IDEA}
      - cryptography.*.modes.ECB
