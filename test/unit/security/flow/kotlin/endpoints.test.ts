import { expect, test } from 'vitest';
import { expectRoutes } from '../../../../support/endpoints';
import { kotlin } from './examples';

test('a configuration and controllers in either language make one map', async () => {
  const endpoints = await expectRoutes({
    'Security.kt': kotlin(`
    import org.springframework.security.config.annotation.web.builders.HttpSecurity
    class Security {
      fun chain(http: HttpSecurity) = http
        .securityMatchers { it.requestMatchers("/api/**") }
        .authorizeHttpRequests {
          it.requestMatchers("/api/staff/**").hasRole(Role.STAFF.name)
          it.anyRequest().authenticated()
        }
        .build()
    }`),
    'Notes.kt': kotlin(`
    import org.springframework.web.bind.annotation.*
    const val API = "/api"
    @RestController
    @RequestMapping("§API/notes")
    class Notes {
      @GetMapping(value = ["", "{id}"]) fun read(@RequestParam("q") text: String?) {} // route GET /api/notes authenticated, GET /api/notes/{id} authenticated
    }`),
    'Staff.java': `import org.springframework.web.bind.annotation.*;
    @RestController class Staff {
      @GetMapping(NotesKt.API + "/staff") void all() {} // route GET /api/staff role
      @GetMapping("/about") void about() {} // route GET /about public
    }`,
  });
  expect(endpoints.find(({ path }) => path === '/api/staff')).toMatchObject({ roles: ['STAFF'] });
  expect(endpoints.find(({ path }) => path === '/api/notes')).toMatchObject({
    inputs: [{ name: 'q', in: 'query' }],
  });
});
