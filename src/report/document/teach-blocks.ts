import { formatCount } from '../../base/format';
import type { Affected, TaughtRule, TeachDetails } from '../details/teach';
import {
  ACCESS_TITLE,
  describeAccessChange,
  describeAffected,
  describeRule,
  describeSigns,
  EFFECT_TITLES,
} from '../teach-wording';
import { type Block, list, section, table } from './blocks';

export function teachBlocks({
  rules,
  changes,
  effect,
  refused,
  candidates,
  unlisted,
}: TeachDetails): Block[] {
  return [
    ...section('Proposed rules', ...rules.flatMap(ruleBlocks)),
    ...section(
      'Changes to the rule files',
      ...changes.map(({ diff }): Block => ({ kind: 'code', text: diff })),
    ),
    ...EFFECT_TITLES.flatMap(([part, title]) => section(title, list((effect?.[part] ?? []).map(lineOf)))),
    ...section(
      ACCESS_TITLE,
      list((effect?.endpoints ?? []).map((one) => `${describeAccessChange(one)} at ${one.file}:${one.line}`)),
    ),
    ...section(
      'Refused proposals',
      list(refused.map(({ call, role, reason }) => `${call} as ${role}. ${reason}`)),
    ),
    ...section(
      'Calls that no rule describes',
      table(
        ['Call', 'Why', 'Uses', 'First use'],
        candidates.map(({ call, signs, useCount, uses: [first] }) => [
          call,
          describeSigns(signs),
          formatCount(useCount),
          first ? `${first.file}:${first.line}` : '',
        ]),
      ),
      list(unlisted > 0 ? [`and ${formatCount(unlisted)} more. Name a folder to see those in it.`] : []),
    ),
  ];
}

function ruleBlocks(rule: TaughtRule): Block[] {
  return [
    { kind: 'heading', level: 3, text: `${rule.call} ${describeRule(rule)}` },
    { kind: 'text', tone: 'quiet', text: `${rule.file}:${rule.line} (quote checked)` },
    { kind: 'text', text: rule.reason && `From the model: ${rule.reason}` },
    ...rule.hides.map(
      (finding): Block => ({ kind: 'text', tone: 'warning', text: `Hides: ${lineOf(finding)}` }),
    ),
  ];
}

function lineOf(finding: Affected): string {
  return `${finding.title} at ${finding.file}:${finding.line} (${describeAffected(finding)})`;
}
