import type { Statement } from '../../../code/ir/ir';

/** The method that is being lowered, to recognise `Base.method(self)`. */
export interface MethodContext {
  receiver: string;
  bases: readonly string[];
}

/** What a function or a module binds. Python has no block scope, so this is collected while its body is lowered. */
export class Namespace {
  /** Lazy declarations, which go before the body so that one inside an `if` or a `try` outlives that block. */
  readonly imports: Statement[] = [];
  readonly wildcards: string[] = [];
  /** Where a `break` goes, if the innermost loop has an `else` to skip. */
  breakLabel: string | undefined;
  method: MethodContext | undefined;
  /** Set for a function that yields. A context manager's one value is its result. */
  yields: 'items' | 'one' | undefined;
  private readonly bound = new Set<string>();
  private readonly outer = new Set<string>();

  constructor(private readonly parent?: Namespace) {}

  get locals(): string[] {
    return [...this.bound].filter((name) => !this.outer.has(name));
  }

  get module(): Namespace {
    return this.parent?.module ?? this;
  }

  bind(name: string): void {
    this.bound.add(name);
  }

  /** For `global` and `nonlocal`. */
  bindOutside(name: string): void {
    this.bound.add(name);
    if (this.parent) {
      this.outer.add(name);
    }
  }

  binds(name: string): boolean {
    return this.bound.has(name);
  }

  /** False if the code so far has given the name a meaning of its own. */
  isBuiltIn(name: string): boolean {
    return !this.bound.has(name) && (this.parent?.isBuiltIn(name) ?? true);
  }
}
