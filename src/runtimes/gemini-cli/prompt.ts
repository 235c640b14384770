import type { Message, ModelCall } from '../runtime';
import { type EscapedPrompt, escapeAtSigns } from './at-signs';
import { TOOL_PREFIX } from './confinement';
import type { SignIn } from './sign-in';

/** Always first, because the CLI runs a prompt that starts with a slash as one of its commands. */
const OPENING = 'Request from Pollux:';
const REPLAY = 'This is the conversation so far. You wrote the model turns. Reply to the last user turn.';

/** What the CLI reads on its standard input. */
export function inputFor(messages: readonly Message[], { systemContext }: SignIn): EscapedPrompt {
  // In a folder that is added to the workspace, any `@name` might be a file.
  return escapeAtSigns(promptFor(messages), systemContext.folders.length > 0);
}

/** The CLI takes one message, so earlier turns are replayed inside it. */
export function promptFor(messages: readonly Message[]): string {
  const [only] = messages;
  if (only && messages.length === 1) {
    return `${OPENING}\n\n${only.text}`;
  }
  const turns = messages.map(({ role, text }) => `<${role}_turn>\n${text}\n</${role}_turn>`);
  return [OPENING, REPLAY, ...turns].join('\n\n');
}

export function systemPromptFor({ system, tools }: Pick<ModelCall, 'system' | 'tools'>): string {
  const names = tools.map(({ name }) => `${name} as ${TOOL_PREFIX}${name}`);
  const note = names.length > 0 ? `Call ${names.join(', ')}. There are no other tools.` : 'Call no tools.';
  return `${system}\n\n${note}\n`;
}
