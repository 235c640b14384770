// TypeScript drops an import whose names are used only as types, with or without the `type` keyword.
import { posix } from 'node:path';
import { groupBy, remember } from '../../base/collections';
import { LineMap } from '../../base/line-map';
import { blank } from '../../base/text';
import type { ResolvedImport } from '../../code/imports/import-graph-types';
import type { Refining } from '../../code/imports/refine';
import type { Importer } from '../../code/imports/resolver';
import { withoutComments } from '../../code/syntax/regions';
import { pacedFlatMap } from '../../platform/paced';
import { foldersAbove } from '../../platform/paths';

type Read = Refining['snapshot']['read'];

const TYPESCRIPT = /\.(?:[cm]?ts|tsx)$/;
const KEEPS_IMPORTS =
  /"(?:verbatimModuleSyntax|preserveValueImports)"\s*:\s*true|"importsNotUsedAsValues"\s*:\s*"(?:preserve|error)"/;
/** The types of a decorated member are then values too. */
const KEEPS_TYPES = /"emitDecoratorMetadata"\s*:\s*true/;
const MAX_EXTENDS = 5;
const CLAUSE = /^(import|export)\s+([\w$\s,{}]+?)\s*from\b/;
/** Those that start a line. A name in another counts as a use, which is quicker than lexing and errs on the safe side. */
const COMMENT_LINES = /^[ \t]*(?:\/\/.*|\/\*[\s\S]*?(?:\*\/|(?![\s\S])))/gm;
const NEAR = 80;
const BEFORE_TYPE =
  /(?:\b(?:implements|as|satisfies|keyof|is)\s+|[\w$]<|[^|&][|&]\s*|[)?]:\s*|\binterface [^{]*\bextends [^{]*)$/;
const AFTER_TYPE = /^(?:\[\]|\s[|&]\s|>)/;
const AFTER_ANNOTATION = /^(?:[;)<]| [={])/;

/** Only an import in a loop is looked at, since only there it matters. One in doubt stays. */
export async function refineImports({
  files,
  edges,
  isInLoop,
  snapshot,
}: Refining): Promise<ResolvedImport[]> {
  const doubtful = edges.filter(
    (edge) => edge.kind === 'static' && TYPESCRIPT.test(edge.from) && isInLoop(edge),
  );
  const paths = [...new Set(doubtful.flatMap(({ from, to }) => [from, to]))];
  const texts = new Map((await snapshot.readMany(paths)).map(({ path, text }) => [path, text]));
  const importers = new Map(files.map((file) => [file.path, file]));
  const configs = new Map<string, Promise<string>>();
  const erased = new Set<ResolvedImport>();
  for (const [path, own] of groupBy(doubtful, ({ from }) => from)) {
    const options = await optionsFor(path, (file) => snapshot.read(file), configs);
    const importer = importers.get(path);
    if (importer && !KEEPS_IMPORTS.test(options)) {
      const isErased = eraser(importer, texts, KEEPS_TYPES.test(options));
      for (const edge of await pacedFlatMap(own, (each) => (isErased(each) ? [each] : []))) {
        erased.add(edge);
      }
    }
  }
  return edges.map((edge) => (erased.has(edge) ? { ...edge, typeOnly: true } : edge));
}

/** The text of the nearest `tsconfig.json`, with those that it extends or refers to by a relative path. */
async function optionsFor(path: string, read: Read, known: Map<string, Promise<string>>): Promise<string> {
  async function textOf(config: string, depth: number): Promise<string> {
    const text = withoutComments('tsconfig.js', (await read(config))?.text ?? '');
    const others = depth < MAX_EXTENDS ? [...text.matchAll(/"(\.[^"]*tsconfig[^"]*|\.[^"]*\.json)"/g)] : [];
    const paths = others.map(([, other = '']) =>
      posix.join(posix.dirname(config), other.replace(/(\.json)?$/, '.json')),
    );
    return [text, ...(await Promise.all(paths.map((other) => textOf(other, depth + 1))))].join('');
  }
  for (const folder of ['', ...foldersAbove(path)].reverse()) {
    const text = await remember(known, folder, () => textOf(`${folder}tsconfig.json`, 0));
    if (text !== '') {
      return text;
    }
  }
  return '';
}

function eraser(
  { path, imports }: Importer,
  texts: ReadonlyMap<string, string>,
  keepsTypes: boolean,
): (edge: ResolvedImport) => boolean {
  const text = (texts.get(path) ?? '').replace(COMMENT_LINES, blank);
  const lines = new LineMap(text);
  const statements = imports.statements.map((statement) => {
    const start = lines.offsetOf(statement.line, statement.column);
    return {
      ...statement,
      start,
      code: text.slice(start, lines.offsetOf(statement.endLine, statement.endColumn)),
    };
  });
  const ends = [0, ...statements.map(({ start, code }) => start + code.length)];
  const body = ends.map((end, at) => text.slice(end, statements[at]?.start)).join('\n');
  const typesAreValues = keepsTypes && /^[ \t]*@\w/m.test(body);
  return ({ line, column, to }) => {
    const specifier = statements.find((each) => each.line === line && each.column === column)?.specifier;
    const isErased = ({ code, typeOnly }: (typeof statements)[number]): boolean => {
      const [, keyword, clause] = CLAUSE.exec(code) ?? [];
      const names = (clause ?? '').split(/[,{}]/).map((part) => part.trim().split(/\s+/));
      const isType = ([exported = '', ...rest]: string[]): boolean =>
        exported === '' ||
        exported === 'type' ||
        declaresOnlyType(texts.get(to) ?? '', exported) ||
        (keyword === 'import' && !typesAreValues && isUsedAsType(body, rest.at(-1) ?? exported));
      return typeOnly || (/\w/.test(clause ?? '') && names.every(isType));
    };
    return (
      specifier !== undefined && statements.filter((each) => each.specifier === specifier).every(isErased)
    );
  };
}

function declaresOnlyType(text: string, name: string): boolean {
  const declares = (keywords: string): boolean =>
    new RegExp(
      String.raw`^(?:export |declare |abstract |async )*(?:${keywords}) ${escaped(name)}(?![\w$])`,
      'm',
    ).test(text);
  return declares('interface|type') && !declares('class|const|let|var|function|enum|namespace');
}

/** A name that is not used at all is left alone, as a bundler may keep its import. */
function isUsedAsType(body: string, name: string): boolean {
  const uses = [...body.matchAll(new RegExp(String.raw`(?<![\w$]|[^.]\.)${escaped(name)}(?![\w$])`, 'g'))];
  return (
    /^[A-Z]/.test(name) &&
    uses.length > 0 &&
    uses.every(({ index }) => {
      const before = body.slice(Math.max(0, index - NEAR), index);
      const after = body.slice(index + name.length, index + name.length + NEAR);
      if (/^[.(]/.test(after) || /<\/?$/.test(before.replace(/[\w$]<$/, ''))) {
        return false;
      }
      // A colon also starts a property's value, but that is never in parentheses, nor before these.
      const isAnnotation =
        /[\w$\]}]:\s*$/.test(before) && (AFTER_ANNOTATION.test(after) || /\([^(){}]*$/.test(before));
      return isAnnotation || BEFORE_TYPE.test(before) || AFTER_TYPE.test(after);
    })
  );
}

function escaped(name: string): string {
  return name.replaceAll('$', '\\$');
}
