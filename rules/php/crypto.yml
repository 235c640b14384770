library: Hashes, ciphers, tokens and random values
packages: [Firebase.JWT, openssl_, mcrypt_]

names:
  Password: /^\$?(\w+_|new|old|user)?(password|passwd|pass|pwd|pw)(_?(new|old|\d))?$/i
  # A hash that something rests on, and one that only tells things apart.
  Protects: /passw|secret|token|signature|auth(?!or)|credential|nonce|salt|otp|session_?(id|key)|api_?key/i
  Identifies: /cache|etag|checksum|avatar|fingerprint|transient|colou?r|file_?(name|hash)|pwned/i
  SlowHash: /crypt|argon|pbkdf|^password_(hash|verify)$|pwned|breach|cache/i
  Literal: /^[^…]{4,}$/

remedies:
  weak-hash: Use `hash('sha256', …)`, or `hash_hmac` where a key is involved.
  fast-password-hash: Use `password_hash` and `password_verify`.
  weak-cipher: Use `sodium_crypto_secretbox`, or `aes-256-gcm` with a new nonce for each message.
  weak-randomness: Use `bin2hex(random_bytes(16))` or `random_int`.

sources:
  - { kind: random, call: "{rand,mt_rand,uniqid,lcg_value,str_shuffle}" }

sinks:
  - weakness: weak-randomness
    target: /(^\$?|_)(token|password|secret|nonce|salt|otp|csrf|(api|secret|session)_?(key|id)|(reset|verification|auth)_code)$|[a-z](Token|Password|Secret|Nonce|Salt)$/i
    shallow: true
  - weakness: weak-randomness
    returnedBy:
      {
        functionName: '/^_?(gen|generate|make|create|new|get|random)_?\w*(token|password|secret|nonce|salt|otp|session_?id|api_?key)$/i',
      }
    shallow: true
  - {
      weakness: weak-randomness,
      call: setcookie,
      when: [{ on: 0, matches: /sess|token|auth|remember/i }],
      operand: 1,
    }

misuses:
  - {
      rule: fast-password-hash,
      call: "{md5,sha1}",
      when: [{ on: 0, written: <Password> }, { near: <SlowHash>, not: true }],
    }
  - {
      rule: fast-password-hash,
      call: hash,
      when: [{ on: 1, written: <Password> }, { near: <SlowHash>, not: true }],
    }
  - rule: weak-hash
    call: "{md5,sha1}"
    when:
      [
        &other { on: 0+, written: <Password>, not: true },
        { on: 0+, written: <Protects> },
        &apart { near: <Identifies>, not: true },
      ]
  - rule: weak-hash
    call: hash
    when: [{ on: 0, matches: "/^(md[245]|sha1)$/i" }, *other, { near: <Protects> }, *apart]
  - {
      rule: weak-cipher,
      call: "openssl_{encrypt,decrypt}",
      when: [{ on: 1|cipher_algo, matches: '/^(des|rc[24]|bf)\b|-ecb$/i' }],
    }
  - {
      rule: weak-cipher,
      call: "mcrypt_{encrypt,decrypt}",
      when: [{ on: 0+, named: "MCRYPT_{DES,3DES,RC2,ARCFOUR,BLOWFISH,MODE_ECB}" }],
    }
  - {
      rule: literal-key,
      call: "{openssl_{encrypt,decrypt},hash_hmac}",
      when: [{ on: 2, matches: <Literal> }],
    }
  - { rule: literal-key, call: Firebase.JWT.JWT.encode, when: [{ on: 1, matches: <Literal> }] }
  - {
      rule: literal-key,
      call: Firebase.JWT.Key,
      when: [{ on: 0, matches: <Literal> }, { on: 1, matches: /^HS/ }],
    }

models:
  - { call: "{openssl_encrypt,sodium_crypto_secretbox,Firebase.JWT.JWT.{encode,decode}}", sanitizes: all }

examples:
  account.php: |
    <?php
    function store($password) { return md5($password); } // ! fast-password-hash
    function keep($password) { return password_hash($password, PASSWORD_DEFAULT); } // ok
    function sign($secret, $text) { return sha1($secret . $text); } // ! weak-hash
    function etag($text) { return md5($text); } // ok
    function hide($text, $key) { return openssl_encrypt($text, 'aes-128-ecb', $key); } // ! weak-cipher
    function seal($text) { return hash_hmac('sha256', $text, 'hunter22'); } // ! literal-key
    function invite() {
      $token = md5(uniqid()); // ! weak-randomness
      $secret = bin2hex(random_bytes(16)); $delay = rand(1, 5); // ok
    }
