// Tools that say where code is used: by endpoints, by callers, and anywhere by name.
import * as z from 'zod';
import { asFacts, endpointLines, homeOf } from '../../analyses/prompts/endpoint-facts';
import { LineMap } from '../../base/line-map';
import { firstFew, shorten } from '../../base/text';
import { type CodeSymbol, isCallable } from '../../code/index/file-facts';
import { withoutComments } from '../../code/syntax/regions';
import { pacedFilter, pacedFlatMap } from '../../platform/paced';
import { assumeMasked, masked } from '../../report/masked';
import { qualifiedName } from '../../search/passages';
import { titleOf } from '../../security/endpoints/findings/flaw';
import { languageOf } from '../../workspace/languages';
import { defineTool, pageArgument, pageOf, type ToolContext, type ToolOutput } from './tool';

const ENDPOINTS_A_PAGE = 30;
const USES_A_PAGE = 60;
const MAX_LINE_LENGTH = 200;
const MAX_ENDPOINTS_NAMED = 20;

const nameArguments = z.object({ name: z.string().trim().min(1).max(200), page: pageArgument });

interface Use {
  file: string;
  line: number;
}

export const listEndpoints = defineTool({
  name: 'list_endpoints',
  description: 'List endpoints with their access, guards and tables.',
  args: z.object({
    query: z.string().max(200).default('').describe('Words of a method, path, access, guard, table or file.'),
    page: pageArgument,
  }),
  run: async ({ query, page }, { endpoints, masker }) => {
    const all = await endpoints();
    if (all.length === 0) {
      return {
        text: masked`No endpoint is known. The framework may have no rules, so use search_text.`,
        files: [],
      };
    }
    const words = query.toLowerCase().split(/\s+/);
    // The masked text is searched, so that a query can tell nothing of a secret.
    const found = await pacedFilter(all, (endpoint) => {
      const names = [homeOf(endpoint).file, endpoint.at.file, endpoint.handler?.name ?? ''];
      const text = asFacts([...names, ...endpointLines([endpoint])], masker).toLowerCase();
      return words.every((word) => text.includes(word));
    });
    const { shown, footer } = pageOf(found, page, ENDPOINTS_A_PAGE);
    return { text: asFacts([...endpointLines(shown), footer], masker), files: [] };
  },
});

export const callersOf = defineTool({
  name: 'callers_of',
  description: 'List the calls of functions with this name, and the endpoints that run one.',
  args: nameArguments,
  run: async ({ name, page }, context) => {
    const last = lastPartOf(name);
    const paths = await filesWith(last, context);
    const { files } = await context.code.index.facts(['calls'], { paths });
    const calls = await pacedFlatMap(paths, (file): Use[] => {
      const parsed = files.get(file)?.calls.filter((call) => call.name === last);
      // Without a parser, a name before a bracket is taken for a call.
      return parsed?.map(({ line }) => ({ file, line })) ?? usesIn(file, last, String.raw`\s*\(`, context);
    });
    const runners = (await context.endpoints()).filter(({ functions }) =>
      functions.some((one) => one.name === last),
    );
    const { text, files: quoted } = await listing(calls, page, context);
    const lead = asFacts([`Run by ${firstFew(runners.map(titleOf), MAX_ENDPOINTS_NAMED)}.`], context.masker);
    return { text: runners.length > 0 && page === 1 ? masked`${lead}\n${text}` : text, files: quoted };
  },
});

export const referencesTo = defineTool({
  name: 'references_to',
  description: 'List the uses of an exact name in code and configuration, without comments.',
  args: nameArguments,
  run: async ({ name, page }, context) => {
    const last = lastPartOf(name);
    const uses = await pacedFlatMap(await filesWith(last, context), (file) =>
      usesIn(file, last, '', context),
    );
    return listing(uses, page, context);
  },
});

/** `close` of `Session.close()`. */
function lastPartOf(name: string): string {
  return name.match(/[\p{ID_Continue}$]+/gu)?.at(-1) ?? name;
}

function filesWith(name: string, { masker, signal }: ToolContext): Promise<string[]> {
  return pacedFlatMap(
    masker.paths,
    (path) =>
      !/^(prose|data)$/.test(languageOf(path).kind) && masker.file(path)?.includes(name) ? [path] : [],
    signal,
  );
}

function usesIn(file: string, name: string, followedBy: string, { masker }: ToolContext): Use[] {
  const text = withoutComments(file, masker.file(file) ?? '');
  const escaped = name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const lines = new LineMap(text);
  const matches = text.matchAll(new RegExp(String.raw`(?<!\w)${escaped}(?!\w)${followedBy}`, 'g'));
  return [...new Set([...matches].map(({ index }) => lines.lineAt(index)))].map((line) => ({ file, line }));
}

/** Each use with its line, and the function around it. */
async function listing(
  uses: readonly Use[],
  page: number,
  { masker, code }: ToolContext,
): Promise<ToolOutput> {
  const { shown, footer } = pageOf(uses, page, USES_A_PAGE);
  const paths = [...new Set(shown.map(({ file }) => file))];
  const { files } = await code.index.facts(['symbols'], { paths });
  const rows = await pacedFlatMap(shown, ({ file, line }) => {
    const text = masker.file(file) ?? '';
    const lines = new LineMap(text);
    const holds = (symbol: CodeSymbol): boolean =>
      isCallable(symbol) && symbol.line <= line && line <= symbol.endLine;
    const around = files.get(file)?.symbols.findLast(holds);
    const within = around ? ` in ${masker.text(shorten(qualifiedName(around), MAX_LINE_LENGTH))}` : '';
    const quote = shorten(text.slice(lines.startOf(line), lines.endOf(line)).trim(), MAX_LINE_LENGTH);
    return [`${file}:${line}${within}|${quote}`];
  });
  return { text: assumeMasked([...rows, footer].join('\n')), files: paths };
}
