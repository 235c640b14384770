library: Digest, OpenSSL, bcrypt and JWT
packages: [Digest, OpenSSL, BCrypt, JWT]

names:
  Password: /^@?(\w+_)?(password|passwd|pwd|pw|pass)$/i
  # A hash that something rests on, and one that only tells things apart.
  Protects: /passw|secret|token|signature|^sign|_sign|auth(?!or)|credential|nonce|salt|otp|session_?(id|key)|api_?key|verify/i
  Identifies: /cache|etag|checksum|avatar|fingerprint|dedup|colou?r|shard|bucket|file_?(name|hash)|pwned|websocket/i
  Digests: "{hexdigest,digest,base64digest}"
  WeakDigest: "{,OpenSSL.}Digest.{MD5,SHA1}{,()}.<Digests>"
  NotProduction: /^(?!.*(^|\/)(development|test)\.rb$)/

remedies:
  weak-hash: Use `Digest::SHA256`.
  fast-password-hash: Use `has_secure_password`, or `BCrypt::Password.create`.
  weak-cipher: Use `OpenSSL::Cipher.new('aes-256-gcm')`.
  jwt-unverified: "Call `JWT.decode(token, key, true, algorithm: '…')`."
  literal-key: Read the key with `ENV.fetch('…')`, or from Rails' credentials.

misuses:
  - rule: weak-hash
    call: <WeakDigest>
    when:
      - &other { on: 0+, written: <Password>, not: true }
      - { near: <Protects> }
      - &apart { near: <Identifies>, not: true }
  - rule: weak-hash
    call: <WeakDigest>
    when: [*other, { near: <Protects>, not: true }, *apart]
    confidence: low
    note: Nothing here shows that security rests on it.
  - rule: fast-password-hash
    call: "{,OpenSSL.}Digest.{MD5,SHA1,SHA2,SHA256,SHA384,SHA512}{,()}.<Digests>"
    when: [{ on: 0+, written: <Password> }, { near: /crypt|argon|pbkdf|pwned|breach|cache/i, not: true }]
  - rule: weak-cipher
    call: OpenSSL.Cipher{,.Cipher}
    when: [{ on: 0, matches: "/^(des|rc[24]|bf|blowfish|cast|idea)|ecb$/i" }]
  - { rule: weak-cipher, call: "OpenSSL.Cipher.{DES,RC2,RC4,BF}" }
  - { rule: weak-cipher, call: "OpenSSL.Cipher.AES{,128,192,256}", when: [{ on: 0+, matches: /^ecb$/i }] }
  - { rule: jwt-unverified, call: JWT.decode, when: [{ on: 2, is: false }] }
  - { rule: jwt-unverified, call: JWT.decode, when: [{ on: algorithm|3.algorithm, is: none }] }
  - {
      rule: literal-key,
      call: JWT.encode,
      when:
        [
          &given { on: 1, matches: <Literal> },
          &whole { on: 1, matches: /…/, not: true },
          &some { on: 1, off: true, not: true },
        ],
    }
  - { rule: literal-key, call: "OpenSSL.HMAC.<Digests>", when: [*given, *whole, *some] }
  - rule: literal-key
    call: ActiveSupport.Message{Encryptor,Verifier}
    when: [{ on: 0, matches: <Literal> }, { on: 0, matches: /…/, not: true }]
  - { rule: literal-key, assign: "OpenSSL.Cipher*.key", matches: <Literal> }
  - {
      rule: literal-key,
      target: /^(secret_key_base|secret_token)$/,
      matches: <Literal>,
      path: <NotProduction>,
    }
  - { rule: literal-key, call: set, when: [{ on: 0, is: session_secret }, *given, *whole] }
  - rule: literal-key
    call: use
    when:
      [
        { on: 0, named: Rack.Session.Cookie },
        { on: secret, matches: <Literal> },
        { on: secret, matches: /…/, not: true },
      ]

models:
  - call:
      [
        "{,OpenSSL.}Digest.*.<Digests>",
        "OpenSSL.HMAC.<Digests>",
        BCrypt.Password.create,
        BCrypt.Engine.hash_secret,
      ]
    sanitizes: all

examples:
  accounts.rb: |
    class Accounts
      KEY = 'a phrase'.freeze
      def store(password)
        Digest::SHA256.hexdigest(password) # ! fast-password-hash
      end
      def reset_token(email)
        Digest::MD5.hexdigest(email) # ! weak-hash
      end
      def avatar(email)
        Digest::MD5.hexdigest(email) # ok
      end
      def seal(claims, text)
        OpenSSL::Cipher.new('des-ede3') # ! weak-cipher
        OpenSSL::Cipher.new('aes-256-gcm') # ok
        JWT.encode(claims, KEY, 'HS256') # ! literal-key
        JWT.encode(claims, ENV.fetch('KEY'), 'HS256') # ok
        JWT.decode(text, nil, false) # ! jwt-unverified
      end
    end
  config/initializers/key.rb: |
    Shop::Application.config.secret_key_base = 'a phrase' # ! literal-key
