import type { Claim } from '../../../code/findings/make-finding';
import type { Dismissal, Severity } from '../../../report/finding';
import { builtInRules } from '../../../security/rules/built-in';
import { categoryOfFamily } from '../same-flaw';
import type { SarifMessage, SarifResult, SarifRule, SarifRun } from './sarif-schema';

const MAX_TITLE_LENGTH = 160;
const MAX_TEXT_LENGTH = 4000;
const BY_LEVEL = { error: 'high', warning: 'medium', note: 'low', none: 'info' } as const;
const LOWEST_SCORES: readonly [Severity, number][] = [
  ['critical', 9],
  ['high', 7],
  ['medium', 4],
  ['low', 0.1],
];

type Mask = (text: string) => string;

/** What a result says. Text is masked before it is cut, since half a secret is not recognised. */
export function claimOf(result: SarifResult, run: SarifRun, mask: Mask): Claim {
  const rule = ruleOf(result, run);
  const tool = run.tool.driver.name ?? 'Another scanner';
  const id = result.ruleId ?? result.rule?.id ?? rule?.id ?? 'result';
  const message = mask(textOf(result.message, rule));
  const short = mask(rule?.shortDescription?.text ?? '');
  const help = mask(rule?.help?.text ?? '');
  // Some descriptions only repeat the rule's id, or are the message with its blanks not filled in.
  const isTitle = !short.includes(id) && !/\{\w*\}/.test(short);
  const [title = ''] = ((isTitle && short) || message || mask(id)).trim().split('\n');
  const cwe = cweOf(result, rule);
  return {
    origin: 'import',
    ruleId: mask(`${tool.toLowerCase().replace(/\W+/g, '-')}/${id}`).slice(0, MAX_TITLE_LENGTH),
    severity: severityOf(result, rule),
    category: categoryOf(cwe),
    cwe,
    title: title.length > MAX_TITLE_LENGTH ? `${title.slice(0, MAX_TITLE_LENGTH)}…` : title,
    description: message.slice(0, MAX_TEXT_LENGTH),
    remediation: help === short ? '' : help.slice(0, MAX_TEXT_LENGTH),
    dismissal: dismissalOf(result, tool, mask),
  };
}

/** Fills in placeholders, and keeps only the words of a link to another location. */
export function textOf(message: SarifMessage | undefined, rule?: SarifRule): string {
  const template =
    message?.text ?? message?.markdown ?? rule?.messageStrings?.[message?.id ?? '']?.text ?? '';
  return template
    .replace(/(?<!\\)\[([^[\]\n]*)\]\(\d+\)/g, '$1')
    .replace(/\\([\\[\]])/g, '$1')
    .replace(/\{\{|\}\}|\{(\d+)\}/g, (match, position?: string) =>
      position === undefined ? match.charAt(0) : (message?.arguments[Number(position)] ?? match),
    );
}

function ruleOf({ ruleId, ruleIndex, rule }: SarifResult, { tool }: SarifRun): SarifRule | undefined {
  const id = ruleId ?? rule?.id;
  const component = tool.extensions[rule?.toolComponent?.index ?? -1] ?? tool.driver;
  const indexed = component.rules[ruleIndex ?? rule?.index ?? -1];
  if (id === undefined || indexed?.id === id) {
    return indexed;
  }
  const rules = [tool.driver, ...tool.extensions].flatMap((one) => one?.rules ?? []);
  return rules.find((candidate) => candidate?.id === id) ?? indexed;
}

function severityOf(result: SarifResult, rule: SarifRule | undefined): Severity {
  const score = result.properties?.['security-severity'] ?? rule?.properties?.['security-severity'];
  if (score === undefined) {
    return BY_LEVEL[result.level ?? rule?.defaultConfiguration?.level ?? 'warning'];
  }
  return LOWEST_SCORES.find(([, lowest]) => score >= lowest)?.[0] ?? 'info';
}

/** Scanners give it as a tag, as a property, or as a reference into the CWE taxonomy. */
function cweOf(result: SarifResult, rule: SarifRule | undefined): number | undefined {
  const taxa = [...result.taxa, ...(rule?.relationships.map(({ target }) => target) ?? [])];
  const labels = [
    ...[result.properties, rule?.properties].flatMap((properties) => [
      ...(properties?.tags ?? []),
      `cwe-${String(properties?.cwe)}`,
    ]),
    ...taxa.map(({ id, toolComponent }) => `${toolComponent?.name}-${id}`),
  ];
  const digits = labels.join(' ').match(/\bcwe[-: ]?0*([1-9]\d{0,4})\b/i)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

function categoryOf(cwe: number | undefined): string {
  const ofRule = Object.values(builtInRules().weaknesses).find((rule) => rule.cwe === cwe)?.category;
  return ofRule ?? (cwe === undefined ? undefined : categoryOfFamily(cwe)) ?? 'other';
}

function dismissalOf({ suppressions }: SarifResult, tool: string, mask: Mask): Dismissal | undefined {
  const isAccepted =
    suppressions.length > 0 && suppressions.every(({ status = 'accepted' }) => status === 'accepted');
  const reason = suppressions[0]?.justification || `Suppressed in ${tool}`;
  return isAccepted ? { by: 'scanner', reason: mask(reason).slice(0, MAX_TEXT_LENGTH) } : undefined;
}
