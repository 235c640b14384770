// @module-tag slow
import { expect, test } from 'vitest';
import { expectFlows, flowsIn } from '../../../../support/flows';
import { expectInServlet, servlet } from './examples';

test('reassignment, branches and compound assignment', () =>
  expectInServlet(`
    String a = input;
    a = "fixed";
    db.execute(a);
    if (request.isSecure()) a += input;
    db.execute(a); // ! sql-injection
    String b = request.isSecure() ? "x" : "y";
    db.execute(b);`));

test('constant conditions', () =>
  expectInServlet(
    `int n = 7;
    db.execute(n / 2 == 3 ? "x" : input);
    db.execute(7.0 / 2 == 3 ? "x" : input); // ! sql-injection
    db.execute(n++ == 7 && n == 0x8 && -n < 0 ? "x" : input);
    if (NEVER) db.execute(input);
    if (switchedOn) db.execute(input); // ! sql-injection
    switch ("abc".charAt(1)) {
      case 'a': db.execute(input); break;
      case 'b':
      case 'c': db.execute(input); // ! sql-injection
        break;
      default: db.execute(input);
    }`,
    'static final boolean NEVER = false; static boolean switchedOn = false;',
  ));

test('loops and labels', () =>
  expectInServlet(`
    String a = "", b = "";
    for (int i = 0; i < 10; i++) {
      db.execute(b); // ! sql-injection
      b = a;
      a = input;
    }
    for (String value : request.getParameterValues("v")) db.execute(value); // ! sql-injection
    for (String value : new String[] { "a", "b" }) db.execute(value);
    String c = input;
    do { c = "x"; } while (request.isSecure());
    db.execute(c);
    String d = input;
    outer: while (true) { while (true) { d = "x"; break outer; } }
    db.execute(d);
    db.execute(input); // ! sql-injection`));

test('exceptions and resources', () =>
  expectInServlet(`
    String a = "";
    try { a = input; work(); a = "x"; } catch (IOException | SQLException e) {
      db.execute(a); // ! sql-injection
    } finally { a = "y"; }
    db.execute(a);
    try { throw new IllegalStateException(input); } catch (Exception e) {
      db.execute(e.getMessage()); // ! sql-injection
    }
    try (var reader = request.getReader(); Statement other = open()) {
      other.execute(reader.readLine()); // ! sql-injection
    }`));

test.each([
  'if (!input.matches("[a-z]+")) return;',
  'if (!WORD.matcher(input).matches()) throw new IOException();',
  'if (!Set.of("a", "b").contains(input)) return;',
  'if (!"a".equals(input) && !input.equals("b")) return;',
  'if (!isWord(input)) return;',
  'Integer.parseInt(input);',
])('the guard %s', (guard) =>
  expectInServlet(
    `db.execute(input); // ! sql-injection
    ${guard}
    db.execute(input);`,
    `static final java.util.regex.Pattern WORD = java.util.regex.Pattern.compile("[a-z]+");
    boolean isWord(String text) { return text != null && text.matches("[a-z]+"); }`,
  ),
);

test('checks that prove nothing', () =>
  expectInServlet(`
    if (input == null || input.isEmpty() || input.length() > 99 || !input.matches(".*")) return;
    assert input.equals("a");
    db.execute(input); // ! sql-injection`));

test('arrays, lists, maps, builders and aliases', () =>
  expectInServlet(`
    String[] pair = new String[2];
    String[] alias = pair;
    alias[0] = input; alias[1] = "x";
    db.execute(pair[0]); // ! sql-injection
    db.execute(pair[1]);
    List<String> list = new ArrayList<>();
    list.add("a"); list.add(input); list.add("b"); list.remove(0);
    db.execute(list.get(0)); // ! sql-injection
    db.execute(list.get(1));
    Map<String, String> map = new HashMap<>();
    map.put("bad", input); map.put("good", "x");
    db.execute(map.get("bad")); // ! sql-injection
    db.execute(map.get("good"));
    StringBuilder text = new StringBuilder("select ");
    db.execute(text.toString());
    text.append("a").append(input);
    db.execute(text.toString()); // ! sql-injection
    db.execute(String.format("select %s", input)); // ! sql-injection
    db.execute(String.join(",", "a", input)); // ! sql-injection
    db.execute("""
      select %d""".formatted(input.length()));`));

test('switch expressions and patterns', () =>
  expectInServlet(
    `db.execute(switch (input) { case "a", "b" -> input; default -> "x"; });
    String chosen = switch (input) { case "a" -> "x"; default -> { yield input; } };
    db.execute(chosen); // ! sql-injection
    Object any = input;
    if (any instanceof String text) db.execute(text); // ! sql-injection
    switch (any) {
      case Integer number -> db.execute("a" + number);
      case String word when word.length() > 1 -> db.execute(word); // ! sql-injection
      default -> {}
    }
    Object boxed = new Box(input);
    if (boxed instanceof Box(String inner)) db.execute(inner); // ! sql-injection`,
    'record Box(String value) {}',
  ));

test('lambdas, method references, futures and anonymous classes', () =>
  expectInServlet(
    `java.util.function.Function<String, String> same = x -> x, fixed = x -> "x";
    db.execute(same.apply(input)); // ! sql-injection
    db.execute(fixed.apply(input));
    List.of(input).forEach(this::run);
    List.of(input).stream().map(String::trim).forEach(x -> db.execute(x)); // ! sql-injection
    List.of(input).stream().map(Integer::parseInt).forEach(x -> db.execute("a" + x));
    java.util.concurrent.CompletableFuture.completedFuture(input).thenAccept(x -> db.execute(x)); // ! sql-injection
    new Thread(new Runnable() {
      public void run() { db.execute(input); } // ! sql-injection
    }).start();`,
    'void run(String sql) { db.execute(sql); } // ! sql-injection',
  ));

test('fields, constructors, records, enums and initializers', () =>
  expectInServlet(
    `Pair pair = new Pair(input);
    db.execute(pair.first); // ! sql-injection
    db.execute(pair.second());
    db.execute(new Child(input).first); // ! sql-injection
    Row row = new Row(input, "x");
    db.execute(row.name()); // ! sql-injection
    db.execute(row.kind());
    db.execute("order by " + Order.valueOf(input));
    db.execute(new Pair("x") {{ second = input; }}.second); // ! sql-injection`,
    `static class Pair {
      String first, second;
      Pair(String first) { this(first, "x"); }
      Pair(String first, String second) { this.first = first; this.second = second; }
      String second() { return second; }
    }
    static class Child extends Pair { Child(String value) { super(value); } }
    record Row(String name, String kind) { Row { name = name.trim(); } }
    enum Order { UP, DOWN }
    static { java.security.MessageDigest.getInstance("MD5"); } // ! weak-hash`,
  ));

test('overloads, overrides, varargs, and variables named like methods', () =>
  expectInServlet(
    `Base kept = new Keeps(), dropped = new Base();
    db.execute(kept.pass(input)); // ! sql-injection
    db.execute(dropped.pass(input));
    db.execute(kept.pass("x", input));
    String last = last("x", input);
    db.execute(last); // ! sql-injection
    db.execute(last(input, "x"));`,
    `class Base {
      String pass(String a) { return "x"; }
      String pass(String a, String b) { return a; }
    }
    class Keeps extends Base { String pass(String a) { return a; } }
    static String last(String... all) { return all[1]; }`,
  ));

test('flows cross files by import, package, full name and interface', () =>
  expectFlows({
    'app/Page.java': servlet(
      `db.execute(same("x"));
      db.execute(same(input)); // ! sql-injection
      db.execute(fixed(input));
      db.execute(lib.Text.fixed(input));
      db.execute(new Form(request).value()); // ! sql-injection
      store.save(input);`,
      'Store store;',
      'import static lib.Text.same; import static lib.Text.*; import lib.Store;',
    ),
    'app/Form.java': `package app; import jakarta.servlet.http.HttpServletRequest;
      class Form {
        private final HttpServletRequest request;
        Form(HttpServletRequest request) { this.request = request; }
        String value() { return request.getHeader("a"); }
      }`,
    'lib/Text.java': `package lib; public class Text {
      public static String same(String a) { return a; }
      public static String fixed(String a) { return "x"; } }`,
    'lib/Store.java': 'package lib; public interface Store { void save(String a); }',
    'lib/SqlStore.java': `package lib; class SqlStore implements Store {
      java.sql.Statement db;
      public void save(String a) { db.execute(a); } // ! sql-injection
    }`,
  }));

test('a class that is only named like a library is not one', () =>
  expectInServlet(
    'Runtime.getRuntime().exec(input); executor.execute(input);',
    `java.util.concurrent.Executor executor;
    static class Runtime { static Runtime getRuntime() { return new Runtime(); } void exec(String a) {} }`,
  ));

test("a team's own sources, sinks and sanitizers", () =>
  expectFlows(
    {
      'Job.java': `import com.acme.*; class Job { void run(Db db) {
        db.raw(Inbox.take()); // ! sql-injection
        db.raw(Safe.quote(Inbox.take()));
      } }`,
    },
    {
      sources: [{ language: 'java', call: 'Inbox.take' }],
      sinks: [{ language: 'java', call: 'Db.raw', argument: 0, cwe: 89 }],
      sanitizers: [{ language: 'java', call: 'Safe.quote', cwe: 89 }],
    },
  ));

test('damaged source never stops the analysis', async () => {
  const source = servlet(
    `for (var a : List.of(input)) try (var r = open()) { db.execute((String) a + n++); } catch (E e) { throw e; }
    x: do { b = switch (a) { case P(int q) when q > 1 -> new int[] { 1 }[0]; default -> { yield -1; } }; } while (!c);
    run(Page::new, this::go, (p, q) -> p instanceof S s ? s : 'c', new T<>(1) { void m() { super.m(); } });`,
    '@A(b = {1}) record R(int a) { R { } R() { this(1); } } enum E { A(1) { }; static { } void v(int... a) { } }',
  );
  const tokens = source.match(/\w+|\s+|./g)!;
  let seed = 7;
  const pick = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % tokens.length;
  };
  let stillFound = 0;
  for (let round = 0; round < 150; round++) {
    const damaged = [...tokens];
    for (let edit = 0; edit <= round % 6; edit++) {
      damaged.splice(pick(), round % 4, tokens[pick()]!);
    }
    stillFound += (await flowsIn({ 'Page.java': damaged.join('') })).flows.length;
  }
  expect(stillFound).toBeGreaterThan(50);
}, 60_000);
