// What one parse of a file says about its names. It is made by `bind.ts`.
import type { ClassDefinition, Expression, FunctionDefinition, ModuleDefinition, Parameter } from '../ir/ir';

/** Starts the key of a variable of the file's top level. Any other key is a function's own, or captured. */
export const GLOBAL_MARK = '.';
/** The name of the function that holds a file's top level. */
export const TOP_LEVEL = '%top';

/** An id is a file and a path of names in it, so it stays the same when lines move. */
export function idOf(file: string, name: string): string {
  return `${file}|${name}`;
}

export function fileOf(id: string): string {
  return id.slice(0, id.lastIndexOf('|'));
}

export interface SourceText {
  path: string;
  /** With `\n` line endings. */
  text: string;
  /** The same with its secrets masked, if it has any. */
  masked?: string;
}

export interface FunctionModel {
  id: string;
  definition: FunctionDefinition;
  /**
   * An `initialiser` gives a static field or a lazy variable its value. A `slice` is the statements of the top
   * level that touch one variable, so that reading it never needs the whole file to be run.
   */
  form: 'function' | 'top-level' | 'initialiser' | 'slice';
  /** For those two: the variable or field. */
  gives?: string;
  /** The class that it is a method of. */
  owner?: string;
  /** The nearest class around it. */
  within?: string;
  annotationText?: string;
  /** As it is written, with its type arguments. */
  returnTypeText?: string;
  /** The key of `this`, if it is used. */
  self?: string;
  /** Variables of the functions around it that it, or a function in it, uses. */
  captures: string[];
  /** Its own variables that functions in it use. */
  shared: string[];
  /** Its parameters that nothing reads. */
  unused: string[];
  /** The names that it uses, with those of the functions in it that capture something. */
  words: Set<string>;
  /** The last names of what it calls. */
  callees: Set<string>;
  /** It, or a function in it, calls a variable or a looked-up value, or hands back the result of a call. */
  callsValues: boolean;
}

/** What a caller needs to know of a function. An edit to the body seldom changes it. */
export interface Signature
  extends Pick<FunctionModel, 'id' | 'form' | 'owner' | 'within' | 'captures' | 'words'>,
    Pick<FunctionDefinition, 'name' | 'role' | 'returnType' | 'decorators'> {
  parameters: (Pick<Parameter, 'name' | 'rest' | 'alias' | 'type' | 'isReference'> & {
    isUsed: boolean;
    isOptional: boolean;
  })[];
  /** `trivial` is empty, or only returns true. */
  body: 'none' | 'trivial' | 'one-return' | 'longer';
  takesSelf: boolean;
  /** False if it can do little more than store the functions that it is given. */
  mayRunInputs: boolean;
  /** The same for the functions of a file that, by their names, may call each other. */
  cycle?: string | undefined;
}

export interface MethodOutline {
  id: string;
  name: string;
  role?: FunctionDefinition['role'];
  isStaticGetter?: boolean;
  parameters: number;
  /** How many of them have a default. */
  optional: number;
  isVariadic: boolean;
  hasBody: boolean;
}

export function isAccessor({ role }: Pick<MethodOutline, 'role'>): boolean {
  return role === 'getter' || role === 'setter';
}

export interface FieldOutline {
  name: string;
  type?: Expression;
  isStatic: boolean;
  annotations?: Expression[];
  isInline?: boolean | undefined;
  /** For a static field. */
  declaration?: Declaration;
}

/** A class without the code of its methods. */
export interface ClassModel extends Pick<ClassDefinition, 'name' | 'bases' | 'isEnum' | 'annotations'> {
  id: string;
  methods: MethodOutline[];
  fields: FieldOutline[];
  /** The method that gives an instance's fields their first values. */
  initialiser?: string;
  /** The fields that making an instance sets. */
  constructed: string[];
  within?: string;
  captures: string[];
}

/** A variable of the top level, or a static field. */
export interface Declaration {
  /** What it is first given. */
  value?: Expression;
  /** What the top level gives its members. */
  members: [name: string, value: Expression][];
  type?: Expression;
  /** The function that computes it. Missing if it only names a function, a class or an import. */
  initialiser?: string;
}

export interface FileModel extends Pick<ModuleDefinition, 'packageName' | 'wildcards'> {
  functions: Map<string, FunctionModel>;
  classes: Map<string, ClassModel>;
  declarations: Map<string, Declaration>;
  /** For each explicit export, the variable that holds it. */
  exports: Map<string, string>;
  /** Methods that are declared apart from their class, by its name. */
  methodsApart: Map<string, MethodOutline[]>;
  /** Functions that are stored in a field, by its name. */
  storedFunctions: Map<string, Expression[]>;
  /** The members that anything assigns, and the variables that a function assigns without declaring them. */
  assigned: Set<string>;
}
