import { posix } from 'node:path';
import type { ModuleDefinition } from '../../code/ir/ir';
import type { TeamRules } from '../../config/team-rules';
import { LANGUAGES } from '../../languages/registry';
import { RuleBook } from '../rules/rule-book';
import type { RuleSet } from '../rules/rule-types';
import { type LocalEdit, unaffectedEntries } from './edit';
import { analyseUnit, type EntryResult, type UnitResult } from './engine/entries';
import type { Step } from './engine/taint';
import type { Hit, Program, Unit } from './engine/unit';
import { TAINT_LANGUAGES } from './languages';
import { TRIGGERS } from './triggers';

export interface ProjectFile {
  path: string;
  /** With `\n` line endings. */
  text: string;
  /** For each import that leads into the project, its files. */
  links: Record<string, string[]>;
  /** False for tests and examples, whose classes stand in for none of the application's. */
  isOwn: boolean;
}

export interface Languages {
  rules(language: string): RuleSet;
  /** Undefined if the file cannot be parsed in time. */
  lower(path: string, text: string): ModuleDefinition | undefined;
}

interface Stored extends ProjectFile {
  language: string;
  /** Null after a failure to parse. */
  definition?: ModuleDefinition | null;
  unit?: Unit;
  result?: UnitResult;
  isTriggered?: boolean;
  /** While it is being typed in: the files to analyse again with it. */
  starts?: string[];
  /** Results from before the latest edit that still hold. */
  kept?: ReadonlyMap<number, EntryResult>;
}

function passesThrough(step: Step | undefined, path: string): boolean {
  return step !== undefined && (step.file === path || passesThrough(step.previous, path));
}

function anyOf(words: readonly string[]): RegExp | undefined {
  const choices = words.map((word) => word.replace(/[^\w]/g, '\\$&'));
  return words.length > 0 ? new RegExp(`\\b(?:${choices.join('|')})\\b`) : undefined;
}

/**
 * A project's code for the taint engine. Files are parsed only when the analysis reaches them, and their
 * results and summaries are kept until they, or a file that they rest on, change.
 */
export class TaintProject implements Program {
  private readonly files = new Map<string, Stored>();
  private readonly books = new Map<string, RuleBook>();
  private readonly mentions = new Map<string, string[]>();
  private byPlace: Map<string, string[]> | undefined;

  constructor(
    private readonly languages: Languages,
    private readonly team: TeamRules,
  ) {}

  update(changed: readonly ProjectFile[], removed: readonly string[]): void {
    const isReshaped = removed.length > 0 || changed.some(({ path }) => !this.files.has(path));
    for (const path of removed) {
      this.files.delete(path);
    }
    for (const file of changed) {
      const language = LANGUAGES.of(file.path, file.text)?.name;
      if (language && language in TAINT_LANGUAGES) {
        this.files.set(file.path, { ...file, language });
      }
    }
    this.mentions.clear();
    if (isReshaped) {
      this.byPlace = undefined;
    }
    // A new or removed file can change what any name means.
    this.forget(isReshaped ? [...this.files.keys()] : changed.map(({ path }) => path));
  }

  /**
   * The results of every file among `paths` in which a flow can start: those that a rule's trigger matches, and
   * those that name a function which turned out to give untrusted data.
   */
  *analyse(paths: readonly string[]): Generator<[path: string, result: UnitResult | undefined]> {
    let waiting = paths.flatMap((path) => this.files.get(path) ?? []);
    let words = this.knownGivers();
    const seenWords = new Set(words);
    for (let isFirst = true; isFirst || words.length > 0; isFirst = false) {
      const mention = anyOf(words);
      const due = new Set(waiting.filter((file) => this.isTriggered(file) || mention?.test(file.text)));
      waiting = waiting.filter((file) => !due.has(file));
      for (const file of due) {
        yield [file.path, this.resultOf(file.path)];
      }
      words = this.knownGivers().filter((word) => !seenWords.has(word) && seenWords.add(word));
    }
  }

  resultOf(path: string): UnitResult | undefined {
    const file = this.files.get(path);
    const unit = file && this.load(file);
    if (file && unit) {
      file.result ??= analyseUnit(unit, file.kept);
      file.kept = undefined;
    }
    return file?.result;
  }

  /** Replaces a file that is being typed in. Returns the files whose flows may start in it or have touched it. */
  revise(path: string, text: string, definition: ModuleDefinition, edit: LocalEdit | undefined): string[] {
    const file = this.files.get(path);
    if (!file) {
      return [];
    }
    const touchesIt = ({ file: sinkFile, trace }: Hit): boolean =>
      sinkFile === path || passesThrough(trace, path);
    const callers = [...this.files.values()].filter(({ result }) => result?.hits.some(touchesIt));
    const revised: Stored = {
      path,
      language: file.language,
      links: file.links,
      isOwn: file.isOwn,
      text,
      definition,
    };
    // As in a scan, a file in which no flow can start is not analysed for its own sake.
    const own = this.isTriggered(revised) || anyOf(this.knownGivers())?.test(text) ? [path] : [];
    // Remembered, so that a flow which an edit broke comes back on undo.
    const starts = [...new Set([...own, ...(file.starts ?? []), ...callers.map((caller) => caller.path)])];
    const kept =
      edit && file.result && own.length > 0 ? unaffectedEntries(file.result, path, edit) : undefined;
    const dependencies = file.unit?.dependencies ?? [];
    this.forget([path]);
    const stored = { ...revised, starts, kept };
    this.files.set(path, stored);
    for (const dependency of kept ? dependencies : []) {
      this.load(stored)?.dependencies.add(dependency);
    }
    return starts;
  }

  textOf(path: string): string {
    return this.files.get(path)?.text ?? '';
  }

  unit(path: string, from: Unit): Unit | undefined {
    from.dependencies.add(path);
    const file = this.files.get(path);
    return file?.language === from.language ? this.load(file) : undefined;
  }

  has(path: string): boolean {
    return this.files.has(path);
  }

  mayDeclare(path: string, name: string, from: Unit): boolean {
    from.dependencies.add(path);
    return this.textOf(path).includes(name);
  }

  linked(from: Unit, specifier: string): readonly string[] {
    const { links = {} } = this.files.get(from.path) ?? {};
    return (Object.hasOwn(links, specifier) && links[specifier]) || [];
  }

  inFolder(folder: string, from: Unit): readonly string[] {
    return this.at(`${folder}/`).filter(
      (path) => this.files.get(path)?.language === from.language && !path.endsWith('_test.go'),
    );
  }

  named(fileName: string): readonly string[] {
    return this.at(fileName);
  }

  mentioning(word: string, pattern: RegExp, from: Unit): readonly string[] {
    const key = `${from.language} ${pattern.source}`;
    const paths =
      this.mentions.get(key) ??
      [...this.files.values()]
        .filter(
          ({ language, text }) => language === from.language && text.includes(word) && pattern.test(text),
        )
        .map(({ path }) => path);
    this.mentions.set(key, paths);
    return paths.filter((path) => path === from.path || this.files.get(path)?.isOwn);
  }

  private at(place: string): readonly string[] {
    if (!this.byPlace) {
      this.byPlace = new Map();
      for (const path of [...this.files.keys()].sort()) {
        for (const key of [`${posix.dirname(path)}/`, posix.basename(path)]) {
          const paths = this.byPlace.get(key) ?? [];
          paths.push(path);
          this.byPlace.set(key, paths);
        }
      }
    }
    return this.byPlace.get(place) ?? [];
  }

  /** In JavaScript the file's name counts too, as importers spell it out, and then a plain word adds only noise. */
  private knownGivers(): string[] {
    const words = [...this.files.values()].flatMap(({ path, language, result }) => {
      const givers = result?.givers ?? [];
      if (givers.length === 0 || language !== 'javascript') {
        return givers;
      }
      const { name, dir } = posix.parse(path);
      return [
        ...givers.filter((giver) => /[a-z][A-Z_]/.test(giver)),
        name === 'index' ? posix.basename(dir) : name,
      ];
    });
    return [...new Set(words)].filter((word) => word !== '' && !word.startsWith('%'));
  }

  private isTriggered(file: Stored): boolean {
    const { teamWords } = this.bookFor(file.language);
    file.isTriggered ??=
      TRIGGERS[file.language]?.test(file.text) || teamWords.some((word) => file.text.includes(word));
    return file.isTriggered;
  }

  private load(file: Stored): Unit | undefined {
    const { path, language, text } = file;
    if (file.definition === undefined) {
      file.definition = this.languages.lower(path, text) ?? null;
    }
    if (file.definition && !file.unit) {
      const rules = this.bookFor(language);
      const memos = { externals: new Map(), resolved: new Map(), dependencies: new Set<string>() };
      file.unit = {
        path,
        language,
        text,
        definition: file.definition,
        rules,
        program: this,
        isTriggered: this.isTriggered(file),
        ...memos,
      };
    }
    return file.unit;
  }

  private bookFor(language: string): RuleBook {
    const book =
      this.books.get(language) ?? new RuleBook(language, this.languages.rules(language), this.team);
    this.books.set(language, book);
    return book;
  }

  /** Drops results and summaries, but not the lowered code. */
  private forget(paths: readonly string[]): void {
    for (const path of this.withDependents(paths)) {
      const file = this.files.get(path);
      if (file) {
        file.unit = undefined;
        file.result = undefined;
        file.kept = undefined;
      }
    }
  }

  private withDependents(paths: readonly string[]): Set<string> {
    const dependents = new Map<string, string[]>();
    for (const { path, unit } of this.files.values()) {
      for (const dependency of unit?.dependencies ?? []) {
        const users = dependents.get(dependency) ?? [];
        users.push(path);
        dependents.set(dependency, users);
      }
    }
    const affected = new Set(paths);
    for (const path of affected) {
      for (const dependent of dependents.get(path) ?? []) {
        affected.add(dependent);
      }
    }
    return affected;
  }
}
