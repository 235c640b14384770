library: Digests and ciphers
packages: [java.security, javax.crypto, org.apache.commons.codec.digest, com.google.common.hash]

names:
  DigestUtils: org.apache.commons.codec.digest.DigestUtils

sinks:
  - weakness: weak-randomness
    call: javax.crypto.spec.{SecretKeySpec,IvParameterSpec,GCMParameterSpec,PBEKeySpec,PBEParameterSpec}
    operand: 0+

misuses:
  - rule: weak-hash
    call: [java.security.MessageDigest.getInstance, "<DigestUtils>{,.getDigest}"]
    when: [{ on: 0, matches: "/^(MD[245]|SHA-?1?)$/i" }]
  - rule: weak-hash
    call:
      - <DigestUtils>.{{md2,md5,sha,sha1}{,Hex},md5Digest,md5DigestAsHex,getMd5Digest,getSha1Digest}
      - com.google.common.hash.Hashing.{md5,sha1}
  - rule: weak-cipher
    call: javax.crypto.{Cipher,KeyGenerator}.getInstance
    when:
      [
        {
          on: 0,
          matches: '/^(DES|DESede|TripleDES|RC2|RC4|ARCFOUR|Blowfish)(\/|$)|^PBEWith\w+And(DES|RC[24])/i',
        },
      ]
  # Without a mode, the JDK's provider uses ECB.
  - rule: weak-cipher
    call: javax.crypto.Cipher.getInstance
    when: [{ on: 0, matches: '/^AES(_\d+)?(\/ECB\/|$)/i' }]
  - rule: weak-cipher
    call: javax.crypto.NullCipher

models:
  - call:
      - java.security.MessageDigest*.digest
      - "*.DigestUtils.{md5Hex,sha1Hex,sha256Hex,sha512Hex,md5DigestAsHex}"
    sanitizes: all

examples:
  Page.java: |
    import javax.servlet.http.*;
    import java.security.MessageDigest;
    import javax.crypto.*;
    public class Page extends HttpServlet {
      static final String OLD = "SHA-1";
      protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        MessageDigest.getInstance(OLD); // ! weak-hash
        MessageDigest.getInstance("SHA-256"); // ok
        Cipher.getInstance("DES/CBC/PKCS5Padding"); // ! weak-cipher
        Cipher.getInstance("AES"); // ! weak-cipher
        Cipher.getInstance("AES/GCM/NoPadding"); // ok
        Cipher.getInstance("RSA/ECB/OAEPPadding"); // ok
        KeyGenerator.getInstance("AES"); // ok
      }
    }
