import { expect, test } from 'vitest';
import { withTree } from '../../../../src/code/syntax/parse';
import { kotlin } from '../../../../src/languages/kotlin/language';
import { LANGUAGES } from '../../../../src/languages/registry';
import { languageOf } from '../../../../src/workspace/languages';

const SOURCE = `package app
@Entity
@Table(name = "a")
data class User(val id: Int) {
  constructor() : this(1)
  private fun \`is ready\`() = if (id > 1 && ok) 1 else when (id) { 1, 2 -> 3; else -> 4 }
  companion object { fun of() = User() }
}
internal interface Store { fun find(): User? }
enum class Kind { A, B }
object Cache
typealias Users = List<User>
const val LIMIT = 1
@OptIn(Api::class) fun Route.pages() { fun inner() = !store.find<User>() /* a /* b */ */ + "c \${d()}" }
`;

test('symbols, calls, comments and strings', async () => {
  const facts = await kotlin.facts!();
  const [symbols, calls, spans] = await withTree(LANGUAGES, 'A.kt', SOURCE, (parsed) => [
    facts.symbols!(parsed).map(
      (s) => `${s.visibility} ${s.kind} ${s.parent ?? ''}.${s.name} ${s.line} c${s.complexity}`,
    ),
    facts.calls!(parsed).map(({ name }) => name),
    Object.values(facts.spans!(parsed)).map((offsets) => SOURCE.slice(...offsets.slice(-2))),
  ]);
  expect(symbols).toEqual([
    'public class .User 2 c0',
    'public method User.User 5 c1',
    'private method User.is ready 6 c4',
    'public method User.of 7 c1',
    'internal interface .Store 9 c0',
    'internal method Store.find 9 c1',
    'public enum .Kind 10 c0',
    'public class .Cache 11 c0',
    'public type .Users 12 c0',
    'public variable .LIMIT 13 c0',
    'public function .pages 14 c1',
    'private function pages.inner 14 c1',
  ]);
  expect(calls).toEqual(['Entity', 'Table', 'User', 'OptIn', 'find', 'd']);
  expect(spans).toEqual(['/* a /* b */ */', '"c ${d()}"']);
});

test('valid code that the grammar does not know is read without errors', async () => {
  const cases = [
    'fun Route.a() {\n  val b = 1\n  get("/") { }\n  get { }\n  set(1)\n  where { }\n}',
    'class A { val b: Int\n  get() = 1\n  var c = 1\n  private set\n  var d = 1\n  set(value) { } }',
    'class A : B by c { fun d() = object : E { fun f() {} } }',
    'annotation class A(val b: Array<C> = [])',
    'class A(@param:Value($$"${b}") val c: String)',
    'fun a() = when (b) { is C if d -> 1\n  else -> 2 }',
    'fun a() { try { }\n catch (e: B) { }\n catch (e: C) { }\n finally { } }',
    'fun a() { dynamic(); open(1); listOf(suspend { 1 }) }',
    'context(log: Log)\nfun a() = """b"""" + \'"\' + "\\\\"',
  ];
  const broken: string[] = [];
  for (const text of cases) {
    broken.push(
      ...(await withTree(LANGUAGES, 'A.kt', `${text}\n`, ({ hasErrors }) => (hasErrors ? [text] : []))),
    );
  }
  expect(broken).toEqual([]);
});

test('the tests of JUnit, kotlin.test and Kotest', async () => {
  const text = `import io.kotest.core.spec.style.*
class A {
  @Test fun \`checks it\`() = runTest { assertEquals(1, a()) }
  @Test fun empty() { a() }
  @Test @Ignore fun off() { coVerify { a() } }
  fun helper() { throw Error() }
}
@Disabled
class B { @ParameterizedTest fun inOff() { a() shouldBe 1 } }
class C : FunSpec({
  context("group") { test("checks") { a() shouldBe 1 } }
  xtest("off") { shouldThrow<Error> { a() } }
  "string" { a() }
  "configured".config(enabled = false) { a().shouldBeNull() }
})
`;
  const { cases, helpers } = await withTree(LANGUAGES, 'ATest.kt', text, await kotlin.tests!());
  expect(cases.map(({ range, asserts, skipped }) => [range.line, asserts, skipped])).toEqual([
    [3, true, false],
    [4, false, false],
    [5, true, true],
    [9, true, true],
    [11, true, false],
    [12, true, true],
    [13, false, false],
    [14, true, true],
  ]);
  expect(helpers).toMatchObject([{ name: 'helper', asserts: true }]);
});

test('a Gradle script is a tool’s settings, and another script is code', () => {
  expect(['app/build.gradle.kts', 'deploy.main.kts'].map((path) => LANGUAGES.of(path)?.name)).toEqual([
    undefined,
    'kotlin',
  ]);
  expect(languageOf('app/build.gradle.kts')).toEqual({ name: 'Gradle', kind: 'config' });
});
