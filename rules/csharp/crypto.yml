library: Digests, ciphers and random values
packages: [System.Security, BCrypt.Net]

names:
  # What a digest is made for when nobody would gain by a collision.
  Fingerprint: /checksum|e_?tag|cache|fingerprint|avatar|dedup|(file|content)_?(md5|hash|sha1?)|content-md5|web_?socket/i
  Protects: /token|secret|sign(ature|ed)?$|^sign|salt|nonce|credential|auth(?!or\b)|hmac/i
  AboutPassword: /^(?!.*(hashed|encoded|encrypted))[a-z]*(passw(or)?d|pwd)(hash|bytes)?$/i
  BrokenHash:
    ["{MD5,SHA1}.{Create,HashData{,Async},TryHashData}", "{MD5,SHA1}{CryptoServiceProvider,Cng}", SHA1Managed]
  FastHash:
    [<BrokenHash>, "SHA{256,384,512}.{Create,HashData}", "SHA{256,384,512}{Managed,CryptoServiceProvider}"]
  LiteralKey: /^[^…]{4,}$/
  Unguessable: /(token|password|passwd|nonce|salt|secret|otp|session_?id|(api|secret|session)_?key)$/i

remedies:
  weak-hash: Use `SHA256`, or `HMACSHA256` where the digest proves who sent something.
  weak-cipher: Use `AesGcm`, with a new random nonce for each message.
  weak-randomness: Use `RandomNumberGenerator`.
  fast-password-hash: Use `PasswordHasher`, or `Rfc2898DeriveBytes.Pbkdf2` with many iterations.

sources:
  - {
      kind: random,
      call: [Random, "Random.Shared.{Next,NextInt64,NextDouble,NextSingle,GetItems,GetString,GetHexString}"],
    }

sinks:
  - { weakness: weak-randomness, target: <Unguessable> }
  - { weakness: weak-randomness, returnedBy: { functionName: <Unguessable> } }

misuses:
  - rule: weak-hash
    call: <BrokenHash>
    when:
      [&no-fingerprint { near: <Fingerprint>, not: true }, &no-password { near: <AboutPassword>, not: true }]
    confidence: low
    note: Nothing here shows that the digest protects anything.
  - { rule: weak-hash, call: <BrokenHash>, when: [*no-fingerprint, *no-password, { near: <Protects> }] }
  - {
      rule: weak-hash,
      call: HashAlgorithm.Create,
      when: [{ on: 0, matches: "/^(MD5|SHA-?1?)$/i" }, *no-fingerprint],
      confidence: medium,
    }
  - rule: fast-password-hash
    call: <FastHash>
    when: [{ near: <AboutPassword> }, *no-fingerprint, { near: /pbkdf|Rfc2898|bcrypt|pwned/i, not: true }]
    confidence: medium
  - { rule: fast-password-hash, call: FormsAuthentication.HashPasswordForStoringInConfigFile }
  - { rule: weak-cipher, call: ["{DES,TripleDES,RC2}{.Create,CryptoServiceProvider}", TripleDESCng] }
  - { rule: weak-cipher, assign: "*.Mode", is: CipherMode.ECB }
  - { rule: weak-cipher, call: ["*.EncryptEcb"] }
  - {
      rule: weak-cipher,
      call: ["RSA.Create", RSACryptoServiceProvider],
      when: [{ on: 0, matches: "/^(512|1024)$/" }],
    }
  - {
      rule: literal-key,
      call: [SymmetricSecurityKey, "HMACSHA{1,256,384,512}{,.HashData}", AesGcm, "*.Create{En,De}cryptor"],
      when: [{ on: 0, matches: <LiteralKey> }],
    }
  - {
      rule: literal-key,
      assign: "{Aes,Rijndael,DES,TripleDES}{,.Create(),Managed,CryptoServiceProvider}.Key",
      when: [{ on: 0, matches: <LiteralKey> }],
    }

models:
  - { call: ["Encoding.*.GetBytes", Convert.FromBase64String], wraps: 0 }
  - { call: "*.NextBytes", writes: { into: 0, from: this } }
  - call: ["*.{ComputeHash,HashData,HashPassword,Pbkdf2}{,Async}"]
    sanitizes: all

examples:
  Keys.cs: |
    class Keys {
      byte[] Sign(byte[] token) => MD5.HashData(token); // ! weak-hash
      byte[] Checksum(byte[] data) => MD5.HashData(data); // ok
      byte[] Store(string password) => SHA256.HashData(Encoding.UTF8.GetBytes(password)); // ! fast-password-hash
      void Encrypt(string key) {
        DES.Create(); // ! weak-cipher
        using var aes = Aes.Create();
        aes.Mode = CipherMode.ECB; // ! weak-cipher
        aes.Key = Encoding.UTF8.GetBytes("0123456789abcdef"); // ! literal-key
        new SymmetricSecurityKey(Encoding.UTF8.GetBytes(key)); // ok
        var resetToken = new Random().Next().ToString(); // ! weak-randomness
        aes.CreateDecryptor(Encoding.UTF8.GetBytes("0123456789abcdef"), aes.IV); // ! literal-key
        HMACSHA256.HashData(Encoding.UTF8.GetBytes("0123456789abcdef"), aes.IV); // ! literal-key
        var apiKey = Random.Shared.GetHexString(32); // ! weak-randomness
        var delay = new Random().Next(); // ok
      }
    }
