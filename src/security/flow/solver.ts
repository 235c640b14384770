// Solves a project's entries to a fixpoint. Summaries are queries, so a later run solves only what has changed.
import * as z from 'zod';
import { remember } from '../../base/collections';
import { fileOf } from '../../code/model/file-model';
import { Hierarchy } from '../../code/model/hierarchy';
import type { Program } from '../../code/model/program';
import { Resolution } from '../../code/model/resolver';
import { AND } from '../../code/model/sources';
import { type Checked, Checks } from '../checks/checks';
import { Allowance, Overtime } from './allowance';
import { Entries, type Entry } from './entries';
import { Facts } from './facts';
import { doubtsIn } from './heap/doubts';
import { functionOf, stepOf } from './heap/taint';
import { nameAndKeyOf, readersOf } from './interpreter/channels';
import type { Environment } from './interpreter/frame';
import { solveFunction } from './interpreter/functions';
import { CLEAN_REACH } from './interpreter/variables';
import { NearSinks } from './near-sinks';
import { type News, noNews, type Wake } from './news';
import type { Observer } from './observer';
import { Probes } from './probes';
import { ARGUMENT, type RuleBook } from './rule-book';
import {
  bareContext,
  type Context,
  type FlowFinding,
  NO_EFFECT,
  type Summary,
  summarySchema,
} from './summaries/summary';
import { BEFORE_ANY_ROUND, distinctSends, widen } from './summaries/widen';

/** With more files than this holding a variable's name, it is not checked whether one of them assigns it. */
const FEW_FILES = 6;

const savedSummarySchema = z.lazy(() => z.compile(summarySchema));

interface Task {
  id: string;
  mode: 'entry' | 'value';
  passed?: readonly string[] | undefined;
  /** It uses something that gives untrusted data, so the local pass is of no use. */
  isWoken?: boolean;
  isGivenUp?: boolean;
  summary?: Summary;
}

export interface Solved {
  /** By the file in which they start. */
  findings: Map<string, FlowFinding[]>;
  checked: Checked[];
  bounded: string[];
  /** The functions whose data, or whose callers, were followed only in part. */
  thinned: string[];
  /** The files that have entries. */
  files: string[];
}

export class Solver {
  /** The functions that have been solved since it was last emptied. */
  readonly solved = new Set<string>();
  readonly checks: Checks;
  readonly environment: Environment;
  private readonly facts: Facts;
  private readonly entries: Entries;
  private readonly probes: Probes;
  private readonly allowance = new Allowance();
  private readonly tasks = new Map<string, Task>();
  private readonly searched = new Set<string>();
  private readonly handlers = new Set<string>();
  private readonly registered = new Set<string>();
  /** Functions that have too many callers to give each of them untrusted arguments. */
  private readonly common = new Set<string>();
  private wanted: ReadonlySet<string> = new Set();
  /** What is left of the round. Each step can be made again, should it throw. */
  private steps: (() => void)[] = [];
  private done = 0;
  /** About how many steps the round has yet to add. */
  private awaited = 0;
  private news = noNews();

  constructor(
    private readonly program: Program,
    bookFor: (language: string) => RuleBook,
    observer?: Observer,
  ) {
    const { queries } = program;
    const books = new Map<string, RuleBook>();
    const resolution = new Resolution(program);
    this.facts = new Facts(queries);
    const bookOf = (language: string): RuleBook => remember(books, language, () => bookFor(language));
    const summary = queries.define('summary', {
      compute: (key) => {
        const context = JSON.parse(key) as Context;
        this.allowance.check();
        const result = solveFunction(this.environment, context);
        this.solved.add(context.id);
        return result;
      },
      schema: savedSummarySchema,
      cycle: { initial: BEFORE_ANY_ROUND, widen },
    });
    const isFixed = queries.define('fixed', { compute: (key) => this.isFixed(key), schema: z.boolean() });
    this.environment = {
      program,
      resolution,
      hierarchy: new Hierarchy(resolution),
      bookFor: bookOf,
      nearSinks: new NearSinks({ program, bookFor: bookOf }, this.facts),
      observer,
      solve: (context) => summary(JSON.stringify(context)),
      received: this.facts.received,
      fieldsSent: this.facts.fieldsSent,
      gives: this.facts.gives,
      isWoken: this.facts.isWoken,
      takes: this.facts.takes,
      probing: (id) => this.probes.role(id),
      isMarked: queries.define('marked', {
        compute: (id) => this.entries.of(fileOf(id)).some((entry) => entry.id === id),
      }),
      isFixed: (file, name, isLocal) => isFixed([file, name, isLocal ? 'local' : ''].join(AND)),
    };
    this.entries = new Entries(this.environment);
    this.probes = new Probes(this.environment, this.facts);
    this.checks = new Checks(program);
  }

  /** Starts a run in which flows start in these files. */
  begin(paths: readonly string[]): void {
    this.facts.clear();
    this.allowance.startRun(paths.length);
    for (const collection of [this.tasks, this.searched, this.handlers, this.registered, this.common]) {
      collection.clear();
    }
    this.wanted = new Set(paths);
    this.awaited = 0;
    this.startRound(
      paths.map((path) => () => {
        this.checks.of(path);
        for (const task of this.probe(path)) {
          this.solve(task);
        }
        const explored = this.environment.observer?.explored?.has(path) ? this.entries.all(path) : [];
        for (const entry of explored) {
          this.wake(entry);
        }
        for (const { id, mode } of [...explored, ...this.entries.of(path)]) {
          if (mode !== 'inner') {
            this.solve(this.taskFor({ id, mode }));
          }
        }
      }),
    );
  }

  /** Starts the next round, with what all solvers found in the last. */
  learn({ givers, takers, sends, handlers }: News): void {
    const wakes: Wake[] = givers.map(({ wake }) => wake);
    for (const { keys, around } of givers) {
      for (const key of keys) {
        this.facts.addGiver(key);
      }
      if (around !== undefined && this.wanted.has(fileOf(around))) {
        this.taskFor({ id: around, mode: 'entry' }).isWoken = true;
      }
    }
    for (const { channel, taint, language } of distinctSends(sends)) {
      const [name = ''] = nameAndKeyOf(channel);
      const readers = this.environment.bookFor(language).quietChannels.has(name)
        ? undefined
        : readersOf(channel);
      this.facts.send(channel, taint);
      wakes.push(
        ...(readers
          ? [{ language, ...readers, isNear: this.environment.bookFor(language).staysNear(taint.kind) }]
          : []),
      );
    }
    for (const { id, passed } of handlers) {
      this.handlers.add(JSON.stringify([id, passed]));
      this.registered.add(id);
      if (passed && this.wanted.has(fileOf(id))) {
        this.taskFor({ id, mode: 'entry' }, passed);
      }
    }
    for (const key of takers.flatMap(({ keys }) => keys)) {
      this.facts.addTaker(key);
    }
    const searchesFor = (all: readonly Wake[], purpose: string): string[] =>
      all
        .flatMap((news) => this.entries.searchesFor(news))
        .filter((search) => this.searched.size < this.searched.add(purpose + search).size);
    const calling = new Set<string>();
    const findCallers = (search: string): void => {
      const isExposed = (path: string): boolean =>
        this.wanted.has(path) && Boolean(this.program.role(path)?.exposure);
      for (const { id } of this.entries.isFew(search) ? this.entries.foundBy(search, isExposed) : []) {
        this.facts.addCallerOfTaker(id);
        calling.add(fileOf(id));
      }
    };
    const wake = (search: string): void => {
      for (const entry of this.entries.foundBy(search, (path) => this.wanted.has(path))) {
        this.wake(entry);
      }
    };
    const solveAll = (): void => {
      for (const path of calling) {
        this.probe(path);
      }
      this.steps = this.steps.concat([...this.tasks.values()].map((task) => () => this.solve(task)));
      this.awaited = 0;
    };
    this.awaited = this.tasks.size;
    this.startRound([
      ...searchesFor(wakes, '').map((search) => () => wake(search)),
      ...searchesFor(
        takers.map((taker) => taker.wake),
        ARGUMENT,
      ).map((search) => () => findCallers(search)),
      ...takers.map(({ keys: [id = ''], wake: users }) => () => {
        if (!this.entries.searchesFor(users).every((search) => this.entries.isFew(search))) {
          this.common.add(id);
        }
      }),
      ...sends.map(({ channel, language }) => () => {
        for (const { id } of this.entries.inheriting(nameAndKeyOf(channel), language, (path) =>
          this.wanted.has(path),
        )) {
          this.taskFor({ id, mode: 'entry' });
        }
      }),
      solveAll,
    ]);
  }

  /** Works until the round is over, and gives its news; or until the time is up, and says what share is done. */
  advance(until = Number.POSITIVE_INFINITY): News | number {
    for (let step = this.steps[this.done]; step; step = this.steps[this.done]) {
      step();
      this.done += 1;
      if (performance.now() > until) {
        // The last step of a later round adds most of its work.
        return this.done / (this.steps.length + this.awaited);
      }
    }
    return this.news;
  }

  results(): Solved {
    const findings = new Map<string, FlowFinding[]>();
    const bounded = new Set<string>();
    for (const { id, passed, summary = NO_EFFECT } of this.tasks.values()) {
      const found = remember(findings, fileOf(id), () => []);
      // A handler that a framework is known to call says more than the same function with nothing known.
      const isOutdone = !passed && this.registered.has(id);
      const book = this.environment.bookFor(this.program.role(fileOf(id))?.language ?? '');
      // Such a one only shows that the function's callers are worth a look.
      const isByDesign = ({ rule, doubts = 0, trace: [first = ''] }: FlowFinding): boolean =>
        doubtsIn(doubts).includes('whole') && book.needsJoining(first.split('\t')[1] ?? '', rule);
      found.push(
        ...summary.findings.filter(
          (finding) => finding.trace.length === 0 || !(isOutdone || isByDesign(finding)),
        ),
      );
      for (const cut of summary.bounded) {
        bounded.add(cut);
      }
    }
    const checked = [...this.wanted].flatMap((path) => this.checks.of(path));
    const thinned = [...this.tasks.values()].flatMap(({ id, summary }) => (summary?.isThinned ? id : []));
    return {
      findings,
      checked,
      bounded: [...bounded].sort(),
      thinned: [...new Set([...thinned, ...this.common])],
      files: [...findings.keys()].sort(),
    };
  }

  private wake({ id, mode }: Entry): void {
    if (mode === 'inner') {
      this.facts.wake(id);
    } else {
      this.taskFor({ id, mode }).isWoken = true;
    }
  }

  private probe(path: string): Task[] {
    const ids = this.program.role(path)?.exposure ? this.probes.of(path).entries : [];
    return ids.map((id) => Object.assign(this.taskFor({ id, mode: 'entry' }), { isWoken: true }));
  }

  private startRound(steps: (() => void)[]): void {
    [this.steps, this.done, this.news] = [steps, 0, noNews()];
  }

  private taskFor(entry: Task, passed?: readonly string[]): Task {
    return remember(this.tasks, passed ? `${entry.id} ${passed.join()}` : entry.id, () => ({
      ...entry,
      passed,
    }));
  }

  private solve(task: Task): void {
    const summary = task.isGivenUp ? task.summary : this.summaryOf(task);
    if (!summary || summary === task.summary) {
      return;
    }
    const { facts, news } = this;
    const language = this.program.role(fileOf(task.id))?.language ?? '';
    if (summary.gives && !facts.isGiver(task.id)) {
      news.givers.push(this.entries.giver(task.id));
    }
    const book = this.environment.bookFor(language);
    // A finding that is reported as it is says enough, where each further caller costs much.
    const needsCallers = ({ rule, doubts = 0 }: FlowFinding): boolean =>
      !this.program.semanticsOf(fileOf(task.id))?.hasDenseLibraries ||
      (book.needsJoining(ARGUMENT, rule) &&
        doubtsIn(doubts).some((doubt) => doubt === 'whole' || doubt === 'inner'));
    const sources = summary.findings
      .filter(needsCallers)
      .flatMap(({ trace: [first] }) =>
        first?.startsWith(stepOf('source', ARGUMENT, '')) ? functionOf(first) : [],
      );
    news.takers.push(
      ...[...new Set(sources)].filter((id) => !facts.isTaker(id)).map((id) => this.entries.giver(id)),
    );
    news.sends.push(
      ...summary.sends
        .filter(({ channel, taint }) => facts.isNew(channel, taint))
        .map((send) => ({ ...send, language })),
    );
    news.handlers.push(
      ...summary.handlers.filter(({ id, passed }) => !this.handlers.has(JSON.stringify([id, passed]))),
    );
    task.summary = summary;
  }

  private summaryOf(task: Task): Summary {
    const { id, mode, passed } = task;
    this.allowance.startEntry();
    const pass = (reach: number, isLocal?: true): Summary =>
      this.environment.solve({ ...bareContext(id, mode, reach, isLocal), passed });
    try {
      // Each pass costs more than the one before: this file alone, then no clean call of any length, then all.
      const local = this.tasks.get(id)?.isWoken ? undefined : pass(CLEAN_REACH, true);
      if (local && !local.needs && !local.gives) {
        return local;
      }
      const near = mode === 'entry' && local?.needs !== 'full' ? pass(0) : undefined;
      return near && !near.needs ? near : pass(CLEAN_REACH);
    } catch (error) {
      if (!(error instanceof RangeError || error instanceof Overtime)) {
        throw error;
      }
      // The time is up, or calls thousands deep have used up the stack. What earlier rounds found still holds.
      task.isGivenUp = true;
      return { ...(task.summary ?? NO_EFFECT), bounded: [id] };
    }
  }

  private isFixed(key: string): boolean {
    const { program } = this;
    const [file = '', name = '', reach] = key.split(AND);
    const isPrivate = program.semanticsOf(file)?.privateGlobals && program.declaration(file, name);
    if (reach === 'local' && !isPrivate) {
      return false;
    }
    const others = isPrivate
      ? []
      : program
          .mentioning(program.role(file)?.language ?? '', name)
          .filter((path) => program.role(path)?.isOwn);
    // A name in capitals is a constant by a custom that every language shares.
    const isKnown =
      others.length <= FEW_FILES
        ? !others.some((path) => program.assigns(path, name))
        : name === name.toUpperCase();
    return isKnown && !program.assigns(file, name);
  }
}
