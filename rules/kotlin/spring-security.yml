library: Spring Security's Kotlin DSL

names:
  InHttp: <Spring>.security.config.*
  Authorize: "{authorize,<InHttp>.authorize}"
  Permitted: /^(get)?(permitAll|anonymous)$/i
  Admitted: /^(get)?(fully)?authenticated$/i
  ByRole: /^(get)?(has(Any|All)?(Role|Authorit)|denyAll)/i
  Anything: /^(get)?any(Request|Exchange)$/i

misuses:
  - rule: csrf-disabled
    call: <InHttp>.csrf
    when: [{ on: 0, uses: /^disable$/ }, { near: <Stateless>, orAround: true, not: true }]
    remedy: Take out this call, or exempt single routes with `ignoringRequestMatchers`. An API that takes only tokens should be `STATELESS`.

routing:
  mentions: [org.springframework.security.config]
  container: java
  orderedBy: { annotation: <Spring>.core.annotation.Order, path: 0|value }
  matchers:
    - { call: "<Spring>.security.*{AntPathRequest,PathPatternParserServerWebExchange}Matcher", paths: 0|1 }
    - { call: "*.{antMatcher,matcher,pathPattern,pathMatchers}", paths: 0+ }
    - { call: "<Spring>.boot.*.{Path,Endpoint}Request.*" }
  # `authorize(anyRequest, …)`, `authorize(method, path, …)` and `authorize(path, …)`, for each kind of access.
  policies:
    - {
        call: <Authorize>,
        when: [&any { on: 0, matches: <Anything> }, &open { on: last, matches: <Permitted> }],
        grants: public,
      }
    - { call: <Authorize>, when: [*any, &known { on: last, matches: <Admitted> }], grants: authenticated }
    - { call: <Authorize>, when: [*any, &role { on: last, matches: <ByRole> }], grants: role, roles: last.0+ }
    - { call: <Authorize>, when: [*any], grants: unknown }
    - { call: <Authorize>, when: [{ on: 2 }, *open], paths: 1, methods: 0, grants: public }
    - { call: <Authorize>, when: [{ on: 2 }, *known], paths: 1, methods: 0, grants: authenticated }
    - { call: <Authorize>, when: [{ on: 2 }, *role], paths: 1, methods: 0, grants: role, roles: last.0+ }
    - { call: <Authorize>, when: [{ on: 2 }], paths: 1, methods: 0, grants: unknown }
    - { call: <Authorize>, when: [*open], paths: 0, grants: public }
    - { call: <Authorize>, when: [*role], paths: 0, grants: role, roles: last.0+ }
    - { call: <Authorize>, when: [{ on: 1, not: true }], paths: 0, grants: authenticated }
    - { call: <Authorize>, when: [*known], paths: 0, grants: authenticated }
    - { call: <Authorize>, paths: 0, grants: unknown }
    - { call: securityMatcher, paths: 0+ }

examples:
  Setup.kt: |
    import org.springframework.security.config.annotation.web.builders.HttpSecurity
    import org.springframework.security.config.annotation.web.invoke
    import org.springframework.web.bind.annotation.*
    class Setup {
      fun pages(http: HttpSecurity) {
        http {
          securityMatcher("/notes/**", "/staff/**")
          csrf { disable() } // ! csrf-disabled
          authorizeHttpRequests {
            authorize(HttpMethod.GET, "/notes/*", permitAll)
            authorize("/staff/**", hasRole("STAFF"))
            authorize(anyRequest, authenticated)
          }
        }
      }
      fun api(http: HttpSecurity) = http {
        securityMatcher("/api/**")
        csrf { disable() } // ok
        oauth2ResourceServer { jwt { } }
        authorizeHttpRequests { authorize("/api/**", access(ours)) }
      }
    }
    @RestController
    @RequestMapping("/notes")
    class Notes {
      @GetMapping("/{id}") fun a() {} // route GET /notes/{id} public
      @RequestMapping(path = ["/{id}"], method = [RequestMethod.PUT]) fun b() {} // route PUT /notes/{id} authenticated
    }
    @RestController class Staff {
      @GetMapping("/staff/pay") fun c() {} // route GET /staff/pay role
      @GetMapping("/api/pay") fun d() {} // route GET /api/pay unknown
    }
