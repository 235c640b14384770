library: Digests and ciphers
packages: [crypto, golang.org/x/crypto]

sinks:
  - weakness: weak-randomness
    call: crypto/hmac.New
    operand: 1
  - weakness: weak-randomness
    call: crypto/aes.NewCipher
    operand: 0

misuses:
  - rule: weak-hash
    call:
      - crypto/{md5,sha1}.{New,Sum}
      - crypto.{MD4,MD5,SHA1}.New
      - golang.org/x/crypto/md4.New
  - rule: weak-cipher
    call:
      - crypto/des.{NewCipher,NewTripleDESCipher}
      - crypto/rc4.NewCipher
      - golang.org/x/crypto/{blowfish,cast5,tea,xtea}.NewCipher

models:
  - call:
      - crypto/*.{Sum,Sum224,Sum256,Sum384,Sum512}
      - golang.org/x/crypto/bcrypt.GenerateFromPassword
    sanitizes: all

examples:
  main.go: |
    package main
    import (
      "crypto/aes"
      "crypto/des"
      "crypto/md5"
      "crypto/rc4"
      "crypto/sha1"
      "crypto/sha256"
      "crypto/tls"
    )
    func configure(data []byte, skip bool) {
      md5.Sum(data) // ! weak-hash
      sha1.New() // ! weak-hash
      sha256.Sum256(data)
      des.NewCipher(data) // ! weak-cipher
      rc4.NewCipher(data) // ! weak-cipher
      aes.NewCipher(data) // ok
      _ = &tls.Config{InsecureSkipVerify: true} // ! tls-unverified
      config := &tls.Config{InsecureSkipVerify: false}
      config.InsecureSkipVerify = skip // ok
      config.InsecureSkipVerify = true // ! tls-unverified
    }
