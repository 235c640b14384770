library: Apache Shiro
packages: [org.apache.shiro]

misuses:
  - rule: literal-key
    call: org.apache.shiro.*RememberMeManager.setCipherKey
    when: [{ on: 0, matches: <LiteralKey> }]
    severity: critical
    note: The remember-me cookie is deserialized, so whoever has this key can run code.

guards:
  - { call: "org.apache.shiro.authz.annotation.Requires{Permissions,Roles}", grants: role, roles: 0|value }
  - { call: "org.apache.shiro.authz.annotation.Requires{Authentication,User}", grants: authenticated }

examples:
  Setup.java: |
    import java.util.Base64;
    import org.apache.shiro.web.mgt.CookieRememberMeManager;
    class Setup {
      void configure(CookieRememberMeManager manager, String configured) {
        manager.setCipherKey(Base64.getDecoder().decode("bWFkZSB1cCBmb3IgdGhpcw==")); // ! literal-key
        manager.setCipherKey(Base64.getDecoder().decode(configured)); // ok
      }
    }
