library: JSON Web Tokens
packages: [github.com/golang-jwt/jwt, github.com/go-jose/go-jose, github.com/lestrrat-go/jwx]

misuses:
  - rule: jwt-unverified
    call:
      - github.com/*/jwt*.ParseUnverified
      - '*jose*.UnsafeClaimsWithoutVerification'
      - github.com/lestrrat-go/jwx*.ParseInsecure
  - rule: jwt-unverified
    call: github.com/lestrrat-go/jwx*.WithVerify
    when: [{ on: 0, is: false }]
