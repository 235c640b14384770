import { expect, test } from 'vitest';
import { withTree } from '../../../../src/code/syntax/parse';
import { facts } from '../../../../src/languages/php/facts';
import { phpTests } from '../../../../src/languages/php/tests';
import { LANGUAGES } from '../../../../src/languages/registry';
import { graphOf } from './graph-of';

test('names lead to their declarations, and Composer decides between namesakes', async () => {
  const { targetsOf, edges, external, unresolved } = await graphOf({
    'composer.json': {
      autoload: { 'psr-4': { 'App\\': 'src/' }, 'psr-0': { Old_: 'lib/' }, files: ['helpers.php'] },
    },
    'src/Main.php': String.raw`<?php namespace App;
      use App\Models\{User as Person, Gone};
      use App\Models;
      use GuzzleHttp\Client, Symfony\Component\Yaml\Yaml, PDO;
      use function App\Text\slug;
      class Main extends base { function run(Models\Post $post) {
        new \Old_Mail_Sender();
        return helper(strlen(MAX_SIZE)); } }`,
    'src/Base.php': '<?php namespace App; class Base {}',
    'src/Models/User.php': String.raw`<?php namespace App\Models; class User {}`,
    'src/Copy.php': String.raw`<?php namespace App\Models; class User {}`,
    'classmap/any.inc': String.raw`<?php namespace App\Models { class Post {} }`,
    'src/text.php': String.raw`<?php namespace App\Text; function slug() {}`,
    'a/Sender.php': '<?php class Old_Mail_Sender {}',
    'lib/Old/Mail/Sender.php': '<?php class Old_Mail_Sender {}',
    'helpers.php': "<?php if (!function_exists('helper')) { function helper() {} }",
    'limits.php': "<?php define('MAX_SIZE', 1);",
  });
  expect(targetsOf('src/Main.php').sort()).toEqual([
    'classmap/any.inc',
    'helpers.php',
    'lib/Old/Mail/Sender.php',
    'limits.php',
    'src/Base.php',
    'src/Models/User.php',
    'src/text.php',
  ]);
  expect(edges.find(({ to }) => to === 'src/Base.php')?.kind).toBe('same-package');
  expect(external).toEqual(['GuzzleHttp', String.raw`Symfony\Component\Yaml`]);
  expect(unresolved).toEqual([String.raw`App\Models\Gone`]);
});

test('an include is found from its file, a constant, a folder above, or a part of its path', async () => {
  const names = ['admin/a', 'b', 'inc/c', 'inc/d', 'inc/e', 'admin/f', 'pages/g', 'pages/h'].map(
    (name) => `${name}.php`,
  );
  const { targetsOf, unresolved } = await graphOf({
    ...Object.fromEntries([...names, 'other/inc/c.php', 'c.php'].map((name) => [name, '<?php'])),
    'inc/paths.php': "<?php define('INC', __DIR__ . '/');",
    'admin/index.php': `<?php require __DIR__ . '/a.php';
      require_once(dirname(__FILE__, 2) . DIRECTORY_SEPARATOR . "b.php");
      include INC . 'c.php';
      include $root . '/inc/d.php';
      include 'inc/e.php';
      include plugin_dir_path(__FILE__) . 'f.php';
      include "../pages/$name.php";
      include $any; include 'vendor/autoload.php'; include 'gone.php';`,
  });
  expect(targetsOf('admin/index.php').sort()).toEqual([...names, 'inc/paths.php'].sort());
  expect(unresolved).toEqual(['./gone.php']);
});

test('symbols, calls and tests', async () => {
  const text = `<p>Hi</p><?php const A = 1;
    trait Notes { private function add($a) { if ($a && $b) return $a ?? Db::get(); } }
    enum Kind {} interface Shape {}
    class NoteTest { function testAdds() { $this->assertTrue(1); }
      #[Test] function runs() { $this->go(); }
      /** @test */ function waits() { $this->markTestSkipped(); }
      private function testHelper() {} }
    it('adds', function () { expect(1)->toBe(1); });
    test('later', fn () => go())->skip();`;
  const { symbols, calls, tests } = await withTree(LANGUAGES, 'a.php', text, (parsed) => ({
    symbols: facts.symbols(parsed),
    calls: facts.calls(parsed),
    tests: phpTests(parsed),
  }));
  expect(symbols.slice(0, 5)).toMatchObject([
    { name: 'A', kind: 'variable' },
    { name: 'Notes', kind: 'class' },
    { name: 'add', kind: 'method', parent: 'Notes', visibility: 'private', complexity: 4 },
    { name: 'Kind', kind: 'enum' },
    { name: 'Shape', kind: 'interface' },
  ]);
  expect(calls[0]).toMatchObject({ name: 'get', receiver: 'Db' });
  expect(tests.cases.map(({ asserts, skipped }) => [asserts, skipped])).toEqual([
    [true, false],
    [false, false],
    [false, true],
    [true, false],
    [false, true],
  ]);
});
