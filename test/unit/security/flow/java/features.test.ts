import { describeFeatures } from '../../../../support/features';
import { JAVA } from './examples';

describeFeatures(JAVA, 'Java aliases', {
  'two names for one object': `
    Box one = new Box(), same = one, other = new Box();
    same.a = input;
    found(one.a);
    clean(one.b);
    clean(other.a);`,
  'a name that is given another object': `
    Box one = new Box(), moved = one;
    moved = new Box();
    moved.a = input;
    clean(one.a);
    found(moved.a);`,
  'a field that is overwritten through an alias': `
    Box one = new Box(input, input), same = one;
    same.a = "x";
    clean(one.a);
    found(one.b);`,
  'a write that may go to either object': `
    Box one = new Box(input, ""), two = new Box(input, "");
    Box either = flag ? one : two;
    either.a = "x";
    found(one.a);
    clean(two.b);`,
  'a read before the write': `
    Box one = new Box();
    String before = one.a;
    one.a = input;
    clean(before);
    found(one.a);`,
  'an object held in a field': `
    Box outer = new Box(), inner = new Box();
    outer.next = inner;
    inner.a = input;
    found(outer.next.a);
    clean(outer.a);`,
  'a long chain of fields': `
    Box top = new Box();
    top.next = new Box(); top.next.next = new Box(); top.next.next.next = new Box();
    Box deep = top.next.next.next;
    deep.a = input;
    found(top.next.next.next.a);
    clean(top.next.next.next.b);
    clean(top.next.next.a);`,
  'a cycle of objects': `
    Box one = new Box(), two = new Box();
    one.next = two; two.next = one;
    one.a = input;
    found(two.next.a);
    clean(one.next.a);`,
  'a linked list walked in a loop': `
    Box head = new Box(); head.next = new Box(); head.next.next = new Box(input, "");
    for (Box at = head; at != null; at = at.next) {
      found(at.a);
      clean(at.b);
    }`,
  'two names for one array': `
    String[] one = {"", ""}, same = one;
    same[0] = input;
    found(one[0]);
    clean(one[1]);`,
  'an object held in an array': `
    Box box = new Box();
    Box[] boxes = {box, new Box()};
    box.a = input;
    found(boxes[0].a);
    clean(boxes[1].a);`,
  'an object held in a list': `
    Box box = new Box();
    List<Box> boxes = new ArrayList<>();
    boxes.add(box);
    boxes.get(0).a = input;
    found(box.a);
    clean(box.b);`,
  'an object held in a map': `
    Box box = new Box();
    Map<String, Box> boxes = new HashMap<>();
    boxes.put("k", box);
    box.a = input;
    found(boxes.get("k").a);
    clean(boxes.get("k").b);`,
  'an object held in a static field': `
    Box box = new Box();
    shared = box;
    box.a = input;
    found(Page.shared.a);
    clean(Page.shared.b);
    ---
    static Box shared;`,
  'a static field written in one method and read in another': `
    Store.keep(input);
    found(Store.kept());
    clean(Store.other);
    ---
    static class Store {
      static String text, other = "";
      static void keep(String given) { text = given; }
      static String kept() { return text; }
    }`,
  'a singleton': `
    Single.get().text = input;
    found(Single.get().text);
    clean(Single.get().other);
    ---
    static class Single {
      private static Single only;
      String text = "", other = "";
      static Single get() { if (only == null) only = new Single(); return only; }
    }`,
  'an argument that the callee writes': `
    Box one = new Box(), two = new Box();
    fill(one, input); fill(two, "x");
    found(one.a);
    clean(two.a);
    ---
    static void fill(Box box, String text) { box.a = text; }`,
  'an argument that the callee overwrites': `
    Box one = new Box(input, input);
    wipe(one);
    clean(one.a);
    found(one.b);
    ---
    static void wipe(Box box) { box.a = "x"; }`,
  'a parameter that the callee points elsewhere': `
    Box one = new Box("", input);
    replace(one, input);
    clean(one.a);
    found(one.b);
    ---
    static void replace(Box box, String text) { box = new Box(); box.a = text; box.b = ""; }`,
  'an alias that a call returns': `
    Box one = new Box(), two = new Box();
    same(one).a = input;
    found(one.a);
    clean(same(two).a);
    ---
    static Box same(Box box) { return box; }`,
  'an alias that a getter returns': `
    Owner owner = new Owner();
    Box held = owner.box();
    held.setA(input);
    found(owner.box().getA());
    clean(owner.box().getB());
    ---
    static class Owner { private final Box box = new Box(); Box box() { return box; } }`,
  'an alias that a callee makes': `
    Box outer = new Box(), inner = new Box();
    link(outer, inner);
    inner.a = input;
    found(outer.next.a);
    clean(outer.next.b);
    ---
    static void link(Box from, Box to) { from.next = to; }`,
  'an alias that a constructor makes': `
    Box box = new Box();
    Owner owner = new Owner(box);
    box.a = input;
    found(owner.box.a);
    clean(owner.box.b);
    ---
    static class Owner { final Box box; Owner(Box box) { this.box = box; } }`,
  'one object passed as two arguments': `
    Box one = new Box();
    found(writeThenRead(one, one, input));
    clean(writeThenRead(new Box(), new Box(), input));
    ---
    static String writeThenRead(Box to, Box from, String text) { to.a = text; return from.a; }`,
  'objects from one factory': `
    Box one = make(), two = make();
    one.a = input;
    found(one.a);
    clean(two.a);
    ---
    static Box make() { return new Box(); }`,
  'fields that a callee swaps': `
    Box box = new Box(input, "");
    swap(box);
    found(box.b);
    clean(box.a);
    ---
    static void swap(Box box) { String held = box.a; box.a = box.b; box.b = held; }`,
  'a builder that returns itself': `
    Builder built = new Builder().first(input).second("x");
    found(built.build().a);
    clean(built.build().b);
    ---
    static class Builder {
      private String a, b;
      Builder first(String text) { a = text; return this; }
      Builder second(String text) { b = text; return this; }
      Box build() { return new Box(a, b); }
    }`,
  'an array and a list that a callee fills': `
    String[] array = {"", ""};
    List<String> list = new ArrayList<>(), other = new ArrayList<>();
    fill(array, list, input); fill(new String[1], other, "x");
    found(array[0]);
    clean(array[1]);
    found(list.get(0));
    clean(other.get(0));
    ---
    static void fill(String[] array, List<String> list, String text) { array[0] = text; list.add(text); }`,
});

describeFeatures(JAVA, 'Java expressions', {
  conditionals: `
    found(flag ? input : "x");
    found(flag ? "x" : !flag ? input : "y");
    clean(input.isEmpty() ? "x" : "y");
    clean(2 > 1 ? "x" : input);`,
  casts: `
    Object any = input, box = new Box(input, "");
    found((String) any);
    found(((Box) box).a);
    clean(((Box) box).b);
    found(String.class.cast(any));
    found((String & Comparable<String>) any);`,
  'concatenation and compound assignment': `
    String text = "a", other = "a";
    text += input; other += 1;
    found(text);
    clean(other);
    found(1 + 2 + input);
    Box box = new Box(); box.a += input;
    found(box.a);
    String[] parts = {"", ""}; parts[1] += input;
    found(parts[1]);
    clean(parts[0]);`,
  'assignments as values': `
    String one, two, three;
    one = two = input;
    found(one);
    found(three = two);
    clean(two = "x");
    clean(two);`,
  'operands from left to right': `
    String text = "x";
    clean(first(text, text = input));
    found(first(text, text = "x"));
    ---
    static String first(String one, String two) { return one; }`,
  'increments and decrements': `
    String[] parts = {"x", input, "y"};
    int at = 0;
    clean(parts[at++]);
    found(parts[at]);
    clean(parts[++at]);
    found(parts[--at]);`,
  'arithmetic on constants': `
    int size = 7;
    size *= 2; size -= 4; size /= 3;
    clean(size == 3 ? "x" : input);
    found(size % 2 == 1 ? input : "x");
    clean(-size < 0 ? "x" : input);`,
  'bit operations on constants': `
    clean((6 & 3) == 2 ? "x" : input);
    clean((1 << 3) == 8 ? "x" : input);
    clean((4 | 1) == 5 && (5 ^ 1) == 4 && ~0 == -1 ? "x" : input);
    found((8 >> 1) == 4 ? input : "x");`,
  'numbers and booleans made from text': `
    clean("" + input.length());
    clean("" + (input.length() << 2 | 1));
    clean("" + (input == null) + (input instanceof String) + !input.isEmpty());
    found("" + input.length() + input);`,
  'short circuits': `
    String one = "x", two = "x", three = "x";
    boolean result = false && (one = input) != null;
    result = flag || (two = input) != null;
    result = false & (three = input) != null;
    clean(one);
    found(two);
    found(three);`,
  'text blocks': `
    found("""
      echo %s
      """.formatted(input));
    clean("""
      echo input %s
      """.formatted("x"));`,
  'characters taken one by one': `
    String copy = "", marks = "";
    for (char letter : input.toCharArray()) { copy += letter; marks += '*'; }
    found(copy);
    clean(marks);
    StringBuilder built = new StringBuilder();
    for (int at = 0; at < input.length(); at++) { char letter = input.charAt(at); built.append(letter); }
    found(built.toString());`,
  'type patterns': `
    Object any = input, box = new Box("", input);
    if (any instanceof String text && !text.isEmpty())
      found(text);
    if (!(box instanceof Box held)) return;
    found(held.b);
    clean(held.a);`,
  'a pattern variable that hides a field': `
    Object any = input;
    if (any instanceof String text)
      found(text);
    clean(this.text);
    ---
    String text = "x";`,
  records: `
    Pair pair = new Pair(input, "x");
    found(pair.left());
    clean(pair.right());
    found(pair.swapped().right());
    clean(pair.swapped().left());
    ---
    record Pair(String left, String right) { Pair swapped() { return new Pair(right, left); } }`,
  'constructors of records': `
    clean(new Fixed(input, input).left());
    found(new Fixed(input, input).right());
    found(new Fixed(input).right());
    ---
    record Fixed(String left, String right) {
      Fixed { left = "x"; }
      Fixed(String only) { this("", only); }
    }`,
  'record patterns': `
    Object any = new Pair(input, "x");
    if (any instanceof Pair(String left, var right)) {
      found(left);
      clean(right);
    }
    ---
    record Pair(String left, String right) {}`,
  'nested record patterns in a switch': `
    Object any = new Outer("x", new Pair("y", input));
    switch (any) {
      case Outer(String title, Pair(String left, String right)) -> {
        clean(title + left);
        found(right);
      }
      default -> {}
    }
    ---
    record Pair(String left, String right) {}
    record Outer(String title, Pair pair) {}`,
  'switch expressions': `
    int size = input.length(), two = 2;
    found(switch (size) { case 0, 1 -> "x"; default -> input; });
    clean(switch (input) { case "a" -> "x"; default -> "y"; });
    clean(switch (two) { case 1 -> input; case 2 -> "x"; default -> input; });
    found(switch (size) { case 0: yield "x"; default: { String held = input; yield held; } });
    found(switch (size) { case 0 -> throw new IOException(); default -> switch (two) { case 2 -> input; default -> ""; }; });`,
  'type patterns and guards in a switch': `
    Object any = flag ? input : new Box("x", input);
    switch (any) {
      case null -> {}
      case String text when text.length() > 1 ->
        found(text);
      case Box box ->
        found(box.b);
      default ->
        clean("x");
    }`,
  varargs: `
    found(second("x", input));
    clean(second(input, "x"));
    found(all("x", "y", input));
    clean(all(input));
    ---
    static String second(String... parts) { return parts[1]; }
    static String all(String skipped, String... parts) { String text = ""; for (String part : parts) text += part; return text; }`,
  'an array given as varargs': `
    found(second(new String[] {"x", input}));
    clean(second(new String[] {input, "x"}));
    ---
    static String second(String... parts) { return parts[1]; }`,
  literals: `
    clean(0x10 + 010 + 0b11 + 1_000L == 1027 && 1.5e1 / 2 > 7.4 && '\\u0041' == 'A' ? "x" : input);
    found("\\"\\t" + /* between */ input);`,
  'annotations, receiver parameters and constants of interfaces': `
    @SuppressWarnings({"unused"}) final @Marked(level = 1) String held = input;
    found(same(held));
    clean(Wide.FIXED);
    ---
    @interface Marked { int level() default 0; }
    interface Narrow { String FIXED = "x"; }
    interface Wide extends Narrow {}
    @Deprecated String same(Page this, @Marked String text) { return text; }`,
  'var and final': `
    final var held = input;
    var box = new Box(held, "");
    found(box.getA());
    clean(box.getB());`,
  'a local that hides a field': `
    String text = input;
    clean(this.text);
    found(text);
    { String inner = input; }
    { String inner = "x";
      clean(inner); }
    ---
    String text = "x";`,
  'toString in a concatenation': `
    found("" + new Shown(input, "x"));
    clean("" + new Shown("x", input));
    found(String.valueOf(new Shown(input, "x")));
    ---
    static class Shown {
      String shown, hidden;
      Shown(String shown, String hidden) { this.shown = shown; this.hidden = hidden; }
      public String toString() { return shown; }
    }`,
});

describeFeatures(JAVA, 'Java lambdas and method references', {
  'parameters and results': `
    Function<String, String> same = text -> text, fixed = text -> { return "x"; };
    found(same.apply(input));
    clean(same.apply("x"));
    clean(fixed.apply(input));
    BiFunction<String, String, String> second = (String one, String two) -> two;
    found(second.apply("x", input));
    clean(second.apply(input, "x"));`,
  'captured variables': `
    String other = "x";
    Supplier<String> one = () -> input, two = () -> other;
    found(one.get());
    clean(two.get());`,
  'a captured object that changes later': `
    Box box = new Box();
    Supplier<String> read = () -> box.a;
    clean(read.get());
    box.a = input;
    found(read.get());`,
  'a lambda that writes what it captured': `
    String[] held = {"", ""};
    Consumer<String> keep = text -> held[0] = text;
    keep.accept(input);
    found(held[0]);
    clean(held[1]);`,
  'a sink in a lambda': `
    Consumer<String> one = text ->
      found(text);
    Consumer<String> two = text ->
      clean(text);
    one.accept(input); two.accept("x");`,
  'a lambda as an argument': `
    found(run(text -> text + "!", input));
    clean(run(text -> "x", input));
    clean(run(text -> text, "x"));
    ---
    static String run(UnaryOperator<String> change, String text) { return change.apply(text); }`,
  'a lambda as a result': `
    Function<String, Function<String, String>> first = one -> two -> one;
    found(first.apply(input).apply("x"));
    clean(first.apply("x").apply(input));
    found(later(input).get());
    clean(later("x").get());
    ---
    static Supplier<String> later(String text) { return () -> text; }`,
  'an interface of our own': `
    Change same = text -> text, fixed = text -> "x";
    found(same.change(input));
    clean(fixed.change(input));
    found(same.twice(input));
    ---
    interface Change { String change(String text); default String twice(String text) { return change(change(text)); } }`,
  'lambdas in a field, a list and a map': `
    handler = text -> text;
    found(handler.apply(input));
    Map<String, Function<String, String>> table = new HashMap<>();
    table.put("same", text -> text); table.put("fixed", text -> "x");
    found(table.get("same").apply(input));
    clean(table.get("fixed").apply(input));
    List<Consumer<String>> listeners = new ArrayList<>();
    listeners.add(text ->
      found(text));
    for (Consumer<String> listener : listeners) listener.accept(input);
    ---
    Function<String, String> handler;`,
  composition: `
    Function<String, String> same = text -> text, fixed = text -> "x";
    found(same.andThen(same).apply(input));
    clean(same.andThen(fixed).apply(input));
    clean(same.compose(fixed).apply(input));
    found(Function.<String>identity().apply(input));`,
  'references to static methods': `
    Function<String, String> same = Page::same, fixed = Page::fixed, shown = String::valueOf;
    found(same.apply(input));
    clean(fixed.apply(input));
    found(shown.apply(input));
    ---
    static String same(String text) { return text; }
    static String fixed(String text) { return "x"; }`,
  'references to methods of an object': `
    Box box = new Box();
    Consumer<String> write = box::setA;
    Supplier<String> one = box::getA, two = box::getB;
    write.accept(input);
    found(one.get());
    clean(two.get());
    Function<String, String> own = this::same;
    found(own.apply(input));
    ---
    String same(String text) { return text; }`,
  'references whose first argument is the receiver': `
    Function<Note, String> one = Note::shown, two = Note::hidden;
    found(one.apply(new Note(input, "x")));
    clean(two.apply(new Note(input, "x")));
    BiConsumer<Box, String> write = Box::setA;
    Box box = new Box();
    write.accept(box, input);
    found(box.a);
    Function<String, String> trim = String::trim;
    found(trim.apply(input));
    ---
    record Note(String shown, String hidden) {}`,
  'references to constructors': `
    BiFunction<String, String, Box> make = Box::new;
    found(make.apply("x", input).b);
    clean(make.apply("x", input).a);
    Supplier<List<String>> empty = ArrayList::new;
    List<String> list = empty.get();
    list.add(input);
    found(list.get(0));`,
});

describeFeatures(JAVA, 'Java control flow', {
  branches: `
    String one = "x", two = input;
    if (flag) one = input;
    found(one);
    if (flag) two = "x"; else if (input.isEmpty()) two = "y"; else two = "z";
    clean(two);`,
  'branches that cannot run': `
    String text = "x";
    if (OFF) text = input;
    if (LIMIT > 10) text = input;
    clean(text);
    if (!OFF) text = input;
    found(text);
    ---
    static final boolean OFF = false;
    static final int LIMIT = 2 * 5;`,
  'a branch that leaves': `
    String text = "x";
    if (flag) { text = input;
      found(text);
      return; }
    clean(text);`,
  'a branch chosen by an argument': `
    found(pick(true, input));
    clean(pick(false, input));
    ---
    static String pick(boolean wanted, String text) { if (wanted) return text; return "x"; }`,
  'data that moves one step each round': `
    String one = "x", two = "x", three = "x", apart = "x";
    for (int round = 0; round < input.length(); round++) { three = two; two = one; one = input; apart += "y"; }
    found(three);
    clean(apart);`,
  'while and do': `
    String one = input, two = input;
    while (flag) { one = "x"; break; }
    do { two = "x"; } while (false);
    found(one);
    clean(two);`,
  'the parts of a for': `
    String last = "x";
    int round = 0;
    for (String text = "x", other = "y"; round < 2; round++, text = input) { last = text;
      clean(other); }
    found(last);`,
  'break and continue': `
    String one = "x", two = "x";
    for (int round = 0; round < 3; round++) {
      one = input;
      if (flag) break;
      one = "x";
      if (true) continue;
      two = input;
    }
    found(one);
    clean(two);`,
  'labelled loops': `
    String one = "x", two = "x";
    outer: for (int row = 0; row < 2; row++) {
      while (true) { one = input; if (flag) break outer; continue outer; }
    }
    found(one);
    again: for (String part : List.of("a")) {
      do { if (true) continue again; } while (flag);
      two = input;
    }
    clean(two);`,
  'labelled blocks': `
    String one = input, two = input;
    first: { if (flag) break first; one = "x"; }
    second: { two = "x"; if (flag) break second; }
    found(one);
    clean(two);`,
  'cases that fall through': `
    String one = "x", two = "x";
    switch (flag ? 1 : 2) {
      case 1: one = input;
      case 2:
        found(one);
        two = input;
        break;
      default:
        clean(two);
    }`,
  'a switch on a constant': `
    String one = "x", two = "x";
    switch ("b") { case "a": one = input; break; case "b": two = input; break; default: one = input; }
    clean(one);
    found(two);`,
  'what a handler sees': `
    String text = "x", other = "x";
    try { text = input; mayFail(flag); text = "x"; } catch (IOException error) {
      found(text);
      clean(other);
    }
    ---
    static void mayFail(boolean fails) throws IOException { if (fails) throw new IOException(); }`,
  finally: `
    String one = input, two = "x";
    try { two = input; if (flag) return; two = "x"; } finally { one = "x";
      found(two); }
    clean(one);`,
  'a return in finally': `
    clean(replaced(input));
    found(kept(input));
    ---
    static String replaced(String text) { try { return text; } finally { return "x"; } }
    static String kept(String text) { try { return text; } finally { text = "x"; } }`,
  'the message of an exception': `
    try { throw new IllegalStateException(input); } catch (IllegalArgumentException | IllegalStateException error) {
      found(error.getMessage());
    }
    try { throw new IllegalStateException("x"); } catch (IllegalStateException error) {
      clean(error.getMessage());
    }`,
  'an exception from two calls down': `
    try { outer(input); } catch (Failure error) {
      found(error.detail);
      clean(error.code);
    }
    try { outer("x"); } catch (Failure error) {
      clean(error.detail);
    }
    ---
    static class Failure extends Exception { String detail, code = "x"; Failure(String detail) { this.detail = detail; } }
    static void outer(String text) throws Failure { inner(text); }
    static void inner(String text) throws Failure { throw new Failure(text); }`,
  'an exception that is wrapped and thrown again': `
    try {
      try { throw new Failure(input); } catch (Failure error) { throw new RuntimeException(error); }
    } catch (RuntimeException error) {
      found(error.getCause().getMessage());
      clean(new Failure("x").getMessage());
    }
    ---
    static class Failure extends Exception { Failure(String message) { super(message); } }`,
  'a write that a callee makes before it throws': `
    Box box = new Box();
    try { fail(box, input); } catch (IOException error) {
      found(box.a);
      clean(box.b);
    }
    ---
    static void fail(Box box, String text) throws IOException { box.a = text; throw new IOException(); }`,
  'code after a call that always throws': `
    String text = "x";
    if (flag) { text = input;
      found(text);
      fail(); }
    clean(text);
    ---
    static void fail() { throw new IllegalStateException(); }`,
  resources: `
    try (StringReader text = new StringReader(input); BufferedReader lines = new BufferedReader(text);
        BufferedReader other = new BufferedReader(new StringReader("x"))) {
      found(lines.readLine());
      clean(other.readLine());
    }`,
  'the close of a resource': `
    try (Job job = new Job()) { job.command = input; }
    ---
    static class Job implements AutoCloseable {
      String command = "", other = "";
      public void close() {
        found(command);
        clean(other);
      }
    }`,
  'synchronized and assert': `
    String text;
    synchronized (this) { text = input; }
    assert text != null : "missing";
    found(text);
    synchronized (text) { text = "x"; }
    clean(text);`,
  recursion: `
    found(down(input, "x", 3));
    clean(down("x", input, 3));
    found(even("x", input, input.length()));
    ---
    static String down(String kept, String lost, int left) { return left == 0 ? kept : down(kept, lost, left - 1); }
    static String even(String one, String two, int left) { return left < 2 ? one + two : odd(one, two, left - 1); }
    static String odd(String one, String two, int left) { return even(two, one, left - 1); }`,
});

describeFeatures(JAVA, 'Java classes', {
  'overloads by count': `
    found(pick(input));
    clean(pick(input, "x"));
    ---
    static String pick(String one) { return one; }
    static String pick(String one, String two) { return two; }`,
  'constructors by type': `
    found(new Note(input, "text").a);
    clean(new Note(input, 1).a);
    ---
    static class Note { String a = ""; Note(String a, String b) { this.a = a; } Note(String a, int b) {} }`,
  'overloads by type': `
    found(pick(input, "x"));
    clean(pick(input, 1));
    clean(pick(input, new Box()));
    ---
    static String pick(String one, String two) { return one; }
    static String pick(String one, int two) { return "x"; }
    static String pick(String one, Box two) { return "x"; }`,
  'constructors that call each other': `
    Child child = new Child(input);
    found(child.one);
    clean(child.two);
    ---
    static class Base { String one, two; Base(String one, String two) { this.one = one; this.two = two; } }
    static class Child extends Base { Child(String one) { this(one, "x"); } Child(String one, String two) { super(one, two); } }`,
  overriding: `
    Base same = new Base(), fixed = new Fixed(), passed = new Passed();
    found(same.change(input));
    clean(fixed.change(input));
    found(passed.change(input));
    ---
    static class Base { String change(String text) { return text; } }
    static class Fixed extends Base { String change(String text) { return "x"; } }
    static class Passed extends Base { String change(String text) { return super.change(text); } }`,
  'a base that calls its subclass': `
    found(new Same().run(input));
    clean(new Fixed().run(input));
    ---
    abstract static class Base { String run(String text) { return step(text); } abstract String step(String text); }
    static class Same extends Base { String step(String text) { return text; } }
    static class Fixed extends Base { String step(String text) { return "x"; } }`,
  'an interface as a parameter': `
    found(run(new Same(), input));
    clean(run(new Fixed(), input));
    found(run(flag ? new Same() : new Fixed(), input));
    ---
    sealed interface Change permits Same, Fixed { String change(String text); }
    static final class Same implements Change { public String change(String text) { return text; } }
    static final class Fixed implements Change { public String change(String text) { return "x"; } }
    static String run(Change change, String text) { return change.change(text); }`,
  'default and static methods of an interface': `
    found(new Plain().change(input));
    clean(new Fixed().change(input));
    found(Change.same(input));
    found(new Passed().change(input));
    ---
    interface Change { default String change(String text) { return same(text); } static String same(String text) { return text; } }
    static class Plain implements Change {}
    static class Fixed implements Change { public String change(String text) { return "x"; } }
    static class Passed implements Change { public String change(String text) { return Change.super.change(text); } }`,
  'inherited fields': `
    Child child = new Child();
    child.keep(input);
    found(child.read());
    clean(new Child().read());
    ---
    static class Base { protected String text = ""; void keep(String given) { text = given; } }
    static class Middle extends Base {}
    static class Child extends Middle { String read() { return super.text; } }`,
  generics: `
    Holder<String> one = new Holder<>(input), two = new Holder<String>("x");
    found(one.get());
    clean(two.get());
    found(new Holder<>(one).get().get());
    found(Page.<String>same(input));
    clean(one.map(text -> "x").get());
    ---
    static class Holder<T> {
      private final T item;
      Holder(T item) { this.item = item; }
      T get() { return item; }
      <R> Holder<R> map(Function<? super T, ? extends R> change) { return new Holder<>(change.apply(item)); }
    }
    static <T extends CharSequence> T same(T item) { return item; }`,
  'inner classes': `
    Outer one = new Outer(), two = new Outer();
    one.text = input;
    found(one.inner().read());
    clean(two.inner().read());
    ---
    static class Outer {
      String text = "";
      class Inner { String read() { return text; } }
      Inner inner() { return new Inner(); }
    }`,
  'an inner object made from outside': `
    Outer outer = new Outer();
    Outer.Inner inner = outer.new Inner();
    inner.write(input);
    found(outer.text);
    clean(inner.text);
    ---
    static class Outer {
      String text = "";
      class Inner { String text = ""; void write(String given) { Outer.this.text = given; } }
    }`,
  'local classes': `
    class Local { String one() { return input; } String two() { return "x"; } }
    record Pair(String left, String right) {}
    found(new Local().one());
    clean(new Local().two());
    clean(new Pair(input, "x").right());`,
  'anonymous classes': `
    Supplier<String> one = new Supplier<>() { public String get() { return input; } };
    Supplier<String> two = new Supplier<>() { String own = "x"; public String get() { return own; } };
    found(one.get());
    clean(two.get());
    Box box = new Box(input, "x") { String getB() { return a; } String getA() { return b; } };
    found(box.getB());
    clean(box.getA());`,
  'an anonymous class that writes a field of its owner': `
    new Consumer<String>() { public void accept(String given) { text = given; } }.accept(input);
    found(text);
    clean(other);
    ---
    String text = "", other = "";`,
  'initialiser blocks': `
    Box box = new Box() {{ a = input; }};
    found(box.a);
    clean(box.b);
    Map<String, String> map = new HashMap<>() {{ put("one", input); put("two", "x"); }};
    found(map.get("one"));
    clean(map.get("two"));`,
  'initialisers of fields': `
    pending = input;
    found(new Late().one);
    found(new Late().two);
    clean(new Late().three);
    ---
    static String pending;
    static class Late { String one = pending, two, three = pending; { two = one; } Late() { three = "x"; } }`,
  'static initialisers': `
    found(TABLE.get("same").apply(input));
    clean(TABLE.get("fixed").apply(input));
    ---
    static final Map<String, Function<String, String>> TABLE = new HashMap<>();
    static { TABLE.put("same", text -> text); TABLE.put("fixed", text -> "x"); }`,
  enums: `
    found(Mode.SAME.change(input));
    clean(Mode.FIXED.change(input));
    clean(Mode.SAME.title);
    if (flag)
      clean(Mode.valueOf(input).name());
    ---
    enum Mode {
      SAME("same") { String change(String text) { return text; } },
      FIXED("fixed") { String change(String text) { return "x"; } };
      final String title;
      Mode(String title) { this.title = title; }
      abstract String change(String text);
    }`,
  'all constants of an enum': `
    for (Mode mode : Mode.values()) {
      found(mode.change(input));
      clean(mode.fixed(input));
    }
    ---
    enum Mode { ONE, TWO; String change(String text) { return text; } String fixed(String text) { return "x"; } }`,
  'an iterable of our own': `
    for (String text : new Bag(input, "x"))
      found(text);
    for (String text : new Bag("x", input))
      clean(text);
    ---
    static class Bag implements Iterable<String> {
      List<String> items = new ArrayList<>(); String title;
      Bag(String item, String title) { items.add(item); this.title = title; }
      public Iterator<String> iterator() { return items.iterator(); }
    }`,
  clone: `
    Note note = new Note(); note.one = input;
    found(note.copy().one);
    clean(note.copy().two);
    ---
    static class Note implements Cloneable { String one = "", two = ""; Note copy() throws Exception { return (Note) super.clone(); } }`,
});

describeFeatures(JAVA, 'Java reflection with constant names', {
  methods: `
    found((String) Tool.class.getMethod("same", String.class).invoke(new Tool(), input));
    Method fixed = new Tool().getClass().getDeclaredMethod("fixed", String.class);
    fixed.setAccessible(true);
    clean((String) fixed.invoke(new Tool(), input));
    Method run = Tool.class.getDeclaredMethod("run", String.class, String.class);
    run.invoke(null, input, "x");
    ---
    static class Tool {
      public String same(String text) { return text; }
      String fixed(String text) { return "x"; }
      static void run(String one, String two) {
        found(one);
        clean(two);
      }
    }`,
  fields: `
    Box box = new Box();
    Field field = Box.class.getDeclaredField("a");
    field.set(box, input);
    found(box.a);
    clean(box.b);
    found((String) field.get(box));
    clean((String) box.getClass().getDeclaredField("b").get(box));`,
  constructors: `
    Box box = Box.class.getDeclaredConstructor(String.class, String.class).newInstance(input, "x");
    found(box.a);
    clean(box.b);`,
  'classes by name': `
    Class<?> type = Class.forName("app.Box");
    Object box = type.getDeclaredConstructor().newInstance();
    type.getDeclaredMethod("setA", String.class).invoke(box, input);
    found(((Box) box).a);
    clean(((Box) box).b);`,
});

describeFeatures(JAVA, 'Java asynchronous code', {
  'a thread with a lambda': `
    String other = "x";
    new Thread(() -> {
      found(input);
      clean(other);
    }).start();`,
  'what a thread writes': `
    Box box = new Box();
    Thread thread = new Thread(() -> box.a = input);
    thread.start(); thread.join();
    found(box.a);
    clean(box.b);`,
  'a Runnable of our own': `
    new Thread(new Job(input, "x")).start();
    ---
    record Job(String one, String two) implements Runnable {
      public void run() {
        found(one);
        clean(two);
      }
    }`,
  'a subclass of Thread': `
    Worker worker = new Worker(input);
    worker.start(); worker.join();
    found(worker.result);
    clean(worker.other);
    ---
    static class Worker extends Thread {
      String given, result = "", other = "";
      Worker(String given) { this.given = given; }
      public void run() { result = given; }
    }`,
  'an anonymous Runnable': `
    Box box = new Box(input, "x");
    Executors.newSingleThreadExecutor().execute(new Runnable() {
      public void run() {
        found(box.a);
        clean(box.b);
      }
    });`,
  futures: `
    ExecutorService pool = Executors.newFixedThreadPool(2);
    Future<String> one = pool.submit(() -> input), two = pool.submit(() -> { input.trim(); return "x"; });
    found(one.get());
    clean(two.get());
    found(one.get(1, TimeUnit.SECONDS));`,
  'a Callable of our own': `
    ExecutorService pool = Executors.newCachedThreadPool();
    found(pool.submit(new Job(input, "x")).get());
    clean(pool.submit(new Job("x", input)).get());
    ---
    record Job(String one, String two) implements Callable<String> { public String call() { return one; } }`,
  'several tasks at once': `
    ExecutorService pool = Executors.newCachedThreadPool();
    List<Callable<String>> tasks = List.of(() -> input), others = List.of(() -> "x");
    for (Future<String> future : pool.invokeAll(tasks))
      found(future.get());
    found(pool.invokeAny(tasks));
    clean(pool.invokeAny(others));`,
  FutureTask: `
    FutureTask<String> one = new FutureTask<>(() -> input), two = new FutureTask<>(() -> "x");
    new Thread(one).start(); two.run();
    found(one.get());
    clean(two.get());`,
  timers: `
    Box box = new Box(input, "x");
    found(Executors.newScheduledThreadPool(1).schedule(() -> box.a, 1, TimeUnit.MILLISECONDS).get());
    new Timer().schedule(new TimerTask() {
      public void run() {
        found(box.a);
        clean(box.b);
      }
    }, 1);`,
  'stages of a CompletableFuture': `
    CompletableFuture<String> start = CompletableFuture.supplyAsync(() -> input);
    found(start.thenApply(text -> text + "!").get());
    clean(start.thenApplyAsync(text -> "x").join());
    found(start.thenCompose(text -> CompletableFuture.completedFuture(text)).join());
    start.thenAccept(text ->
      found(text));
    start.thenApply(text -> "x").thenAccept(text ->
      clean(text));`,
  'two CompletableFutures combined': `
    CompletableFuture<String> one = CompletableFuture.completedFuture("x"), two = CompletableFuture.completedFuture(input);
    found(one.thenCombine(two, (left, right) -> right).join());
    clean(one.thenCombine(two, (left, right) -> left).join());
    found((String) CompletableFuture.anyOf(two, one).join());`,
  'a CompletableFuture completed by hand': `
    CompletableFuture<String> one = new CompletableFuture<>(), two = new CompletableFuture<>();
    one.complete(input); two.complete("x");
    found(one.get());
    clean(two.getNow("y"));`,
  'a CompletableFuture that fails': `
    CompletableFuture<String> start = CompletableFuture.completedFuture(input);
    found(start.exceptionally(error -> "x").join());
    found(start.handle((text, error) -> text).join());
    clean(start.handle((text, error) -> "x").join());
    found(start.whenComplete((text, error) -> {}).join());
    found(CompletableFuture.<String>failedFuture(new IOException()).exceptionally(error -> input).join());`,
  'a queue between threads': `
    BlockingQueue<String> queue = new LinkedBlockingQueue<>(), other = new ArrayBlockingQueue<>(1);
    CompletableFuture.runAsync(() -> { queue.offer(input); other.offer("x"); });
    found(queue.take());
    clean(other.take());`,
  'atomic references': `
    AtomicReference<String> one = new AtomicReference<>(), two = new AtomicReference<>("x"), three = new AtomicReference<>("x");
    one.set(input); three.compareAndSet("x", input);
    found(one.get());
    clean(two.get());
    found(three.get());
    found(new AtomicReference<>(input).get());
    found(two.updateAndGet(text -> text + input));`,
  'thread locals': `
    ONE.set(input); TWO.set("x");
    found(read());
    clean(TWO.get());
    found(ThreadLocal.withInitial(() -> input).get());
    ---
    static final ThreadLocal<String> ONE = new ThreadLocal<>(), TWO = new ThreadLocal<>();
    static String read() { return ONE.get(); }`,
});

describeFeatures(JAVA, 'longer ways round', {
  'an alias in an array': `
    Box box = new Box(); Box[] boxes = {box, new Box()};
    boxes[0].a = input;
    found(box.a);
    clean(boxes[1].a);`,
  'an alias in a map': `
    Box box = new Box(); Map<String, Box> map = new HashMap<>();
    map.put("one", box); map.get("one").setA(input);
    found(box.getA());
    clean(box.getB());`,
  'an alias of a field that is reached by getters': `
    Outer outer = new Outer();
    outer.getMiddle().getBox().setA(input);
    found(outer.getMiddle().getBox().getA());
    clean(outer.getMiddle().getBox().getB());
    ---
    static class Middle { private Box box = new Box(); Box getBox() { return box; } }
    static class Outer { private Middle middle = new Middle(); Middle getMiddle() { return middle; } }`,
  'an alias that a setter makes before the write': `
    Owner owner = new Owner(); Box box = new Box();
    owner.setBox(box); box.setA(input);
    found(owner.getBox().getA());
    clean(owner.getBox().getB());
    ---
    static class Owner { private Box box; Box getBox() { return box; } void setBox(Box box) { this.box = box; } }`,
  'a list that a getter returns': `
    Owner owner = new Owner();
    owner.getOne().add(input);
    found(owner.getOne().get(0));
    clean(owner.getTwo().toString());
    ---
    static class Owner {
      private final List<String> one = new ArrayList<>(), two = new ArrayList<>();
      List<String> getOne() { return one; }
      List<String> getTwo() { return two; }
    }`,
  'sorted maps': `
    TreeMap<String, String> map = new TreeMap<>();
    map.put("one", input);
    found(map.firstEntry().getValue());
    found(map.values().iterator().next());
    found(map.entrySet().stream().map(Map.Entry::getValue).findFirst().get());
    found(map.remove("one"));`,
  'a value that a map replaces': `
    Map<String, String> map = new HashMap<>();
    map.put("one", "x"); map.put("two", "x"); map.replace("one", input);
    found(map.get("one"));
    clean(map.get("two"));`,
  'a value set through an entry': `
    Map<String, String> map = new HashMap<>();
    map.put("one", "x");
    for (Map.Entry<String, String> entry : map.entrySet()) { entry.setValue(input);
      found(entry.getValue()); }`,
  'an item removed by its value': `
    List<String> list = new ArrayList<>();
    list.add("x"); list.add(input); list.remove("x");
    found(list.get(0));`,
  'items removed by a test': `
    List<String> list = new ArrayList<>();
    list.add("x"); list.add(input); list.removeIf(text -> text.equals("x"));
    found(list.get(0));`,
  'a list copied into an array': `
    String[] parts = new String[1];
    List.of(input).toArray(parts);
    found(parts[0]);`,
  'a copied array': `
    String[] from = {input}, to = {"x"};
    System.arraycopy(from, 0, to, 0, 1);
    found(to[0]);
    found(Arrays.copyOfRange(new String[] {"x", input}, 1, 2)[0]);`,
  'a joiner': `
    StringJoiner one = new StringJoiner(","), two = new StringJoiner(",");
    one.add("x").add(input); two.add("x");
    found(one.toString());
    clean(two.toString());`,
  'a blocking queue between threads': `
    BlockingQueue<String> one = new LinkedBlockingQueue<>(), two = new LinkedBlockingQueue<>();
    new Thread(() -> { try { one.put(input); two.put("x"); } catch (InterruptedException error) {} }).start();
    found(one.take());
    clean(two.take());`,
  'a poll with a time limit': `
    BlockingQueue<String> queue = new ArrayBlockingQueue<>(2);
    queue.offer(input);
    found(queue.poll(1, TimeUnit.SECONDS));`,
  'a task that is forked': `
    found(new ForkJoinPool().invoke(new Task(input)));
    clean(new ForkJoinPool().invoke(new Task("x")));
    ---
    static class Task extends RecursiveTask<String> {
      final String text;
      Task(String text) { this.text = text; }
      protected String compute() { return text; }
    }`,
  'a stage that only runs': `
    Box box = new Box();
    CompletableFuture.runAsync(() -> box.a = input).thenRun(() -> box.next = new Box(box.a, "x")).join();
    found(box.next.a);
    clean(box.b);`,
  'a function that is a class of our own': `
    found(Stream.of(input).map(new Same()).findFirst().get());
    clean(Stream.of(input).map(new Fixed()).findFirst().get());
    ---
    static class Same implements Function<String, String> { public String apply(String text) { return text; } }
    static class Fixed implements Function<String, String> { public String apply(String text) { return "x"; } }`,
  'an iterator of our own': `
    for (String text : new Once(input, "x"))
      found(text);
    for (String text : new Once("x", input))
      clean(text);
    ---
    record Once(String one, String two) implements Iterable<String>, Iterator<String> {
      public Iterator<String> iterator() { return this; }
      public boolean hasNext() { return true; }
      public String next() { return one; }
    }`,
  'a clean-up on the way out of a loop': `
    String one = "x", two = "x";
    while (flag) { try { break; } finally { one = input; } }
    found(one);
    clean(two);`,
});
