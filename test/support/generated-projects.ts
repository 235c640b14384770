// Small projects whose functions call each other at random, across files and in cycles.
import fc from 'fast-check';

export const MODULES = 3;
const FUNCTIONS = 3;

/** Every function has a parameter `x` and a variable `y`, and the first of each file takes `x` from a request. */
interface Syntax {
  extra?: Record<string, string>;
  path(name: string): string;
  file(name: string, others: string[], bodies: string[]): string;
  /** A call or a variable of another file, or of this one. */
  qualified(module: string, member: string, isOwn: boolean): string;
  lines: { sink: string; sanitize: string; comment: string; when(statement: string): string };
  end: string;
}

const imports = (others: string[], line: (name: string) => string) => others.map(line).join('\n');

export const SYNTAXES: Record<string, Syntax> = {
  javascript: {
    path: (name) => `${name}.js`,
    file: (
      _name,
      others,
      [first, ...bodies],
    ) => `${imports(others, (other) => `import * as ${other} from './${other}.js';`)}
export const state = { Kept: '' };
export function F0(req, res) { let x = req.query.a; let y = 'y';\n${first}\nreturn y; }
${bodies.map((body, at) => `export function F${at + 1}(x) { let y = 'y';\n${body}\nreturn y; }`).join('\n')}`,
    qualified: (module, member, isOwn) => (isOwn ? '' : `${module}.`) + member.replace('Kept', 'state.Kept'),
    lines: {
      sink: 'eval(y)',
      sanitize: 'y = Number(y)',
      comment: '// note',
      when: (statement) => `if (unknown()) ${statement}`,
    },
    end: ';',
  },
  php: {
    path: (name) => `${name}.php`,
    file: (name, others, bodies) => `<?php
class ${name} { static $Kept = '';
${bodies.map((body, at) => `static function F${at}(${at === 0 ? ") { $x = $_GET['a'];" : '$x) {'} $y = 'y';\n${body.replace(/\b[xy]\b/g, '$$$&').replaceAll(' + ', ' . ')}\nreturn $y; }`).join('\n')} }
$${name} = ${name}::F0();
${imports(others, (other) => `if (unknown()) { include '${other}.php'; eval($${other}); }`)}
if (unknown()) { ${imports(others, (other) => `${other}::$Kept;`)} }`,
    qualified: (module, member) => `${module}::${member.replace('Kept', '$Kept')}`,
    lines: {
      sink: 'eval(y)',
      sanitize: 'y = (int) y',
      comment: '// note',
      when: (statement) => `if (unknown()) ${statement}`,
    },
    end: ';',
  },
  ruby: {
    path: (name) => `${name}.rb`,
    file: (name, _others, bodies) => `module ${name}
STATE = { kept: '' }
${bodies.map((body, at) => `def self.F${at}(${at === 0 ? ')\nx = params[:a]' : 'x)'}\ny = 'y'\n${body}\ny\nend`).join('\n')}
end`,
    qualified: (module, member) => (member === 'Kept' ? `${module}::STATE[:kept]` : `${module}.${member}`),
    lines: {
      sink: 'eval(y)',
      sanitize: 'y = y.to_i',
      comment: '# note',
      when: (statement) => `unknown.each { ${statement} }`,
    },
    end: '',
  },
  python: {
    path: (name) => `${name}.py`,
    file: (
      _name,
      others,
      bodies,
    ) => `from flask import request\n${imports(others, (other) => `import ${other}`)}
state = {'Kept': ''}
${bodies.map((body, at) => `def F${at}(${at === 0 ? "):\n    x = request.args['a']" : 'x):'}\n    y = 'y'\n${body.replace(/^/gm, '    ')}\n    return y`).join('\n')}`,
    qualified: (module, member, isOwn) =>
      (isOwn ? '' : `${module}.`) + member.replace('Kept', "state['Kept']"),
    lines: {
      sink: 'eval(y)',
      sanitize: 'y = int(y)',
      comment: '# note',
      when: (statement) => `if unknown(): ${statement}`,
    },
    end: '',
  },
  java: {
    path: (name) => `app/${name}.java`,
    file: (name, _others, [first, ...bodies]) => `package app;
class ${name} { static String Kept = "";
static String F0(jakarta.servlet.http.HttpServletRequest request) { String x = request.getParameter("a"); String y = "y";\n${first}\nreturn y; }
${bodies.map((body, at) => `static String F${at + 1}(String x) { String y = "y";\n${body}\nreturn y; }`).join('\n')} }`,
    qualified: (module, member, isOwn) => (isOwn ? member : `${module}.${member}`),
    lines: {
      sink: 'Runtime.getRuntime().exec(y)',
      sanitize: 'y = "" + Integer.parseInt(y)',
      comment: '// note',
      when: (statement) => `if (Math.random() > 1) ${statement}`,
    },
    end: ';',
  },
  csharp: {
    path: (name) => `${name}.cs`,
    file: (name, _others, [first, ...bodies]) => `namespace App;
class ${name} { public static string Kept = "";
public static string F0(HttpRequest request) { string x = request.Query["a"]; var y = "y";\n${first}\nreturn y; }
${bodies.map((body, at) => `public static string F${at + 1}(string x) { var y = "y";\n${body}\nreturn y; }`).join('\n')} }`,
    qualified: (module, member, isOwn) => (isOwn ? member : `${module}.${member}`),
    lines: {
      sink: 'Process.Start(y)',
      sanitize: 'y = "" + int.Parse(y)',
      comment: '// note',
      when: (statement) => `if (Environment.TickCount > 1) ${statement}`,
    },
    end: ';',
  },
  go: {
    extra: { 'go.mod': 'module example.com/app\n' },
    path: (name) => `${name}/${name}.go`,
    file: (name, others, [first, ...bodies]) => `package ${name}
import ("net/http"; "os"; "strconv")
${imports(others, (other) => `import "example.com/app/${other}"`)}
var Kept = ""
func F0(r *http.Request) string { x := r.FormValue("a"); y := "y"\n${first}\nreturn y }
${bodies.map((body, at) => `func F${at + 1}(x string) string { y := "y"\n${body}\nreturn y }`).join('\n')}`,
    qualified: (module, member, isOwn) => (isOwn ? member : `${module}.${member}`),
    lines: {
      sink: 'os.Remove(y)',
      sanitize: 'y = strconv.Itoa(len(y))',
      comment: '// note',
      when: (statement) => `if os.Getpid() > 1 { ${statement} }`,
    },
    end: '',
  },
};

/** The second file of three is Java's, and the same statements are valid in both languages. */
const isJava = (name: string) => name === 'Beta' || name === 'Theta';
const java = SYNTAXES.java!;
SYNTAXES['kotlin with java'] = {
  ...java,
  path: (name) => (isJava(name) ? java.path(name) : `${name}Module.kt`),
  file: (name, others, [first, ...rest]) =>
    isJava(name)
      ? java.file(name, others, [first!, ...rest])
      : `package app
object ${name} { @JvmField var Kept = ""
@JvmStatic fun F0(request: jakarta.servlet.http.HttpServletRequest): String { val x = request.queryString.kept${name}(); var y = "y"\n${first}\nreturn y }
${rest.map((body, at) => `@JvmStatic fun F${at + 1}(x: String) = with(x) { var y = "y"\n${body}\ny }`).join('\n')} }
fun String.kept${name}() = trim()`,
};

const statement = fc.record({
  kind: fc.constantFrom(
    'copy',
    'copy',
    'call',
    'call',
    'call',
    'sink',
    'sink',
    'sanitize',
    'store',
    'load',
    'comment',
  ),
  module: fc.nat(MODULES - 1),
  target: fc.integer({ min: 1, max: FUNCTIONS - 1 }),
  argument: fc.constantFrom('x', 'y'),
  isConditional: fc.boolean(),
});
type Statement = typeof statement extends fc.Arbitrary<infer Value> ? Value : never;

const body = fc.array(statement, { minLength: 2, maxLength: 5 });
export const bodies = fc.array(body, { minLength: MODULES * FUNCTIONS, maxLength: MODULES * FUNCTIONS });
export const edit = fc.record({ place: fc.nat(MODULES * FUNCTIONS - 1), body });

export function filesOf(syntax: Syntax, names: string[], all: Statement[][]): Record<string, string> {
  const lineOf = ({ kind, module, target, argument, isConditional }: Statement, own: number) => {
    const named = (member: string) => syntax.qualified(names[module]!, member, module === own);
    const { lines, end } = syntax;
    const code = {
      ...lines,
      copy: 'y = y + x',
      call: `y = ${named(`F${target}`)}(${argument})`,
      store: `${named('Kept')} = y`,
      load: `y = ${named('Kept')}`,
    }[kind];
    return isConditional && kind !== 'comment' ? lines.when(code + end) : code + end;
  };
  const files = names.map((name, own) => {
    const texts = all
      .slice(own * FUNCTIONS, (own + 1) * FUNCTIONS)
      .map((lines) => lines.map((line) => lineOf(line, own)).join('\n'));
    return [
      syntax.path(name),
      `${syntax.file(
        name,
        names.filter((other) => other !== name),
        texts,
      )}\n`,
    ];
  });
  return { ...syntax.extra, ...Object.fromEntries(files) };
}
