// What the lowering must know of the code around a node. A name alone does not say what it is.
import { name } from '../../../code/ir/build';
import type { Expression, Span, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';

/** What `this` can be, besides the object of a class. */
export interface Receiver {
  variable: string;
  /** As in `this@label`. */
  label: string;
  /** False in a lambda, where only the type that is asked of it would tell. */
  isCertain: boolean;
  isUsed: boolean;
}

export interface Local {
  /** The variable, if it is not called as it is written. */
  variable?: string;
  /** It is known to be no function, so a call of its name means something else. */
  isPlain?: boolean;
  /** For a function with a receiver: that one's type, and how many parameters follow. */
  takes?: { receiver: Expression | undefined; parameters: number };
  isUsed?: boolean;
  /** It is the `it` of a lambda that may well have none. */
  isDoubtful?: boolean;
}

/** What to do with the value of a body's last expression. */
export type Finish = (value: Expression) => Statement[];

export class Scope {
  private readonly locals = new Map<string, Local>();
  /** Innermost first. */
  receivers: readonly Receiver[] = [];
  /** For each lambda that is written out in its caller, by its label: how `return@label` leaves it. */
  exits: ReadonlyMap<string, Finish> = new Map();
  /** The properties of the classes around, as far as they may hold functions. */
  properties: ReadonlyMap<string, Local> = new Map();
  /** What `field` stands for. */
  backingField: string | undefined;
  isInClass = false;

  constructor(
    readonly source: string,
    /** Those that the file declares, which hide the standard ones of their names. */
    readonly functions: ReadonlySet<string>,
    /** The last names of its imports. */
    readonly imported: ReadonlySet<string>,
    private readonly outer?: Scope,
  ) {}

  inner(
    changes: Partial<Pick<Scope, 'receivers' | 'exits' | 'properties' | 'backingField' | 'isInClass'>> = {},
  ): Scope {
    const { receivers, exits, properties, backingField, isInClass } = this;
    const scope = new Scope(this.source, this.functions, this.imported, this);
    return Object.assign(scope, { receivers, exits, properties, backingField, isInClass }, changes);
  }

  withReceiver(receiver: Receiver): Scope {
    return this.inner({ receivers: [receiver, ...this.receivers] });
  }

  declare(identifier: string, local: Local = {}): void {
    this.locals.set(identifier, local);
  }

  find(identifier: string): Local | undefined {
    return this.locals.get(identifier) ?? this.outer?.find(identifier);
  }

  /** All that a bare name may be a member of. */
  receiversAt({ start, end }: Span): Expression[] {
    const own = this.receivers.map((receiver) => readReceiver({ start, end }, receiver));
    return this.isInClass ? [...own, { kind: 'self', start, end }] : own;
  }
}

export function readReceiver(at: Span, receiver: Receiver): Expression {
  receiver.isUsed = true;
  return name(at, receiver.variable);
}

/** Its children, with those of any part that the parser could not follow in that one's place. */
export function partsOf(node: SyntaxNode | undefined): SyntaxNode[] {
  return (node?.children ?? []).flatMap((child) => (child.type === 'ERROR' ? partsOf(child) : child));
}
