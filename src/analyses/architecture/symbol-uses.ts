import { groupBy } from '../../base/collections';
import { LineMap } from '../../base/line-map';
import type { ImportGraph } from '../../code/imports/import-graph-types';
import type { CodeSymbol } from '../../code/index/file-facts';
import { withoutComments } from '../../code/syntax/regions';
import { LANGUAGES } from '../../languages/registry';
import { pacedFlatMap } from '../../platform/paced';
import type { ImportEdge, SymbolUses } from '../../report/details/architecture';
import type { Range } from '../../report/finding';
import type { AnalysisContext } from '../analysis';

interface Declaration {
  file: string;
  symbol: CodeSymbol;
}

const NAME = /^[\p{ID_Start}_$][\p{ID_Continue}$]*[?!]?$/u;

/** Where the selected name is used. Undefined unless the selection is a name that its file declares or imports. */
export async function usesOfSelection(
  file: string,
  selection: Range,
  graph: Pick<ImportGraph, 'edges'>,
  { snapshot, code }: AnalysisContext,
): Promise<SymbolUses | undefined> {
  const masker = await snapshot.masker();
  const text = masker.file(file) ?? '';
  const lines = new LineMap(text);
  const name = text
    .slice(
      lines.offsetOf(selection.line, selection.column),
      lines.offsetOf(selection.endLine, selection.endColumn),
    )
    .trim();
  if (!NAME.test(name)) {
    return undefined;
  }
  // After a slash it is a part of a module's path.
  const word = new RegExp(`(?<![\\w$/])${name.replace(/[$?]/g, '\\$&')}(?![\\w$])`, 'g');
  const holders = await pacedFlatMap(masker.paths, (path) =>
    LANGUAGES.mayParse(path) && (masker.file(path) ?? '').search(word) !== -1 ? [path] : [],
  );
  const { files } = await code.index.facts(['symbols'], { paths: holders });
  const declarations = [...files.values()].flatMap(({ path, symbols }) =>
    symbols.filter((symbol) => symbol.name === name).map((symbol) => ({ file: path, symbol })),
  );
  const users = (declaration: Declaration): Set<string> =>
    filesThatSee(declaration, declarations, new Set(holders), graph.edges);
  const here = declarations.filter((each) => each.file === file);
  const chosen =
    here.findLast(({ symbol }) => symbol.line <= selection.line && selection.line <= symbol.endLine) ??
    here[0] ??
    declarations.find((each) => users(each).has(file));
  if (!chosen) {
    return undefined;
  }

  const seeing = users(chosen);
  const uses = await pacedFlatMap(
    holders.filter((path) => seeing.has(path)),
    (path) => {
      const own = withoutComments(path, masker.file(path) ?? '');
      const map = new LineMap(own);
      const headers = declarations
        .filter((each) => each.file === path)
        .map(({ symbol }) => symbol.headerLine ?? symbol.line);
      const found = new Set([...own.matchAll(word)].map(({ index }) => map.lineAt(index)));
      return [...found].filter((line) => !headers.includes(line)).map((line) => ({ file: path, line }));
    },
  );
  // A default export goes by any name.
  const isDefault = new RegExp(
    `export default (?:\\w+ )*${word.source}|module\\.exports = ${word.source}`,
  ).test(masker.file(chosen.file) ?? '');
  const renamed = graph.edges
    .filter(({ from, to }) => isDefault && to === chosen.file && !holders.includes(from))
    .map(({ from, line }) => ({ file: from, line }));
  const isMember = chosen.symbol.kind === 'method';
  return { name, file: chosen.file, line: chosen.symbol.line, isMember, uses: [...uses, ...renamed] };
}

/**
 * A name is seen by the importers of its file, and of files that pass it on. A method is called on objects, which
 * travel further, and perhaps through an interface that declares it too.
 */
function filesThatSee(
  { file, symbol }: Declaration,
  declarations: readonly Declaration[],
  holders: ReadonlySet<string>,
  edges: readonly ImportEdge[],
): Set<string> {
  const isMember = symbol.kind === 'method';
  const isShared = LANGUAGES.of(file)?.sharesFolderScope ?? false;
  if (symbol.visibility === 'private' && !isShared) {
    return new Set([file]);
  }
  const namesakes = new Set(
    declarations
      .filter((other) => other.file !== file && (other.symbol.kind === 'method') === isMember)
      .map((other) => other.file),
  );
  const importers = groupBy(edges, ({ to }) => to);
  const above = edges
    .filter(({ from, to }) => isMember && from === file && namesakes.has(to))
    .map(({ to }) => to);
  const passing = new Set([file, ...above]);
  const seeing = new Set(passing);
  for (const passer of passing) {
    for (const { from } of importers.get(passer) ?? []) {
      if (isMember || !namesakes.has(from)) {
        seeing.add(from);
        if (isMember || LANGUAGES.pathIs(from, 'barrel') || (holders.has(from) && !isShared)) {
          passing.add(from);
        }
      }
    }
  }
  return seeing;
}
