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

examples:
  Page.java: |
    import javax.servlet.http.*;
    public class Page extends HttpServlet {
      protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String input = request.getParameter("q");
        io.jsonwebtoken.Jwts.parser().parseClaimsJwt(input); // ! jwt-unverified
        io.jsonwebtoken.Jwts.parser().setSigningKey(key).parseClaimsJws(input); // ok
        com.auth0.jwt.JWT.decode(input).getSubject(); // ! jwt-unverified
        com.auth0.jwt.JWT.decode(input).getKeyId(); // ok
      }
    }
