# src/languages/php/lower/output.ts turns what a page prints into these calls. Those for scripts, handlers and
# attributes without quotes are in rules/common/templates.yml.
library: What a page prints
packages: [HTMLPurifier, Twig]

sinks:
  - weakness: xss
    call: <Template>.php.raw
    operand: 0
    remedy: Write the value with `htmlspecialchars($value)`. If it must be HTML, sanitize it first.
  - weakness: xss
    call: <Template>.blade.raw
    operand: 0
    fix: { title: Escape the value, replace: '/^\{!!(.*)!!\}$/s', with: "{{$1}}" }
    remedy: Write the value with `{{ … }}`. If it must be HTML, sanitize it first.
  - weakness: xss
    call: <Template>.twig.raw
    operand: 0
    fix: { title: Escape the value, replace: '/\s*\|\s*raw\b/', with: "" }
    remedy: Leave out `raw`. If the value must be HTML, sanitize it first.
  - { weakness: stack-trace-exposure, call: <Template>.php.raw, operand: 0 }
  - weakness: template-injection
    call:
      [
        "{Twig.Environment,Twig_Environment,*twig}.createTemplate",
        "{Illuminate.Support.Facades.,}Blade.{render,compileString}",
      ]
    operand: 0
    remedy: Keep the template fixed, and give the input as a variable.
  - weakness: template-injection
    call: "{Twig_Environment,*twig}.render"
    when: [{ near: /^Twig_Loader_String$/ }]
    operand: 0

misuses:
  - rule: escaping-off
    call: "{Twig.Environment,Twig_Environment}"
    when: [{ on: 1.autoescape, is: false }]
    remedy: Leave `autoescape` on.

models:
  - { call: "{htmlspecialchars,htmlentities,e}", carries: 0, sanitizes: xss, onlyInText: true }
  - { call: "{htmlspecialchars,htmlentities}", when: [{ on: 1, named: ENT_QUOTES }], escapesQuotes: true }
  - { call: "{Twig.Environment,Twig_Environment,*twig}.render", sanitizes: all }
  - { call: strip_tags, when: [{ on: 1, off: true }], sanitizes: xss, onlyInText: true, leavesQuotes: true }
  - {
      call:
        [
          json_encode,
          highlight_string,
          "*{Purifier,purifier}.{purify,clean}",
          "*{Sanitizer,sanitizer}*.sanitize",
        ],
      sanitizes: xss,
    }

sources:
  - call: <Template>.app.request.{get,{query,request,cookies,headers}.{get,all}}

channels:
  - { name: twig, call: ["{Twig.Environment,Twig_Environment,*twig}.{render,display}"], key: 0, sends: 1 }
  - { name: twig, engines: [twig] }

examples:
  page.php: |
    <?php $name = $_GET['name']; $safe = htmlspecialchars($name); ?>
    <p><?= $name ?></p> # ! xss
    <p title="<?= $safe ?>"><?php echo $safe, strip_tags($name); ?></p> # ok
    <p title=<?= $safe ?>></p> # ! xss
    <p title="<?= strip_tags($name) ?>"></p> # ! xss
    <p title="<?= htmlspecialchars(strip_tags($name)), strip_tags($safe), str_replace('"', '', strip_tags($name)) ?>"></p> # ok
    <p onclick="show('<?= $safe ?>')"></p> # ! xss
    <a href="<?= $safe ?>"></a> # ! xss
    <a href="/find?q=<?= $safe ?>"></a><form action="<?= htmlspecialchars($_SERVER['PHP_SELF']) ?>"></form> # ok
    <script>let a = <?= $safe ?>;</script> # ! xss
    <script>let b = <?= json_encode($name) ?>, c = <?= (int) $name ?>;</script> # ok
    <?php
    $row = "<td class=$safe>";
    print $row; // ! xss
    printf('<b>%s</b>', $name); // ! xss
    printf('<b>%d</b>', $name); // ok
    if ($asText) { header('Content-Type: text/plain'); echo $name; exit; } // ok
    if ($asJson) { $reply->setContentType('application/json'); echo $name; exit; } // ok
    if ($asFile) { send_header('Content-Disposition: attachment'); echo $name; exit; } // ok
    if ($asPage) { $reply->setContentType('text/html'); echo $name; exit; } // ! xss
    $twig->createTemplate("Hello $name"); // ! template-injection
    echo $twig->render('hello.html.twig', ['name' => $name, 'title' => 'Hi']); // ok
    die("No $name"); // ! xss
  templates/hello.html.twig: |
    <p>{{ name }} {{ title|raw }}</p> # ok
    <p>{{ ('Dear ' ~ name)|raw }}</p> # ! xss
    <p>{{ app.request.query.get('q')|raw }}</p> # ! xss
    {{ include('part.html.twig', { text: name }) }}
  templates/part.html.twig: |
    {{ text|raw }} # ! xss
