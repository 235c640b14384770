import { groupBy } from '../base/collections';
import { FindingMaker, occurrenceCounter } from '../code/findings/make-finding';
import { pacedFlatMap } from '../platform/paced';
import { compareFindings, type Finding, type Location, type TraceStep } from '../report/finding';
import type { MaskedText } from '../report/masked';
import type { Flow, FlowStep } from './flow/requests';
import { builtInRules } from './rules/built-in';
import type { Rules, Weakness } from './rules/rule-types';

const MAX_STEP_SNIPPET = 200;

/** One finding for each rule and sink, however many ways lead there. */
export async function flowFindings(
  flows: readonly Flow[],
  textOf: (path: string) => MaskedText | undefined,
  rules: Rules = builtInRules(),
): Promise<Finding[]> {
  const makers = new Map<string, FindingMaker | undefined>();
  const makerFor = (file: string): FindingMaker | undefined => {
    const text = makers.has(file) ? undefined : textOf(file);
    makers.set(file, text === undefined ? makers.get(file) : new FindingMaker(file, text));
    return makers.get(file);
  };

  // The calls of one chain all start at the same place, and are one flaw.
  const bySink = groupBy(flows, ({ rule, file, line, column }) => `${rule} ${file} ${line} ${column}`);
  const inOrder = [...bySink.values()].sort(([a], [b]) => (a?.column ?? 0) - (b?.column ?? 0));
  const nextOnLine = occurrenceCounter();
  const findings = await pacedFlatMap(inOrder, (ways) => {
    const [flow] = ways.toSorted((a, b) => a.steps.length - b.steps.length);
    const maker = flow && makerFor(flow.file);
    return flow && maker
      ? [findingOf(flow, rules, maker, makerFor, nextOnLine(`${flow.rule} ${flow.file} ${flow.line}`))]
      : [];
  });
  return findings.sort(compareFindings);
}

function findingOf(
  flow: Flow,
  { weaknesses, kinds }: Rules,
  maker: FindingMaker,
  makerFor: (file: string) => FindingMaker | undefined,
  variant: number,
): Finding {
  const { title, severity, category, cwe, explanation, remedy } =
    weaknesses[flow.rule] ?? sinkFromSettings(flow.rule);
  const { rule, steps, ...sink } = flow;
  const stepAt = (place: Location, message: string): TraceStep => {
    const { file, line, column, endLine, endColumn } = place;
    const stepMaker = makerFor(file);
    const firstLine =
      stepMaker?.snippetOf(
        stepMaker.widen(stepMaker.spanOf({ ...place, endLine: line, endColumn: column })),
      ) ?? '';
    return { file, line, column, endLine, endColumn, message, snippet: firstLine.slice(0, MAX_STEP_SNIPPET) };
  };
  const trace =
    steps.length === 0
      ? undefined
      : [...steps.map((step) => stepAt(step, describeStep(step, kinds))), stepAt(sink, 'It is used here')];
  const claim = {
    origin: 'rule',
    ruleId: rule,
    title,
    severity,
    category,
    cwe,
    description: explanation,
    remediation: remedy,
    trace,
  } as const;
  return maker.make(claim, maker.spanOf(flow), { variant });
}

/** A sink in the settings may have a CWE that no weakness has. Its rule is then named like `cwe-117`. */
function sinkFromSettings(rule: string): Omit<Weakness, 'from' | 'safeWhen' | 'needsText'> {
  const cwe = Number(rule.replace('cwe-', ''));
  return {
    title: `Untrusted input reaches a sink (CWE-${cwe})`,
    severity: 'high',
    category: 'injection',
    cwe,
    explanation: 'The project’s configuration says that this call must not get untrusted input.',
    remedy: 'Validate the value, or pass it through one of the project’s sanitizers.',
  };
}

function describeStep({ action, subject }: FlowStep, kinds: Rules['kinds']): string {
  const name = subject.startsWith('%') ? '' : subject;
  switch (action) {
    case 'source':
      return kinds[subject]?.message ?? 'It starts here';
    case 'assigned':
      return name ? `Assigned to ${name}` : 'Stored';
    case 'passed':
      return `Passed to ${name || 'a function'}`;
    case 'returned':
      return `Returned from ${name || 'a function'}`;
    case 'stored':
      return 'Stored';
  }
}
