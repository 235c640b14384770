library: JSON Web Tokens
packages: [io.jsonwebtoken, com.nimbusds.jwt, com.auth0.jwt]

misuses:
  - rule: jwt-unverified
    call:
      - io.jsonwebtoken.*.{parseClaimsJwt,parsePlaintextJwt,parseUnsecuredClaims,parseUnsecuredContent}
      - com.nimbusds.jwt.PlainJWT.parse
  - rule: jwt-unverified
    call: com.auth0.jwt.JWT.require
    when: [{ on: 0, named: com.auth0.jwt.algorithms.Algorithm.none() }]
  # Decoding alone is how a key is chosen before verifying. Reading who the token is about is not.
  - rule: jwt-unverified
    call: com.auth0.jwt.JWT.decode().{getSubject,getClaim,getClaims}
