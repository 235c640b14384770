import type { Cell } from './memory';
import type { Thing } from './thing';
import type { Unit } from './unit';

/** The variable that holds `this`. */
export const SELF = '%self';

export class Scope {
  variables: Map<string, Cell> | undefined;
  /** Set around a class's methods and fields. */
  owner: Thing | undefined;

  constructor(
    readonly unit: Unit,
    readonly parent?: Scope,
  ) {}

  inner(): Scope {
    return new Scope(this.unit, this);
  }

  declare(name: string, cell: Cell): void {
    this.variables ??= new Map();
    this.variables.set(name, cell);
  }

  find(name: string): Cell | undefined {
    return this.variables?.get(name) ?? this.parent?.find(name);
  }

  get enclosingClass(): Thing | undefined {
    return this.owner ?? this.parent?.enclosingClass;
  }
}
