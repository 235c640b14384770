import { expect, test } from 'vitest';
import { projectWith } from '../../../support/executor';

/** A test's name says what should be found about it. */
async function expectNamesToHold(files: Record<string, string>, cases: number) {
  const { tests } = (await (await projectWith(files)).run({ type: 'coverage' })).details;
  const text = Object.values(files).join('\n');
  const named = (pattern: RegExp) => [...text.matchAll(pattern)].map(([name]) => name).sort();
  expect(tests.withoutAssertion.map(({ name }) => name).sort()).toEqual(named(/\w*[eE]mpty\d+/g));
  expect(tests.skipped.map(({ name }) => name).sort()).toEqual(named(/\w*[oO]ff\d+/g));
  expect(tests.cases).toBe(cases);
}

test('JavaScript and TypeScript', async () => {
  const spec = `import { sameAsStored } from './support';
    function viaHelper(value: number) { inner(value); }
    const inner = (value) => { if (!value) throw new Error(); };
    function prepare() { return 1; }
    it('plain', () => { expect(add(1)).toBe(2); });
    it('chai', () => { add(1).should.equal(2); });
    it('supertest', () => request(app).get('/').expect(200));
    it('hands done on', (done) => { save(done); });
    it('reports an error', function (done) { save((error) => done(error)); });
    it('waits for an event', (done: Done) => { bus.on('saved', () => done()); });
    test('ava', (t) => { t.is(add(1), 2); });
    it('own helper', () => viaHelper(add(1)));
    it('imported helper', () => sameAsStored(add(1)));
    it('helper among the sources', () => buildCleanly());
    it('given by name', sharedCase);
    it('query', () => { screen.getByText('Saved'); });
    it('cypress', () => { cy.contains('Saved'); });
    it('does not throw', () => { add(1); });
    test.skipIf(isWindows)('sometimes', () => { assert(add(1)); });
    test('playwright', async ({ page }) => { test.skip(isMobile, 'No hover'); await expect(page).toHaveTitle('A'); });
    it('empty1', () => { add(prepare()); });
    it('empty2', (done) => { add(1); done(); });
    test.each([1, 2])('empty3', (n) => { /* expect(n) */ log('expect'); });
    it('empty4', () => { const expected = add(1); privateToOther(expected); });
    it.skip('off1', () => {});
    xit('off2', () => {});
    it('off3');
    test.todo('off4');
    test('off5', { skip: true }, () => {});
    describe.skip('group', () => { it('off6', () => {}); });
    /x/.test('no case');`;
  await expectNamesToHold(
    {
      'test/add.test.ts': spec,
      'src/testing/build.ts': 'export const buildCleanly = () => expect(build().errors).toEqual([]);',
      'test/support.ts': 'export function sameAsStored(value) { assert.ok(value); }',
      'test/other.test.js': "function privateToOther() { assert(1); }\nit('other', () => privateToOther());",
      'test/fixtures/sample.test.js': "it('input of another test', () => {});",
    },
    27,
  );
});

test('Python', async () => {
  const spec = `import pytest, unittest
def common(app):
    assert app
@pytest.fixture
def test_client():
    return 1
def test_plain():
    assert add(1) == 2
def test_context():
    with pytest.raises(ValueError):
        add(None)
def test_helper():
    common(add(1))
def test_fixture(leak_guard):
    add(1)
def test_mock(sender):
    sender.assert_called_once()
@pytest.mark.skipif(WINDOWS, reason="paths")
def test_sometimes():
    assert add(1)
def test_empty1():
    """assert"""
    def test_inner_view():
        return 1
    add(1)
@pytest.mark.skip(reason="slow")
def test_off1():
    pass
def test_off2():
    pytest.skip("later")
class Sums(unittest.TestCase):
    def test_method(self):
        self.assertEqual(add(1), 2)
    def test_empty2(self):
        add(1)
@unittest.skip("later")
class TestLater:
    def test_off3(self):
        pass
`;
  const conftest = '@pytest.fixture\ndef leak_guard():\n    yield\n    assert not leaks\n';
  await expectNamesToHold({ 'tests/test_add.py': spec, 'tests/conftest.py': conftest }, 12);
});

test('Java', async () => {
  const spec = `class AddTest {
    @Test void plain() { assertEquals(2, add(1)); }
    @Test void mock() { verify(sender).send(); }
    @Test void web() throws Exception { mvc.perform(get("/")).andExpect(status().isOk()); }
    @Test(expected = IllegalStateException.class) public void refuses() { add(-1); }
    @ParameterizedTest void helper(int n) { roundTrip(n); }
    @Test @DisabledOnOs(WINDOWS) void sometimes() { assertTrue(true); }
    @Test void empty1() { add(1); }
    @Test @Disabled("later") void off1() {}
    @Nested @Disabled class Later { @Test void off2() {} }
    private void roundTrip(int n) { assertThat(n).isPositive(); }
  }`;
  await expectNamesToHold({ 'src/test/java/AddTest.java': spec }, 9);
});

test('C#', async () => {
  const spec = `public class AddTests {
    [Fact] public void Plain() => Assert.Equal(2, Add(1));
    [Theory, InlineData(1)] public void Fluent(int n) { Add(n).Should().Be(2); }
    [TestCase(1, ExpectedResult = 2)] public int Returns(int n) => Add(n);
    [TestMethod] public void ViaHelper() { Same(Add(1)); }
    [Test] public void Empty1() { Add(1); }
    [Fact(Skip = "later")] public void Off1() => Assert.True(false);
    [Test, Ignore("later")] public void Off2() => Assert.Fail();
    void Same(int n) => store.Received().Save(n);
  }`;
  await expectNamesToHold({ 'Shop.Tests/AddTests.cs': spec }, 7);
});

test('Go', async () => {
  const spec = `package add
func TestMain(m *testing.M) { m.Run() }
func TestPlain(t *testing.T) { if Add(1) != 2 { t.Errorf("wrong") } }
func TestHelper(t *testing.T) { same(t, Add(1), 2) }
func TestSub(t *testing.T) { t.Run("a", func(t *testing.T) { t.Fatal("wrong") }) }
func TestNamedSub(t *testing.T) { t.Run("a", elsewhere) }
func TestSometimes(t *testing.T) { if testing.Short() { t.Skip() }; t.Fail() }
func (s *Suite) TestMethod() { s.Len(All(), 2) }
func TestEmpty1(t *testing.T) { t.Parallel(); t.Log(Add(1)) }
func TestEmpty2(t *testing.T) { t.Run("a", func(t *testing.T) { Add(1) }) }
func TestOff1(t *testing.T) { t.Skip("later") }
`;
  await expectNamesToHold({ 'add_test.go': spec }, 9);
});

test('a byte order mark, UTF-16 and CRLF change nothing', async () => {
  const spec = "it('a', () => {});\nit.skip('b', () => {});\n";
  const project = await projectWith({
    'a.test.js': spec,
    'b.test.js': Buffer.from(`\uFEFF${spec.replaceAll('\n', '\r\n')}`, 'utf16le'),
  });
  const { tests } = (await project.run({ type: 'coverage' })).details;
  expect(tests.withoutAssertion).toMatchObject(Array(2).fill({ name: 'a', line: 1, column: 4 }));
  expect(tests.skipped).toMatchObject(Array(2).fill({ name: 'b', line: 2, column: 9 }));
});
