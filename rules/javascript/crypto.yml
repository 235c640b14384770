library: Node's and the web's cryptography, and password hashes
packages: [crypto, bcrypt, bcryptjs, argon2, md5, sha1, js-md5, blueimp-md5]

sinks:
  - weakness: weak-randomness
    call: crypto.createHmac
    operand: 1
  - weakness: weak-randomness
    call: crypto.{createCipheriv,pbkdf2,pbkdf2Sync,scrypt,scryptSync}
    operand: 1|2

misuses:
  - rule: weak-hash
    call: crypto.{createHash,hash}
    when: [{ on: 0, matches: "/^(rsa-)?(md[245]|sha-?1)$/i" }]
  - rule: weak-hash
    call: "{,*.}crypto.subtle.digest"
    when: [{ on: 0, matches: /^sha-1$/i }]
  - rule: weak-hash
    call: "{md5,sha1,js-md5,blueimp-md5}"
  - rule: weak-cipher
    call: crypto.{createCipheriv,createDecipheriv}
    when: [{ on: 0, matches: "/^(des|rc[24]|bf|blowfish|cast|idea)|-ecb$/i" }]
  # These derive the key with MD5 and no salt, and use the same vector each time.
  - rule: weak-cipher
    call: crypto.{createCipher,createDecipher}

models:
  - call:
      - "*.digest"
      - "{bcrypt,bcryptjs,argon2}.{hash,hashSync,compare,compareSync,verify}"
      - "{md5,sha1}"
    sanitizes: all

examples:
  cipher.js: |
    import { createCipheriv, createHash } from 'node:crypto';
    const algorithm = 'md5';
    createHash(algorithm); // ! weak-hash
    createHash('sha256'); // ok
    createCipheriv('aes-128-ecb', key, null); // ! weak-cipher
    createCipheriv('aes-256-gcm', key, vector); // ok
