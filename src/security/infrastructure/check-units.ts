// The worker's side: reads each file into resources, and applies the rules.
import { distinctBy } from '../../base/collections';
import { LineMap } from '../../base/line-map';
import { Deadline, PARSE_DEADLINE_MS } from '../../code/syntax/deadline';
import { digest } from '../../platform/hash';
import { DeadlineError } from '../../platform/workers/job';
import { handle, type JobHandler } from '../../platform/workers/serve';
import { withUnixLineEnds } from '../../workspace/text';
import { builtInRules } from '../rules/built-in';
import type { InfrastructureRule } from '../rules/infrastructure-schema';
import { type Checked, type CheckRequest, infrastructureJob, type Match, type Unit } from './job';
import { Matcher } from './match';
import { readCompose } from './readers/compose';
import { readGitHub } from './readers/github';
import { isTemplate, readManifest, readValues } from './readers/manifests';
import { type Reading, SyntaxFault } from './values';

type Reader = (path: string, text: string, deadline: Deadline) => Reading;

export const infrastructureHandler: JobHandler = handle(infrastructureJob, checkUnits);

export async function checkUnits({ units, texts: given, documents }: CheckRequest): Promise<Checked[]> {
  const { infrastructure: rules } =
    documents.length > 0 ? (await import('../rules/team')).rulesWith(documents) : builtInRules();
  const texts = new Map([...given].map(([path, text]) => [path, withUnixLineEnds(text)]));
  const results: Checked[] = [];
  let terraform: ((unit: Unit) => Reader) | undefined;
  for (const unit of units) {
    let read: Reader;
    if (unit.format === 'terraform') {
      terraform ??= await (await import('./terraform/modules')).terraformReaders(texts);
      read = terraform(unit);
    } else if (unit.format === 'dockerfile') {
      read = (await import('./readers/dockerfile')).readDockerfile;
    } else {
      read = { github: readGitHub, compose: readCompose, values: readValues, manifest: readManifest }[
        unit.format
      ];
    }
    const files = unit.paths.map((path) => checkFile(path, texts.get(path) ?? '', read, rules));
    results.push({
      matches: files.flatMap(({ matches }) => matches),
      faults: files.flatMap(({ faults }) => faults),
    });
  }
  return results;
}

function checkFile(file: string, text: string, read: Reader, rules: readonly InfrastructureRule[]): Checked {
  const lines = new LineMap(text);
  const deadline = new Deadline(PARSE_DEADLINE_MS);
  try {
    const { resources, gap, optional = [] } = read(file, text, deadline);
    const matcher = new Matcher(rules, file, deadline);
    const hits = resources.flatMap((resource) => matcher.hitsIn(resource)).sort((a, b) => b.rule - a.rule);
    // Of the rules that find one weakness in one place, the first has the say. It comes last here.
    const matches = distinctBy(hits, ({ rule, place }) => `${rules[rule]?.weakness} ${place.start}`)
      .sort((a, b) => a.place.start - b.place.start)
      .map(
        ({ rule, place: { start, end }, once }): Match => ({
          rule,
          file,
          ...lines.rangeOf(start, Math.max(start, Math.min(end, lines.endOf(lines.lineAt(start))))),
          once: once && digest(once).slice(0, 8),
          isOptional: optional.some((part) => part.start <= start && start < part.end),
        }),
      );
    return { matches, faults: gap === undefined ? [] : [{ file, cause: 'gap', line: lines.lineAt(gap) }] };
  } catch (error) {
    if (error instanceof SyntaxFault) {
      const cause = isTemplate(text) ? 'template' : 'syntax';
      return { matches: [], faults: [{ file, cause, line: lines.lineAt(error.offset) }] };
    }
    if (error instanceof DeadlineError || error instanceof RangeError) {
      return { matches: [], faults: [{ file, cause: 'bound', line: 1 }] };
    }
    throw error;
  }
}
