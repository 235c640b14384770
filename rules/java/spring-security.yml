library: Spring Security
packages: [org.springframework.security]

names:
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

guards:
  - {
      call: &before <Spring>.security.access.prepost.PreAuthorize,
      when: [{ on: 0|value, matches: '/^(permitAll|isAnonymous)(\(\))?$/' }],
      grants: public,
    }
  - {
      call: *before,
      when: [{ on: 0|value, matches: '/^is(Fully)?Authenticated\(\)$/' }],
      grants: authenticated,
    }
  - call: *before
    when:
      [
        { on: 0|value, matches: /has\w*(Role|Authority|Perm)/ },
        { on: 0|value, matches: /permitAll|isAnonymous|isAuthenticated\(\) or/, not: true },
      ]
    grants: role
    roles: 0|value
  - { call: <Spring>.security.access.annotation.Secured, grants: role, roles: 0|value }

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
