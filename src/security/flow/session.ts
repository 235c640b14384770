// A solver's side of one project: saving, and results with lines and columns.
import * as z from 'zod';
import { LineMap } from '../../base/line-map';
import type { Languages } from '../../code/language';
import { fileOf } from '../../code/model/file-model';
import { type Lowered, Program } from '../../code/model/program';
import { Queries } from '../../code/model/queries';
import { TextsNeeded } from '../../code/model/sources';
import { readingAt, realFileOf } from '../../code/templates';
import { digest } from '../../platform/hash';
import { type Location, locationSchema } from '../../report/finding';
import { EndpointBook } from '../endpoints/book';
import { EndpointMapper } from '../endpoints/endpoint-mapper';
import { builtInRules } from '../rules/built-in';
import type { Rules } from '../rules/rule-types';
import { doubtsIn } from './heap/doubts';
import { functionOf, stepOfBuilding, type Trace, withoutJoins } from './heap/taint';
import { type Noted, Observer } from './observer';
import { Parser } from './parser';
import { pagesOf } from './reply-pages';
import {
  type Flow,
  type FlowStep,
  type Flows,
  functionSchema,
  type Sighting,
  type SolverReply,
  type SolverRequest,
} from './requests';
import { bookFor, RuleBook } from './rule-book';
import { SavedSession } from './saved-session';
import { Solver } from './solver';
import type { FlowFinding } from './summaries/summary';
import { distinctFindings } from './summaries/widen';
import { LoadNeeded } from './template-lowering';

const SLICE_MS = 250;
/** After so many texts have been asked for one by one, all are. */
const MAX_SINGLE_TEXTS = 40;

type Opening = Extract<SolverRequest, { type: 'open' }>;
type Work = Exclude<SolverRequest, { type: 'close' | 'next-page' }>;

/** Answers a host. One of these serves a thread. */
export class Sessions {
  private readonly sessions = new Map<string, Session>();
  /** What is left of each root's last reply. */
  private readonly pages = new Map<string, SolverReply[]>();

  constructor(private readonly languages: Languages) {}

  async answer(root: string, request: SolverRequest): Promise<SolverReply> {
    const [page = { isClosed: true }, ...later] =
      request.type === 'next-page'
        ? (this.pages.get(root) ?? [])
        : pagesOf(await this.wholeAnswer(root, request));
    if (later.length > 0) {
      this.pages.set(root, later);
    } else {
      this.pages.delete(root);
    }
    return page;
  }

  private async wholeAnswer(
    root: string,
    request: Exclude<SolverRequest, { type: 'next-page' }>,
  ): Promise<SolverReply> {
    if (request.type === 'close') {
      this.sessions.delete(root);
      return {};
    }
    if (request.type === 'open') {
      const rules =
        request.rules.length > 0 ? (await import('../rules/team')).rulesWith(request.rules) : builtInRules();
      this.sessions.set(root, new Session(new Parser(this.languages), rules, request, root));
    }
    return (await this.sessions.get(root)?.answer(request)) ?? { isClosed: true };
  }
}

/** False for a site or a step in a template that is a text in code, which has no lines to show. */
function isInFile(site: string): boolean {
  return readingAt(fileOf(functionOf(site)))?.constant === undefined;
}

class Session {
  private readonly queries = new Queries();
  private readonly program: Program;
  private readonly solver: Solver;
  private readonly observer: Observer | undefined;
  private readonly endpoints: EndpointMapper;
  private readonly located: (site: string) => Location;
  private readonly described: (id: string) => Flows['bounded'][number];
  private readonly parsed: (path: string) => Lowered['parsed'];
  private readonly saved: SavedSession | undefined;
  private readonly warnings: string[] = [];
  private singleTexts = 0;

  constructor(
    private readonly parser: Parser,
    rules: Rules,
    { team, rules: documents, saved, trial }: Opening,
    root: string,
  ) {
    const { queries } = this;
    const program = new Program(queries, parser);
    const lines = queries.define('lines', {
      compute: (path) => ({ hash: program.hash(path), map: new LineMap(program.text(path)?.text ?? '') }),
      describe: ({ hash }) => hash ?? '',
    });
    this.program = program;
    this.observer = trial && new Observer(trial.explore && new Set(trial.explore));
    this.solver = new Solver(
      program,
      (language) =>
        trial?.explore ? new RuleBook(rules, language, team, true) : bookFor(rules, language, team),
      this.observer,
    );
    const { resolution, hierarchy } = this.solver.environment;
    this.endpoints = new EndpointMapper(
      { program, resolution, hierarchy },
      (language) => new EndpointBook(rules, language, bookFor(rules, language, team)),
    );
    this.located = queries.define('location', {
      compute: (site) => {
        const { file, start, end } = program.locate(site);
        return { file: realFileOf(file), ...lines(file).map.rangeOf(start, end) };
      },
      schema: locationSchema,
    });
    this.described = queries.define('described', {
      compute: (id) => ({
        file: realFileOf(fileOf(id)),
        line: this.located(`${id}@0-0`).line,
        name: program.signature(id)?.name ?? '',
      }),
      schema: functionSchema,
    });
    this.parsed = queries.define('parsed', {
      compute: (path) => program.parse(path).parsed,
      schema: z.enum(['wholly', 'partly', 'cut']),
    });
    const warn = (message: string): void => void this.warnings.push(message);
    const log = { info: warn, warn, error: warn };
    this.saved =
      saved &&
      new SavedSession(
        { cacheFolder: saved.cacheFolder, root, log },
        saved.name,
        digest([team, documents]),
        program,
      );
  }

  async answer(request: Work): Promise<SolverReply> {
    try {
      return { ...(await this.handle(request)), warnings: this.warnings.splice(0) };
    } catch (error) {
      if (error instanceof LoadNeeded) {
        await error.load();
        return this.answer(request);
      }
      if (!(error instanceof TextsNeeded)) {
        throw error;
      }
      return { needs: ++this.singleTexts > MAX_SINGLE_TEXTS ? this.program.absent : error.paths };
    }
  }

  private async handle(request: Work): Promise<SolverReply> {
    const { program, parser, solver } = this;
    switch (request.type) {
      case 'open':
        await this.saved?.restore();
        return {};
      case 'update':
        for (const language of new Set(request.changed.map((file) => file.language))) {
          await parser.loadLanguage(language);
        }
        return { needs: program.update(request.changed, request.removed) };
      case 'texts':
        for (const source of request.sources) {
          await parser.loadGrammars(source);
          program.give(source);
        }
        return {};
      case 'try':
        await parser.loadGrammars(request.source);
        // A file that the grammar never could read whole must still be refreshed.
        return {
          isBroken:
            this.parsed(request.source.path) === 'wholly' && parser.try(request.source).parsed !== 'wholly',
        };
      case 'begin':
        solver.begin(request.paths);
        return {};
      case 'learn':
        solver.learn(request.news);
        return {};
      case 'advance': {
        const reached = solver.advance(performance.now() + SLICE_MS);
        return typeof reached === 'number' ? { share: reached } : { news: reached };
      }
      case 'finish':
        return { flows: this.finish() };
      case 'endpoints': {
        // It ends no run, which would make the queries forget the flows.
        const endpoints = this.endpoints.map(request.seeds, request.depth);
        this.saved?.saveNews();
        return { endpoints };
      }
      case 'save':
        await this.saved?.flush();
        return {};
    }
  }

  private finish(): Flows {
    const { findings, checked, bounded, thinned, files } = this.solver.results();
    const flows = files.flatMap((file) =>
      distinctFindings(findings.get(file) ?? [])
        .filter(({ site }) => isInFile(site))
        .flatMap((finding) => this.solver.checks.settle(finding)),
    );
    const result = {
      flows: [...flows, ...checked.map((found) => ({ ...found, trace: [] }))].map((found) =>
        this.flowOf(found),
      ),
      bounded: bounded.map(this.described),
      thinned: thinned.map(this.described),
      unparsed: files.filter((path) => this.parsed(path) === 'cut').map(realFileOf),
      partlyParsed: files.filter((path) => this.parsed(path) === 'partly').map(realFileOf),
      solved: [...this.solver.solved].sort(),
      sightings:
        this.observer && [...this.observer.noted.values()].flatMap((noted) => this.sightingOf(noted)),
    };
    this.solver.solved.clear();
    this.queries.endRun();
    this.saved?.saveNews();
    return result;
  }

  private sightingOf({ site, callee, ...noted }: Noted): Sighting[] {
    const definition = callee === undefined ? undefined : this.extentOf(callee);
    return readingAt(fileOf(functionOf(site))) ? [] : [{ ...noted, ...this.located(site), definition }];
  }

  /** From a function's name to the last of its code. */
  private extentOf(id: string): Location {
    const offsets = [...(this.program.function(id)?.fingerprint.positions.keys() ?? [])];
    return this.located(`${id}@0-${offsets.indexOf(offsets.reduce((a, b) => Math.max(a, b), 0))}`);
  }

  private flowOf({
    rule,
    site,
    trace,
    doubts = 0,
    advice,
    remark,
    origins,
  }: FlowFinding & Pick<Flow, 'remark'>): Flow {
    const building = remark ? undefined : stepOfBuilding(trace, site);
    return {
      rule,
      ...this.located(site),
      steps: this.stepsOf(withoutJoins(trace).filter(isInFile)),
      doubts: doubtsIn(doubts),
      advice,
      remark,
      origins: origins
        ?.filter(({ source, within }) => isInFile(source) && isInFile(`${within}@0-0`))
        .map((origin) => ({
          source: this.located(origin.source),
          within: this.located(`${origin.within}@0-0`),
          doubts: doubtsIn(origin.doubts ?? 0),
        })),
      builtAt:
        building === undefined || !isInFile(building)
          ? undefined
          : this.located(building.slice(building.lastIndexOf('\t') + 1)),
    };
  }

  /** One step a line. */
  private stepsOf(trace: Trace): FlowStep[] {
    const steps = trace.map((step): FlowStep => {
      const [action, subject = '', ...site] = step.split('\t');
      return { ...this.located(site.join('\t')), action: action as FlowStep['action'], subject };
    });
    return steps.filter((step, position) => {
      const previous = steps[position - 1];
      return (
        !previous || step.action === 'passed' || previous.file !== step.file || previous.line !== step.line
      );
    });
  }
}
