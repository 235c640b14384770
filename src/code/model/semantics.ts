// What a language tells the code model and the solver about itself, beside its IR.

import type { BinaryOperator, Statement } from '../ir/ir';
import type { CheckHints } from './check-hints';
import type { FileModel } from './file-model';

/** What a name stands for, as far as that is known without running anything. */
export type Referent =
  | { kind: 'function' | 'class'; id: string }
  /** One of the project's modules or packages. Only its language knows what `place` means. */
  | { kind: 'module'; place: string }
  /** A variable of a file's top level, or with `owner` a static field, and then these members of it. */
  | { kind: 'variable'; file: string; name: string; owner?: string; members: string[] }
  | { kind: 'library'; names: string[] }
  /** It is in another file, and only this one is being read. */
  | { kind: 'elsewhere' };

/** The project, as a language's name resolution sees it. */
export interface Lookup {
  /** The files that an import leads to. Empty for an import from outside. */
  linked(file: string, specifier: string): readonly string[];
  exists(path: string): boolean;
  hasFolder(folder: string): boolean;
  hasExtension(extension: string): boolean;
  /** The files with this name, in any folder. */
  named(fileName: string): readonly string[];
  mentions(file: string, word: string): boolean;
  /** The folder's files that hold the word. */
  matches(file: string, pattern: RegExp): boolean;
  mentioningIn(folder: string, word: string): readonly string[];
  /** The first groups of all the pattern's matches in the file's text. Nothing is parsed for it. */
  captured(file: string, pattern: RegExp): readonly string[];
  /** The project's files in which the pattern captures this word, wherever they lie. */
  declaring(word: string, pattern: RegExp): readonly string[];
  /** False for another file, where only one is being read. Then ask nothing below about it. */
  mayRead(file: string): boolean;
  header(file: string): FileHeader;
  /** With `isOwn`, not what the file only imports. */
  declared(file: string, name: string, isOwn?: boolean): Referent | undefined;
  exported(file: string, name: string): Referent | undefined;
  memberOf(owner: Referent, name: string): Referent | undefined;
  /** True if the class itself declares such a field or method. */
  hasMember(id: string, name: string): boolean;
  /** From the modules whose every name the file imports or passes on. */
  fromWildcards(file: string, name: string): Referent | undefined;
}

export interface FileHeader {
  packageName?: string;
  wildcards: string[];
  hasExports: boolean;
}

export interface NameResolution {
  /** `up` is as in the IR's `import`. */
  module(lookup: Lookup, file: string, specifier: string, up: number): Referent;
  /** A member of what `module` gave. */
  member?(lookup: Lookup, place: string, name: string): Referent | undefined;
  /** A name that no scope of the file declares. */
  free(lookup: Lookup, file: string, name: string): Referent;
  /** The project's own class, where code writes its package out in full. */
  qualified?(lookup: Lookup, packageName: string, name: string): Referent | undefined;
  /**
   * Where `a.name(b)` may mean `name(a, b)`: those functions, or the classes that have them as static methods. They
   * count if the receiver has no such method of its own.
   */
  extensions?(lookup: Lookup, file: string, name: string): Referent[];
}

/** What the language does with an object by calling one of its methods. */
export type Protocol =
  | 'call'
  | 'text'
  | 'iterate'
  | 'next'
  | BinaryOperator
  | 'write-member'
  | 'read-item'
  | 'write-item'
  | 'read-missing'
  | 'after-fields';

/** Every part but `names` is optional, and off by default. */
export interface Semantics {
  names: NameResolution;
  /** Declarations that every file starts with. */
  prelude?(): Statement[];
  /** Free names that are short for the member of that name of a variable of the prelude. */
  shorthands?: Record<string, string>;
  /** The member that an import of a module's main value asks for. Without it, the import gives the whole module. */
  mainExport?: string;
  /** What the text of a file holds if it extends a class of this name. It only says which files are worth parsing. */
  extending?(name: string): RegExp;
  /** The ids of the functions that code outside the file's package could call. */
  publicFunctions?(file: FileModel): ReadonlySet<string>;
  /** What else a `named` rest parameter knows the argument at a position as. */
  positionNames?(position: number): string[];
  /** Matches a file that fills its lists by looking for annotations, and not from settings. */
  gathersAnnotated?: RegExp;
  /** Its calls on text and patterns, for the weaknesses that are a shape of code. */
  checkHints?: CheckHints;
  /** Code names a member only as `.name`, and calls a built-in function by its bare name. That spares parsing. */
  spellsOutNames?: boolean;
  /** Libraries are large webs of plain functions, so data that stays near is followed less far, in both directions. */
  hasDenseLibraries?: boolean;
  /** Packages whose names need no import. */
  implicitPackages?: readonly string[];
  /** A bare name can be a member of a class around it. */
  implicitMembers?: boolean;
  /** A bare call is one of `self`, if that has such a method when the code runs. */
  implicitReceiver?: boolean;
  /** A class and its instances may each have a method of one name. Each falls back on the other's. */
  staticsApart?: boolean;
  /** Keywords that no parameter takes are one record, and a record fills the fields of a new instance. */
  keywordsMakeRecord?: boolean;
  /** Code writes `name` for `getName` and `setName`, so words stand for those too. Its own classes' getters are made up. */
  hasProperties?: boolean;
  /** Methods are told apart by their number of parameters, and no field or variable hides one. */
  overloads?: boolean;
  /** A field and a method may have one name. A call means the method. */
  separatesMethods?: boolean;
  /** Any method of a function value calls it. */
  functionsHaveMethods?: boolean;
  /** A method that is read without being called keeps its receiver. */
  bindsMethods?: boolean;
  /** `a['b']` is `a.b`. */
  keysAreMembers?: boolean;
  /** The member of a function in which the objects that it constructs find theirs. */
  prototypeMember?: string;
  /** Rules know a constructed object by its type's name, with no `()` after it. */
  namedByType?: boolean;
  /** A type implements an interface without saying so, embeds its bases, and converts a value when called. */
  structuralTypes?: boolean;
  /** No other file can assign a file's variables. */
  privateGlobals?: boolean;
  /** A declared type that can hold only text when the program runs. */
  textType?: string;
  /** The type of a text literal, where that tells overloads apart. */
  literalType?: string;
  /** The other types that such a text can be given as. */
  literalBases?: RegExp;
  /** The names that such a method may have. */
  protocols?: Partial<Record<Protocol, readonly string[]>>;
  /** The member in which the result of an iterator's `next` has the item, if it is not the item itself. */
  itemMember?: string;
  /** The base of a class is the next one above the object's own class, which may be a sibling. */
  cooperativeBases?: boolean;
  /** A function's `decorators` put what they give in its place. */
  decoratorsWrap?: boolean;
  /** What going through a map gives, if not its values. */
  mapItems?: 'keys' | 'entries';
  /** Going through a function calls it, and gives what it hands to its parameter. */
  iteratesFunctions?: boolean;
  /** A call's several results can be all the arguments of another. */
  spreadsResults?: boolean;
  /** A parameter may also take its default where it is given nothing. */
  defaultsReplaceNothing?: boolean;
  /** What operators also do: `+` on lists, `%` on text, `/` on paths, and `|` on records. */
  operators?: readonly ('join-lists' | 'format-text' | 'join-paths' | 'merge-records')[];
}
