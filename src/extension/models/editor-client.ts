import * as vscode from 'vscode';
import { untilAborted } from '../../base/async';
import { formatCount } from '../../base/format';
import type { ModelReply, ModelRequest, ToolCall, Turn } from '../../runtimes/agent/model-client';
import { textsOf } from '../../runtimes/agent/task-turns';
import { FailureError } from '../../runtimes/failures';
import { failure, failureOfProvider, isCutOff } from './editor-failures';
import type { EditorModels } from './editor-runtime';
import { settingName } from './model-names';

const JUSTIFICATION = 'Pollux asks the model about the code that you agreed to send.';
/** For the marks around each message, and a provider's own way of writing the tools. */
const USABLE_SHARE = 0.95;

export const EDITOR_MODELS: EditorModels = { list: selectModels, send: sendToEditorModel };

/** This wakes the providers, which the editor tells to stay silent. Only a request can ask for permission. */
async function selectModels(): Promise<vscode.LanguageModelChat[]> {
  // Some forks of the editor lack the API.
  const { lm }: { lm?: Partial<typeof vscode.lm> } = vscode;
  return (await lm?.selectChatModels?.()) ?? [];
}

async function sendToEditorModel(
  model: vscode.LanguageModelChat,
  request: ModelRequest<never>,
): Promise<ModelReply<never>> {
  const { signal } = request;
  signal.throwIfAborted();
  const cancellation = new vscode.CancellationTokenSource();
  const cancel = (): void => cancellation.cancel();
  signal.addEventListener('abort', cancel, { once: true });
  try {
    // A provider need not heed the token, so the wait ends here too.
    await untilAborted(requireRoom(model, request, cancellation.token), signal);
    const calls = await untilAborted(readReply(model, request, cancellation.token), signal);
    return { calls, truncated: false, model: settingName(model) };
  } catch (error) {
    if (isCutOff(error)) {
      return { calls: [], truncated: true, model: settingName(model) };
    }
    throw new FailureError(failureOfProvider(error));
  } finally {
    signal.removeEventListener('abort', cancel);
    cancellation.dispose();
  }
}

/** Copilot makes a long request fit by dropping its first messages, which are the instructions, and says nothing. */
async function requireRoom(
  model: vscode.LanguageModelChat,
  { system, turns, tools }: ModelRequest<never>,
  token: vscode.CancellationToken,
): Promise<void> {
  const limit = Math.floor(model.maxInputTokens * USABLE_SHARE);
  const text = [system, JSON.stringify(tools), ...turns.flatMap(textsOf)].join('\n');
  // No token is shorter than a byte.
  if (limit <= 0 || Buffer.byteLength(text) <= limit) {
    return;
  }
  const counted = await model.countTokens(text, token);
  if (counted > limit) {
    const sizes = `The provider counts ${formatCount(counted)} tokens, and has room for ${formatCount(limit)}.`;
    throw new FailureError(failure('prompt-too-large', sizes));
  }
}

async function readReply(
  model: vscode.LanguageModelChat,
  request: ModelRequest<never>,
  token: vscode.CancellationToken,
): Promise<ToolCall[]> {
  const { stream } = await model.sendRequest(messagesOf(request), optionsOf(request), token);
  const calls: ToolCall[] = [];
  for await (const part of stream) {
    if (request.signal.aborted) {
      break;
    }
    if (part instanceof vscode.LanguageModelTextPart) {
      request.onText(part.value);
    } else if (part instanceof vscode.LanguageModelToolCallPart) {
      calls.push({ id: part.callId, name: part.name, args: part.input });
    }
  }
  return calls;
}

/** The API cannot forbid calls to declared tools, so on the last turn only the prompt does. */
function optionsOf({ tools, temperature }: ModelRequest<never>): vscode.LanguageModelChatRequestOptions {
  const declared = tools.map(({ name, description, parameters }) => ({
    name,
    description,
    inputSchema: parameters,
  }));
  return {
    justification: JUSTIFICATION,
    ...(declared.length > 0 && { tools: declared }),
    ...(temperature !== undefined && { modelOptions: { temperature } }),
  };
}

/** There is no system role, so the instructions are the first user message. */
function messagesOf({ system, turns }: ModelRequest<never>): vscode.LanguageModelChatMessage[] {
  return [vscode.LanguageModelChatMessage.User(system), ...turns.map(messageOf)];
}

function messageOf(turn: Turn<never>): vscode.LanguageModelChatMessage {
  switch (turn.role) {
    case 'user':
      return vscode.LanguageModelChatMessage.User(turn.text);
    case 'model':
      return vscode.LanguageModelChatMessage.Assistant([
        ...(turn.text ? [new vscode.LanguageModelTextPart(turn.text)] : []),
        ...turn.calls.map(
          ({ id, name, args }) =>
            new vscode.LanguageModelToolCallPart(id, name, args && typeof args === 'object' ? args : {}),
        ),
      ]);
    case 'tool':
      return vscode.LanguageModelChatMessage.User(
        turn.results.map(
          ({ call, text }) =>
            new vscode.LanguageModelToolResultPart(call.id, [new vscode.LanguageModelTextPart(text)]),
        ),
      );
  }
}
