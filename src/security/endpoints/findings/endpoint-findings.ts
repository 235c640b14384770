import { groupBy, remember } from '../../../base/collections';
import { FindingMaker } from '../../../code/findings/make-finding';
import { compareFindings, type Finding, type Location } from '../../../report/finding';
import type { MaskedText } from '../../../report/masked';
import type { Rules } from '../../rules/rule-types';
import type { EndpointFacts } from '../facts';
import { refsTo } from '../reach';
import { missingGuards } from './missing-guards';
import { missingOwners } from './missing-owners';

const MAX_STEP_SNIPPET = 200;
const WEAKNESSES = /^missing-(authentication|authorization|owner-check)$/;

export function isEndpointFinding({ ruleId = '' }: Finding): boolean {
  return WEAKNESSES.test(ruleId);
}

/** What comparing all of a project's endpoints shows. Each finding lies on its endpoint's declaration. */
export async function endpointFindings(
  endpoints: readonly EndpointFacts[],
  textOf: (path: string) => MaskedText | undefined,
  { weaknesses }: Rules,
): Promise<Finding[]> {
  const makers = new Map<string, FindingMaker | null>();
  const lineAt = ({
    file,
    line,
  }: Location): { maker: FindingMaker; start: number; end: number } | undefined => {
    const maker = remember(makers, file, () => {
      const text = textOf(file);
      return text === undefined ? null : new FindingMaker(file, text);
    });
    const [start = 0, end = 0] = maker ? [maker.lines.startOf(line), maker.lines.endOf(line)] : [];
    return maker
      ? { maker, start: start + Math.max(0, maker.text.slice(start, end).search(/\S/)), end }
      : undefined;
  };
  const flaws = [...(await missingGuards(endpoints)), ...(await missingOwners(endpoints))];
  const findings = flaws.flatMap(({ weakness: ruleId, endpoint, confidence, note, evidence }) => {
    const [weakness, place] = [weaknesses[ruleId], lineAt(endpoint.at)];
    if (!weakness || !place) {
      return [];
    }
    const { title, severity, category, cwe, explanation, remedy } = weakness;
    const trace = [...evidence, { at: endpoint.at, message: 'The endpoint is declared here' }].flatMap(
      ({ at, message }) => {
        const own = lineAt(at);
        return own
          ? {
              file: at.file,
              ...own.maker.lines.rangeOf(own.start, own.end),
              message,
              snippet: own.maker.snippetOf(own).slice(0, MAX_STEP_SNIPPET),
            }
          : [];
      },
    );
    const claim = {
      origin: 'rule',
      ruleId,
      title,
      severity,
      confidence,
      category,
      cwe,
      description: `${explanation} ${note}`,
      remediation: remedy,
      trace,
    } as const;
    return { ...place.maker.make(claim, { start: place.start, end: place.end }), endpoint };
  });
  // One declaration may stand for several methods or paths.
  return [...groupBy(findings, ({ id }) => id).values()]
    .map((all): Finding => {
      const { endpoint: _, ...finding } = all.at(-1) ?? all[0];
      return { ...finding, endpoints: refsTo(all.map(({ endpoint }) => endpoint)) };
    })
    .sort(compareFindings);
}
