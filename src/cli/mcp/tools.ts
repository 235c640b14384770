import * as z from 'zod';
import type { AgentArguments, AgentTool, Result } from '../../analyses/agent-tool';
import { type AnalysisRequest, BUILT_INS, requestOf } from '../../analyses/registry';
import { InputError } from '../../base/errors';
import type { Settings } from '../../config/settings';
import type { AnalysisType, Report } from '../../report/report';
import { framed } from './result';

/** What a call asks of the executor. */
export interface Job {
  request: AnalysisRequest;
  path: string | undefined;
  adjust(settings: Settings): Settings;
}

export interface Call {
  job: Job;
  page: number;
  /** The same for every page of one result. */
  key: string;
  present(report: Report): Result;
}

/** An analysis's tool as the server offers it, with pages. */
export interface ServedTool {
  name: string;
  title: string;
  description: string;
  inputSchema: Record<string, unknown>;
  looksUp: boolean;
  /** Throws an `InputError` for bad arguments. */
  prepare(args: Record<string, unknown>): Call;
}

const pageSchema = z
  .int()
  .min(1)
  .max(10_000)
  .default(1)
  .describe('Page 1 analyses the files as they are now. Later pages continue that result.');

export async function loadTools(): Promise<ServedTool[]> {
  const tools = await Promise.all(
    BUILT_INS.map(async (analysis) => {
      const tool = await analysis.agentTool?.();
      return tool ? serve(analysis.type, tool) : [];
    }),
  );
  return tools.flat();
}

function serve(type: AnalysisType, tool: AgentTool<AnalysisType, object>): ServedTool {
  const { name, title, description, looksUp = false } = tool;
  const shape = { ...tool.args.shape, page: pageSchema };
  const { $schema: _dialect, ...inputSchema } = z.toJSONSchema(z.object(shape), { io: 'input' });
  const known = Object.keys(shape).join(', ');

  function parse<T>(schema: z.ZodType<T>, given: unknown): T {
    const parsed = schema.safeParse(given);
    if (parsed.success) {
      return parsed.data;
    }
    const faults = parsed.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`);
    throw new InputError(`Bad arguments. ${faults.join('; ')}. ${name} takes: ${known}.`);
  }

  function prepare(written: Record<string, unknown>): Call {
    // Models write null for an argument that they mean to leave out.
    const given = Object.fromEntries(Object.entries(written).filter(([, value]) => value !== null));
    const args = parse<AgentArguments>(tool.args, given);
    // Clients add arguments of their own, so an unknown one is no error.
    const unknown = Object.keys(given).filter((key) => !Object.hasOwn(shape, key));
    const ignored = unknown.length > 0 ? [`Ignored: ${unknown.join(', ')}. ${name} takes: ${known}.`] : [];
    return {
      job: {
        request: requestOf(type, tool.options(args)),
        path: args.path,
        adjust: (settings) => tool.settings?.(settings, args) ?? settings,
      },
      page: parse(z.object({ page: pageSchema }), given).page,
      key: JSON.stringify([name, args]),
      present: (whole) => {
        const report = tool.withhold?.(whole) ?? whole;
        const { standing, sections } = tool.present(report, args);
        return framed(report, { standing: [...standing, ...ignored], sections });
      },
    };
  }
  return { name, title, description, inputSchema, looksUp, prepare };
}
