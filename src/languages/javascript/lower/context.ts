/** What lowering collects about the function, or the file, that it is in. */
export interface Context {
  /** Its `var` names. */
  readonly locals: Set<string>;
  /** Shared with the arrow functions in it, which have no `arguments` of their own. */
  readonly usage: { readsArguments: boolean };
}

export function newContext(usage: Context['usage'] = { readsArguments: false }): Context {
  return { locals: new Set(), usage };
}
