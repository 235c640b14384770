// Which names of a value a rule could match, now or after further steps. Calls that differ only in others share a summary.
import { alternativesOf, holderOf } from '../rules/patterns';
import type { Pattern, RuleSet } from '../rules/rule-types';

const WORD = /[\w$]+/g;

function patternsOf({
  sources,
  sinks,
  misuses,
  models,
  channels,
  operations,
  parameters,
}: RuleSet): Pattern[] {
  return [
    ...[...sources, ...sinks, ...misuses, ...models, ...channels].flatMap((rule) => [
      ('call' in rule && rule.call) ||
        ('read' in rule && rule.read) ||
        ('assign' in rule && rule.assign) ||
        ('holder' in rule && rule.holder) ||
        [],
      ...(('when' in rule && rule.when) || []).map(({ named = [] }) => named),
    ]),
    ...[...parameters, ...sinks.flatMap((sink) => ('returnedBy' in sink ? sink.returnedBy : []))].map(
      ({ functionAnnotation = [] }) => functionAnnotation,
    ),
    ...operations.map(({ on = [] }) => on),
  ];
}

export function relevanceOf(rules: RuleSet): (name: string) => boolean {
  const starts = new Set<string>();
  /** What comes before a `*`, and the words that come after one that starts a pattern. */
  const [heads, words] = [new Set<string>(), new Set<string>()];
  for (const name of patternsOf(rules).flatMap(alternativesOf)) {
    const star = name.indexOf('*');
    const head = star === -1 ? name : name.slice(0, star);
    for (const word of /^[?*]/.test(name) ? (holderOf(name).match(WORD) ?? []) : []) {
      words.add(word);
    }
    if (star > 1) {
      heads.add(head);
    }
    for (let start = head; start !== '' && !starts.has(start); start = holderOf(start)) {
      starts.add(start);
    }
  }
  const [allHeads, allWords] = [[...heads], [...words]];
  return (name) =>
    starts.has(name) ||
    allHeads.some((head) => name.startsWith(head)) ||
    (name.match(WORD) ?? []).slice(-2).some((word) => allWords.some((end) => word.endsWith(end)));
}
