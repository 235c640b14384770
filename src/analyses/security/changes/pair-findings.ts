import { groupBy } from '../../../base/collections';
import { LineMap } from '../../../base/line-map';
import type { Finding } from '../../../report/finding';
import { followLine, type Hunk } from './line-diff';
import { hasNewWayIn } from './new-ways';

/** What formatters change: spacing, the kind of quote, and optional commas, semicolons and brackets. */
const FORMATTING = /[\s'"`,;()]+/g;

/** One file before and after. The texts are not masked, since a replaced secret is another finding. */
export interface FileChange {
  file: string;
  /** Differs from `file` after a rename. */
  oldFile: string;
  oldText: string;
  text: string;
  hunks: readonly Hunk[];
}

export interface Pairing {
  /** Of the findings after the change. */
  added: Finding[];
  kept: Finding[];
  /** Those of `kept` that are no longer of low confidence, or that requests have a new way to. */
  worse: Finding[];
  /** Of the findings before it. */
  gone: Finding[];
}

interface Placed {
  finding: Finding;
  /** In the new text. */
  line: number;
  isKept: boolean;
  code: string;
}

type Test = (old: Placed, now: Placed) => boolean;

/** For equal code. Untouched lines pair first, so that a copy of a flaw cannot pass for the original. */
const TESTS: Test[] = [(old, now) => old.isKept && old.line === now.line, (old) => !old.isKept];

/** Tells which findings are the same on both sides. Ids cannot: they change with a path or a line break. */
export function pairFindings(
  before: readonly Finding[],
  after: readonly Finding[],
  changes: readonly FileChange[],
): Pairing {
  const byOldFile = new Map(changes.map((change) => [change.oldFile, change]));
  const byFile = new Map(changes.map((change) => [change.file, change]));
  const earlier = groupBy(before, ({ ruleId, file }) => `${ruleId} ${byOldFile.get(file)?.file ?? file}`);
  const paired = new Set<Finding>();
  const worse: Finding[] = [];

  for (const [key, findings] of groupBy(after, ({ ruleId, file }) => `${ruleId} ${file}`)) {
    const change = byFile.get(findings[0]?.file ?? '');
    const olds = place(earlier.get(key) ?? [], change?.oldText, change?.hunks);
    const candidates = groupBy(place(findings, change?.text), ({ code }) => code);
    for (const isSame of TESTS) {
      for (const old of olds.filter(({ finding }) => !paired.has(finding))) {
        const [nearest] = (candidates.get(old.code) ?? [])
          .filter((now) => !paired.has(now.finding) && isSame(old, now))
          .sort((a, b) => Math.abs(a.line - old.line) - Math.abs(b.line - old.line));
        if (nearest) {
          paired.add(old.finding).add(nearest.finding);
          const isSurer = old.finding.confidence === 'low' && nearest.finding.confidence !== 'low';
          if (isSurer || hasNewWayIn(old.finding, nearest.finding)) {
            worse.push(nearest.finding);
          }
        }
      }
    }
  }
  return {
    added: after.filter((finding) => !paired.has(finding)),
    kept: after.filter((finding) => paired.has(finding)),
    worse,
    gone: before.filter((finding) => !paired.has(finding)),
  };
}

/** Without a text the file has not changed, and a position is all the identity that code needs. */
function place(
  findings: readonly Finding[],
  text: string | undefined,
  hunks: readonly Hunk[] = [],
): Placed[] {
  const lines = new LineMap(text ?? '');
  return findings.map((finding) => {
    const { line, column, endLine, endColumn } = finding;
    const code = text?.slice(lines.offsetOf(line, column), lines.offsetOf(endLine, endColumn));
    return {
      finding,
      ...followLine(hunks, line),
      code: code?.replace(FORMATTING, '') ?? `${line}:${column}`,
    };
  });
}
