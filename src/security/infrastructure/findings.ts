import { groupBy } from '../../base/collections';
import { plural } from '../../base/format';
import { firstFew, sentences } from '../../base/text';
import { FindingMaker, occurrenceCounter } from '../../code/findings/make-finding';
import { pacedFlatMap } from '../../platform/paced';
import type { Finding } from '../../report/finding';
import type { MaskedText } from '../../report/masked';
import type { Problem } from '../../report/report';
import type { SkippedFile } from '../../report/skip';
import type { Rules } from '../rules/rule-types';
import type { Fault, Match } from './job';

const MAX_NAMED = 10;

export function infrastructureFindings(
  matches: readonly Match[],
  textOf: (path: string) => MaskedText | undefined,
  { infrastructure, weaknesses }: Rules,
): Promise<Finding[]> {
  const reported = [
    ...groupBy(matches, (match) =>
      match.once === undefined ? match : `${match.rule} ${match.once}`,
    ).values(),
  ].flatMap(([first]) => first ?? []);
  return pacedFlatMap([...groupBy(reported, ({ file }) => file)], ([file, some]) => {
    const text = textOf(file);
    const maker = text === undefined ? undefined : new FindingMaker(file, text);
    const nextOnLine = occurrenceCounter();
    return some.flatMap((match) => {
      const rule = infrastructure[match.rule];
      const weakness = rule && weaknesses[rule.weakness];
      if (!maker || !rule || !weakness) {
        return [];
      }
      const claim = {
        origin: 'rule',
        ruleId: rule.weakness,
        title: weakness.title,
        severity: rule.severity ?? weakness.severity,
        confidence: match.isOptional ? 'low' : (rule.confidence ?? 'high'),
        category: weakness.category,
        cwe: weakness.cwe,
        description: sentences(
          rule.note,
          weakness.explanation,
          match.isOptional && 'The template has this only under a condition.',
        ),
        remediation: rule.remedy ?? weakness.remedy,
      } as const;
      return maker.make(claim, maker.spanOf(match), {
        variant: nextOnLine(`${rule.weakness} ${match.line}`),
      });
    });
  });
}

/** Files that should have been checked, and were not. */
export function uncheckedFiles(faults: readonly Fault[]): SkippedFile[] {
  return faults.flatMap(({ file, cause, line }): SkippedFile[] => {
    if (cause === 'bound') {
      return [{ file, reason: 'deadline', detail: 'It is nested too deeply, or too slow to check' }];
    }
    const detail = `It has a syntax error on line ${line}, so it was searched only for secrets`;
    return cause === 'syntax' ? [{ file, reason: 'malformed', detail }] : [];
  });
}

/** For files that may well be right, though the parsers cannot read all of them. */
export function unreadNotices(faults: readonly Fault[]): Problem[] {
  const notice = (wanted: Fault['cause'], say: (count: number) => string): Problem[] => {
    const places = faults.filter(({ cause }) => cause === wanted).map(({ file, line }) => `${file}:${line}`);
    const message = `${say(places.length)}: ${firstFew(places, MAX_NAMED)}.`;
    return places.length > 0 ? [{ code: 'not-covered', message }] : [];
  };
  return [
    ...notice(
      'gap',
      (count) => `The rules could parse only a part of ${plural(count, 'infrastructure file')}`,
    ),
    ...notice(
      'template',
      (count) =>
        `The rules looked only for secrets in ${plural(count, 'template')} that must be rendered to be parsed`,
    ),
  ];
}
