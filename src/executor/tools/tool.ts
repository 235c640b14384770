import * as z from 'zod';
import type { CodeFacts } from '../../analyses/code-facts';
import type { PathResolver } from '../../analyses/resolve-path';
import type { MaskedText } from '../../report/masked';
import type { ToolDeclaration } from '../../runtimes/runtime';
import type { EndpointFacts } from '../../security/endpoints/facts';
import type { Masker, Snapshot } from '../../workspace/snapshot-types';

/** Below the 40,000 characters at which Gemini CLI cuts the middle out of a result. */
export const PAGE_LENGTH = 30_000;

/** All that a tool can reach. There is no way to the disk from here. */
export interface ToolContext {
  snapshot: Snapshot;
  code: CodeFacts;
  masker: Masker;
  paths: PathResolver;
  /** They are mapped on the first call. */
  endpoints: () => Promise<readonly EndpointFacts[]>;
  signal: AbortSignal;
}

export interface ToolOutput {
  text: MaskedText;
  /** Files whose text is in the result. */
  files: string[];
}

export interface Tool {
  declaration: ToolDeclaration;
  /** Throws a `ToolDenied` for a call that it will not serve. */
  call(args: unknown, context: ToolContext): Promise<ToolOutput>;
}

/** Its message goes to the model, and says what to do instead. */
export class ToolDenied extends Error {
  constructor(
    readonly reason: 'bad-arguments' | 'no-such-path' | 'too-many-questions' | 'delegate-failed',
    message: string,
  ) {
    super(message);
  }
}

export function defineTool<Args>(tool: {
  name: string;
  description: string;
  args: z.ZodType<Args>;
  run(args: Args, context: ToolContext): Promise<ToolOutput>;
}): Tool {
  const { $schema: _dialect, ...parameters } = z.toJSONSchema(tool.args, { io: 'input' });
  return {
    declaration: { name: tool.name, description: tool.description, parameters },
    call: async (args, context) => {
      const parsed = tool.args.safeParse(args ?? {});
      if (!parsed.success) {
        throw new ToolDenied('bad-arguments', z.prettifyError(parsed.error));
      }
      return tool.run(parsed.data, context);
    },
  };
}

/** Ignored, outside and missing paths get one answer, so a model cannot learn which is which. */
export function noSuchPath(): ToolDenied {
  return new ToolDenied(
    'no-such-path',
    'That path is not among the files you can read. Paths are relative to the project root; try list_files.',
  );
}

export function requireFile(path: string, { paths }: ToolContext): string {
  const file = paths.file(path);
  if (file === undefined) {
    throw noSuchPath();
  }
  return file;
}

export const pageArgument = z.int().min(1).max(10_000).default(1).describe('Which page of the results.');

/** One page of result lines, and a last line that says how to get more. */
export function pageOf<T>(items: readonly T[], page: number, size: number): { shown: T[]; footer: string } {
  const shown = items.slice((page - 1) * size, page * size);
  if (shown.length === 0) {
    return { shown, footer: 'No results.' };
  }
  return { shown, footer: items.length > page * size ? `More on page ${page + 1}.` : 'End of results.' };
}
