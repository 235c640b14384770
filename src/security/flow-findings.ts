import { FindingMaker, occurrenceCounter } from '../code/findings/make-finding';
import { paced, pacedFlatMap } from '../platform/paced';
import { compareFindings, type Finding, type Location, type TraceStep } from '../report/finding';
import type { MaskedText } from '../report/masked';
import type { Reach } from './endpoints/reach';
import { FlawFixes, type ImportedFiles } from './fixes/flaw-fixes';
import type { QuickFix } from './fixes/quick-fix';
import { type Flaw, flawsOf } from './flaws';
import type { Flow, FlowStep } from './flow/requests';
import { builtInRules } from './rules/built-in';
import type { Rules, Weakness } from './rules/rule-types';

const MAX_STEP_SNIPPET = 200;
/** The message of a step that is another sink, and not on the way. */
export const LATER_USE = 'It is also used here, later';
const MAX_REPEATS = 20;

interface Extras {
  /** Their imports tell which library a quick fix is for. */
  files?: ImportedFiles;
  onFix?: (findingId: string, fix: QuickFix) => void;
  reach?: Reach;
}

/** One finding for each flaw, however many ways lead there. */
export async function flowFindings(
  flows: readonly Flow[],
  textOf: (path: string) => MaskedText | undefined,
  rules: Rules = builtInRules(),
  { files, onFix, reach }: Extras = {},
): Promise<Finding[]> {
  const makers = new Map<string, FindingMaker | undefined>();
  const makerFor = (file: string): FindingMaker | undefined => {
    const text = makers.has(file) ? undefined : textOf(file);
    makers.set(file, text === undefined ? makers.get(file) : new FindingMaker(file, text));
    return makers.get(file);
  };

  const textAt = (place: Location): string => {
    const maker = makerFor(place.file);
    return maker?.snippetOf(maker.spanOf(place)) ?? '';
  };
  const inOrder = (await flawsOf(flows, rules, textAt)).sort((a, b) => a.place.column - b.place.column);
  const fixes = await paced(() => new FlawFixes(flows, rules, makerFor, files));
  const nextOnLine = occurrenceCounter();
  const findings = await pacedFlatMap(inOrder, (flaw) => {
    const { file, line } = flaw.place;
    const maker = makerFor(file);
    if (!maker) {
      return [];
    }
    const made = findingOf(flaw, rules, maker, makerFor, nextOnLine(`${flaw.flow.rule} ${file} ${line}`));
    const endpoints = reach?.ofFlaw(flaw, rules);
    const finding = endpoints ? { ...made, endpoints } : made;
    const fix = fixes.of(flaw);
    if (fix) {
      onFix?.(finding.id, fix);
    }
    return [fix ? { ...finding, quickFix: fix.title } : finding];
  });
  return paced(() => findings.sort(compareFindings));
}

function findingOf(
  { flow, ways, place: mend, repeats, advice, confidence, notes }: Flaw,
  { weaknesses, kinds }: Rules,
  maker: FindingMaker,
  makerFor: (file: string) => FindingMaker | undefined,
  variant: number,
): Finding {
  const { title, severity, category, cwe, explanation, remedy } =
    weaknesses[flow.rule] ?? sinkFromSettings(flow.rule);
  const { rule, steps } = flow;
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
      : [
          ...steps.map((step, position) => ({
            ...stepAt(step, describeStep(step, kinds)),
            ...(ways.some((way) => bypasses(way, flow, position)) && { bypassed: true }),
          })),
          ...repeats.slice(0, MAX_REPEATS).map((other) => stepAt(other, LATER_USE)),
          stepAt(flow, 'It is used here'),
        ];
  const claim = {
    origin: 'rule',
    ruleId: rule,
    title,
    severity: advice?.severity ?? severity,
    confidence,
    category,
    cwe,
    description: [explanation, ...notes].join(' '),
    remediation: advice?.remedy ?? remedy,
    trace,
  } as const;
  return maker.make(claim, maker.spanOf(mend), { variant });
}

/** A way also stands for its `origins`, of whose steps only the first is known. */
function bypasses({ steps, origins = [] }: Flow, flow: Flow, position: number): boolean {
  const lineOf = ({ file, line }: Location = flow): string => `${file} ${line}`;
  const differ = (places: Location[]): boolean => new Set(places.map(lineOf)).size > 1;
  const isInCaller = flow.steps.slice(position).some(({ action }) => action === 'passed');
  return (
    !steps.some((step) => lineOf(step) === lineOf(flow.steps[position])) ||
    (position === 0 && differ(origins.map(({ source }) => source))) ||
    (isInCaller && differ(origins.map(({ within }) => within)))
  );
}

/** A sink in the settings may have a CWE that no weakness has. Its rule is then named like `cwe-1236`. */
function sinkFromSettings(
  rule: string,
): Pick<Weakness, 'title' | 'severity' | 'category' | 'cwe' | 'explanation' | 'remedy'> {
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
