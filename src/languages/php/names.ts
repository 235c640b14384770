// What a name in a file stands for, by the file's namespace and its `use` lines.

export type NameKind = 'class' | 'function' | 'const';

/** Ends a specifier, since a class, a function and a constant can have the same name. */
const MARKS: Record<NameKind, string> = { class: '', function: '()', const: '#' };
const CLAUSE = /^\s*(?:(function|const)\s+)?\\?([^\s,{}]+)(?:\s+as\s+(\S+))?\s*$/i;

/** `UserController@index`, by which Laravel names a method. */
export const CONTROLLER_ACTION = /^\\?((?:\w+\\+)*[A-Z]\w*)@(\w+)$/;
/** Starts the specifier of a class of which only the end of the name is known. */
export const ANY_NAMESPACE = '…\\';

export function specifierOf(kind: NameKind, qualified: string): string {
  return qualified + MARKS[kind];
}

export function kindOf(specifier: string): NameKind {
  return specifier.endsWith(MARKS.function)
    ? 'function'
    : specifier.endsWith(MARKS.const)
      ? 'const'
      : 'class';
}

export function withoutMark(specifier: string): string {
  return specifier.replace(/(\(\)|#)$/, '');
}

export function lastName(specifier: string): string {
  return withoutMark(specifier.slice(specifier.lastIndexOf('\\') + 1));
}

/** Only constants are told apart by case. */
export function keyOf(specifier: string): string {
  return kindOf(specifier) === 'const' ? specifier : specifier.toLowerCase();
}

export class Names {
  private namespace = '';
  private readonly aliases = new Map<string, string>();

  enter(namespace: string): void {
    this.namespace = namespace;
    this.aliases.clear();
  }

  /** Takes in a whole `use` declaration, and gives the specifiers of what it imports. */
  use(declaration: string): string[] {
    const code = declaration.replace(/\/\*[\s\S]*?\*\/|(?:\/\/|#).*/g, '');
    const [, shared, prefix = '', clauses = ''] =
      /^use\s+(?:(function|const)\s+)?(?:\\?([^\s{]+)\s*\{)?([^;}]*)/i.exec(code) ?? [];
    return clauses.split(',').flatMap((clause) => {
      const [, word = shared, name, alias] = CLAUSE.exec(clause) ?? [];
      if (name === undefined) {
        return [];
      }
      const kind = word === undefined ? 'class' : word.toLowerCase() === 'const' ? 'const' : 'function';
      const specifier = specifierOf(kind, prefix + name);
      this.aliases.set(keyOf(specifierOf(kind, alias ?? lastName(name))), specifier);
      return specifier;
    });
  }

  /** The specifier of what the file declares under this name. */
  own(kind: NameKind, name: string): string {
    return specifierOf(kind, this.namespace === '' ? name : `${this.namespace}\\${name}`);
  }

  /** A plain function or constant stays as it is, since it may be the namespace's or a global one. */
  resolve(kind: NameKind, written: string): string {
    const [first = '', ...rest] = written.split('\\');
    if (rest.length === 0) {
      const plain = specifierOf(kind, written);
      return this.aliases.get(keyOf(plain)) ?? (kind === 'class' ? this.own(kind, written) : plain);
    }
    if (first === '') {
      return specifierOf(kind, rest.join('\\'));
    }
    const start = this.aliases.get(keyOf(first));
    return start === undefined
      ? this.own(kind, (first === 'namespace' ? rest : [first, ...rest]).join('\\'))
      : specifierOf(kind, [start, ...rest].join('\\'));
  }
}
