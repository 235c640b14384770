import { assign, conditional, member, name, opaque } from '../../../code/ir/build';
import type { Expression, Span } from '../../../code/ir/ir';
import { GLOBAL } from '../semantics';
import type { FileScope } from './file-scope';
import { Output } from './output';
import { StoredRows } from './stored-rows';

const SUPERGLOBAL = /^\$(?:_(?:GET|POST|REQUEST|COOKIE|FILES|SERVER|SESSION|ENV)|GLOBALS)$/;

/** The class whose code is lowered. */
export interface Owner {
  /** Missing for an anonymous one. */
  name: string | undefined;
  parent: string | undefined;
  instanceMethods: ReadonlySet<string>;
}

interface ScopeOptions {
  /** Where code can reach variables by a computed name or from another file, they are the members of this one. */
  holder?: string | undefined;
  isPage?: boolean;
  owner?: Owner | undefined;
  /** For a closure: the scope around it, and which of its variables are that one's. */
  outer?: { scope: Scope; shares: (variable: string) => boolean } | undefined;
  start?: number;
}

/** One function or page that is being lowered. */
export class Scope {
  readonly locals = new Set<string>();
  /** The loops and switches around the code, innermost last. */
  readonly jumps: { label: string; isLoop: boolean }[] = [];
  readonly output: Output;
  readonly rows = new StoredRows();
  readonly holder: string | undefined;
  readonly owner: Owner | undefined;
  yields = false;
  /** Variables that are other names for a place. */
  private readonly references = new Map<string, (at: Span) => Expression>();

  constructor(
    readonly file: FileScope,
    private readonly options: ScopeOptions,
  ) {
    ({ holder: this.holder, owner: this.owner } = options);
    this.output = new Output(file, options.start ?? 0);
  }

  /** The place that a variable stands for. Its name has the `$`. */
  place(at: Span, variable: string): Expression {
    const { holder, outer } = this.options;
    const referred = this.references.get(variable);
    if (referred) {
      return referred(at);
    }
    if (variable === '$this') {
      return { kind: 'self', start: at.start, end: at.end };
    }
    if (SUPERGLOBAL.test(variable)) {
      return name(at, variable);
    }
    if (outer?.shares(variable)) {
      return outer.scope.place(at, variable);
    }
    if (holder !== undefined) {
      return member(at, name(at, holder), variable.slice(1));
    }
    this.locals.add(variable);
    return name(at, variable);
  }

  read(at: Span, variable: string): Expression {
    const own = this.place(at, variable);
    return this.isShared(variable) ? conditional(at, opaque(at), own, globalNamed(at, variable)) : own;
  }

  write(at: Span, variable: string, value: Expression): Expression {
    const given = this.isShared(variable) ? assign(at, globalNamed(at, variable), value) : value;
    return assign(at, this.place(at, variable), given);
  }

  /** From here on in the text, whatever path is taken. Without a place, the variable is its own again. */
  refer(variable: string, place?: (at: Span) => Expression): void {
    if (place) {
      this.references.set(variable, place);
    } else {
      this.references.delete(variable);
    }
  }

  isReference(variable: string): boolean {
    return this.references.has(variable);
  }

  makeGlobal(variable: string): void {
    // A page's variables are the global ones already, unless a function includes it.
    if (!this.options.isPage) {
      this.refer(variable, (at) => globalNamed(at, variable));
    }
  }

  private isShared(variable: string): boolean {
    return this.options.isPage === true && this.file.globals.has(variable.slice(1));
  }
}

function globalNamed(at: Span, variable: string): Expression {
  return member(at, name(at, GLOBAL), variable.slice(1));
}
