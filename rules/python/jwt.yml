library: PyJWT and python-jose
packages: [jwt, jose]

misuses:
  - rule: jwt-unverified
    call: "{jwt,jose.jwt}.decode"
    when: [{ on: verify|options.verify_signature, is: false }]
  - rule: jwt-unverified
    call: "{jwt,jose.jwt}.decode"
    when: [{ on: algorithms, matches: /\bnone\b/i }]
  - rule: jwt-unverified
    call: jose.jwt.get_unverified_claims

examples:
  tokens.py: |
    import jwt
    jwt.decode(token, options={'verify_signature': False})  # ! jwt-unverified
    jwt.decode(token, key, algorithms=['HS256', 'none'])  # ! jwt-unverified
    jwt.decode(token, key, algorithms=['HS256'])  # ok
