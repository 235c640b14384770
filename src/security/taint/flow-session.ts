import { LineMap } from '../../base/line-map';
import type { ModuleDefinition } from '../../code/ir/ir';
import { copyTree, type SyntaxNode } from '../../code/ir/syntax-node';
import { loadGrammarsFor, withTreeNow } from '../../code/syntax/parse';
import type { TeamRules } from '../../config/team-rules';
import { LANGUAGES } from '../../languages/registry';
import { DeadlineError } from '../../platform/workers/job';
import type { Location } from '../../report/finding';
import { withUnixLineEnds } from '../../workspace/text';
import type { RuleSet } from '../rules/rule-types';
import { localEdit } from './edit';
import type { UnitResult } from './engine/entries';
import type { Place, Step } from './engine/taint';
import type { Hit } from './engine/unit';
import type { Flow, FlowStep, Flows } from './flow-jobs';
import { taintLanguage } from './languages';
import { type ProjectFile, TaintProject } from './project';

const MAX_STEPS = 24;

interface Analysing {
  key: string;
  files: ReturnType<TaintProject['analyse']>;
  results: Map<string, UnitResult | undefined>;
}

/** The worker's side of one project: parsing on demand, and results with lines and columns. */
export class FlowSession {
  private readonly project: TaintProject;
  private readonly unparsed = new Set<string>();
  private readonly withErrors = new Set<string>();
  private readonly lineMaps = new Map<string, LineMap>();
  private underWay: Analysing | undefined;

  constructor(team: TeamRules) {
    const rules = (language: string): RuleSet => taintLanguage(language).rules;
    this.project = new TaintProject(
      { rules, lower: (path, text) => this.lower(path, text)?.definition },
      team,
    );
  }

  async update(changed: readonly ProjectFile[], removed: readonly string[]): Promise<void> {
    for (const { path, text } of changed) {
      await loadGrammarsFor(LANGUAGES, path, text);
      this.lineMaps.delete(path);
    }
    this.underWay = undefined;
    this.project.update(
      changed.map((file) => ({ ...file, text: withUnixLineEnds(file.text) })),
      removed,
    );
  }

  /** Stops at `until`, and says how far it got. Calling it again goes on from there. */
  analyse(paths: readonly string[], until = Number.POSITIVE_INFINITY): Flows | { filesDone: number } {
    const key = paths.join('\0');
    if (this.underWay?.key !== key) {
      this.underWay = { key, files: this.project.analyse(paths), results: new Map() };
    }
    const { files, results } = this.underWay;
    for (let next = files.next(); !next.done; next = files.next()) {
      results.set(...next.value);
      if (performance.now() > until) {
        return { filesDone: results.size };
      }
    }
    this.underWay = undefined;
    return this.describe(results);
  }

  async revise(path: string, text: string): Promise<Flows | 'broken' | 'unknown-file'> {
    if (!this.project.has(path)) {
      return 'unknown-file';
    }
    await loadGrammarsFor(LANGUAGES, path, text);
    // A file that the grammar never could read whole must still be refreshed.
    const hadErrors = this.withErrors.has(path);
    const lowered = this.lower(path, text);
    if (!lowered || (this.withErrors.has(path) && !hadErrors)) {
      this.withErrors.delete(path);
      return 'broken';
    }
    this.lineMaps.delete(path);
    this.underWay = undefined;
    const edit = localEdit(this.project.textOf(path), text, lowered.root);
    const starts = this.project.revise(path, text, lowered.definition, edit);
    return this.describe(new Map(starts.map((start) => [start, this.project.resultOf(start)])));
  }

  private lower(path: string, text: string): { root: SyntaxNode; definition: ModuleDefinition } | undefined {
    this.unparsed.delete(path);
    try {
      return withTreeNow(LANGUAGES, path, text, ({ tree, text: parsedText, language, hasErrors }) => {
        const { root, isCut } = copyTree(tree, parsedText);
        this.withErrors[hasErrors ? 'add' : 'delete'](path);
        if (isCut) {
          this.unparsed.add(path);
        }
        return { root, definition: taintLanguage(language.name).lower(root) };
      });
    } catch (error) {
      if (!(error instanceof DeadlineError)) {
        throw error;
      }
      this.unparsed.add(path);
      return undefined;
    }
  }

  private describe(results: ReadonlyMap<string, UnitResult | undefined>): Flows {
    const finished = [...results.values()].filter((result) => result !== undefined);
    return {
      flows: finished.flatMap(({ hits }) => this.shortestFlows(hits)),
      bounded: finished.flatMap(({ bounded }) =>
        bounded.map((place) => ({ file: place.file, line: this.locate(place).line, name: place.name })),
      ),
      partlyParsed: [...results.keys()].filter((path) => this.withErrors.has(path)),
      unparsed: [...results.keys()].filter((path) => this.unparsed.has(path)),
    };
  }

  private shortestFlows(hits: readonly Hit[]): Flow[] {
    const shortest = new Map<string, { hit: Hit; steps: Step[] }>();
    for (const hit of hits) {
      const key = `${hit.rule} ${hit.file} ${hit.start} ${hit.end}`;
      const steps = stepsOf(hit.trace);
      if (steps.length < (shortest.get(key)?.steps.length ?? Number.POSITIVE_INFINITY)) {
        shortest.set(key, { hit, steps });
      }
    }
    return [...shortest.values()].map(({ hit, steps }) => ({
      rule: hit.rule,
      ...this.locate(hit),
      steps: this.readableSteps(steps),
    }));
  }

  /** One step a line. Of a very long trace, its start and its end. */
  private readableSteps(steps: readonly Step[]): FlowStep[] {
    const located = steps.map((step) => ({
      ...this.locate(step),
      action: step.action,
      subject: step.subject,
    }));
    const distinct = located.filter((step, position) => {
      const previous = located[position - 1];
      return (
        !previous || step.action === 'passed' || previous.file !== step.file || previous.line !== step.line
      );
    });
    return distinct.length > MAX_STEPS
      ? [...distinct.slice(0, MAX_STEPS / 2), ...distinct.slice(-MAX_STEPS / 2)]
      : distinct;
  }

  private locate({ file, start, end }: Place): Location {
    const lines = this.lineMaps.get(file) ?? new LineMap(this.project.textOf(file));
    this.lineMaps.set(file, lines);
    return { file, ...lines.rangeOf(start, end) };
  }
}

function stepsOf(last: Step | undefined): Step[] {
  const steps: Step[] = [];
  for (let step = last; step; step = step.previous) {
    steps.push(step);
  }
  return steps.reverse();
}
