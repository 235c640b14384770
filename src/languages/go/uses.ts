// Go imports whole packages, and a package's files need no import of each other. So the names tell what uses what.
import { posix } from 'node:path';
import { groupBy } from '../../base/collections';
import { LineMap } from '../../base/line-map';
import { blank } from '../../base/text';
import type { ResolvedImport } from '../../code/imports/import-graph-types';
import type { Refining } from '../../code/imports/refine';
import { pacedFlatMap } from '../../platform/paced';
import { compareText } from '../../report/finding';
import { withUnixLineEnds } from '../../workspace/text';

interface GoFile {
  path: string;
  packageName: string;
  /** Without comments and strings. */
  code: string;
  declared: { name: string; receiver?: string }[];
  /** Where each bare name, and each `.member` and `owner.member`, is first used. */
  used: Map<string, number>;
}

const NOT_CODE = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`/g;
const DECLARATION =
  /^func (?:\((?:\w+ )?\*?(\w+)[^)\n]*\) )?(\w+)|^(?:type|var|const) (\w+)|^(?:type|var|const) \(\n([\s\S]*?)(?:^\)|(?![\s\S]))/gm;
const IN_GROUP = /^\t(\w+)/gm;
const NAME = /(\.\s*)?\b([A-Za-z_]\w*)(?=(\.\w+| :=|:(?!\n)|))/g;
const NEVER_NAMED = new Set(['_', 'init', 'main']);
/** Such a method is seldom another type's too, unlike `Close`. */
const DISTINCTIVE = /[a-z][A-Z]/;

export async function refineImports({ files, edges, snapshot }: Refining): Promise<ResolvedImport[]> {
  const packageNames = new Map(files.map(({ path, imports }) => [path, imports.packageName ?? '']));
  const read = await pacedFlatMap(await snapshot.readMany([...packageNames.keys()]), ({ path, text }) => [
    readFile(path, packageNames.get(path) ?? '', text),
  ]);
  const byPath = new Map(read.map((file) => [file.path, file]));
  const importsOf = groupBy(edges, ({ from }) => from);
  const packages = groupBy(read, ({ path, packageName }) => `${posix.dirname(path)} ${packageName}`);
  return pacedFlatMap(packages.values(), (members) => {
    const declarers = groupBy(
      members.flatMap((file) => file.declared.map((declared) => ({ ...declared, file }))),
      ({ name, receiver }) => (receiver ? `.${name}` : name),
    );
    return members.flatMap((file) => {
      const statements = groupBy(importsOf.get(file.path) ?? [], ({ line }) => line).values();
      return [
        ...[...statements].flatMap((targets) => narrowed(file, targets, byPath)),
        ...withinPackage(file, declarers),
      ].sort((a, b) => compareText(a.to, b.to));
    });
  });
}

function readFile(path: string, packageName: string, text: string): GoFile {
  const code = withUnixLineEnds(text).replace(NOT_CODE, blank);
  const declared = [...code.matchAll(DECLARATION)]
    .flatMap(([, receiver, callable, single, group = '']): GoFile['declared'] => {
      const name = callable ?? single;
      return name
        ? [{ name, receiver }]
        : [...group.matchAll(IN_GROUP)].map(([, each = '']) => ({ name: each }));
    })
    .filter(({ name }) => !NEVER_NAMED.has(name));
  const used = new Map<string, number>();
  const own = new Set(declared.map(({ name, receiver }) => (receiver ? `.${name}` : name)));
  const note = (key: string, offset: number): void => void used.set(key, used.get(key) ?? offset);
  for (const { 1: dot, 2: name = '', 3: after = '', index } of code.matchAll(NAME)) {
    if (dot && code[index - 1] !== '.') {
      note(`.${name}`, index);
    } else if (after === ' :=') {
      own.add(name);
    } else if (after !== ':' && !isDeclaredAt(code, index)) {
      note(name, index);
      note(name + after, index);
    }
  }
  for (const name of own) {
    used.delete(name);
  }
  return { path, packageName, code, declared, used };
}

/** The package's own name, and that of a method after its receiver. */
function isDeclaredAt(code: string, offset: number): boolean {
  return (
    code.endsWith('package ', offset) ||
    (code.endsWith(') ', offset) &&
      /^func \([^)]*\) $/.test(code.slice(code.lastIndexOf('\n', offset) + 1, offset)))
  );
}

/** Of the files of one imported package, those whose names are used. All, if none is: the import is for its effects. */
function narrowed(
  { code, used }: GoFile,
  targets: readonly [ResolvedImport, ...ResolvedImport[]],
  byPath: ReadonlyMap<string, GoFile>,
): readonly ResolvedImport[] {
  const [{ line, to }] = targets;
  const statement = code.split('\n', line)[line - 1] ?? '';
  const alias = /^\s*(?:import\b)?\s*(\w*)/.exec(statement)?.[1] || byPath.get(to)?.packageName;
  const kept = targets.filter((edge) =>
    byPath
      .get(edge.to)
      ?.declared.some(({ name, receiver }) =>
        receiver
          ? /^[A-Z]/.test(name) &&
            used.has(`.${name}`) &&
            (DISTINCTIVE.test(name) || used.has(`${alias}.${receiver}`))
          : used.has(`${alias}.${name}`),
      ),
  );
  return kept.length > 0 ? kept : targets;
}

function withinPackage(
  { path, code, used }: GoFile,
  declarers: ReadonlyMap<string, readonly { receiver?: string; name: string; file: GoFile }[]>,
): ResolvedImport[] {
  const lines = new LineMap(code);
  const edges = new Map<string, ResolvedImport>();
  for (const [key, offset] of used) {
    const all = declarers.get(key) ?? [];
    for (const { name, receiver, file } of all) {
      const isVisible = path.endsWith('_test.go') || !file.path.endsWith('_test.go');
      const isMeant =
        !receiver ||
        used.has(receiver) ||
        (all.length === 1 && (DISTINCTIVE.test(name) || /^[a-z]/.test(name)));
      if (isVisible && isMeant && file.path !== path && !edges.has(file.path)) {
        const line = lines.lineAt(offset);
        const range = { line, column: 1, endLine: line, endColumn: 1 };
        edges.set(file.path, { from: path, to: file.path, kind: 'same-package', typeOnly: false, ...range });
      }
    }
  }
  return [...edges.values()];
}
