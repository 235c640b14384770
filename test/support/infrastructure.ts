import { assumeMasked } from '../../src/report/masked';
import { checkUnits } from '../../src/security/infrastructure/check-units';
import { infrastructureFindings } from '../../src/security/infrastructure/findings';
import { formatOf } from '../../src/security/infrastructure/formats';
import type { Unit } from '../../src/security/infrastructure/job';
import { terraformUnits } from '../../src/security/infrastructure/units';
import type { RuleDocument } from '../../src/security/rules/compile-rules';
import { rulesWith } from '../../src/security/rules/team';

/** Checks these files in this thread. Each of `found` is like `main.tf:3 open-port:high`, with `?` for low confidence. */
export async function checkInfrastructure(files: Record<string, string>, documents: RuleDocument[] = []) {
  const all = Object.entries(files).map(([path, text]) => ({ path, text, format: formatOf(path, text) }));
  const units: Unit[] = [
    ...all.flatMap(({ path, format }) =>
      format && format !== 'terraform' ? { format, paths: [path], context: [] } : [],
    ),
    ...terraformUnits(all.filter(({ format }) => format === 'terraform')),
  ];
  const results = await checkUnits({ units, texts: new Map(Object.entries(files)), documents });
  const matches = results.flatMap((result) => result.matches);
  const findings = await infrastructureFindings(
    matches,
    (path) => assumeMasked(files[path]!),
    rulesWith(documents),
  );
  return {
    findings,
    found: findings.map(
      ({ file, line, ruleId, severity, confidence }) =>
        `${file}:${line} ${ruleId}:${severity}${confidence === 'low' ? '?' : ''}`,
    ),
    rules: matches.map(({ rule }) => rule),
    faults: results.flatMap((result) => result.faults),
  };
}
