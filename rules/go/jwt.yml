library: JSON Web Tokens
packages: [github.com/golang-jwt/jwt, github.com/go-jose/go-jose, github.com/lestrrat-go/jwx]

misuses:
  - rule: jwt-unverified
    call:
      - github.com/*/jwt*.ParseUnverified
      - "*jose*.UnsafeClaimsWithoutVerification"
      - github.com/lestrrat-go/jwx*.ParseInsecure
  - rule: jwt-unverified
    call: github.com/lestrrat-go/jwx*.WithVerify
    when: [{ on: 0, is: false }]

examples:
  main.go: |
    package main
    import (
      "github.com/golang-jwt/jwt/v5"
    )
    func read(text string, key jwt.Keyfunc) {
      jwt.NewParser().ParseUnverified(text, jwt.MapClaims{}) // ! jwt-unverified
      new(jwt.Parser).ParseUnverified(text, jwt.MapClaims{}) // ! jwt-unverified
      jwt.Parse(text, key) // ok
    }
