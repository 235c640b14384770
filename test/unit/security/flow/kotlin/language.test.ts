import { expect, test } from 'vitest';
import { flowsIn } from '../../../../support/flows';
import { expectKotlin, kotlin } from './examples';

test('strings, operators and null', () =>
  expectKotlin(String.raw`
    val a = input()
    sink("x §a") //!
    sink("x §{a.trim()} y") //!
    sink("x \§a §{a.length}")
    sink("""x "§a" """.trimIndent()) //!
    sink("""x §{'§'}a""")
    sink(§§"x §a §{a}")
    sink(§§"x §§a") //!
    sink("x" + listOf<String>(a).first()) //!
    sink(a ?: "x") //!
    sink("x" ?: a)
    sink(a!!) //!
    sink(a?.lowercase()) //!
    sink("x" + a.toIntOrNull()!! * 2)
    sink((a as? String).orEmpty()) //!
    var b = "x"
    b += input()
    sink(b) //!
    b = "y"
    sink(b)`));

test('choices, loops, jumps and exceptions', () =>
  expectKotlin(`
    val a = input()
    sink(if (flag) a else "x") //!
    sink(if (1 > 2) a else "x")
    sink(when (a) { "x", "y" -> a; else -> "z" })
    sink(when (a) { "x" -> "y"; else -> a }) //!
    sink(when { a in setOf("x") -> a; a.isEmpty() -> "y"; else -> "z" })
    when (val b = a.trim()) {
      is String if flag -> sink(b) //!
      !in listOf("x") -> {}
      else -> sink(b)
    }
    sink(try { a } catch (e: Exception) { "x" }) //!
    try { throw IllegalStateException(a) }
    catch (e: java.io.IOException) { }
    catch (e: Exception) { sink(e.message) } //!
    finally { sink("x") }
    var kept = "x"
    outer@ for (item in listOf("x", a)) {
      while (true) { if (flag) continue@outer; break }
      kept = item
    }
    sink(kept) //!
    do { kept = "x" } while (flag)
    sink(kept)
    for (i in 0 until 3) { break; sink(a) }
    for ((key, value) in mapOf("x" to a)) {
      sink(key)
      sink(value) //!
    }`));

test('guards', () =>
  expectKotlin(
    `
    val a = request.getParameter("a")
    if (!ALLOWED.contains(a)) sink(a) //!
    if (a == "x" || a in ALLOWED) sink(a)
    if (a.matches(Regex("[a-z]+"))) sink(a)
    if (WORD.matches(a)) sink(a)
    sink(a.takeIf { it in ALLOWED } ?: "x")
    sink(a.takeUnless { it in ALLOWED } ?: "x") //!
    sink(Order.valueOf(a).name + enumValueOf<Order>(a))
    @Suppress("x") val b = request.getParameter("b")
    sink(b) //!
    require(b in ALLOWED) { "no" }
    sink(b)
    val c = request.getParameter("c")
    if (c !in ALLOWED) error("no")
    sink(c)
    val d = request.getParameter("d")
    if (!isAllowed(d)) return
    sink(d)
    sink(a.replace("[^a-z]".toRegex(), ""))
    sink(requireNotNull(a)) //!`,
    `
    @JvmField @Suppress("x") val ALLOWED = setOf("x", "y")
    val WORD = "[a-z]+".toRegex()
    enum class Order { UP, DOWN }
    @Suppress("x")
    private fun isAllowed(text: String) = text in ALLOWED`,
  ));

test('classes, objects and properties', () =>
  expectKotlin(
    `
    val user = User(name = input(), id = 1)
    sink(user.name) //!
    sink(user.role)
    sink(user.copy(name = "x").name)
    sink(user.copy(role = "x").name) //!
    val (id, name, role) = user
    sink(name) //!
    sink(role + id)
    val box = Box(input())
    sink(box.shouted) //!
    sink(box.length)
    box.guarded = input()
    sink(box.guarded)
    box.plain = input()
    sink(box.plain) //!
    sink(box["x"]) //!
    sink(Box().shouted)
    sink(Box.of(input()).later) //!
    Store.run(input())
    Store.last = input()
    val shape: Shape = Circle(input())
    sink(shape.describe()) //!
    sink(Wrapped(Circle(input())).describe()) //!
    sink(Wrapped(Circle("x")).describe())
    val a = input()
    sink(object : Shape { override fun describe() = a }.describe()) //!
    sink(Outer(a).Inner().read()) //!
    val delayed by lazy { a }
    sink(delayed) //!
    val held by Holder(a)
    sink(held) //!
    sink((Query("x") + Query(a)).text) //!`,
    `
    data class User(val id: Int, val name: String, val role: String = "guest")
    class Box(text: String) {
      constructor() : this("x")
      private val own = text
      val shouted: String get() = own.uppercase()
      val length get() = own.length
      val later by lazy { own }
      var plain = "x"
      var guarded: String = ""
        set(value) { field = value.toIntOrNull().toString() }
      operator fun get(key: String) = own
      companion object { fun of(text: String) = Box(text) }
    }
    object Store {
      var last = ""
      fun run(text: String) { sink(text) } //!
      fun again() { sink(last) } //!
    }
    interface Shape { fun describe(): String }
    open class Named(val title: String)
    class Circle(title: String) : Named(title), Shape { override fun describe() = title }
    class Wrapped(inner: Shape) : Shape by inner {
      fun other() = 1
    }
    class Outer(val text: String) { inner class Inner { fun read() = this@Outer.text } }
    class Holder(val text: String) { operator fun getValue(owner: Any?, property: Any) = text }
    class Query(val text: String) { operator fun plus(other: Query) = Query(text + other.text) }`,
  ));

test('arguments, extensions and lambdas', () =>
  expectKotlin(
    `
    val a = input()
    sink(pick(second = a))
    sink(pick(second = "x", first = a)) //!
    sink(all("x", a)) //!
    sink(all(*arrayOf("x")))
    sink(a.quoted()) //!
    sink(a.digits())
    sink(a.doubled) //!
    sink(a wrappedIn "x") //!
    sink(request.sort()) //!
    sink(Mapper().show(a)) //!
    retry { sink(a) } //!
    each(a) { sink(it) } //!
    each("x") { sink(it) }
    sink(statement { where = a }.where) //!
    sink(statement { add(a) }.where) //!
    sink(statement { add(a) }.table)
    val shout = { text: String -> text.uppercase() }
    sink(shout(a)) //!
    sink(shout("x"))
    fun local(text: String = a) = text
    sink(local()) //!
    sink((fun(text: String) = "x")(a))
    sink(listOf(a).map(::pick).first()) //!
    sink(listOf(a).map(String::toIntOrNull).joinToString())
    Runnable { sink(a) }.run() //!
    Step { sink(it) }.take(a) //!
    sink(Cleaner()(a))`,
    `
    fun pick(first: String = "x", second: String = "y") = first
    fun all(vararg parts: String) = parts.joinToString()
    fun String.quoted() = "'§this'"
    fun String.digits() = toIntOrNull().toString()
    val String.doubled get() = this + trim()
    infix fun String.wrappedIn(mark: String) = mark + this
    fun HttpServletRequest.sort() = queryString
    class Mapper {
      private fun String.marked() = "<" + this
      fun show(text: String) = text.marked()
    }
    fun retry(times: Int = 3, work: () -> Unit) = work()
    fun each(text: String, work: (String) -> Unit) { work(text) }
    class Statement { var table = "x"; var where = ""; fun add(part: String) { where += part } }
    fun statement(build: Statement.() -> Unit) = Statement().apply(build)
    fun interface Step { fun take(text: String) }
    class Cleaner { operator fun invoke(text: String) = "x" }`,
  ));

test('scope functions and coroutines', () =>
  expectKotlin(`
    val a = input()
    a?.let { sink(it) } //!
    sink(a.let { "x" })
    sink(a.also { "x" }) //!
    sink(a.run { trim() }) //!
    sink(with(request) { getHeader("a") }) //!
    with(db) { execute(a) } //!
    sink(StringBuilder().apply { append(a) }.toString()) //!
    sink(buildString { append("x") })
    sink(buildString { appendLine(a) }) //!
    sink(run { if (flag) return@run a; "x" }) //!
    sink(runCatching { a }.getOrElse { "x" }) //!
    sink(runCatching { a.toInt() }.getOrNull().toString())
    sink(withContext(Dispatchers.IO) { a }) //!
    sink(scope.async { a }.await()) //!
    sink(scope.async { "x" }.await())
    scope.launch { sink(a) } //!
    flow { emit(a) }.map { it.trim() }.collect { sink(it) } //!
    val b = request.getParameter("b")
    listOf(1).forEach { if (flag) return@forEach; sink(b) } //!
    b.let { if (it != "x") return }
    sink(b)`));

test('collections', () =>
  expectKotlin(`
    val a = input()
    val list = mutableListOf("x", a)
    sink(list[0])
    sink(list[1]) //!
    sink(list.first())
    sink(list.last()) //!
    sink(list.joinToString(",")) //!
    sink(list.joinToString(",") { "?" })
    sink(list.joinToString { "'§it'" }) //!
    sink(list.map { it.length }.toString())
    sink(list.filter { it != "" }.sorted().toList().toString()) //!
    sink((listOf("x") + a)[1]) //!
    sink(list.size.toString())
    list.forEachIndexed { at, item -> sink("§at") }
    val map = mutableMapOf("x" to "x", "a" to a)
    sink(map["x"])
    sink(map["a"]) //!
    sink(map.getValue("x"))
    sink(map.keys.toString())
    map["y"] = a
    sink(map.getOrDefault("y", "x")) //!
    map.forEach { key, value -> sink(value) } //!
    map.forEach { (key, value) -> sink(key) }
    val (first, second) = "x" to a
    sink(first + Pair("x", a).first)
    sink(second) //!
    sink(Triple(1, 2, a).third) //!
    val (head) = a.split(",")
    sink(head) //!
    val grown = mutableSetOf<String>()
    grown += a
    sink(grown.first()) //!
    sink(buildList { add(a) }.single()) //!
    sink(sequenceOf(a).fold("") { all, one -> all + one }) //!`));

test('data goes into Java and back, and properties are its getters and setters', () =>
  expectKotlin(
    `
    val bean = Bean()
    bean.name = input()
    sink(bean.name) //!
    sink(bean.safeName)
    sink(Legacy.viaKotlin(input())) //!
    Legacy.take(Note(input(), "x"))
    sink(Legacy().sent) //!
    sink(request.queryString) //!
    sink(tidy(input())) //!
    sink(lib.Tools.fixed(input()))`,
    'import lib.*\ndata class Note(val text: String, val kind: String)',
    {
      'other/Texts.kt': `
    package lib
    fun tidy(text: String) = text.trim()
    fun String.loud() = uppercase()
    object Tools { fun fixed(text: String) = "x" }
    class Maker { companion object { fun same(text: String) = text } }`,
      'app/Bean.java': `
    package app;
    public class Bean {
      private String held;
      public void setName(String name) { held = name; }
      public String getName() { return held; }
      public String getSafeName() { return "x"; }
    }`,
      'app/Legacy.java': `
    package app;
    import lib.*;
    public class Legacy {
      static java.sql.Statement db;
      javax.servlet.http.HttpServletRequest current;
      static String viaKotlin(String text) {
        sink(Tools.INSTANCE.fixed(text));
        return Maker.Companion.same(TextsKt.loud(TextsKt.tidy(text)));
      }
      static void take(Note note) {
        sink(note.getText()); //!
        sink(note.getKind());
      }
      String getSent() { return input(); }
    }`,
    },
  ));

test('Spring’s and a team’s rules for Java, and Java’s templates, hold for Kotlin', async () => {
  const files = {
    'Pages.kt': kotlin(`
    import org.springframework.web.bind.annotation.*
    import org.springframework.ui.Model
    @RestController
    @RequestMapping("/a")
    class Pages(private val db: org.springframework.jdbc.core.JdbcTemplate, private val store: Store) {
      @GetMapping("/b")
      fun page(@RequestParam name: String) = "<b>§name</b>"
      @PostMapping suspend fun add(@RequestBody form: Form, @PathVariable id: Long?) {
        db.update("a §id §{form.age}")
        store.save(form.name)
        acme.Jobs.start(form.name)
      }
    }
    @Controller class Views {
      @GetMapping fun view(name: String, model: Model): String {
        model["name"] = name
        return "page"
      }
    }
    data class Form(val name: String, val age: Int)
    interface Store { fun save(name: String) }
    class SqlStore(val db: java.sql.Statement) : Store {
      override fun save(name: String) { db.execute(name) }
    }`),
    'templates/page.html': '<b th:utext="${name}"></b>',
  };
  const { flows } = await flowsIn(files, { sinks: [{ language: 'java', call: 'Jobs.start', cwe: 78 }] });
  expect(flows.map(({ file, line, rule }) => `${file}:${line} ${rule}`).sort()).toEqual([
    'Pages.kt:11 command-injection',
    'Pages.kt:23 sql-injection',
    'Pages.kt:7 xss',
    'templates/page.html:1 xss',
  ]);
});

test('a file that cannot be read whole is named, and its other code is still followed', async () => {
  const start =
    'fun f(r: javax.servlet.http.HttpServletRequest) { Runtime.getRuntime().exec(r.queryString) }\n';
  const endings = ['fun g( { ] }\n', 'val a = 1\n@', 'val a = 1\n@Mark(a, b', 'val a = "x ${'];
  const files = Object.fromEntries(endings.map((ending, at) => [`A${at}.kt`, start + ending]));
  const { flows, partlyParsed } = await flowsIn(files);
  expect(flows.map(({ file }) => file).sort()).toEqual(Object.keys(files));
  expect(partlyParsed).toEqual(expect.arrayContaining(['A0.kt', 'A2.kt', 'A3.kt']));
});
