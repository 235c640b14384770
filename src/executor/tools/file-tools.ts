import * as z from 'zod';
import { piecesOf, renderLines } from '../../analyses/prompts/source';
import { isWithin } from '../../analyses/scope';
import { LineMap } from '../../base/line-map';
import { paced } from '../../platform/paced';
import { assumeMasked, masked, sliceMasked } from '../../report/masked';
import { CHARACTERS_PER_TOKEN } from '../../runtimes/tokens';
import {
  defineTool,
  noSuchPath,
  PAGE_LENGTH,
  pageArgument,
  pageOf,
  requireFile,
  type ToolContext,
  ToolDenied,
} from './tool';

const FILES_A_PAGE = 200;
const MATCHES_A_PAGE = 60;
const MAX_MATCH_LENGTH = 240;

const lineArgument = z.int().min(1).max(100_000_000).optional();
const folderArgument = z
  .string()
  .default('')
  .describe('A folder or file to stay in. Default: the whole project.');

export const readFile = defineTool({
  name: 'read_file',
  description: 'Read a file of the project, with line numbers. A long file comes in parts.',
  args: z.object({
    path: z.string().describe('Relative to the project root.'),
    startLine: lineArgument,
    endLine: lineArgument,
  }),
  run: async ({ path, startLine = 1, endLine = Number.POSITIVE_INFINITY }, context) => {
    const file = requireFile(path, context);
    const text = context.masker.file(file) ?? masked``;
    const wanted = { firstLine: startLine, lastLine: endLine };
    const [piece, next] = piecesOf(file, text, PAGE_LENGTH / CHARACTERS_PER_TOKEN, wanted);
    if (!piece) {
      return { text: masked`No such lines: the file has ${new LineMap(text).lineCount}.`, files: [] };
    }
    const whole = renderLines(file, text, piece);
    const limit = PAGE_LENGTH * 1.25;
    const shown =
      whole.length > limit ? masked`${sliceMasked(whole, 0, limit)}\n(The line is cut here.)` : whole;
    return { text: next ? masked`${shown}\nMore from startLine ${next.firstLine}.` : shown, files: [file] };
  },
});

export const listFiles = defineTool({
  name: 'list_files',
  description: 'List the files in a folder and all folders below it.',
  args: z.object({ path: folderArgument, page: pageArgument }),
  run: async ({ path, page }, context) => {
    const { shown, footer } = pageOf(filesUnder(path, context), page, FILES_A_PAGE);
    return { text: assumeMasked([...shown, footer].join('\n')), files: [] };
  },
});

export const searchText = defineTool({
  name: 'search_text',
  description: 'Find the lines that hold some text, in any letter case.',
  args: z.object({
    query: z.string().min(1).max(500),
    regex: z.boolean().default(false).describe('True if the query is an RE2 regular expression.'),
    path: folderArgument,
    page: pageArgument,
  }),
  run: async ({ query, regex, path, page }, context) => {
    const find = regex ? await regexFinder(query) : literalFinder(query);
    const matches: Match[] = [];
    for (const file of filesUnder(path, context)) {
      context.signal.throwIfAborted();
      const wanted = page * MATCHES_A_PAGE + 1 - matches.length;
      if (wanted <= 0) {
        break;
      }
      matches.push(...(await paced(() => matchesIn(file, context.masker.file(file) ?? '', find, wanted))));
    }
    const { shown, footer } = pageOf(matches, page, MATCHES_A_PAGE);
    return {
      text: assumeMasked(
        [...shown.map(({ file, line, text }) => `${file}:${line}|${text}`), footer].join('\n'),
      ),
      files: [...new Set(shown.map(({ file }) => file))],
    };
  },
});

interface Match {
  file: string;
  line: number;
  text: string;
}

/** Gives the offset of the next match at or after `from`. */
type Finder = (text: string) => (from: number) => number | undefined;

function filesUnder(path: string, { paths, masker }: ToolContext): string[] {
  const place = path === '/' ? '' : (paths.folder(path) ?? paths.file(path));
  if (place === undefined) {
    throw noSuchPath();
  }
  return masker.paths.filter((file) => isWithin(file, place));
}

function matchesIn(file: string, text: string, find: Finder, limit: number): Match[] {
  const next = find(text);
  let at = next(0);
  if (at === undefined) {
    return [];
  }
  const lines = new LineMap(text);
  const matches: Match[] = [];
  while (at !== undefined && matches.length < limit) {
    const line = lines.lineAt(at);
    const start = Math.max(lines.startOf(line), at - MAX_MATCH_LENGTH / 2);
    matches.push({
      file,
      line,
      text: text.slice(start, Math.min(lines.endOf(line), start + MAX_MATCH_LENGTH)),
    });
    at = line < lines.lineCount ? next(lines.startOf(line + 1)) : undefined;
  }
  return matches;
}

function literalFinder(query: string): Finder {
  const pattern = new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'gi');
  return (text) => (from) => {
    pattern.lastIndex = from;
    return pattern.exec(text)?.index;
  };
}

/** RE2 runs in linear time, so no pattern from a model can hang the host. */
async function regexFinder(query: string): Promise<Finder> {
  const { RE2JS, RE2JSException } = await import('re2js');
  try {
    const pattern = RE2JS.compile(query, RE2JS.CASE_INSENSITIVE | RE2JS.MULTILINE);
    return (text) => {
      const matcher = pattern.matcher(text);
      return (from) => (matcher.find(from) ? matcher.start() : undefined);
    };
  } catch (error) {
    throw error instanceof RE2JSException ? new ToolDenied('bad-arguments', error.message) : error;
  }
}
