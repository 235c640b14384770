import type {
  ChatCompletionCreateParamsStreaming,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions';
import { joinMasked } from '../../report/masked';
import type { ModelRequest, ToolCall, Turn } from '../agent/model-client';
import type { Dialect } from './dialect';
import type { Native } from './native';

export function chatRequest(
  request: ModelRequest<Native>,
  dialect: Dialect,
  maxTokens: number | undefined,
): ChatCompletionCreateParamsStreaming {
  const { model, system, turns, tools, mayCallTools, temperature } = request;
  const messagesFor = (all: readonly Turn<Native>[]): ChatCompletionMessageParam[] =>
    alternating(all).flatMap((turn) => messagesOf(turn, dialect));
  return {
    model,
    messages: dialect.has('no system role')
      ? messagesFor([{ role: 'user', text: system }, ...turns])
      : [{ role: 'system', content: system }, ...messagesFor(turns)],
    temperature,
    [dialect.has('max_completion_tokens') ? 'max_completion_tokens' : 'max_tokens']: maxTokens,
    stream: true,
    stream_options: { include_usage: true },
    ...(tools.length > 0 && {
      tools: tools.map((declaration) => ({ type: 'function', function: declaration })),
      tool_choice: mayCallTools ? 'auto' : 'none',
      reasoning_effort: dialect.has('reasoning_effort none') ? 'none' : undefined,
    }),
  };
}

/** Some servers parse the arguments of earlier turns, and refuse the request if they cannot. */
export function writtenArguments({ args }: ToolCall): string {
  return typeof args === 'string' ? '{}' : JSON.stringify(args);
}

/** Some servers, such as Mistral's, take a user message only after the model's. So it joins the text before it. */
function alternating(turns: readonly Turn<Native>[]): Turn<Native>[] {
  const joined: Turn<Native>[] = [];
  for (const turn of turns) {
    const last = joined.at(-1);
    if (turn.role !== 'user' || !last || last.role === 'model') {
      joined.push(turn);
    } else if (last.role === 'user') {
      joined.splice(-1, 1, { role: 'user', text: joinMasked([last.text, turn.text], '\n\n') });
    } else {
      const results = last.results.map((result) =>
        result === last.results.at(-1)
          ? { ...result, text: joinMasked([result.text, turn.text], '\n\n') }
          : result,
      );
      joined.splice(-1, 1, { role: 'tool', results });
    }
  }
  return joined;
}

function messagesOf(turn: Turn<Native>, dialect: Dialect): ChatCompletionMessageParam[] {
  if (turn.role === 'user') {
    return [{ role: 'user', content: turn.text }];
  }
  if (turn.role === 'tool') {
    return turn.results.map(({ call, text }) => ({ role: 'tool', tool_call_id: call.id, content: text }));
  }
  const calls = turn.calls.map((call, position) => ({
    ...turn.native?.callExtras?.[position],
    id: call.id,
    type: 'function' as const,
    function: { name: call.name, arguments: writtenArguments(call) },
  }));
  const reasoning = {
    ...(dialect.has('reasoning_content in every turn') && { reasoning_content: '' }),
    ...(!dialect.has('no reasoning sent back') && turn.native?.reasoning),
  };
  return [
    { ...reasoning, role: 'assistant', content: turn.text, tool_calls: calls.length > 0 ? calls : undefined },
  ];
}
