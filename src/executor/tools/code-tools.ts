import * as z from 'zod';
import type { CodeSymbol } from '../../code/index/file-facts';
import { masked } from '../../report/masked';
import { qualifiedName } from '../../search/passages';
import { defineTool, pageArgument, pageOf, requireFile, type ToolContext, type ToolOutput } from './tool';

const LINES_A_PAGE = 120;
const fileArguments = z.object({
  path: z.string().describe('A file, relative to the project root.'),
  page: pageArgument,
});

/** An empty list would read as "there are none". */
const NOT_PARSED: ToolOutput = {
  text: masked`This file is not parsed: Pollux has no grammar for its language. Use search_text or read_file.`,
  files: [],
};

export const findSymbol = defineTool({
  name: 'find_symbol',
  description: 'Find where a function, method, class or type is declared. Exact names come first.',
  args: z.object({
    name: z.string().min(1).max(200).describe('Such as `login` or `Session.close`.'),
    page: pageArgument,
  }),
  run: async ({ name, page }, context) => {
    const wanted = name.toLowerCase();
    const exact: string[] = [];
    const similar: string[] = [];
    for (const { path, symbols } of (await context.code.index.facts(['symbols'])).files.values()) {
      for (const symbol of symbols) {
        const full = qualifiedName(symbol).toLowerCase();
        if (full === wanted || symbol.name.toLowerCase() === wanted) {
          exact.push(`${path}:${describeSymbol(symbol)}`);
        } else if (full.includes(wanted)) {
          similar.push(`${path}:${describeSymbol(symbol)}`);
        }
      }
    }
    return listing([...exact, ...similar], page, context);
  },
});

export const outline = defineTool({
  name: 'outline',
  description: 'List the functions, classes and types of a file, with their lines. Cheaper than reading it.',
  args: fileArguments,
  run: async ({ path, page }, context) => {
    const file = requireFile(path, context);
    const indexed = (await context.code.index.facts(['symbols'], { paths: [file] })).files.get(file);
    return indexed ? listing(indexed.symbols.map(describeSymbol), page, context) : NOT_PARSED;
  },
});

export const importsOf = defineTool({
  name: 'imports_of',
  description: 'List the project files and outside packages that a file imports.',
  args: fileArguments,
  run: async ({ path, page }, context) => {
    const file = requireFile(path, context);
    const { indexed, edges, external, unresolved } = await context.code.importGraph();
    const lines = [
      ...edges
        .filter(({ from }) => from === file)
        .map(({ to, line, typeOnly }) => `${line}|${to}${typeOnly ? ' (types only)' : ''}`),
      ...external.filter((use) => use.file === file).map(({ name, line }) => `${line}|${name} (package)`),
      ...unresolved
        .filter((use) => use.file === file)
        .map(({ specifier, line }) => `${line}|${specifier} (unresolved)`),
    ];
    return indexed.files.has(file) ? listing(lines, page, context) : NOT_PARSED;
  },
});

export const importersOf = defineTool({
  name: 'importers_of',
  description: 'List the project files that import a file.',
  args: fileArguments,
  run: async ({ path, page }, context) => {
    const file = requireFile(path, context);
    const { indexed, edges } = await context.code.importGraph();
    const lines = edges.filter(({ to }) => to === file).map(({ from, line }) => `${from}:${line}`);
    return lines.length > 0 || indexed.files.has(file) ? listing(lines, page, context) : NOT_PARSED;
  },
});

function describeSymbol(symbol: CodeSymbol): string {
  return `${symbol.line}-${symbol.endLine}|${symbol.visibility} ${symbol.kind} ${qualifiedName(symbol).slice(0, 120)}`;
}

/** The index is built from raw text, so what comes from it is masked on the way out. */
function listing(lines: readonly string[], page: number, { masker }: ToolContext): ToolOutput {
  const { shown, footer } = pageOf(lines, page, LINES_A_PAGE);
  return { text: masker.text([...shown, footer].join('\n')), files: [] };
}
