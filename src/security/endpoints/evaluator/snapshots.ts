// Copies of the evaluator's objects as they were when first met, to hash them and to put them back.
import { hash } from 'node:crypto';
import { remember } from '../../../base/collections';
import type { Span } from '../../../code/ir/ir';
import type { FunctionCode, Program } from '../../../code/model/program';

type Code = Pick<FunctionCode, 'id' | 'fingerprint'>;

/** Members of these names hold rules, which never change. */
const RULES = new Set(['rule', 'framework', 'calling']);
/** Of a router, a request sees only these. With its routes, every edit would change every hash. */
const SEEN_OF_ROUTER = ['name', 'rule', 'members'];

export class Kept {
  /** Of all its parts that are no objects of the evaluator. */
  hash = '';
  readonly children: Kept[] = [];
  /** For a frame: the function or class whose code it runs. */
  code: string | undefined;
  /** Its keys and values in turn. */
  readonly parts: readonly unknown[];

  constructor(readonly object: object) {
    this.parts = partsOf(object);
  }

  restore(): void {
    const { object, parts } = this;
    const now = partsOf(object);
    if (now.length === parts.length && now.every((part, at) => part === parts[at])) {
      return;
    }
    if (object instanceof Map) {
      object.clear();
    } else if (Array.isArray(object)) {
      object.length = 0;
    } else {
      // New members come last.
      for (let at = now.length - 2; at >= parts.length; at -= 2) {
        Reflect.deleteProperty(object, String(now[at]));
      }
    }
    for (let at = 0; at < parts.length; at += 2) {
      if (object instanceof Map) {
        object.set(parts[at], parts[at + 1]);
      } else {
        Reflect.set(object, String(parts[at]), parts[at + 1]);
      }
    }
  }
}

export class Snapshots {
  private readonly kept = new Map<object, Kept>();
  private readonly rules = new Map<object, string>();
  private readonly routers = new Map<object, object>();

  constructor(private readonly program: Program) {}

  /** Adds all that the object leads to. */
  reach(root: object, reached: Set<Kept>): void {
    const waiting = [this.keep(root)];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      if (reached.size < reached.add(next).size) {
        for (const child of next.children) {
          waiting.push(child);
        }
      }
    }
  }

  /** The same for objects that lead to the same values in the same shape. */
  hashOf(root: object): string {
    const numbers = new Map([[this.keep(root), 0]]);
    let text = '';
    // The map grows while it is gone through.
    for (const { hash: own, children } of numbers.keys()) {
      text += own;
      for (const child of children) {
        text += ` ${numbers.get(child) ?? numbers.set(child, numbers.size).size - 1}`;
      }
    }
    return hash('sha1', text, 'base64');
  }

  private keep(root: object): Kept {
    const fresh: Kept[] = [];
    const keptFor = (object: object): Kept =>
      remember(this.kept, object, () => {
        const kept = new Kept(object);
        fresh.push(kept);
        return kept;
      });
    const first = keptFor(root);
    for (const kept of fresh) {
      this.describe(kept, keptFor);
    }
    return first;
  }

  private describe(kept: Kept, keptFor: (object: object) => Kept): void {
    const { parts } = kept;
    const code = parts.find(isFrame)?.code;
    const texts = parts.map((part, at) => {
      // A map's keys are the program's own names.
      const key = at % 2 === 1 && !(kept.object instanceof Map) ? parts[at - 1] : undefined;
      if (typeof part !== 'object' || part === null) {
        return typeof part === 'string' ? `${part.length}"${part}` : typeof part === 'function' ? 'f' : part;
      }
      if (isCode(part)) {
        kept.code = part.id;
        return part.id;
      }
      if (isSpan(part)) {
        return `${code && this.program.siteOf(code, part)} ${Reflect.get(part, 'kind')} ${Reflect.get(part, 'name')}`;
      }
      if (typeof key === 'string' && RULES.has(key)) {
        return remember(this.rules, part, () => hash('sha1', JSON.stringify(part, withPatterns), 'base64'));
      }
      if (isData(part)) {
        kept.children.push(keptFor(key === 'router' ? this.seenOf(part) : part));
      }
      return isData(part) ? '*' : '';
    });
    kept.hash = hash('sha1', texts.map(String).join(), 'base64').slice(0, 12);
  }

  private seenOf(router: object): object {
    return remember(this.routers, router, () =>
      Object.fromEntries(SEEN_OF_ROUTER.map((key) => [key, Reflect.get(router, key)])),
    );
  }
}

function partsOf(object: object): unknown[] {
  const parts: unknown[] = [];
  if (object instanceof Map || Array.isArray(object)) {
    for (const [key, value] of object.entries()) {
      parts.push(key, value);
    }
  } else {
    for (const key in object) {
      parts.push(key, (object as Record<string, unknown>)[key]);
    }
  }
  return parts;
}

/** Not the machine, or another instance of a class. */
function isData(object: object): boolean {
  return object instanceof Map || Array.isArray(object) || Object.getPrototypeOf(object) === Object.prototype;
}

function isCode(object: object): object is Code {
  return 'fingerprint' in object;
}

function isFrame(part: unknown): part is { code: Code } {
  return typeof part === 'object' && part !== null && 'machine' in part && 'code' in part;
}

function isSpan(object: object): object is Span {
  return 'start' in object && 'end' in object;
}

function withPatterns(_key: string, value: unknown): unknown {
  return value instanceof RegExp ? String(value) : value;
}
