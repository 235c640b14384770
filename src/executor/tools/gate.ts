import * as z from 'zod';
import { messageOf } from '../../base/errors';
import { parseJson } from '../../base/json';
import { digest } from '../../platform/hash';
import { masked } from '../../report/masked';
import type { ToolCallRecord } from '../../report/report';
import type { ToolResult } from '../../runtimes/runtime';
import { type Tool, type ToolContext, ToolDenied } from './tool';

/** Gemini CLI shrinks old results, so reading something again is not yet a loop. */
const MAX_SAME_CALLS = 3;
const MAX_LOGGED_ARGUMENTS = 200;

/** A call and a digest of what it returned, to tell later whether it would return the same. */
export const observationSchema = z.object({ tool: z.string(), args: z.string(), result: z.string() });
export type Observation = z.infer<typeof observationSchema>;

interface Served extends ToolResult {
  files: string[];
  denial?: string;
}

export interface GateListener {
  onCall(record: Omit<ToolCallRecord, 'task'>, files: readonly string[]): void;
  /** The model repeated a call even after it was told to stop. */
  onLoop(): void;
}

/** Every tool call of one conversation passes through here. */
export class ToolGate {
  readonly observations: Observation[] = [];
  readonly filesRead = new Set<string>();
  private readonly timesCalled = new Map<string, number>();

  constructor(
    readonly tools: readonly Tool[],
    private readonly context: ToolContext,
    private readonly listener: GateListener,
  ) {}

  async call(tool: string, args: unknown): Promise<ToolResult> {
    const written = JSON.stringify(args ?? {});
    const times = (this.timesCalled.get(tool + written) ?? 0) + 1;
    this.timesCalled.set(tool + written, times);

    const served = times > MAX_SAME_CALLS ? REPEATED : await serve(this.tools, tool, args, this.context);
    if (times === 1) {
      this.observations.push({ tool, args: this.context.masker.text(written), result: digest(served.text) });
    }
    for (const file of served.files) {
      this.filesRead.add(file);
    }
    this.record(tool, args, served.denial, served.files);
    if (times > MAX_SAME_CALLS + 1) {
      this.listener.onLoop();
    }
    return { text: served.text, isError: served.isError };
  }

  /** Also for calls that a runtime blocked before they came here. */
  record(tool: string, args: unknown, denial: string | undefined, files: readonly string[] = []): void {
    const { masker } = this.context;
    this.listener.onCall(
      {
        tool: masker.text(tool).slice(0, MAX_LOGGED_ARGUMENTS),
        arguments: masker.text(JSON.stringify(args ?? {})).slice(0, MAX_LOGGED_ARGUMENTS),
        decision: denial ? 'denied' : 'allowed',
        reason: denial,
      },
      files,
    );
  }
}

/** True if every call would return now what it returned then. */
export async function stillHold(
  observations: readonly Observation[],
  tools: readonly Tool[],
  context: ToolContext,
): Promise<boolean> {
  for (const { tool, args, result } of observations) {
    const parsed = parseJson(args);
    if (parsed === undefined || digest((await serve(tools, tool, parsed, context)).text) !== result) {
      return false;
    }
  }
  return true;
}

const REPEATED: Served = {
  text: masked`You have made this very call several times. Use what you have and answer; repeating it ends the task.`,
  isError: true,
  files: [],
  denial: 'repeated',
};

async function serve(
  tools: readonly Tool[],
  name: string,
  args: unknown,
  context: ToolContext,
): Promise<Served> {
  const tool = tools.find(({ declaration }) => declaration.name === name);
  if (!tool) {
    return { text: masked`There is no such tool.`, isError: true, files: [], denial: 'no-such-tool' };
  }
  try {
    return { ...(await tool.call(args, context)), isError: false };
  } catch (error) {
    const denial =
      error instanceof ToolDenied ? error.reason : `failed: ${context.masker.text(messageOf(error))}`;
    return { text: context.masker.text(messageOf(error)), isError: true, files: [], denial };
  }
}
