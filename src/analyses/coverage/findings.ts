import { distinctBy, remember } from '../../base/collections';
import { formatCount, plural } from '../../base/format';
import { type Claim, FindingMaker } from '../../code/findings/make-finding';
import { pacedMap } from '../../platform/paced';
import { formatCoverage, yardstickOf } from '../../report/coverage-wording';
import type { CoverageDetails, Gap, TestSuite } from '../../report/details/coverage';
import type { Finding } from '../../report/finding';
import { masked } from '../../report/masked';
import type { Masker } from '../../workspace/snapshot-types';
import { shortfall } from './tallies';

/** Of each kind. The details list the rest. */
const MAX_FINDINGS = 10;

interface Placed extends Omit<Claim, 'origin' | 'category'> {
  file: string;
  line: number;
}

/** Only a missed line threshold is `medium`, so `--fail-on medium` is a gate on it alone. */
export async function findingsOf(details: CoverageDetails, masker: Masker): Promise<Finding[]> {
  const { gaps, tests } = details;
  // The report's line numbers no longer fit these files.
  const stale = new Set(details.files.filter((entry) => entry.stale).map(({ file }) => file));
  const atStartIfStale = (claim: Placed): Placed => (stale.has(claim.file) ? { ...claim, line: 1 } : claim);
  const claims = [
    ...missedLines(details).map(atStartIfStale),
    ...missedBranches(details).map(atStartIfStale),
    ...gaps
      .filter(({ file }) => !stale.has(file))
      .slice(0, MAX_FINDINGS)
      .map(ofGap),
    ...tests.withoutAssertion.slice(0, MAX_FINDINGS).map(ofTestWithoutAssertion),
    ...tests.skipped.slice(0, MAX_FINDINGS).map(ofSkippedTest),
  ];
  const makers = new Map<string, FindingMaker>();
  const findings = await pacedMap(claims, ({ file, line, ...claim }) => {
    const text = masker.file(file) ?? masked``;
    const maker = remember(makers, file, () => new FindingMaker(file, text));
    const shown = Math.min(line, maker.lines.lineCount);
    const end = maker.lines.endOf(shown);
    const span = { start: end - text.slice(maker.lines.startOf(shown), end).trimStart().length, end };
    return maker.make({ ...claim, origin: 'rule', category: 'coverage' }, span, {
      variant: span.start < end ? 0 : shown,
    });
  });
  return distinctBy(findings, ({ id }) => id);
}

function missedLines(details: CoverageDetails): Placed[] {
  const { totals, threshold, pathToThreshold: path } = details;
  const first = path?.steps[0];
  if (!totals || !first) {
    return [];
  }
  const { unit, of, format } = yardstickOf(details);
  const tally = of(totals);
  return [
    {
      file: first.file,
      line: first.line,
      ruleId: 'coverage/threshold',
      severity: 'medium',
      title: `${unit === 'line' ? 'Line' : 'Statement'} coverage is ${format(tally)}, below the threshold of ${threshold}%`,
      description: `Tests run ${formatCount(tally.covered)} of ${plural(tally.total, unit)}. This is the place with the most ${unit}s that never ran.`,
      remediation: `Cover ${plural(path.linesNeeded, `more ${unit}`)}. Testing ${plural(path.steps.length, 'place')} fully would do it, starting with this one.`,
    },
  ];
}

function missedBranches({ totals, threshold, files }: CoverageDetails): Placed[] {
  const branches = totals?.branches;
  const needed = branches ? shortfall(branches, threshold) : 0;
  const [worst] = files.toSorted(
    (a, b) => (b.branches ? shortfall(b.branches, 100) : 0) - (a.branches ? shortfall(a.branches, 100) : 0),
  );
  if (!branches || needed === 0 || !worst) {
    return [];
  }
  return [
    {
      file: worst.file,
      line: worst.branchLines.find(([, taken, total]) => taken < total)?.[0] ?? 1,
      ruleId: 'coverage/branch-threshold',
      severity: 'low',
      title: `Branch coverage is ${formatCoverage(branches)}, below the threshold of ${threshold}%`,
      description: `Tests take ${formatCount(branches.covered)} of ${plural(branches.total, 'branch', 'branches')}. This file has the most that were not taken.`,
      remediation: `Cover ${plural(needed, 'more branch', 'more branches')}.`,
    },
  ];
}

function ofGap({ kind, file, line, symbol, reasons }: Gap): Placed {
  const wording = {
    function: {
      title: `No test runs ${symbol}`,
      remediation: 'Add a test that calls it and checks the result.',
    },
    branch: {
      title: symbol ? `Untested branch in ${symbol}` : 'Untested code',
      remediation: 'Add a test whose input leads here.',
    },
    module: {
      title: 'No test imports this file',
      remediation:
        'Add a test for it. If tests reach it through a process or a server, a coverage report will show that.',
    },
  }[kind];
  const severity = kind === 'module' ? 'info' : 'low';
  return {
    file,
    line,
    ruleId: `coverage/untested-${kind}`,
    severity,
    description: `${reasons.join('. ')}.`,
    ...wording,
  };
}

function ofTestWithoutAssertion({ file, line, name }: TestSuite['withoutAssertion'][number]): Placed {
  return {
    file,
    line,
    ruleId: 'coverage/no-assertion',
    severity: 'low',
    title: `Test asserts nothing: ${name}`,
    description: 'No assertion was found in this test or its helpers, so it fails only if the code throws.',
    remediation: 'Check the result or the effect.',
  };
}

function ofSkippedTest({ file, line, name }: TestSuite['skipped'][number]): Placed {
  return {
    file,
    line,
    ruleId: 'coverage/skipped-test',
    severity: 'info',
    title: `Skipped test: ${name}`,
    description: 'This test never runs.',
    remediation: 'Repair it and switch it on, or delete it.',
  };
}
