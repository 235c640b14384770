// Follows a name through imports, re-exports and aliases to what it stands for, without running anything.

import { posix } from 'node:path';
import * as z from 'zod';
import type { Expression, ExpressionOf } from '../ir/ir';
import type { Declaration } from './file-model';
import { fileOf } from './file-model';
import type { Program } from './program';
import { second } from './program';
import type { FileHeader, Lookup, Referent } from './semantics';
import { AND, ofTwo } from './sources';

const WILDCARD = '*';
const ELSEWHERE: Referent = { kind: 'elsewhere' };

export function library(...names: string[]): Referent {
  return { kind: 'library', names };
}

/** The queries that every `Resolver` of a program shares. */
export class Resolution {
  readonly exportOf: (argument: string) => string | undefined;
  readonly mentioningIn: (argument: string) => string[];
  readonly hasExtension: (extension: string) => boolean;
  readonly captured: (argument: string) => string[];
  readonly declaring: (argument: string) => string[];
  /** Of a file's wildcard imports, those that lead to a file with this word. */
  readonly wildcardsWith: (argument: string) => string[];
  private readonly resolved: Record<'here' | 'anywhere', (file: string, name: string) => Referent>;

  constructor(readonly program: Program) {
    this.exportOf = program.view('export', (model, key) => model.exports.get(second(key)));
    this.mentioningIn = program.queries.define('folder-word', {
      compute: (key) => {
        const [language = '', folder = '', word = ''] = key.split(AND);
        return program.mentioning(language, word).filter((path) => posix.dirname(path) === folder);
      },
    });
    this.hasExtension = program.queries.define('has-extension', {
      compute: (extension) => program.withExtension(extension).length > 0,
    });
    this.captured = program.queries.define('captured', {
      compute: (key) => {
        const [file = '', source = ''] = key.split(AND);
        const matches = (program.text(file)?.text ?? '').matchAll(new RegExp(source, 'gm'));
        return [...new Set([...matches].flatMap((match) => match[1] ?? []))];
      },
      schema: z.array(z.string()),
    });
    this.declaring = program.queries.define('declaring', {
      compute: (key) => {
        const [language = '', word = '', source = ''] = key.split(AND);
        return program
          .mentioning(language, word)
          .filter((path) => this.captured(path + AND + source).includes(word));
      },
    });
    this.wildcardsWith = program.queries.define('wildcards-with', {
      compute: (key) => {
        const [file = '', word = ''] = key.split(AND);
        const lookup = this.from(file);
        const holders = word === WILDCARD ? [] : program.mentioning(program.role(file)?.language ?? '', word);
        const holds = (path: string): boolean =>
          word === WILDCARD
            ? program.matches(path, /\b(?:import|export)\s*\*(?!\s*as\b)/)
            : holders.includes(path);
        return program
          .header(file)
          .wildcards.filter((specifier) => lookup.linked(file, specifier).some(holds));
      },
    });
    const names = (kind: string, isLocal: boolean): ((file: string, name: string) => Referent) =>
      ofTwo(
        program.queries.define(kind, {
          compute: (key) => {
            const [file = '', name = ''] = key.split(AND);
            return this.from(file, isLocal).name(file, name);
          },
        }),
      );
    this.resolved = { here: names('local-name', true), anywhere: names('name', false) };
  }

  /** With `isLocal` it reads no other file. */
  from(file: string, isLocal = false): Resolver {
    return new Resolver(this, file, isLocal);
  }

  /** A name of a file's top level, or a free one. */
  name(file: string, name: string, isLocal: boolean): Referent {
    return this.resolved[isLocal ? 'here' : 'anywhere'](file, name);
  }
}

export class Resolver implements Lookup {
  private readonly program: Program;
  /** What is being looked up, since imports can be circular. */
  private readonly open = new Set<string>();

  constructor(
    private readonly shared: Resolution,
    private readonly home: string,
    private readonly isLocal: boolean,
  ) {
    this.program = shared.program;
  }

  name(file: string, name: string): Referent {
    return (
      this.declared(file, name) ??
      this.program.semanticsOf(file)?.names.free(this, file, name) ??
      library(name)
    );
  }

  imported(file: string, { specifier, member, up = 0 }: ExpressionOf<'import'>): Referent {
    const semantics = this.program.semanticsOf(file);
    const whole = semantics?.names.module(this, file, specifier, up) ?? library(specifier);
    if (member === undefined) {
      return whole;
    }
    if (member !== semantics?.mainExport) {
      return this.memberOf(whole, member) ?? library(`?${member}`);
    }
    const hasIt = whole.kind === 'module' || (whole.kind === 'variable' && this.assignedTo(whole, member));
    return (hasIt && this.memberOf(whole, member)) || whole;
  }

  /** What a type or a base names. A variable is followed to what it was first given. */
  type(file: string, expression: Expression): Referent {
    let found = this.expression(file, expression);
    const seen = new Set<string>();
    while (found.kind === 'variable' && !seen.has(JSON.stringify(found))) {
      seen.add(JSON.stringify(found));
      found = this.firstValue(found) ?? library(`?${[found.name, ...found.members].join('.')}`);
    }
    return found;
  }

  linked(file: string, specifier: string): readonly string[] {
    const links = this.program.links(file);
    return (Object.hasOwn(links, specifier) && links[specifier]) || [];
  }

  exists(path: string): boolean {
    return this.program.role(path)?.language === this.language;
  }

  hasFolder(folder: string): boolean {
    return this.program.inFolder(folder).length > 0;
  }

  hasExtension(extension: string): boolean {
    return this.shared.hasExtension(extension);
  }

  named(fileName: string): readonly string[] {
    return this.program.named(fileName);
  }

  mentions(file: string, word: string): boolean {
    return this.program.mentions(file, word);
  }

  matches(file: string, pattern: RegExp): boolean {
    return this.program.matches(file, pattern);
  }

  mentioningIn(folder: string, word: string): readonly string[] {
    return this.shared.mentioningIn([this.language, folder, word].join(AND));
  }

  captured(file: string, { source }: RegExp): readonly string[] {
    return this.shared.captured(file + AND + source);
  }

  declaring(word: string, { source }: RegExp): readonly string[] {
    return this.shared.declaring([this.language, word, source].join(AND));
  }

  mayRead(file: string): boolean {
    return !this.isLocal || file === this.home;
  }

  header(file: string): FileHeader {
    return this.program.header(file);
  }

  declared(file: string, name: string, isOwn = false): Referent | undefined {
    if (!this.mayRead(file)) {
      return ELSEWHERE;
    }
    const declaration = this.program.declaration(file, name);
    if (!declaration || (isOwn && declaration.value?.kind === 'import')) {
      return undefined;
    }
    return this.once(`${file} ${name}`, () =>
      this.referentOf(declaration, { kind: 'variable', file, name, members: [] }),
    );
  }

  exported(file: string, name: string): Referent | undefined {
    const variable = this.shared.exportOf(file + AND + name);
    return variable === undefined ? this.fromWildcards(file, name) : this.declared(file, variable);
  }

  fromWildcards(file: string, name: string): Referent | undefined {
    const names = this.program.semanticsOf(file)?.names;
    return this.once(`${file} * ${name}`, () => {
      // An index file can pass on hundreds of others, and those that hold the name are the likely ones.
      const likely = this.shared.wildcardsWith(file + AND + name);
      const passing = this.shared.wildcardsWith(file + AND + WILDCARD);
      for (const specifier of new Set([...likely, ...passing])) {
        const module = names?.module(this, file, specifier, 0);
        const found = module?.kind === 'module' ? this.memberOf(module, name) : undefined;
        if (found && (found.kind !== 'elsewhere' || likely.includes(specifier))) {
          return found;
        }
      }
      return undefined;
    });
  }

  memberOf(owner: Referent, name: string): Referent | undefined {
    const names = this.program.semanticsOf(this.home)?.names;
    switch (owner.kind) {
      case 'module':
        return names?.member?.(this, owner.place, name);
      case 'variable':
        return { ...owner, members: [...owner.members, name] };
      case 'library':
        return (
          names?.qualified?.(this, owner.names[0] ?? '', name) ??
          library(...owner.names.map((base) => `${base}.${name}`))
        );
      case 'class':
        return this.staticMember(owner.id, name);
      case 'function':
        return undefined;
      case 'elsewhere':
        return owner;
    }
  }

  hasMember(id: string, name: string): boolean {
    const { fields = [], methods = [] } = this.program.class(id) ?? {};
    return [...fields, ...methods].some((member) => member.name === name);
  }

  private get language(): string {
    return this.program.role(this.home)?.language ?? '';
  }

  private once(key: string, find: () => Referent | undefined): Referent | undefined {
    if (this.open.has(key)) {
      return undefined;
    }
    this.open.add(key);
    const found = find();
    this.open.delete(key);
    return found;
  }

  private referentOf(
    { value, initialiser }: Declaration,
    variable: Referent & { kind: 'variable' },
  ): Referent {
    return value && !initialiser ? this.expression(variable.file, value) : variable;
  }

  private staticMember(id: string, name: string): Referent {
    const file = fileOf(id);
    const declaration = this.program.class(id)?.fields.find((field) => field.name === name)?.declaration;
    return declaration?.value?.kind === 'class'
      ? this.expression(file, declaration.value)
      : { kind: 'variable', file, name, owner: id, members: [] };
  }

  expression(file: string, expression: Expression): Referent {
    switch (expression.kind) {
      case 'function':
      case 'class':
        return { kind: expression.kind, id: expression.definition.id ?? '' };
      case 'name':
        return this.name(file, expression.name);
      case 'import':
        return this.imported(file, expression);
      case 'member':
        return (
          this.memberOf(this.expression(file, expression.object), expression.name) ??
          library(`?${expression.name}`)
        );
      case 'cast':
      case 'assign':
        return this.expression(file, expression.value);
      case 'index':
      case 'call':
        return this.derived(file, expression);
      default:
        return library();
    }
  }

  /** A project's function that is given a class, as a mixin is, makes a subclass of it. */
  private derived(file: string, expression: ExpressionOf<'index' | 'call'>): Referent {
    const isCall = expression.kind === 'call';
    const key = `${file} ${expression.start}`;
    const found = this.once(key, () => {
      const base = this.type(file, isCall ? expression.callee : expression.object);
      if (base.kind === 'library') {
        return library(...base.names.map((name) => name + (isCall ? '()' : '[]')));
      }
      const given = isCall && base.kind === 'function' ? expression.args[0] : undefined;
      return given ? this.type(file, given.value) : base;
    });
    return found ?? library();
  }

  private assignedTo(variable: Referent & { kind: 'variable' }, member: string): boolean {
    return this.firstValue({ ...variable, members: [...variable.members, member] }, true) !== undefined;
  }

  /** With `isExact`, only where the member itself is seen to be given a value. */
  private firstValue(
    { file, name, owner, members }: Referent & { kind: 'variable' },
    isExact = false,
  ): Referent | undefined {
    const declaration = owner ? undefined : this.program.declaration(file, name);
    const shorthand = Object.entries(this.program.semanticsOf(file)?.shorthands ?? {}).find(
      ([, holder]) => holder === name,
    )?.[0];
    for (let length = members.length; length >= 0; length--) {
      const path = members.slice(0, length).join('.');
      const isIt = ([written]: [string, Expression]): boolean =>
        written === path || (shorthand !== undefined && `${shorthand}.${written}` === path);
      let value = length === 0 ? declaration?.value : declaration?.members.findLast(isIt)?.[1];
      const rest = members.slice(length);
      while (value?.kind === 'record' && rest.length > 0) {
        const wanted = rest.shift();
        value = value.entries.find(({ key }) => key?.kind === 'constant' && key.value === wanted)?.value;
      }
      if (value && !(isExact && rest.length > 0)) {
        return rest.reduce<Referent | undefined>(
          (found, member) => found && this.memberOf(found, member),
          this.expression(file, value),
        );
      }
    }
    return undefined;
  }
}
