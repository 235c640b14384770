library: JSON Web Tokens
packages: [jsonwebtoken, jose, jwt-simple]

names:
  VerifiesToken: [jsonwebtoken.verify, jose.jwtVerify]
  DecodesToken: [jsonwebtoken.decode, jose.decodeJwt]

sinks:
  - weakness: weak-randomness
    call: jsonwebtoken.sign
    operand: 1

misuses:
  - rule: jwt-unverified
    call: <DecodesToken>
    when:
      - { on: 0, labelled: verified, not: true }
      # The complete form is how the header is read, to choose the key.
      - { on: 1.complete, off: true }
  - rule: jwt-unverified
    call: jsonwebtoken.verify
    when: [{ on: 2.algorithms, matches: /\bnone\b/i }]
  - rule: jwt-unverified
    call: jwt-simple.decode
    when: [{ on: 2, is: true }]

models:
  # Only the holder of a key can have made these.
  - call: jsonwebtoken.sign
    sanitizes: all
  - call: <VerifiesToken>
    sanitizes: all
    label: { on: 0, as: verified }

examples:
  tokens.js: |
    const jwt = require('jsonwebtoken');
    function handle(req, res) {
      jwt.decode(req.body.token); // ! jwt-unverified
      jwt.verify(req.body.token, key, { algorithms: ['HS256', 'none'] }); // ! jwt-unverified
    }
    function claimsOf(token) {
      jwt.verify(token, key, { algorithms: ['HS256'] }); // ok
      return jwt.decode(token); // ok
    }
