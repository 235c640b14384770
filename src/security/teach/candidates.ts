// Which of the calls that the engine saw are worth a rule, and in what order.

import { distinctBy, groupBy } from '../../base/collections';
import type { ImportGraph } from '../../code/imports/import-graph-types';
import { SIGNS, type Sign } from '../../report/details/teach';
import { compareText, type Location } from '../../report/finding';
import type { EndpointFacts } from '../endpoints/facts';
import type { Flow, Sighting } from '../flow/requests';
import { allSetsFor } from '../rules/rule-sets';
import type { Rules } from '../rules/rule-types';

const WEIGHTS: Record<Sign, number> = {
  data: 6,
  request: 4,
  decorator: 3,
  handler: 2,
  check: 2,
  bodiless: 2,
  middleware: 7,
};
/** For each sign, the names that make a rule likelier. */
const TELLING: Partial<Record<Sign, RegExp>> = {
  data: /exec|run|eval|query|sql|raw|command|spawn|shell|render|template|compile|html|send|write|read|open|load|file|path|fetch|request|url|redirect|download|serial|search|filter|sanit|escape|clean|quote|valid|safe/i,
  handler:
    /^(?:on|once|use|get|post|put|patch|delete|all)$|route|handle|listen|subscribe|consume|process|register|command|serve|worker|hook/i,
  decorator:
    /^(?:on|get|post|put|patch|delete)|route|mapping|handle|listen|subscribe|consume|command|task|event/i,
};
const WRITES_MARKUP = /html|raw|markdown|rich|frame|script|embed/i;
/** A check is no step of a trace. It comes shortly before one. */
const LINES_AFTER_CHECK = 15;
const FOR_TELLING_NAME = 3;
const FOR_FINDING = 5;
const AGAINST_VARIABLE = 4;

export interface Candidate {
  call: string;
  language: string;
  library: string | undefined;
  /** For one of the project's own functions. */
  definition: Location | undefined;
  signs: Sign[];
  /** Those with untrusted data come first. */
  uses: Location[];
  operands: string[];
  /** The operands that untrusted data reaches. */
  given: string[];
  /** Those of the function that it is handed, or that it decorates. */
  parameters: string[];
  score: number;
}

/** The imports of packages from outside that no rule file covers. */
export class UncoveredImports {
  private readonly imports: { file: string; language: string; specifier: string; library: string }[];
  private readonly byLength: UncoveredImports['imports'];

  constructor(
    private readonly graph: ImportGraph,
    rules: Rules,
  ) {
    const isCovered = (language: string, specifier: string): boolean =>
      allSetsFor(rules, language).some(({ libraries }) =>
        libraries.some(({ packages }) => packages.some((name) => isUnder(specifier, name))),
      );
    this.imports = graph.external.flatMap(({ file, line, name: library }) => {
      const indexed = graph.indexed.files.get(file);
      const language = indexed?.language.lower && indexed.language.name;
      const statements = indexed?.imports.statements.filter((statement) => statement.line === line) ?? [];
      return statements.flatMap(({ specifier }) =>
        language &&
        (statements.length === 1 || specifier.includes(library)) &&
        !isCovered(language, specifier)
          ? { file, language, specifier: specifier.replace(/\.\*$/, ''), library }
          : [],
      );
    });
    this.byLength = distinctBy(this.imports, ({ language, specifier }) => `${language} ${specifier}`).sort(
      (a, b) => b.specifier.length - a.specifier.length,
    );
  }

  /** The files that have one, and those that import such a file, since a client is often made in one and used in others. */
  get users(): string[] {
    const direct = new Set(this.imports.map(({ file }) => file));
    const near = this.graph.edges.filter(({ to, kind }) => direct.has(to) && kind !== 'same-package');
    return [...new Set([...direct, ...near.map(({ from }) => from)])].sort();
  }

  languageOf(file: string): string {
    return this.graph.indexed.files.get(file)?.language.name ?? '';
  }

  libraryOf(language: string, call: string): string | undefined {
    return this.byLength.find((found) => found.language === language && isUnder(call, found.specifier))
      ?.library;
  }
}

function isUnder(name: string, prefix: string): boolean {
  return name.startsWith(prefix) && (/[./]$/.test(prefix) || /^(?:$|[./(])/.test(name.slice(prefix.length)));
}

export function keyOf({ language, call }: Candidate): string {
  return `${language} ${call}`;
}

export function isNamedByVariable({ call }: Pick<Candidate, 'call'>): boolean {
  return call.startsWith('?');
}

/** `code` is the text at its place. */
export function isWorthShowing({ name, sign, given, definition }: Sighting, code: string): boolean {
  const method = name.replace(/.*[./]/, '');
  if (code.startsWith('<')) {
    // A component gets data and functions all the time, and matters only if it may write that data as markup.
    return sign === 'data' && [method, ...given].some((subject) => WRITES_MARKUP.test(subject));
  }
  // A framework calls some of the project's functions, where the code has no call to quote.
  return !definition || code.includes(method);
}

/** The most promising first. */
export function candidatesOf(
  sightings: readonly Sighting[],
  flows: readonly Flow[],
  imports: UncoveredImports,
): Candidate[] {
  const ways = groupBy(
    flows.flatMap((flow): Location[] => (flow.steps.length > 0 ? [flow, ...flow.steps] : [])),
    ({ file }) => file,
  );
  const groups = groupBy(sightings, ({ name, file }) => `${imports.languageOf(file)} ${name}`);
  const candidates = [...groups.values()].flatMap((all): Candidate[] => {
    const [{ name: call, file, definition }] = all;
    const language = imports.languageOf(file);
    const library = definition ? undefined : imports.libraryOf(language, call);
    const byVariable = isNamedByVariable({ call });
    // A rule for a variable's name would also hold for the known calls that go by it.
    if (!(library || definition || byVariable) || all.some(({ sign }) => sign === 'alias')) {
      return [];
    }
    const signs = SIGNS.filter((sign) => all.some((sighting) => sighting.sign === sign));
    const uses = distinctBy(all.toSorted(compareUses).map(locationOf), lineKey);
    const method = call.replace(/.*[./]/, '');
    const reach = signs.includes('check') ? LINES_AFTER_CHECK : 0;
    const isOnFinding = uses.some((use) =>
      ways.get(use.file)?.some(({ line }) => line >= use.line && line <= use.endLine + reach),
    );
    // The engine has read the function, so a rule for it can only settle a finding.
    if (signs.includes('check') && !isOnFinding) {
      return [];
    }
    const score =
      Math.max(...signs.map((sign) => WEIGHTS[sign] + (TELLING[sign]?.test(method) ? FOR_TELLING_NAME : 0))) +
      (isOnFinding ? FOR_FINDING : 0) -
      (byVariable ? AGAINST_VARIABLE : 0) +
      Math.min(2, Math.log10(uses.length));
    const merged = (pick: (sighting: Sighting) => string[]): string[] =>
      [...new Set(all.flatMap(pick))].sort();
    const [parameters = []] = all.map((sighting) => sighting.parameters).sort((a, b) => b.length - a.length);
    const [operands, given] = [merged((sighting) => sighting.operands), merged((sighting) => sighting.given)];
    return [{ call, language, library, definition, signs, uses, operands, given, parameters, score }];
  });
  return candidates.sort((a, b) => b.score - a.score || compareText(a.call, b.call));
}

/** Adds the middleware and annotations that leave the access of these endpoints unknown. */
export function withGuards(
  others: readonly Candidate[],
  endpoints: readonly EndpointFacts[],
  imports: UncoveredImports,
): Candidate[] {
  const all = new Map(others.map((candidate) => [keyOf(candidate), candidate]));
  const steps = endpoints.flatMap(({ access, undescribed }) => (access === 'unknown' ? undescribed : []));
  for (const [key, found] of groupBy(steps, ({ call, at }) => `${imports.languageOf(at.file)} ${call}`)) {
    const [{ call, at, definition }] = found;
    const language = imports.languageOf(at.file);
    const {
      signs = [],
      uses = [],
      operands = [],
      given = [],
      parameters = [],
      score = 0,
    } = all.get(key) ?? {};
    all.set(key, {
      call,
      language,
      library: imports.libraryOf(language, call),
      definition,
      signs: [...signs, 'middleware'],
      uses: distinctBy([...found.map((step) => step.at), ...uses], lineKey),
      operands,
      given,
      parameters,
      score: Math.max(score, WEIGHTS.middleware + Math.min(2, Math.log10(found.length))),
    });
  }
  return [...all.values()].sort((a, b) => b.score - a.score || compareText(a.call, b.call));
}

function compareUses(a: Sighting, b: Sighting): number {
  return (
    Math.sign(b.given.length) - Math.sign(a.given.length) || compareText(a.file, b.file) || a.line - b.line
  );
}

function locationOf({ file, line, column, endLine, endColumn }: Location): Location {
  return { file, line, column, endLine, endColumn };
}

function lineKey({ file, line }: Location): string {
  return `${file}:${line}`;
}
