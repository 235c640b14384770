// What rule files become in memory. The engine gives every value that it cannot see inside one or more *names*:
//
//   an import or a global         child_process    flask.request    os/exec    java.lang.Runtime    eval
//   a declared type               java.sql.Statement    express.Request    net/http.Request
//   a member, a call, an element  child_process.exec    sqlite3.connect().cursor    users[]
//   a constructed object          java.io.File (Java, Go)    pg.Pool() (JavaScript, Python)
//   the variable that holds it    ?db    ?db.query
//
// A pattern matches a whole name. `*` is any text and `{a,b}` a choice. The part after the last dot may
// hold choices but no `*`, because rules are looked up by it.

import type * as z from 'zod';
import type { Constant } from '../../code/ir/ir';
import type { Confidence, Severity } from '../../report/finding';
import type { EndpointRules } from './endpoint-schema';
import type { Fix } from './fix-schema';
import type { InfrastructureRule } from './infrastructure-schema';
import type { Kind, operationSections, weaknessTraits } from './operations';

export type Pattern = string | readonly string[];

/**
 * A part of a call: a position (`0`), all from a position on (`1+`), `last`, a keyword (`url`), or the receiver
 * (`this`). Fields follow after dots (`1.shell`, `0.0`), and `|` joins several (`0|url`).
 */
export type Operand = string;

/** Holds if any value of the operand passes every test given. With no test, if the operand is there. */
export interface Condition {
  on: Operand;
  /** Against the last name of each variable and member that it is written with. */
  written?: RegExp;
  /** Against the name of the function that makes the call, and each name that it uses. It needs no operand. */
  near?: RegExp;
  /** With `near`: the function around that one counts too. */
  orAround?: true;
  /** Against each of its `statementsBeside`. It needs no operand. */
  beside?: RegExp;
  is?: Constant;
  /** Against its known text. Unknown parts read as `…`, a list as its items with spaces, `true` as "true". */
  matches?: RegExp;
  named?: Pattern;
  /** It is of one of the project's classes, which has a field of a matching name. */
  declares?: RegExp;
  /** See `LibraryModel.label`. */
  labelled?: string;
  /** True if it is known to be absent, null or false. An unknown value is neither on nor off. */
  off?: true;
  /** It is untrusted input that no guard has compared with known values. */
  unchecked?: true;
  /** It is a function, or has a method of this name, that is empty or only returns true. A lambda's name is empty. */
  acceptsAll?: RegExp;
  /** It is a function that uses a matching name. */
  uses?: RegExp;
  /** Turns the whole condition round. */
  not?: true;
}

export interface CallMatch {
  call: Pattern;
  when?: readonly Condition[];
}

export type Source = {
  /** Default: `input`. */
  kind?: string;
  /** Weaknesses that it cannot cause: a path parameter is never an object, so no `nosql-operator`. */
  safeFor?: readonly string[];
  /** The same, but also after decoding: a browser's address cannot reach a server's files. */
  alwaysSafeFor?: readonly string[];
  /** In a function that uses such a name, the data is taken to have met a check. */
  checkedNear?: RegExp;
  /** It is one step of a route's path, and so has no `/`. */
  oneStep?: true;
  /** It is an address as it was sent, in which a browser encodes `<` and `"`. */
  encoded?: true;
  /** For a `read`: files that use its holder without naming its type, since another file declares it. */
  typedElsewhere?: RegExp;
} & (
  | CallMatch
  /** Reading a value of this name. With `key`, only its members whose name matches. `unless` is tested against the reading function's annotations. */
  | { read: Pattern; key?: RegExp; unless?: RegExp }
);

/** Says what a parameter holds when nothing else is known. Every test that is given must pass. */
export interface ParameterRule {
  name?: RegExp;
  position?: number;
  /** Against the name of the parameter after it, or the empty string if there is none. */
  next?: RegExp;
  previous?: RegExp;
  /** An annotation of the parameter, or the function that its default value calls. */
  annotation?: Pattern;
  /** True if it must have neither. */
  bare?: true;
  type?: Pattern;
  exceptType?: Pattern;
  /** Its function is declared public. */
  isPublic?: true;
  /** The framework fills it with an object of the application's, so it is no input, whatever other rules say. */
  isService?: true;
  functionName?: RegExp;
  functionAnnotation?: Pattern;
  classAnnotation?: Pattern;
  /** A base of the function's class. */
  base?: Pattern;
  path?: RegExp;
  /** How its function's annotations write a variable that cannot hold `/`, with `…` for its name. */
  stepWhen?: readonly string[];
  /** Against the names of the record that its function is written in, and of the one around that. */
  heldBy?: RegExp;
  /** Words, one of which its file must hold. */
  mentions?: Pattern;
  /** A name for it, such as `express.Request`; without one, it is untrusted input. */
  gives?: string;
  /** Default: `input`. */
  kind?: string;
  safeFor?: readonly string[];
}

/** What a sink or a misuse says beyond what its weakness does. */
export interface Advice {
  /** The most that its findings can have. */
  confidence?: Confidence;
  severity?: Severity;
  /** A sentence for the description. */
  note?: string;
  remedy?: string;
  /** Edits that need no model. The first that applies is offered. */
  fix?: readonly Fix[];
  /** By a package's name, the versions for which it holds. */
  versions?: Record<string, string>;
}

export type Sink = {
  weakness: string;
  /** A key of its rule set's `advice`. */
  advice?: string;
  /** Kinds of data that do not count here. */
  notFrom?: readonly string[];
  /** Data that cannot cause one of these does not count either. */
  unlessSafeFor?: readonly string[];
  /** Kinds that count here, though not for the weakness as a whole. */
  alsoFrom?: readonly string[];
  /** The operand is a program's arguments, which count only where they could be an option. These options take a value. */
  optionsWithValue?: RegExp;
  /** A single name is dangerous here too, since it can be `..`. */
  evenDots?: true;
  /** Only the value itself counts, not its fields: an object that is sent becomes JSON. */
  shallow?: true;
  /** Only what is known to be text counts, where a whole request body would go out as JSON. */
  textOnly?: true;
  /** Only a value whose keys the sender chooses counts: the input itself, or a record that it is spread into. */
  ownKeys?: true;
  /** Fields that do not count, with everything in them. */
  exceptFields?: readonly string[];
} & (
  | (CallMatch & { operand: Operand })
  /** Writing to a member of this name. `[]` is any key, and then the key counts too. The value is operand `0`. */
  | { assign: Pattern; when?: readonly Condition[] }
  /** Writing to a variable, member, record key or keyword whose written name matches. */
  | { target: RegExp }
  /** The first key of `a[first][second] = value`, where data chooses both. `a` is operand `0`. */
  | { throughKey: true; when?: readonly Condition[] }
  /** A value under this key of any record or keyword argument. */
  | { key: string }
  /** What a function returns. Of a tuple, its first item; the others may give a content type. `unless` is tested against its annotations' text. */
  | {
      returnedBy: Pick<ParameterRule, 'functionName' | 'functionAnnotation' | 'classAnnotation' | 'base'>;
      unless?: RegExp;
      /** Against the declared type as it is written, with its type arguments. */
      returnType?: RegExp;
      /** The returned value is operand `0`. */
      when?: readonly Condition[];
    }
);

export interface GivenValue {
  is?: Constant;
  matches?: RegExp;
  /** The value is operand `0`. */
  when?: readonly Condition[];
}

/** A weakness that needs no flow. */
export type Misuse = { rule: string; advice?: string } & (
  | CallMatch
  | ({ assign: Pattern } & GivenValue)
  /** A variable, member, record key or keyword of this written name gets this value. */
  | ({ target: RegExp; path?: RegExp; exceptIn?: RegExp } & GivenValue)
);

/** The call makes a schema. A value must pass all that is given, and the receiver too unless there is `items` or `anyOf`. */
export interface SchemaStep {
  safeFor?: readonly string[] | 'all';
  /** It runs a check that is not read. */
  doubted?: true;
  /** It runs a function that may give anything. */
  converts?: true;
  /** A record of schemas. */
  fields?: Operand;
  /** What becomes of fields that it does not name. Default: they are dropped. */
  others?: 'kept' | 'refused';
  items?: Operand;
  allOf?: Operand;
  anyOf?: Operand;
  /** A regular expression that the value matches. */
  pattern?: Operand;
  /** Given to a route, it checks these paths in the handler's first parameter. `$0` is the first argument's text. */
  at?: readonly string[];
  /** It refuses nothing unless one of the route's functions calls this. */
  askedBy?: string;
}

/** The call checks data against a schema. It gives the parsed data or throws, unless there is `into` or `answers`. */
export interface Parsing {
  /** Default: `0`, or what the call reads if it is a source. */
  data?: Operand;
  schema: Operand;
  /** The fields of the result that hold the parsed data, that are true if it passed, and if it did not. */
  into?: string;
  passed?: string;
  failed?: string;
  /** The result is true if it passed. */
  answers?: true;
}

/** What a library call does. Without one, its result carries the taint of its receiver and arguments. */
export interface LibraryModel extends CallMatch {
  /** The result is safe for these weaknesses, or for all. */
  sanitizes?: readonly string[] | 'all';
  /** With `sanitizes`: the result has no separator, but it can still be `..`. */
  leavesDots?: true;
  /** With `sanitizes`: not in a script, a handler or a tag without quotes, where the language's code shows that. */
  onlyInText?: true;
  /** With `onlyInText`: nor in an attribute's value or a script's string. */
  leavesQuotes?: true;
  /** The result is safe between quotes in a statement; or with false, no longer is. */
  escapesQuotes?: boolean;
  /** The result is as unsafe as if it had never been sanitized. */
  decodes?: true;
  /** Only this operand's taint reaches the result. */
  carries?: Operand;
  /** The result is a number that is read from this operand. */
  counts?: Operand;
  /** The result is this operand itself, as with `promisify`. */
  returns?: Operand;
  /** The result is what this function gives. */
  runs?: Operand;
  /** The result is text: a `printf` or `{}` format and its values, or these values in a row. */
  formats?: Operand;
  concatenates?: Operand;
  /** The result is a list of these values. */
  lists?: Operand;
  /** As `carries`, but the operand's known text is kept too. */
  wraps?: Operand;
  /** A further name for the result. */
  type?: string;
  /** The result and its items are of this operand's class. */
  instanceOf?: Operand;
  /** The result is never null, as an error value or a response. */
  neverNull?: true;
  /** Taint is written into an operand, as by `Unmarshal`. Without `from`, it is new, and of this `kind`. */
  writes?: { into: Operand; from?: Operand; kind?: string };
  /** A true result proves the operand safe. With `orThrows` any return does, and with `byNull` a null result. */
  validates?: { operand: Operand; for: readonly string[] | 'all'; orThrows?: true; byNull?: true };
  /** A true result says that a query has found the operand in a table. */
  finds?: Operand;
  /** Names for the parameters of the functions that it is given. The id of a kind makes one such data. */
  callback?: readonly string[];
  /** With `callback`: the call takes schemas. For paths in the first parameter, the operands that hold theirs. */
  validatedBy?: Record<string, Operand | null>;
  schema?: SchemaStep;
  parses?: Parsing;
  /** Marks the object at the start of an operand's chain, such as `w` in `w.Header().Set()`, for `labelled`. */
  label?: { on: Operand; as: string };
  /** It returns only if this operand is true. */
  asserts?: Operand;
  /** It never returns. */
  exits?: true;
}

/** An annotation by which a framework checks a field or an entry's parameter. */
export interface Constraint {
  annotation: Pattern;
  /** One of its arguments must have such a name, as a pipe does. */
  given?: Pattern;
  /** `validated` says that the constraints of the value's fields are enforced. */
  makes?: 'harmless' | 'text' | 'doubtful' | 'validated';
  safeFor?: readonly string[];
  /** The argument that holds a regular expression, which the value matches. */
  pattern?: Operand;
  /** The whole value matches, though the expression has no anchors. */
  matchesWhole?: true;
  /** On a field, it counts only for data that another constraint has made `validated`. */
  ifValidated?: true;
}

/** One rule file. */
export interface Library {
  name: string;
  /** Imports that it covers, each with all that lies below it. */
  packages: readonly string[];
  /** It says where untrusted input enters. */
  givesInput: boolean;
}

export interface RuleSet extends z.infer<z.ZodObject<typeof operationSections>> {
  libraries: readonly Library[];
  advice: Record<string, Advice>;
  /** Written names of types that cannot hold an attack, such as `int`. */
  harmlessTypes: RegExp;
  /** Where types are not enforced: classes that do convert their fields, and the harmless types, as `?int`. */
  dataClasses?: { base: Pattern; converts: Pattern };
  sources: readonly Source[];
  parameters: readonly ParameterRule[];
  sinks: readonly Sink[];
  misuses: readonly Misuse[];
  models: readonly LibraryModel[];
  constraints: readonly Constraint[];
  endpoints: EndpointRules;
}

/** What a finding says, and what makes data safe from it. Its OWASP category follows from its CWE. */
export interface Weakness extends z.infer<z.ZodObject<typeof weaknessTraits>> {
  title: string;
  severity: Severity;
  category: string;
  cwe: number;
  explanation: string;
  remedy: string;
  /** How a report on test coverage names a call of one of its sinks. Without it, such a call is no risk. */
  sink?: string;
}

export interface Rules {
  weaknesses: Record<string, Weakness>;
  kinds: Record<string, Kind>;
  /** The built-in ones, then the team's. */
  infrastructure: InfrastructureRule[];
  /** By the language's name. */
  builtIn: Record<string, RuleSet>;
  /** Their regular expressions match in linear time, but only through `test` and `exec`, and not once cloned. */
  team: Record<string, RuleSet>;
}
