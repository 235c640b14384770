import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { parseJson } from '../../base/json';
import type { ModelReply, ModelRequest, ToolCall } from '../agent/model-client';
import { FailureError } from '../failures';
import { endedEarly, failure } from './failures';
import type { Native } from './native';

const fragmentSchema = z.looseObject({
  index: z.int().nullish(),
  id: z.string().nullish(),
  function: z.object({ name: z.string().nullish(), arguments: z.string().nullish() }).nullish(),
});
type Fragment = z.infer<typeof fragmentSchema>;

/** Mistral's reasoning models send parts, of which only some are the answer. */
const partsSchema = z
  .array(z.object({ type: z.string(), text: z.string().nullish() }))
  .transform((parts) => parts.map(({ type, text }) => (type === 'text' ? (text ?? '') : '')).join(''));

const chunkSchema = z.object({
  model: z.string().nullish(),
  choices: z
    .array(
      z.object({
        delta: z
          .looseObject({
            content: z.union([z.string(), partsSchema]).nullish(),
            refusal: z.string().nullish(),
            tool_calls: z.array(fragmentSchema).nullish(),
          })
          .nullish(),
        finish_reason: z.string().nullish(),
      }),
    )
    .nullish(),
  // Some servers send a part of it early.
  usage: z.object({ prompt_tokens: z.int(), completion_tokens: z.int() }).nullish().catch(undefined),
});

const blocksSchema = z.array(
  z.looseObject({ type: z.string().nullish(), text: z.string().nullish(), summary: z.string().nullish() }),
);
type Block = z.infer<typeof blocksSchema>[number];

interface GrowingCall {
  index: Fragment['index'];
  id: string;
  name: string;
  written: string;
  extras: Record<string, unknown>;
}

export async function readChatReply(
  chunks: AsyncIterable<unknown>,
  request: ModelRequest<Native>,
): Promise<ModelReply<Native>> {
  const reply: ModelReply<Native> = { calls: [], truncated: false, model: request.model };
  const calls: GrowingCall[] = [];
  const reasoning: Record<string, unknown> = {};
  let finish: string | undefined;
  let isRefused = false;
  for await (const received of chunks) {
    const { model, choices, usage } = chunkSchema.parse(received);
    const { delta, finish_reason } = choices?.[0] ?? {};
    if (delta?.content) {
      request.onText(delta.content);
    }
    for (const fragment of delta?.tool_calls ?? []) {
      addFragment(calls, fragment);
    }
    addReasoning(reasoning, delta ?? {});
    isRefused ||= Boolean(delta?.refusal);
    finish = finish_reason || finish;
    reply.model = model || reply.model;
    if (usage?.prompt_tokens) {
      const { prompt_tokens: prompt, completion_tokens: completion } = usage;
      reply.usage = { prompt, completion, total: prompt + completion };
    }
  }
  if (isRefused || finish === 'content_filter') {
    throw new FailureError(failure('blocked'));
  }
  if (finish === undefined) {
    throw endedEarly();
  }
  const native = { reasoning, callExtras: calls.map(({ extras }) => extras) };
  const finished = calls.map(({ id, name, written }) => toolCall(id, name, written));
  return { ...reply, calls: finished, native, truncated: finish.endsWith('length') };
}

export function toolCall(id: string, name: string, written: string): ToolCall {
  return { id, name, args: parseJson(written.trim() || '{}') ?? written };
}

/** Some servers give every call the index 0, or none, so a new id also starts a new call. */
function addFragment(calls: GrowingCall[], fragment: Fragment): void {
  const { index, id, function: called, ...extras } = fragment;
  let call = calls.findLast((earlier) => earlier.index === index && (!id || earlier.id === id));
  if (!call) {
    call = { index, id: id || randomUUID(), name: '', written: '', extras: {} };
    calls.push(call);
  }
  call.name ||= called?.name ?? '';
  call.written += called?.arguments ?? '';
  Object.assign(call.extras, filled(extras));
}

/** Each server has its own names for the model's thoughts, which are either text or a list of blocks. */
function addReasoning(reasoning: Record<string, unknown>, delta: Record<string, unknown>): void {
  for (const [field, piece] of Object.entries(delta).filter(([name]) => name.startsWith('reasoning'))) {
    const earlier = reasoning[field];
    if (typeof piece === 'string') {
      reasoning[field] = (typeof earlier === 'string' ? earlier : '') + piece;
    } else if (Array.isArray(piece)) {
      reasoning[field] = blocksSchema.parse(piece).reduce(withBlock, blocksSchema.parse(earlier ?? []));
    }
  }
}

/** A block's text comes in pieces, and its signature, which comes last, holds only for the whole. */
function withBlock(blocks: Block[], piece: Block): Block[] {
  const last = blocks.at(-1);
  const field = piece.type === 'reasoning.summary' ? 'summary' : 'text';
  const isOpen = typeof last?.[field] === 'string' && !last.signature;
  if (!isOpen || last.type !== piece.type || last.index !== piece.index) {
    return [...blocks, piece];
  }
  return [...blocks.slice(0, -1), { ...last, ...filled(piece), [field]: last[field] + (piece[field] ?? '') }];
}

function filled(fields: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null && value !== ''));
}
