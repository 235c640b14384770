// Classes and what they extend, and so which methods a call on a declared type can reach.

import { posix } from 'node:path';
import { isExtended } from '../ir/build';
import type { Expression } from '../ir/ir';
import { type ClassModel, fileOf, type MethodOutline } from './file-model';
import type { Program } from './program';
import { second } from './program';
import type { Resolution } from './resolver';
import type { Referent } from './semantics';
import { AND, ofTwo } from './sources';

/** With no more files than this holding a method's name, all are read. Otherwise only those that name the class. */
const FEW_FILES = 12;
const UNCOMMON_FILES = 30;
/** With nothing but a name to go by, it must be a rare one. */
const RARE = { files: 12, methods: 2 };

export interface Lineage {
  /** The class and the project's classes above it, nearest first. */
  classes: string[];
  /** The libraries' classes that it extends. */
  libraries: string[];
  /** A base is in a file that was not read. */
  isPartial: boolean;
}

export interface Method extends MethodOutline {
  owner: string;
}

/** A function that is stored in a field, or a name of its file that stands for one. */
export interface StoredFunction {
  file: string;
  value: Expression;
}

type Ask<T> = (argument: string) => T;

export class Hierarchy {
  private readonly program: Program;
  private readonly lineages: (id: string, home: string) => Lineage;
  private readonly methods: (id: string, home: string) => Method[];
  private readonly overriding: Ask<Method[]>;
  private readonly classesIn: Ask<{ id: string; name: string; methods: string[] }[] | undefined>;
  private readonly apart: Ask<MethodOutline[] | undefined>;
  private readonly receivers: Ask<string[] | undefined>;
  private readonly stored: Ask<Expression[] | undefined>;
  private readonly members: Ask<string[] | undefined>;
  private readonly rare: Ask<Method[]>;
  private readonly uncommon: Ask<boolean>;
  private readonly extending: Ask<string[]>;
  private readonly extendingWithin: (id: string, home: string) => Method[];

  constructor(private readonly resolution: Resolution) {
    const { program } = resolution;
    this.program = program;
    this.classesIn = program.view('classes', ({ classes }) =>
      [...classes.values()].map(({ id, name, methods }) => ({
        id,
        name,
        methods: methods.map((method) => method.name),
      })),
    );
    this.apart = program.view('methods-apart', (model, key) => model.methodsApart.get(second(key)));
    this.receivers = program.view('receivers', ({ methodsApart }, key) =>
      [...methodsApart]
        .filter(([, methods]) => methods.some(({ name }) => name === second(key)))
        .map(([receiver]) => receiver),
    );
    this.stored = program.view('stored-functions', (model, key) => model.storedFunctions.get(second(key)));
    this.members = program.view('member-functions', (model, key) =>
      [...model.functions.values()]
        .filter(
          ({ form, owner, definition }) => form === 'function' && !owner && definition.name === second(key),
        )
        .filter(
          ({ definition }) => model.assigned.has(definition.name) || !model.declarations.has(definition.name),
        )
        .map(({ id }) => id),
    );
    const define = <T>(kind: string, compute: (...parts: string[]) => T): Ask<T> =>
      program.queries.define(kind, { compute: (key) => compute(...key.split(AND)) });
    this.lineages = ofTwo(define('lineage', (id = '', home = '') => this.findLineage(id, home)));
    this.methods = ofTwo(define('methods', (id = '', home = '') => this.findMethods(id, home)));
    this.overriding = define('overrides', (id = '', name = '') => this.findOverrides(id, name));
    this.extending = define('extensions', (file = '', name = '', home = '') =>
      this.findExtensions(file, name, home),
    );
    this.extendingWithin = ofTwo(
      define('member-extensions', (id = '', home = '') => this.findMemberExtensions(id, home)),
    );
    this.uncommon = define(
      'uncommon',
      (language = '', name = '') => program.mentioning(language, name).length <= UNCOMMON_FILES,
    );
    this.rare = define('rare-methods', (language = '', name = '') => {
      const paths = this.ownFiles(program.mentioning(language, name));
      const found = paths.length <= RARE.files ? paths.flatMap((path) => this.declaredIn(path, name)) : [];
      return found.length <= RARE.methods ? found : [];
    });
  }

  /** With `home`, no other file is read. */
  lineage(id: string, home = ''): Lineage {
    return this.lineages(id, home);
  }

  methodsOf(id: string, home = ''): Method[] {
    return this.methods(id, home);
  }

  /** The methods of this name in the classes that extend or implement one. */
  overrides(id: string, name: string): Method[] {
    return this.overriding(id + AND + name);
  }

  /** The functions that a call of this method in this file may mean, which take its receiver first. */
  extensions(file: string, name: string, home = ''): string[] {
    return this.program.semanticsOf(file)?.names.extensions
      ? this.extending([file, name, home].join(AND))
      : [];
  }

  /** The same among the methods of a class and of those around it. */
  memberExtensions(within: string | undefined, name: string, home = ''): string[] {
    const all = within === undefined ? [] : this.extendingWithin(within, home);
    return all.flatMap((method) => (method.name === name ? method.id : []));
  }

  /** The project's methods of this name, if there are very few. */
  rareMethods(language: string, name: string): Method[] {
    return this.rare(language + AND + name);
  }

  /** The functions of a file that have this name as the members of an object, and not of a class. */
  memberFunctions(file: string, name: string): string[] {
    return this.members(file + AND + name) ?? [];
  }

  isUncommon(language: string, name: string): boolean {
    return this.uncommon(language + AND + name);
  }

  /** Where types have no methods to override, tables of functions are the usual way to choose code. */
  storedUnder(language: string, field: string): StoredFunction[] {
    const paths = this.ownFiles(this.program.mentioning(language, field)).filter((path) =>
      this.program.matches(path, new RegExp(`\\b${field}\\s*:`)),
    );
    return paths.flatMap((file) => (this.stored(file + AND + field) ?? []).map((value) => ({ file, value })));
  }

  /** A type as the code of a class writes it, where the classes around and above it have nested ones. */
  typeIn(file: string, within: string | undefined, type: Expression, home = ''): Referent {
    const resolver = this.resolution.from(home || file, home !== '');
    const root = type.kind === 'member' ? type.object : type;
    const mayBeNested = root.kind === 'name' && this.program.semanticsOf(file)?.implicitMembers;
    for (
      let outer = mayBeNested && within && this.program.class(within);
      outer;
      outer = outer.within && this.program.class(outer.within)
    ) {
      const nested = outer.fields.find(({ name }) => root.kind === 'name' && name === root.name)?.declaration
        ?.value;
      if (nested) {
        return resolver.type(file, type.kind === 'member' ? { ...type, object: nested } : nested);
      }
    }
    const direct = type.kind === 'name' ? this.resolution.name(file, type.name, home !== '') : undefined;
    return direct && direct.kind !== 'variable' ? direct : resolver.type(file, type);
  }

  private findMemberExtensions(id: string, home: string): Method[] {
    const { program } = this;
    const classes = program.semanticsOf(fileOf(id))?.names.extensions ? this.lineage(id, home).classes : [];
    const outer = classes.length > 0 ? program.class(id)?.within : undefined;
    const own = classes
      .flatMap((base) => this.methodsOf(base, home))
      .filter((method) => isExtended(program.signature(method.id)?.parameters[0]));
    return [...own, ...(outer === undefined ? [] : this.extendingWithin(outer, home))];
  }

  private findExtensions(file: string, name: string, home: string): string[] {
    const lookup = this.resolution.from(home || file, home !== '');
    return (this.program.semanticsOf(file)?.names.extensions?.(lookup, file, name) ?? []).flatMap((found) => {
      if (found.kind !== 'class') {
        return found.kind === 'function' ? found.id : [];
      }
      return this.methodsOf(found.id, home)
        .filter((method) => method.name === name && method.role === 'static' && method.parameters > 0)
        .map(({ id }) => id);
    });
  }

  private findLineage(start: string, home: string): Lineage {
    const classes = new Set([start]);
    const libraries = new Set<string>();
    let isPartial = false;
    for (const id of classes) {
      const outline = this.program.class(id);
      for (const base of (outline?.bases ?? []).map((written) =>
        this.typeIn(fileOf(id), outline?.within, written, home),
      )) {
        isPartial ||= base.kind === 'elsewhere';
        if (base.kind === 'class') {
          classes.add(base.id);
        }
        for (const name of base.kind === 'library' ? base.names : []) {
          libraries.add(name);
        }
      }
    }
    return { classes: [...classes], libraries: [...libraries], isPartial };
  }

  private findMethods(id: string, home: string): Method[] {
    const outline = this.program.class(id);
    const file = fileOf(id);
    const lookup = this.resolution.from(home || file, home !== '');
    const isApart = outline && this.program.semanticsOf(file)?.structuralTypes;
    const files = isApart
      ? lookup.mentioningIn(posix.dirname(file), outline.name).filter((path) => lookup.mayRead(path))
      : [];
    const apart = files.flatMap((path) => this.apart(path + AND + outline?.name) ?? []);
    return [...(outline?.methods ?? []), ...apart].map((method) => ({ ...method, owner: id }));
  }

  private findOverrides(id: string, name: string): Method[] {
    const { program } = this;
    const file = fileOf(id);
    const outline = program.class(id);
    const language = program.role(file)?.language ?? '';
    const holders = program.mentioning(language, name);
    if (!outline) {
      return [];
    }
    if (program.semanticsOf(file)?.structuralTypes) {
      return this.implementations(outline, this.ownFiles(holders), name);
    }
    const paths =
      holders.length <= FEW_FILES ? this.ownFiles(holders) : this.filesOfSubclasses(outline, language, name);
    return [...new Set([file, ...paths])]
      .flatMap((path) => this.declaredIn(path, name))
      .filter(({ owner }) => owner !== id && this.lineage(owner).classes.includes(id));
  }

  /** Those that hold the method's name, and the name of the class or of a subclass that overrides it. */
  private filesOfSubclasses({ id, name }: ClassModel, language: string, method: string): string[] {
    const paths = new Set<string>();
    const names = new Set([name]);
    for (const className of names) {
      const all = this.ownFiles(this.program.mentioning(language, className));
      const pattern =
        all.length > 2 && this.program.semanticsOf(fileOf(id))?.extending?.(className.replace(/\W/g, '.'));
      const naming = pattern ? all.filter((path) => this.program.matches(path, pattern)) : all;
      for (const path of naming.filter(
        (other) => naming.length <= FEW_FILES || this.program.mayDeclare(other, method),
      )) {
        paths.add(path);
        for (const other of (this.classesIn(path) ?? []).filter((found) =>
          this.lineage(found.id).classes.includes(id),
        )) {
          names.add(other.name);
        }
      }
    }
    return [...paths];
  }

  private implementations({ id }: ClassModel, paths: readonly string[], name: string): Method[] {
    const namesOf = (owner: string): string[] =>
      this.lineage(owner).classes.flatMap((base) => this.methodsOf(base).map((method) => method.name));
    const isInterface = this.methodsOf(id).every(({ hasBody }) => !hasBody) && namesOf(id).includes(name);
    const needed = namesOf(id);
    return (isInterface ? paths : [])
      .flatMap((path) => this.declaredIn(path, name))
      .filter(({ owner }) => needed.every((method) => namesOf(owner).includes(method)));
  }

  private declaredIn(path: string, name: string): Method[] {
    if (!this.program.mayDeclare(path, name)) {
      return [];
    }
    const owners = (this.classesIn(path) ?? [])
      .filter(({ methods }) => methods.includes(name))
      .map(({ id }) => id);
    const receivers = (this.receivers(path + AND + name) ?? []).map((receiver) =>
      this.resolution.name(path, receiver, false),
    );
    return [...owners, ...receivers.flatMap((found) => (found.kind === 'class' ? found.id : []))]
      .flatMap((owner) => this.methodsOf(owner))
      .filter((method) => method.name === name && method.hasBody);
  }

  private ownFiles(paths: readonly string[]): string[] {
    return paths.filter((path) => this.program.role(path)?.isOwn);
  }
}
