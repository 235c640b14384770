library: Spring Security
packages: [org.springframework.security]

names:
  Matching: "*.{requestMatchers,antMatchers,mvcMatchers,pathMatchers,matchers}()"
  AnyRequest: "*.{anyRequest,anyExchange}()"
  Permits: "{permitAll,anonymous}"
  SignedIn: "{authenticated,fullyAuthenticated,rememberMe}"
  HasRole: "{hasRole,hasAnyRole,hasAuthority,hasAnyAuthority,denyAll}"
  # With `or`, it may be enough to own the record.
  DemandsRole: /^(?!.*(permitAll|isAnonymous|!\s*has|\bnot\b))(?!(?=.*(\sor\s|\|\|)).*(#|principal|[aA]uthenticat|Ip)).*(has\w*(Role|Authority|Perm)|denyAll)/
  HttpSecurity: <Spring>.security.config.{annotation.web.builders.HttpSecurity,web.server.ServerHttpSecurity}
  # No cookie signs in to such an API, so another site has nothing to ride on.
  Stateless: /^(STATELESS|oauth2ResourceServer|NoOpServerSecurityContextRepository)$|jwt|bearer|token\w*filter/i

remedies:
  csrf-disabled: Take out this call, or exempt single routes with `ignoringRequestMatchers`. An API that takes only tokens should be `STATELESS`.

misuses:
  - rule: csrf-disabled
    call: <HttpSecurity>*.csrf().disable
    when: [&has-sessions { near: <Stateless>, not: true }]
  - rule: csrf-disabled
    call: <HttpSecurity>*.csrf
    when: [{ on: 0, uses: /^disable$/ }, *has-sessions]
  - rule: unsafe-setting
    call: <HttpSecurity>*.sessionFixation().none
    note: A session keeps its id at sign-in, so whoever planted that id is signed in too.
  - rule: unsafe-setting
    call: <HttpSecurity>*.{headers,frameOptions}().disable
    severity: low
    note: Other sites can then show these pages in a frame.
    remedy: Use `frameOptions().sameOrigin()`.
  - rule: debug-mode
    call: <Spring>.security.config.annotation.web.builders.WebSecurity.debug
    when: [{ on: 0, is: true }]

models:
  - call: <Spring>.security.crypto.*PasswordEncoder.encode
    sanitizes: all

fixes:
  debug-mode: { title: Turn debug mode off, set: 0, to: "false", callee: /\.debug$/ }

routing:
  mentions: [org.springframework.security.config]
  unreadGuards:
    - org.springframework.security.config
    - spring-boot-starter-security
    - spring-security-config
    - spring-boot-starter-oauth2-resource-server
    - spring-boot-starter-oauth2-client
  container: java
  orderedBy: { annotation: <Spring>.core.annotation.Order, path: 0|value }
  matchers:
    - { call: "<Spring>.security.*{AntPathRequest,PathPatternParserServerWebExchange}Matcher", paths: 0|1 }
    - { call: "<Spring>.security.*{OrRequest,OrServerWebExchange}Matcher", paths: 0+ }
    - { call: "*.{antMatcher,pattern,matcher,pathPattern,pathMatchers,anyOf}", paths: 0+ }
    # These match what Spring Boot serves by itself.
    - { call: "<Spring>.boot.*.{Path,Endpoint}Request.*" }
  policies:
    - { call: <Matching>.<Permits>, paths: this.0+, methods: this.0, grants: public }
    - { call: <Matching>.<SignedIn>, paths: this.0+, methods: this.0, grants: authenticated }
    - { call: <Matching>.<HasRole>, paths: this.0+, methods: this.0, grants: role, roles: 0+ }
    - {
        call: <Matching>.access,
        when: &by-role [{ on: 0, matches: <DemandsRole> }],
        paths: this.0+,
        methods: this.0,
        grants: role,
      }
    - { call: "<Matching>.{access,hasIpAddress,not}", paths: this.0+, methods: this.0, grants: unknown }
    - { call: "*.regexMatchers().{<Permits>,<SignedIn>,<HasRole>,access}", paths: this, grants: unknown }
    - { call: <AnyRequest>.<Permits>, grants: public }
    - { call: <AnyRequest>.<SignedIn>, grants: authenticated }
    - { call: <AnyRequest>.<HasRole>, grants: role, roles: 0+ }
    - { call: <AnyRequest>.access, when: *by-role, grants: role }
    - { call: "<AnyRequest>.{access,hasIpAddress,not}", grants: unknown }
    - call: "*.ignoring(){,.*()}.{requestMatchers,antMatchers,mvcMatchers}"
      paths: 0+
      methods: 0
      grants: public
      first: true
    - { call: "*.loginPage", paths: 0, grants: public, first: true }
    # The requests that a chain is for.
    - call: "<HttpSecurity>*.{securityMatcher,securityMatchers,antMatcher,mvcMatcher,requestMatcher}"
      when: [{ on: 0 }]
      paths: 0+
    - { call: "<HttpSecurity>*.regexMatcher", paths: this }
    - { call: "<HttpSecurity>*.requestMatchers", when: [{ on: 0, isFunction: true }], paths: 0 }
    - call: "<HttpSecurity>*.{requestMatchers,securityMatchers}().{antMatchers,mvcMatchers,requestMatchers}"
      when: [{ on: this.0, not: true }]
      paths: 0+
      methods: 0
  registrations:
    - call: <HttpSecurity>*.addFilter{Before,After,At}
      when: [{ on: 0, named: "<Spring>.security.*", not: true }]
      runs: 0
      inChain: true
      calling:
        method: "{doFilterInternal,doFilter}"
        parameters: [jakarta.servlet.http.HttpServletRequest, jakarta.servlet.http.HttpServletResponse, next]
        skippedBy: shouldNotFilter

guards:
  - call: &before <Spring>.security.access.prepost.PreAuthorize
    when: [{ on: 0|value, matches: '/^(permitAll|isAnonymous)(\(\))?$/' }]
    grants: nothing
    replaces: true
  - call: *before
    when:
      [
        { on: 0|value, matches: '/^is(Fully)?Authenticated\(\)($| and )/' },
        { on: 0|value, matches: <DemandsRole>, not: true },
      ]
    grants: authenticated
    replaces: true
    enabled: &pre-post
      beside: HttpSecurity
      by: [EnableMethodSecurity, EnableReactiveMethodSecurity, prePostEnabled]
  - call: *before
    when: [{ on: 0|value, matches: <DemandsRole> }]
    grants: role
    roles: 0|value
    replaces: true
    enabled: *pre-post
  - call: <Spring>.security.access.annotation.Secured
    when: [{ on: 0|value, matches: /ANONYMOUS/, not: true }]
    grants: role
    roles: 0|value
    replaces: true
    enabled: { beside: HttpSecurity, by: [securedEnabled] }

context:
  - { call: "<Spring>.security.*{SecurityContext,getContext()}.getAuthentication", gives: user }
  - { call: "<Spring>.security.*{SecurityContext,Context()}.setAuthentication", gives: sign-in }

examples:
  Setup.java: |
    import org.springframework.security.config.annotation.web.builders.*;
    class Setup {
      void configure(WebSecurity security) {
        security.debug(true); // ! debug-mode
        security.debug(false); // ok
      }
      void pages(HttpSecurity http) {
        http.formLogin().and().csrf().disable(); // ! csrf-disabled
        http.csrf(AbstractHttpConfigurer::disable); // ! csrf-disabled
        http.csrf(csrf -> csrf.ignoringRequestMatchers("/hook")); // ok
      }
      void api(HttpSecurity http) {
        http.csrf(csrf -> csrf.disable()).sessionManagement(sessions -> sessions.sessionCreationPolicy(STATELESS)); // ok
      }
    }
  Chains.java: |
    import org.springframework.http.HttpMethod;
    import org.springframework.security.config.annotation.web.builders.*;
    import org.springframework.security.access.annotation.Secured;
    import org.springframework.web.bind.annotation.*;
    class Chains {
      void configure(HttpSecurity http, boolean isOpen) {
        if (isOpen) http.authorizeRequests().antMatchers("/demo").permitAll();
        http.authorizeRequests()
          .antMatchers(HttpMethod.OPTIONS).permitAll()
          .antMatchers(HttpMethod.GET, "/notes/*", "/staff").permitAll()
          .antMatchers("/staff/**").access("hasRole('STAFF')")
          .antMatchers("/near").hasIpAddress("10.0.0.0/8")
          .anyRequest().authenticated();
      }
      void configure(WebSecurity web) { web.ignoring().antMatchers("/a").antMatchers("/**/*.css"); }
    }
    @RestController class Notes {
      @GetMapping("/notes/{id}") void a() {} // route GET /notes/{id} public
      @PutMapping("/notes/{id}") void b() {} // route PUT /notes/{id} authenticated
      @RequestMapping("/notes/any") void c() {} // route ANY /notes/any unknown
      @GetMapping("/notes/{id}/tags") void d() {} // route GET /notes/{id}/tags authenticated
      @GetMapping("/staff/pay") void e() {} // route GET /staff/pay role
      @GetMapping("/staff/a.css") void f() {} // route GET /staff/a.css public
      @GetMapping({"/demo", "/near"}) void g() {} // route GET /demo unknown, GET /near unknown
      @Secured("ROLE_A") @GetMapping("/notes/off") void h() {} // route GET /notes/off unknown
    }
