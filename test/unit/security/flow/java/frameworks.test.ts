import { test } from 'vitest';
import { expectFlows } from '../../../../support/flows';
import { expectInServlet } from './examples';

const SPRING = 'import org.springframework.web.bind.annotation.*; import org.springframework.http.*;';

test('servlet requests', () =>
  expectInServlet(`
    for (Cookie cookie : request.getCookies()) db.execute(cookie.getValue()); // ! sql-injection
    db.execute(request.getHeaders("a").nextElement()); // ! sql-injection
    db.execute(request.getParameterMap().get("a")[0]); // ! sql-injection
    db.execute(request.getMethod() + request.getContextPath());`));

test('Spring parameters', () =>
  expectFlows({
    'Api.java': `${SPRING} @RestController class Api {
      java.sql.Statement db;
      enum Order { UP }
      static class Form { String name; long id; String getName() { return name; } long getId() { return id; } }
      @GetMapping("/a") void a(@RequestParam("a") String a, @PathVariable Long id, String bare, java.security.Principal user) {
        db.execute(a); // ! sql-injection
        db.execute(bare); // ! sql-injection
        db.execute("a" + id + user.getName());
      }
      @PostMapping void b(@RequestBody Form form, @RequestParam Order order) {
        db.execute(form.getName()); // ! sql-injection
        db.execute("a" + form.getId());
        db.execute("a" + order);
      }
      void notAHandler(String a) { db.execute(a); }
    }`,
  }));

test('Spring responses', () =>
  expectFlows({
    'Api.java': `${SPRING} @RestController class Api {
      @GetMapping String page(String a) { return "<b>" + a; } // ! xss
      @GetMapping(produces = "application/json") String data(String a) { return a; }
      @PostMapping User echo(@RequestBody User user) { return user; }
      @GetMapping ResponseEntity<String> entity(String a) { return ResponseEntity.ok(a); } // ! xss
      @GetMapping ResponseEntity<String> plain(String a) { return ResponseEntity.ok().contentType(MediaType.TEXT_PLAIN).body(a); }
      @GetMapping String key() { return System.getenv("SIGNING_KEY"); } // ! secret-in-response
    }
    @Controller class Views {
      @GetMapping String view(String a, Model model) { model.addAttribute("a", a); return "page"; }
      @GetMapping String away(String a) { return "redirect:" + a; } // ! open-redirect
      @GetMapping String home(String a) { return "redirect:/users/" + a; }
    }`,
  }));

test('JAX-RS', () =>
  expectFlows({
    'Api.java': `import jakarta.ws.rs.*; import jakarta.ws.rs.core.*; class Api {
      java.sql.Statement db;
      @POST void a(@QueryParam("a") String a, @PathParam("id") int id, String body, @Context UriInfo uri) {
        db.execute(a); // ! sql-injection
        db.execute(body); // ! sql-injection
        db.execute(uri.getQueryParameters().getFirst("a")); // ! sql-injection
        db.execute("a" + id);
        Response.seeOther(java.net.URI.create(a)); // ! open-redirect
      }
      @GET Response page(@QueryParam("a") String a) { return Response.ok("<b>" + a).build(); } // ! xss
      @GET Response data(@QueryParam("a") String a) { return Response.ok(new User(a)).build(); }
      @GET @Produces(MediaType.TEXT_PLAIN) String plain(@QueryParam("a") String a) { return a; }
    }`,
  }));

test('sockets and URL connections', () =>
  expectFlows({
    'Client.java': `import java.io.*; import java.net.*; class Client {
      void read(java.sql.Statement db, ServerSocket server) throws Exception {
        var reader = new BufferedReader(new InputStreamReader(server.accept().getInputStream()));
        db.execute(reader.readLine()); // ! sql-injection
        byte[] bytes = new byte[99];
        new URL("https://example.org/").openConnection().getInputStream().read(bytes);
        db.execute(new String(bytes)); // ! sql-injection
        db.execute(new BufferedReader(new FileReader("schema.sql")).readLine());
      }
    }`,
  }));
