// Where the lowering of one file stands: its variables, its classes, and what they put at the top level.

import type { ClassDefinition, Expression, Span, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';

/** A method that runs before a controller's actions. */
export interface Filter {
  method: string;
  only: string[] | undefined;
  except: string[];
  isConditional: boolean;
}

/** A class or a module whose body is being read. */
export interface Owner {
  /** With its namespaces. */
  name: string;
  definition: ClassDefinition;
  isStatic: boolean;
  isPublic: boolean;
  filters: Filter[];
  /** The methods that it calls on itself, or names in a macro. */
  used: Set<string>;
  layout?: string;
  /** What stands before the paths of the routes that it declares. */
  prefix: string;
}

export interface Scope {
  /** A block sees the variables around it. A `body` is that of a class or a file. */
  kind: 'method' | 'block' | 'body';
  locals: Set<string>;
  /** Its parameters, and those of the blocks that are lowered as a part of it. */
  declared: Set<string>;
  /** Where `break` and `next` go, innermost last. A loop has no label. */
  jumps: (string | undefined)[];
  /** A method's name and parameters, for `super`. */
  node?: SyntaxNode;
  /** How often a block in it returns from it. */
  blockReturns: number;
}

export class Context {
  /** Classes, constants and methods, wherever they are written, and the routes that they declare. */
  readonly hoisted: Statement[] = [];
  readonly classes = new Map<string, ClassDefinition>();
  readonly namespaces = new Set<string>();
  readonly heredocs = new Map<SyntaxNode, SyntaxNode>();
  owner: Owner | undefined;
  /** Holds the routes that a file declares outside any class. */
  application: Owner | undefined;
  private readonly scopes: Scope[] = [];

  constructor(
    readonly path: string,
    /** The code is that of a template's tags. */
    readonly isView: boolean,
  ) {}

  get scope(): Scope {
    return this.scopes.at(-1) ?? newScope('body');
  }

  /** The method or the body that the blocks around the code are in. */
  get home(): Scope {
    return this.scopes.findLast(({ kind }) => kind !== 'block') ?? this.scope;
  }

  within<T>(kind: Scope['kind'], lower: (scope: Scope) => T): T {
    const scope = newScope(kind);
    this.scopes.push(scope);
    const result = lower(scope);
    this.scopes.pop();
    return result;
  }

  isLocal(identifier: string): boolean {
    return this.scopes
      .slice(this.scopes.indexOf(this.home))
      .some(({ locals, declared }) => locals.has(identifier) || declared.has(identifier));
  }

  /** As Ruby's parser does, at the first assignment. */
  addLocal(identifier: string): void {
    if (!this.isLocal(identifier)) {
      this.scope.locals.add(identifier);
    }
  }

  qualified(constant: string): string {
    return constant.startsWith('::')
      ? constant.slice(2)
      : this.owner
        ? `${this.owner.name}::${constant}`
        : constant;
  }

  hoist({ start, end }: Span, name: string, value: Expression): void {
    this.hoisted.push({ kind: 'declare', at: { start, end }, name, value, lazy: true });
  }
}

function newScope(kind: Scope['kind']): Scope {
  return { kind, locals: new Set(), declared: new Set(), jumps: [], blockReturns: 0 };
}
