import type { ModuleDefinition } from '../../../code/ir/ir';
import type { RuleBook } from '../../rules/rule-book';
import type { Memory } from './memory';
import type { Scope } from './scope';
import type { Place, Step } from './taint';
import type { FunctionCode, Thing } from './thing';
import type { Value } from './value';

export interface Hit extends Place {
  /** A name from the catalog, or `cwe-N` for a team's own weakness. */
  rule: string;
  /** Missing for a weakness that needs no flow. */
  trace?: Step;
}

/** One file, as far as it has been analysed. */
export interface Unit {
  readonly path: string;
  readonly language: string;
  readonly text: string;
  readonly definition: ModuleDefinition;
  readonly rules: RuleBook;
  readonly program: Program;
  /** Its text mentions a source or a misuse. */
  readonly isTriggered: boolean;
  scope?: Scope;
  /** The run of its top level. */
  topLevel?: Run;
  /** The globals and outside imports that it uses, by name. */
  readonly externals: Map<string, Thing>;
  /** Its exports and free names, once they have been looked up. */
  readonly resolved: Map<string, Value | undefined>;
  /** Files whose content, or absence, its results rest on. */
  readonly dependencies: Set<string>;
}

/** The project's files, as the engine sees them. Asking records a dependency of `from`. */
export interface Program {
  unit(path: string, from: Unit): Unit | undefined;
  has(path: string): boolean;
  /** False if the file's text does not hold the name at all, which saves parsing it. */
  mayDeclare(path: string, name: string, from: Unit): boolean;
  /** The files that an import leads to. Empty for an import from outside. */
  linked(from: Unit, specifier: string): readonly string[];
  /** The files of the same language in a folder, or with a file name. */
  inFolder(folder: string, from: Unit): readonly string[];
  named(fileName: string): readonly string[];
  /** The files of the same language that hold the word and match the pattern. */
  mentioning(word: string, pattern: RegExp, from: Unit): readonly string[];
}

/** A function to analyse for its own sake, as if the outside world called it. */
export interface Entry {
  target: Thing;
  /** What a framework passes to it; see `Behaviour.callback`. */
  parameters?: readonly string[];
  self?: Value;
}

/** The analysis of one entry, or of one file's top level. */
export interface Run {
  readonly unit: Unit;
  readonly memory: Memory;
  readonly hits: Hit[];
  /** Every function that was called, also through a summary. */
  readonly ran: FunctionCode[];
  /** Functions and classes that were defined on the way. */
  readonly entries: Entry[];
  /** The definitions that are being run, innermost last. */
  readonly stack: object[];
  /** For each `try` that is open, innermost last: what may be thrown into it. */
  readonly thrown: Value[][];
  /** Once it has become costly: how untrusted the arguments of each function's calls were. */
  readonly called: Map<object, Set<string>>;
  steps: number;
  /** Calls that were not followed because they lay too deep. */
  skippedCalls: number;
  /** True if untrusted data went into a call that lay too deep to follow. */
  lostTrack: boolean;
  /** True once a variable has held data that is worth following. */
  hasMetTaint: boolean;
  /** True while the object for a method is being made, which happens once for each of its methods. */
  isSettingUp: boolean;
  /** How many summaries are being made right now. */
  summarising: number;
}
