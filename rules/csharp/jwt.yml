library: JSON Web Tokens
packages: [Microsoft.IdentityModel, System.IdentityModel, Microsoft.AspNetCore.Authentication]

remedies:
  jwt-unverified: Leave `RequireSignedTokens` on and `SignatureValidator` unset, and give the `IssuerSigningKey`.

misuses:
  - { rule: jwt-unverified, assign: "{,*.}TokenValidationParameters.RequireSignedTokens", is: false }
  - rule: jwt-unverified
    assign: "{,*.}TokenValidationParameters.SignatureValidator"
    when:
      [
        { on: 0, uses: "/^(JwtSecurityToken|JsonWebToken|Read\\w*Token)$/" },
        { on: 0, uses: /valid|verif/i, not: true },
      ]
  - rule: unsafe-setting
    assign: "{,*.}TokenValidationParameters.ValidateLifetime"
    is: false
    when: [{ near: /expired|refresh/i, not: true }]
    note: A token is accepted after it has expired.
    remedy: Leave `ValidateLifetime` on.

examples:
  Tokens.cs: |
    class Tokens {
      object Open() => new TokenValidationParameters { RequireSignedTokens = false }; // ! jwt-unverified
      object Lasting() => new TokenValidationParameters { ValidateLifetime = false }; // ! unsafe-setting
      object Strict() => new TokenValidationParameters { RequireSignedTokens = true }; // ok
    }
