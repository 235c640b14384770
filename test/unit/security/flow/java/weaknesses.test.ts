import { test } from 'vitest';
import { expectInServlet } from './examples';

test('SQL through JDBC, JPA, Hibernate and JdbcTemplate', () =>
  expectInServlet(
    `connection.createStatement().execute("select " + input); // ! sql-injection
    connection.prepareStatement("select " + input); // ! sql-injection
    PreparedStatement bound = connection.prepareStatement("select ?");
    bound.setString(1, input);
    bound.executeQuery();
    db.execute("select " + Integer.parseInt(request.getParameter("n")));
    db.execute(org.owasp.encoder.Encode.forHtml(input)); // ! sql-injection
    entities.createQuery("from A where b = " + input); // ! sql-injection
    entities.createQuery("from A where b = :b").setParameter("b", input).getResultList();
    sessions.openSession().createQuery("from " + input); // ! sql-injection
    jdbc.queryForList("select " + input); // ! sql-injection
    jdbc.queryForList("select ?", input);`,
    `Connection connection; jakarta.persistence.EntityManager entities; org.hibernate.SessionFactory sessions;
    org.springframework.jdbc.core.JdbcTemplate jdbc;`,
  ));

test('MongoDB', () =>
  expectInServlet(
    `Document.parse("{name: '" + input + "'}"); // ! nosql-injection
    new Document("$where", "this.a == " + input); // ! nosql-injection
    Filters.where(input); // ! nosql-injection
    new Document("name", input);
    Filters.eq("name", input);`,
    '',
    'import org.bson.Document; import com.mongodb.client.model.Filters;',
  ));

test('commands', () =>
  expectInServlet(`
    Runtime.getRuntime().exec("ls " + input); // ! command-injection
    Runtime.getRuntime().exec(new String[] { "/bin/sh", "-c", "ls " + input }); // ! command-injection
    Runtime.getRuntime().exec(new String[] { "ls", input });
    new ProcessBuilder(input, "-l"); // ! command-injection
    new ProcessBuilder("cmd.exe", "/c", input); // ! command-injection
    new ProcessBuilder().command(List.of("bash", "-c", input)); // ! command-injection
    new ProcessBuilder("git", "log", input);
    new ProcessBuilder(Arrays.asList("git", "log", input));`));

test('code and templates', () =>
  expectInServlet(`
    new javax.script.ScriptEngineManager().getEngineByName("js").eval(input); // ! code-injection
    new org.springframework.expression.spel.standard.SpelExpressionParser().parseExpression(input); // ! code-injection
    new groovy.lang.GroovyShell().evaluate("1 + 1");
    new freemarker.template.Template("a", new StringReader(input), null); // ! template-injection
    new freemarker.template.Template("a", new StringReader("b"), null).process(Map.of("b", input), null);`));

test('LDAP and XPath', () =>
  expectInServlet(
    `directory.search("ou=a", "(uid=" + input + ")", null); // ! ldap-injection
    directory.search("ou=a", "(uid={0})", new Object[] { input }, null);
    directory.search("ou=a", "(uid=" + org.owasp.esapi.ESAPI.encoder().encodeForLDAP(input) + ")", null);
    var xpath = javax.xml.xpath.XPathFactory.newInstance().newXPath();
    xpath.evaluate("//a[@b='" + input + "']", document); // ! xpath-injection
    xpath.compile("//a").evaluate(input);`,
    'javax.naming.directory.DirContext directory;',
  ));

test('cross-site scripting', () =>
  expectInServlet(`
    PrintWriter out = response.getWriter();
    out.println("<b>" + input); // ! xss
    out.append("<b>").append(input); // ! xss
    new PrintWriter(response.getOutputStream()).print(input); // ! xss
    String escaped = org.springframework.web.util.HtmlUtils.htmlEscape(input);
    out.println(escaped);
    out.println(org.springframework.web.util.HtmlUtils.htmlUnescape(escaped)); // ! xss
    Cookie cookie = new Cookie("a", "b");
    cookie.setPath(input);
    out.println(cookie.getValue());
    out.println(new Cookie("a", input).getValue()); // ! xss
    System.out.println(input);
    new PrintWriter(new StringWriter()).print(input);`));

test('a JSON response is no page', () =>
  expectInServlet('response.setContentType("application/json"); response.getWriter().print(input);'));

test('paths', () =>
  expectInServlet(`
    new FileInputStream("/data/" + input); // ! path-traversal
    new File("/data", input).delete(); // ! path-traversal
    Files.readString(Path.of("/data").resolve(input)); // ! path-traversal
    Files.newInputStream(Paths.get("/data", input)); // ! path-traversal
    Path unresolved = Paths.get("/data", input);
    if (unresolved.startsWith("/data")) Files.delete(unresolved); // ! path-traversal
    Files.copy(request.getInputStream(), Paths.get("/data/upload"));
    new FileReader("/data/" + new File(input).getName());
    Path path = Paths.get("/data").resolve(input).normalize();
    if (path.startsWith("/data")) Files.delete(path);
    File file = new File("/data", input);
    if (file.getCanonicalPath().startsWith("/data/")) new FileInputStream(file);`));

test('requests and redirects', () =>
  expectInServlet(`
    new URL(input).openConnection(); // ! ssrf
    new URL("https://example.org/a?b=" + input).openConnection();
    java.net.http.HttpRequest.newBuilder().uri(URI.create(input)); // ! ssrf
    new org.springframework.web.client.RestTemplate().getForObject(input, String.class); // ! ssrf
    response.sendRedirect(input); // ! open-redirect
    response.setHeader("Location", input); // ! open-redirect
    response.sendRedirect("/search?q=" + input);
    URL url = new URL(input);
    if (url.getHost().equals("example.org")) url.openStream();`));

test('deserialization and XML', () =>
  expectInServlet(
    `new ObjectInputStream(request.getInputStream()).readObject(); // ! unsafe-deserialization
    new ObjectInputStream(new FileInputStream("state")).readObject();
    new Yaml().load(input); // ! unsafe-deserialization
    new Yaml(new org.yaml.snakeyaml.constructor.SafeConstructor()).load(input);
    DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(request.getInputStream()); // ! xxe
    DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
    factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
    factory.newDocumentBuilder().parse(request.getInputStream());`,
    '',
    'import org.yaml.snakeyaml.Yaml; import javax.xml.parsers.DocumentBuilderFactory;',
  ));

test('the session and secrets', () =>
  expectInServlet(
    `request.getSession().setAttribute("user", input); // ! trust-boundary
    request.getSession().setAttribute("page", Integer.valueOf(input));
    String key = System.getenv("API_KEY");
    log.info("key {}", key); // ! secret-in-log
    response.getWriter().print(System.getenv().get("DB_PASSWORD")); // ! secret-in-response
    log.info("set: " + (key != null) + System.getenv("HOME"));`,
    'org.slf4j.Logger log;',
  ));

test('randomness', () =>
  expectInServlet(`
    String token = Long.toHexString(new Random().nextLong()); // ! weak-randomness
    new Cookie("id", "" + Math.random()); // ! weak-randomness
    String salt = Double.toString(Math.random()); // ! weak-randomness
    byte[] bytes = new byte[16];
    new Random().nextBytes(bytes);
    new javax.crypto.spec.IvParameterSpec(bytes); // ! weak-randomness
    Random strong = new java.security.SecureRandom();
    long nonce = strong.nextLong();
    int delay = new Random().nextInt(100);`));

test('hashes and ciphers', () =>
  expectInServlet(
    `MessageDigest.getInstance(OLD); // ! weak-hash
    MessageDigest.getInstance("SHA-256");
    Cipher.getInstance("DES/CBC/PKCS5Padding"); // ! weak-cipher
    Cipher.getInstance("AES"); // ! weak-cipher
    Cipher.getInstance("AES/GCM/NoPadding");
    Cipher.getInstance("RSA/ECB/OAEPPadding");
    KeyGenerator.getInstance("AES");`,
    'static final String OLD = "SHA-1";',
    'import java.security.MessageDigest; import javax.crypto.*;',
  ));

test('TLS', () =>
  expectInServlet(
    `HttpsURLConnection.setDefaultHostnameVerifier((host, session) -> true); // ! tls-unverified
    HttpsURLConnection.setDefaultHostnameVerifier((host, session) -> host.equals("a"));
    TrustManager[] all = { new X509TrustManager() { public void checkServerTrusted(Object[] a, String b) {} } };
    SSLContext.getInstance("TLS").init(null, all, null); // ! tls-unverified
    TrustManager[] own = { new X509TrustManager() { public void checkServerTrusted(Object[] a, String b) { check(a); } } };
    SSLContext.getInstance("TLS").init(null, own, null);`,
    '',
    'import javax.net.ssl.*;',
  ));

test('cookies', () =>
  expectInServlet(`
    response.addCookie(new Cookie("a", "b")); // ! insecure-cookie
    Cookie off = new Cookie("a", "b"), on = new Cookie("a", "b"), gone = new Cookie("a", "");
    off.setSecure(false); // ! insecure-cookie
    on.setSecure(true);
    gone.setMaxAge(0);
    response.addCookie(off); response.addCookie(on); response.addCookie(gone);`));

test('CORS, tokens and debug mode', () =>
  expectInServlet(
    `CorsConfiguration any = new CorsConfiguration(), listed = new CorsConfiguration();
    any.setAllowCredentials(true);
    any.setAllowedOriginPatterns(List.of("*")); // ! cors-credentials
    listed.addAllowedOrigin("https://example.org");
    listed.setAllowCredentials(true);
    String origin = request.getHeader("Origin");
    response.setHeader("Access-Control-Allow-Credentials", "true");
    if (origin.equals("https://example.org")) response.setHeader("Access-Control-Allow-Origin", origin);
    response.setHeader("Access-Control-Allow-Origin", origin); // ! cors-credentials
    io.jsonwebtoken.Jwts.parser().parseClaimsJwt(input); // ! jwt-unverified
    io.jsonwebtoken.Jwts.parser().setSigningKey(key).parseClaimsJws(input);
    com.auth0.jwt.JWT.decode(input).getSubject(); // ! jwt-unverified
    com.auth0.jwt.JWT.decode(input).getKeyId();
    security.debug(true); // ! debug-mode
    security.debug(false);`,
    'org.springframework.security.config.annotation.web.builders.WebSecurity security;',
    'import org.springframework.web.cors.CorsConfiguration;',
  ));
