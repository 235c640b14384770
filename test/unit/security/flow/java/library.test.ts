import { test } from 'vitest';
import { expectFlows } from '../../../../support/flows';
import { expectInServlet, SERVLET_IMPORTS } from './examples';

test.each([
  'new StringTokenizer(input).nextToken()',
  'new String(input.toCharArray())',
  'String.valueOf(input.charAt(0))',
  'input.split(",")[0].substring(1).toUpperCase(Locale.ROOT)',
  'new StringBuffer().append(input).reverse().toString()',
  'new StringBuilder("a").insert(0, input).toString()',
  '"a?".replace("?", input)',
  'new StringJoiner(",").add(input).toString()',
  'Optional.ofNullable(input).orElse("a")',
  'Optional.ofNullable(input).map(String::trim).get()',
  'Optional.ofNullable(null).orElse(input)',
  'Objects.toString(input, "a")',
  'Arrays.stream(input.split(",")).filter(a -> !a.isEmpty()).collect(java.util.stream.Collectors.joining())',
  'List.of(input).iterator().next()',
  'List.of(input).toArray()[0].toString()',
  'List.of("a", input).toString()',
  'new ArrayList<>(List.of(input)).get(0)',
  'Map.of("a", input).get("a")',
  'new String(Base64.getDecoder().decode(input))',
  'java.text.MessageFormat.format("a {0}", input)',
  'new Scanner(request.getInputStream()).next()',
  'new com.fasterxml.jackson.databind.ObjectMapper().readTree(input).get("a").asText()',
  'request.getParameterMap().entrySet().iterator().next().getKey()',
])('%s is still untrusted', (expression) => expectInServlet(`db.execute(${expression}); // ! sql-injection`));

test.each([
  '"a" + input.length()',
  '"a" + input.equals("b")',
  'input.replaceAll("[^a-z]", "")',
  'Map.of("a", "b").get(input)',
  'UUID.fromString(input).toString()',
])('%s is harmless', (expression) => expectInServlet(`db.execute(${expression});`));

test('keys, entries and iterators of collections', () =>
  expectInServlet(`
    Map<String, String> byKey = new HashMap<>(), byValue = new TreeMap<>();
    byKey.put(input, "a");
    byValue.put("a", input);
    for (String key : byKey.keySet()) db.execute(key); // ! sql-injection
    for (Map.Entry<String, String> entry : byValue.entrySet()) db.execute(entry.getValue()); // ! sql-injection
    for (String key : byValue.keySet()) db.execute(key);
    db.execute(byKey.get("b"));
    Deque<String> queue = new ArrayDeque<>();
    queue.push(input);
    for (Iterator<String> items = queue.iterator(); items.hasNext(); ) db.execute(items.next()); // ! sql-injection
    String[][] grid = new String[2][2];
    grid[0][1] = input;
    db.execute(grid[0][1]); // ! sql-injection
    db.execute(grid[0][0]);
    request.setAttribute("a", input);
    db.execute((String) request.getAttribute("a")); // ! sql-injection`));

test('fields that are shared between methods, classes and objects', () =>
  expectInServlet(
    `shared = input;
    useShared();
    own = input;
    new Inner().use();
    Node first = new Node(), second = new Node();
    first.next = second;
    second.value = input;
    db.execute(first.next.value); // ! sql-injection
    db.execute(first.value);
    action.run(input);`,
    `static String shared; String own; Action action;
    void useShared() { db.execute(shared); } // ! sql-injection
    class Inner { void use() { db.execute(own); } } // ! sql-injection
    static class Node { String value; Node next; }
    interface Action { void run(String a); }
    class Query implements Action { public void run(String a) { db.execute(a); } } // ! sql-injection`,
  ));

test('a servlet whose base class is in another file', () =>
  expectFlows({
    'app/Base.java': `package app; ${SERVLET_IMPORTS} abstract class Base extends HttpServlet {
      protected String read(HttpServletRequest request) { return request.getParameter("a"); } }`,
    'app/Page.java': `package app; ${SERVLET_IMPORTS} class Page extends Base {
      void show(HttpServletRequest request, HttpServletResponse response) {
        response.getWriter().println(read(request)); // ! xss
      } }`,
  }));
