import * as z from 'zod';
import { InputError } from '../../base/errors';
import type { RunRequest } from '../../executor/run-types';
import type { Severity } from '../../report/finding';
import type { AnalysisType, Report, ReportOf } from '../../report/report';
import { framed, type Result } from './result';

/** What a call asks of the executor. */
export interface Job extends Pick<RunRequest, 'type' | 'question' | 'since'> {
  path?: string;
  minSeverity?: Severity;
}

export interface Call {
  job: Job;
  page: number;
  /** The same for every page of one result. */
  key: string;
  present(report: Report): Result;
}

export interface AgentTool {
  name: string;
  title: string;
  description: string;
  inputSchema: Record<string, unknown>;
  /** True if it may ask a package service, given the user's consent. */
  looksUp: boolean;
  /** Throws an `InputError` for bad arguments. */
  prepare(args: Record<string, unknown>): Call;
}

interface Definition<Type extends AnalysisType, Shape extends z.ZodRawShape>
  extends Pick<AgentTool, 'name' | 'title' | 'description'> {
  type: Type;
  looksUp?: boolean;
  args: Shape;
  job(args: z.infer<z.ZodObject<Shape>>): Omit<Job, 'type'>;
  present(report: ReportOf<Type>, args: z.infer<z.ZodObject<Shape>>): Result;
}

const pageSchema = z
  .int()
  .min(1)
  .max(10_000)
  .default(1)
  .describe('Page 1 analyses the files as they are now. Later pages continue that result.');

export function defineAgentTool<Type extends AnalysisType, Shape extends z.ZodRawShape>(
  definition: Definition<Type, Shape>,
): AgentTool {
  const { name, title, description, type, looksUp = false } = definition;
  const shape = { ...definition.args, page: pageSchema };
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
    const args = parse(z.object(definition.args), given);
    // Clients add arguments of their own, so an unknown one is no error.
    const unknown = Object.keys(given).filter((key) => !Object.hasOwn(shape, key));
    const ignored = unknown.length > 0 ? [`Ignored: ${unknown.join(', ')}. ${name} takes: ${known}.`] : [];
    return {
      job: { type, ...definition.job(args) },
      page: parse(z.object({ page: pageSchema }), given).page,
      key: JSON.stringify([name, args]),
      present: (report) => {
        const { standing, sections } = definition.present(report as ReportOf<Type>, args);
        return framed(report, { standing: [...standing, ...ignored], sections });
      },
    };
  }
  return { name, title, description, inputSchema, looksUp, prepare };
}
