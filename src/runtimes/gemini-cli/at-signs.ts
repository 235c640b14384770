// If any `@path` in a prompt exists, Gemini CLI uploads that file and rewrites the whole prompt. A backslash
// stops it but reaches the model, so only what could be a path is escaped, and the reply is restored.
import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';

/** What the CLI takes for one path. */
const MENTION = /(?<!\\)@("[^"\n\r]*"|(?:\\.|[^ \t\n\r,;!?()[\]{}"'`])+)/g;
const BARE_AT = /(?<!\\)@/g;
/** Older releases act on these names even with agents switched off. */
const BUILT_IN_AGENT = /^(generalist|codebase_investigator|cli_help|browser_agent|save_memory)\.?$/;

/** An escape is recognised in the reply by the characters after it, which JSON leaves as they are. */
const SIGNATURE = /@[\w./~-]{0,24}/g;
const ESCAPED_SIGNATURE = new RegExp(String.raw`(?<!\\)\\{1,2}(${SIGNATURE.source})`, 'g');
const UNFINISHED_ESCAPE = new RegExp(String.raw`(?<!\\)\\+(${SIGNATURE.source})?$`);

export interface EscapedPrompt {
  text: string;
  restorer: ReplyRestorer;
}

/** `everything` is for a workspace that holds more than Pollux's own empty folder. */
export function escapeAtSigns(prompt: string, everything: boolean): EscapedPrompt {
  const text = prompt.replace(MENTION, (mention, path: string) =>
    everything || mightResolve(path) ? mention.replace(BARE_AT, '\\@') : mention,
  );
  const original = escapedSignatures(prompt);
  const ours = [...escapedSignatures(text)].filter((signature) => !original.has(signature));
  return { text, restorer: new ReplyRestorer(new Set(ours)) };
}

/** Takes our backslashes out of a reply that arrives in pieces, as plain text or inside JSON. */
export class ReplyRestorer {
  private pending = '';

  constructor(private readonly signatures: ReadonlySet<string>) {}

  push(piece: string): string {
    if (this.signatures.size === 0) {
      return piece;
    }
    const text = this.pending + piece;
    const end = UNFINISHED_ESCAPE.exec(text)?.index ?? text.length;
    this.pending = text.slice(end);
    return this.restore(text.slice(0, end));
  }

  flush(): string {
    const rest = this.restore(this.pending);
    this.pending = '';
    return rest;
  }

  private restore(text: string): string {
    return text.replace(ESCAPED_SIGNATURE, (escaped, signature: string) =>
      this.signatures.has(signature) ? signature : escaped,
    );
  }
}

function escapedSignatures(text: string): Set<string> {
  return new Set(Array.from(text.matchAll(ESCAPED_SIGNATURE), ([, signature = '']) => signature));
}

/** The working folder holds only `.gemini`, so a path must start with a dot, climb, or be absolute. */
function mightResolve(mention: string): boolean {
  if (mention.startsWith('"')) {
    // The CLI picks anything like a path out of a quoted string.
    return /^""$|[./\\@]/.test(mention);
  }
  return [mention, mention.replace(/\\(.)/g, '$1')].some(
    (path) =>
      /^\.|\.\.|\s|^[\\/]{2}|^[a-z]:/i.test(path) || BUILT_IN_AGENT.test(path) || existsAsAbsolute(path),
  );
}

/** Import aliases such as `@/lib/utils` look absolute, and are too common to escape unless they exist. */
function existsAsAbsolute(path: string): boolean {
  // These lead somewhere only for the CLI's process, or only once it runs.
  if (isAbsolute(path) && /[\\/](proc|dev|\.gemini)\b|pollux-task-/i.test(path)) {
    return true;
  }
  const spellings = [path, path.replace(/[:#].*/, ''), path.replace(/\.$/, '')];
  return isAbsolute(path) && path.length > 1 && spellings.some((spelling) => existsSync(spelling));
}
