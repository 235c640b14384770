import { test } from 'vitest';
import { expectFindings, expectFlows } from '../../../../support/flows';

/** `^` marks a line on which input reaches `system`, and `ˋ` stands for a backtick. */
function php(code: TemplateStringsArray) {
  return `<?php\n${code.raw[0]!.replaceAll('ˋ', '`').replace(/ \^$/gm, ' // ! command-injection')}`;
}

test('expressions', () =>
  expectFlows({
    'a.php': php`
      function texts() {
        $in = $_GET['a']; $all = ['k' => $in, 'c' => 'x']; $o = (object) $all;
        system("a $in"); ^
        system('a $in');
        system("a {$all['k']}"); ^
        system("a $all[k]"); ^
        system("a $all[c] $o->c");
        system("a $o->k"); ^
        system(<<<TEXT
          a $all[c]
          TEXT . <<<'RAW'
          $in
          RAW);
        $text = <<<TEXT
          a {$in}
          TEXT;
        system($text); ^
        $more = 'a'; $more .= $in;
        system($more); ^
        system(sprintf('%d %s', $in, 'a'));
        system(sprintf('%s', $in)); ^
        ˋls $inˋ; ^
      }
      function operators($flag) {
        $in = $_GET['a'];
        system($in + 1); system($in * 2); system(-$in); system($in <=> 1); system(!$in); system($in instanceof A);
        system((int) $in); system((float) $in); system((bool) $in); system(intval($in));
        system((string) $in); ^
        system(@$in ?? 'a'); ^
        system($in ?: 'a'); ^
        system($flag ? 'a' : $in); ^
        system($in ? 'a' : 'b'); system(false ? $in : 'a'); system(1 + 1 === 2 ? 'a' : $in);
        $unset ??= $in;
        system($unset); ^
        system(match ($in) { 'a', 'b' => $in, default => 'c' });
        system(match ($flag) { 1 => 'a', default => $in }); ^
        $count = $in; $count++;
        system($count);
        system($in |> trim(...)); ^
        system(command: $in); ^
      }
      function patterns() {
        [$a, [, $b]] = ['a', ['b', $_GET['a']]];
        list('x' => $x, 'y' => $y) = ['y' => $_GET['a'], 'x' => 'x'];
        system($a . $x);
        system($b); ^
        system($y); ^
        [$a, $b] = [$b, $a];
        system($b);
      }`,
  }));

test('statements', () =>
  expectFlows({
    'a.php': php`
      function branches($flag) {
        $in = $_GET['a'];
        if ($flag): $a = 'a'; elseif ($flag > 1): $a = $in; else: $a = 'b'; endif;
        system($a); ^
        if ($flag) $b = 'a'; else if ($flag > 1) $b = 'b'; else $b = 'c';
        system($b);
        switch ($in) { case 'a': case 'b': system($in); break; default: $c = $in; }
        system($c); ^
        switch (2) { case 1: system($in); break; case 2: $d = $in; case 3: $e = $d; }
        system($e); ^
        unset($in);
        system($in);
      }
      function loops($flag) {
        $a = $b = $c = $d = 'a';
        for ($i = 0; $i < 9; $i++) { $b = $a; $a = $_GET['a']; }
        system($b); ^
        while ($flag) { while ($flag) { $c = $_GET['a']; break 2; } $c = 'a'; }
        system($c); ^
        do { continue; $d = $_GET['a']; } while ($flag);
        system($d);
        foreach ($_POST as $key => $value) system($key); ^
        foreach (['k' => $_GET['a']] as $key => $value) system($key);
        foreach ([[1, $_GET['a']]] as [$one, $two]) { system($one);
          system($two); } ^
      }
      function failures() {
        try { throw new Failure($_GET['a']); } catch (Failure $error) { system($error->text); } ^
        try { $a = $_GET['a']; run(); $a = 'a'; } catch (\Throwable) { } finally { system($a); } ^
      }
      class Failure extends Exception { function __construct(public $text) {} }
      function leaving() {
        $in = $_GET['a'];
        is_numeric($in) or die('No');
        system($in);
        if (!ctype_alnum($_GET['b'])) exit;
        system($_GET['b']);
        if (!ctype_alnum($_GET['c'])) http_response_code(400);
        system($_GET['c']); ^
      }`,
  }));

test('checks', () =>
  expectFlows({
    'a.php': php`
      const ALLOWED = ['a', 'b'];
      function isPlain($text) { return preg_match('/^[a-z]+$/i', $text) === 1; }
      function checks() {
        $in = $_GET['a'];
        if (in_array($in, ALLOWED, true)) system($in);
        if (in_array($in, $_GET['list'], true)) system($in); ^
        if (array_key_exists($in, ['a' => 1]) || isset(ALLOWED[$in])) system($in);
        if ($in === 'a' || strcmp($in, 'b') == 0) system($in);
        if (isPlain($in)) system($in);
        if (preg_match('/^\d+/', $in)) system($in); ^
        if (preg_match('/^\d+$/m', $in)) system($in); ^
        if (isset($in) && !empty($in) && is_string($in) && strlen($in) < 9) system($in); ^
        if (empty($in)) system($in);
        if (preg_match('/id=(\d+)/', $in, $found)) system($found[1]);
        if (preg_match('/id=(.+)/', $in, $found)) system($found[1]); ^
        system(preg_replace('/[^a-z]/', '', $in));
        system(str_replace([';', '&'], '', $in)); ^
        echo str_replace(['<', '>'], ['&lt;', '&gt;'], $in);
        $parts = explode('.', $in);
        if (is_numeric($parts[0])) system($parts[0]);
        if (is_numeric($parts[0])) system($parts[1]); ^
        if (strpos($in, '..') === false) readfile("/srv/$in");
        settype($in, 'integer');
        system($in);
      }`,
  }));

test('arrays are values, and their functions keep items apart', () =>
  expectFlows({
    'a.php': php`
      function change($list) { $list['k'] = $_GET['a']; }
      function arrays() {
        $in = $_GET['a'];
        $a = ['k' => 'a']; $b = $a; $b['k'] = $in; change($a);
        system($a['k']);
        system($b['k']); ^
        $list = ['a']; $list[] = $in; array_unshift($list, 'b'); array_push($list, 'c');
        system($list[0] . array_shift($list) . array_pop($list));
        system(array_pop($list)); ^
        system(implode(' ', [...['a'], $in])); ^
        system(implode(' ', array_map('intval', $_GET['ids'])) . implode(' ', array_keys(['k' => $in])));
        system(implode(' ', array_map(fn ($one) => "-$one", $_GET['ids']))); ^
        system(array_values(array_filter([$in], 'strlen'))[0]); ^
        system(array_reverse([$in, 'a'])[0] . count($_GET));
        system(array_reduce([$in], fn ($all, $one) => $all . $one, '')); ^
        $merged = array_merge(['k' => $in, 'c' => $in], ['k' => 'a']);
        system($merged['k'] . (['k' => 'a'] + ['k' => $in])['k']);
        system($merged['c']); ^
        system(compact('in')['in']); ^
        parse_str($in, $parsed);
        system($parsed['k']); ^
        array_walk($_POST, function ($one) { system($one); }); ^
        $queue = new SplQueue(); $queue->enqueue($in);
        system($queue->dequeue()); ^
      }
      function variables() {
        extract(['a' => $_GET['a'], 'b' => 'b']);
        system($b);
        system($a); ^
        $name = 'a';
        system($$name); ^
      }`,
  }));

test('references, globals and functions', () =>
  expectFlows({
    'a.php': php`
      function fill(&$target) { $target = $_GET['a']; }
      function mend(&$target) { $target = (int) $target; }
      function pick($first = 'a', $second = 'b') { return $second; }
      function last(...$all) { return $all[1]; }
      function old() { return func_get_args()[1]; }
      function items() { yield 'k' => $_GET['a']; }
      function typed(int $number) { system($number); }
      function store() { global $kept; $kept = $_GET['a']; }
      function load() { system($GLOBALS['kept']); } ^
      function fromPage() { global $own, $fixed; system($fixed);
        system($own); } ^
      $own = $_GET['a']; $fixed = 'a';
      function references() {
        $a = 'a'; $b = &$a; $b = $_GET['a'];
        system($a); ^
        $table = ['k' => 'a', 'c' => 'c']; $cell = &$table['k']; $cell = $_GET['a'];
        system($table['c']);
        system($table['k']); ^
        fill($filled);
        system($filled); ^
        mend($filled);
        system($filled);
        $all = $_POST;
        foreach ($all as &$one) { $one = escapeshellarg($one); }
        system($all['k']);
      }
      function calls() {
        $in = $_GET['a'];
        system(pick($in) . pick(first: $in) . last($in, 'a') . old($in, 'a')); typed($in);
        system(pick(second: $in)); ^
        system(last('a', $in)); ^
        system(old('a', $in)); ^
        system(call_user_func_array('pick', ['a', $in])); ^
        foreach (items() as $item) system($item); ^
        $apart = function () { system($in); }; $apart();
        $shared = function () use ($in, &$out) { $out = $in; }; $shared();
        system($out); ^
        $arrow = fn () => $in;
        system($arrow()); ^
      }`,
  }));

test('classes, across namespaces and files', () =>
  expectFlows({
    'src/Shell.php': php`
      namespace App\Tools;
      interface Runs { function run($text); }
      trait Logs { function log($text) { system($text); } } ^
      abstract class Base { function __construct(protected string $line = 'a') {} }
      enum Mode: string { case Fast = 'fast'; }
      class Shell extends Base implements Runs {
        use Logs;
        public static $last; private $name = 'a';
        function __construct($line) { parent::__construct($line); }
        static function of($line): static { return new static($line); }
        function name() { return $this->name; }
        function line() { return $this->line; }
        function run($text) { system($text); } ^
        function __toString() { return $this->name; }
        function __invoke($text) { return self::twice($text); }
        private function twice($text) { return $text . $text; }
      }
      function quoted($text) { return escapeshellarg($text); }`,
    'src/helpers.php': php`
      define('PROGRAM', 'ls');
      if (!function_exists('param')) { function param($name) { return $_GET[$name]; } }`,
    'src/Other.php': php`
      namespace App\Other;
      use App\Tools\Shell as Plain;
      class Shell extends Plain { function line() { return $_GET['a']; } }`,
    'other.php': php`system((new App\Other\Shell('a'))->line()); ^`,
    'src/Jobs.php': php`
      namespace App;
      use App\Tools\{Shell as Terminal, Runs, Mode};
      use function App\Tools\quoted;
      class Jobs {
        function __construct(private Runs $runner) {}
        function start(Mode $mode) {
          $in = param('a'); $shell = Terminal::of($in);
          system($shell->name() . $shell . quoted($in) . PROGRAM . $mode->value);
          system($shell?->line()); ^
          system($shell($in)); ^
          system((clone $shell)->line()); ^
          $shell->log($in); $this->runner->run($in);
          Tools\Shell::$last = $in;
          system(\App\Tools\Shell::$last); ^
          system((new class($in) { function __construct(public $own) {} })->own); ^
          array_map([$this, 'each'], [$in]);
        }
        function each($text) { system($text); } ^
      }`,
  }));

test('an include shares the variables, in both directions', () =>
  expectFlows({
    'inc/paths.php': php`define('PARTS', dirname(__DIR__) . '/parts/');`,
    'inc/input.php': php`$name = $_GET['name']; $size = (int) $_GET['size']; $page['title'] = $name;`,
    'inc/mend.php': php`$name = escapeshellarg($name);`,
    'inc/settings.php': php`return ['host' => $_GET['host'], 'port' => 80];`,
    'parts/outer.php': php`include __DIR__ . '/inner.php';`,
    'parts/inner.php': php`
      system($size);
      system($name); ^`,
    'parts/view.php': php`
      system($fixed);
      system($given); ^`,
    'modes/a.php': php`$chosen = 'a';`,
    'modes/b.php': php`$chosen = $_GET['b'];`,
    'index.php': php`
      require_once 'inc/input.php';
      system($size);
      system($page['title']); ^
      include PARTS . 'outer.php';
      require('inc/mend.php');
      system($name);
      $settings = require ROOT . '/inc/settings.php';
      system($settings['port']);
      system($settings['host']); ^
      include "modes/$mode.php";
      system($chosen); ^`,
    'apart.php': php`
      system($name);
      function render($variables) { extract($variables); include 'parts/view.php'; }
      render(['given' => $_GET['a'], 'fixed' => 'a']);`,
  }));

test('where several pages put input into one layout, each is the place to mend', () =>
  expectFindings({
    'layout.php': php`function show($body) { echo "<html>$body</html>"; }`,
    'a.php': php`$body = "<b>{$_GET['a']}</b>"; // ! xss:high`,
    'b.php': php`$body = '<i>' . $_GET['a'] . '</i>'; // ! xss:high`,
    'index.php': php`if ($flag) include 'a.php'; else include 'b.php'; show("<div>$body</div>");`,
  }));

test('what was only assumed lowers the confidence, and several doubts make no certainty', () =>
  expectFindings({
    'hooks.php': php`
      function filtered($hook, $value) {
        global $hooks;
        foreach ($hooks[$hook] as $one) $value = call_user_func_array($one['callback'], array_slice(func_get_args(), 1));
        return $value;
      }
      function my_xml_encode($text) { return strtr($text, $GLOBALS['entities']); }
      function second() { return func_get_arg(1); }`,
    'a.php': php`
      echo filtered('a', $_GET['a']); // ! xss:high
      echo filtered('b', 'b', $_GET['b']); // ! xss:low
      echo my_xml_encode($_GET['c']); // ! xss:low
      echo second($_GET['d'], 'd');
      echo second('e', $_GET['e']); // ! xss:high
      function many() {
        $one = my_xml_encode($_GET['f']) . my_xml_encode($_GET['g']) . my_xml_encode($_GET['h']);
        $two = filtered('i', '', $_GET['i']) . filtered('j', '', $_GET['j']) . filtered('k', '', $_GET['k']);
        return $one . $two . my_xml_encode($two) . filtered('l', '', $one) . my_xml_encode($_GET['m']) . filtered('n', '', $_GET['n']) . urlencode($_GET['o']);
      }
      echo many(); // ! xss:low`,
  }));

test('a browser encodes the address that it asks for', () =>
  expectFindings({
    'a.php': php`
      function decoded($text) { return urldecode($text); }
      $address = $_SERVER['REQUEST_URI'];
      echo '<p title="', $address, '">'; // ! xss:low
      echo "<p title='$address'>"; // ! xss:high
      echo "<script>go('$address')</script>"; // ! xss:high
      echo decoded($address); // ! xss:high
      echo $_SERVER['HTTP_REFERER']; // ! xss:low
      echo $_SERVER['PHP_SELF']; // ! xss:high
      mysql_query("INSERT INTO visits (page) VALUES ('$address')"); // ! sql-injection:high`,
    'b.php': php`echo mysql_fetch_assoc(mysql_query('SELECT page FROM visits'))['page']; // ! xss:medium`,
  }));

test('input that a query has found in a table is in doubt, but only there', () =>
  expectFindings({
    'a.php': php`
      function counted($db) {
        $name = $_GET['name']; $part = $_GET['part'];
        $query = $db->prepare('SELECT id FROM people WHERE name = :name AND city LIKE :part');
        $query->execute(['name' => $name, 'part' => $part]);
        if ($query->rowCount() > 0) {
          echo $name; // ! xss:low
          echo $part; // ! xss:high
        }
        echo $name; // ! xss:high
        if ($query->rowCount() === 0) die($name); // ! xss:high
        echo $name; // ! xss:low
      }
      function fetched($db) {
        $query = $db->prepare('SELECT id FROM people WHERE age > ? AND name = ?');
        $query->execute([1, $_GET['name']]);
        $row = $query->fetch();
        if ($row) echo $_GET['name']; // ! xss:low
        else echo $_GET['name']; // ! xss:high
      }
      function either($db) {
        $query = $db->prepare('SELECT id FROM people WHERE name = ? OR age = 1');
        $query->execute([$_GET['name']]);
        if ($query->fetch()) echo $_GET['name']; // ! xss:high
      }`,
  }));
