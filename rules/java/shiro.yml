library: Apache Shiro
packages: [org.apache.shiro]

names:
  Subject: org.apache.shiro.{subject.Subject,SecurityUtils.getSubject()}
  DefinesChain: "*.{put,addPathDefinition}"

misuses:
  - rule: literal-key
    call: org.apache.shiro.*RememberMeManager.setCipherKey
    when: [{ on: 0, matches: <LiteralKey> }]
    severity: critical
    note: The remember-me cookie is deserialized, so whoever has this key can run code.

routing:
  mentions: [org.apache.shiro.spring, ShiroFilterFactoryBean]
  unreadGuards: [org.apache.shiro, shiro-spring, shiro-web]
  container: java
  policies:
    - { call: <DefinesChain>, when: [{ on: 1, matches: '/^\s*(anon|logout)\b/' }], paths: 0, grants: public }
    - call: <DefinesChain>
      when: [&path { on: 0, matches: /^\// }, { on: 1, matches: '/(^|,)\s*(roles|perms|rest)\[/' }]
      paths: 0
      grants: role
      roles: 1
    - call: <DefinesChain>
      when: [*path, { on: 1, matches: '/(^|,)\s*(user|authc(Basic|Bearer)?)\s*(,|$)/' }]
      paths: 0
      grants: authenticated
    # Filters of the project's own.
    - { call: <DefinesChain>, when: [*path], paths: 0, grants: unknown }

guards:
  - { call: "org.apache.shiro.authz.annotation.Requires{Permissions,Roles}", grants: role, roles: 0|value }
  - { call: "org.apache.shiro.authz.annotation.Requires{Authentication,User}", grants: authenticated }
  - { call: org.apache.shiro.authz.annotation.RequiresGuest, grants: nothing }
  - { call: "<Subject>.check{Role,Permission}{,s}", grants: role, roles: 0+ }

context:
  - { call: "<Subject>.{getPrincipal,getPrincipals}", gives: user }
  - { call: <Subject>.isAuthenticated, gives: credential }
  - { call: <Subject>.login, gives: sign-in }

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
  Paths.java: |
    import java.util.*;
    import org.apache.shiro.spring.web.ShiroFilterFactoryBean;
    import org.springframework.web.bind.annotation.*;
    class Paths {
      OpenPaths open;
      void filter(ShiroFilterFactoryBean bean) {
        Map<String, String> chains = new LinkedHashMap<>();
        chains.put("/welcome**", "anon");
        open.all().forEach(path -> chains.put(path, "anon"));
        chains.put("/staff/**", "authc, roles[staff]");
        chains.put("/api/**", "token");
        chains.put("/**", "user");
        bean.setFilterChainDefinitionMap(chains);
      }
    }
    @interface Open {}
    @RestController class Pages {
      @GetMapping("/welcome") void a() {} // route GET /welcome public
      @GetMapping("/welcome/back") void b() {} // route GET /welcome/back authenticated
      @GetMapping("/staff") void c() {} // route GET /staff role
      @GetMapping("/api/a") void d() {} // route GET /api/a unknown
      @Open @GetMapping("/news") void e() {} // route GET /news public
    }
  OpenPaths.java: |
    class OpenPaths {
      java.util.List<String> paths = new java.util.ArrayList<>();
      void visit(java.lang.reflect.Method handler, String path) { if (handler.isAnnotationPresent(Open.class)) paths.add(path); }
      java.util.List<String> all() { return paths; }
    }
