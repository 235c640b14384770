// The findings that a team had when it started. They are shown as known, and fail nothing.
import * as z from 'zod';
import type { Finding } from '../../../report/finding';
import { isAdvisory } from '../../../report/package-findings';
import type { ReportOf } from '../../../report/report';
import { coversFile } from '../../scope';
import { BASELINE_PATH } from './dismissal-file';
import { readEntryFile, updateEntryFile } from './entry-file';
import type { Subject } from './follow-entries';
import { followWithValues, valueIdOf } from './follow-values';

const entrySchema = z.looseObject({
  id: z.string().min(1),
  /** See `Finding`. */
  valueId: z.string().optional(),
  rule: z.string().optional(),
  file: z.string().optional(),
  /** See `Finding`. */
  surroundings: z.string().optional(),
  /** What found it. Default: a rule. */
  by: z.enum(['model', 'import', 'advisory', 'history']).optional(),
  /** How many endpoints reached it. */
  endpoints: z.int().optional(),
});
type Entry = z.infer<typeof entrySchema>;
const FILE = { path: BASELINE_PATH, list: 'known', entry: entrySchema };

export class Baseline {
  private readonly byId: Map<string, Entry>;
  /** From the id that a finding has now to that of its entry. */
  private readonly followed = new Map<string, string>();

  private constructor(private readonly entries: readonly Entry[]) {
    this.byId = new Map(entries.map((entry) => [entry.id, entry]));
  }

  /** Throws an `InputError` if there is a file that cannot be used. */
  static async load(root: string): Promise<Baseline> {
    return new Baseline(await readEntryFile(root, FILE));
  }

  /** Finds the flaws that have another id by now, as after a file was renamed. */
  async follow(findings: readonly Finding[], subject: Subject): Promise<void> {
    const followed =
      this.entries.length > 0
        ? await followWithValues(this.entries, findings, {
            ...subject,
            history: subject.history.of(BASELINE_PATH),
          })
        : [];
    for (const [id, entryId] of followed) {
      this.followed.set(id, entryId);
    }
  }

  /** What a change brings in is never known, and neither is a flaw that has gained a way in. */
  mark(finding: Finding): Finding {
    const { id, change, endpoints = [] } = finding;
    const entry = this.byId.get(this.followed.get(id) ?? id);
    const isKnown =
      entry && change !== 'new' && endpoints.length <= (entry.endpoints ?? Number.POSITIVE_INFINITY);
    return isKnown ? { ...finding, known: true } : finding;
  }
}

/** Replaces the entries that this scan could have found again, and keeps the others. Gives how many there are now. */
export async function writeBaseline(
  root: string,
  report: ReportOf<'security'>,
  hasImports: boolean,
): Promise<number> {
  const { details, scope, runtime, outcome } = report;
  const wasSought: Record<NonNullable<Entry['by']> | 'rule', boolean> = {
    rule: !details.history,
    history: details.history !== undefined,
    model: runtime !== 'none' && !details.history,
    import: hasImports,
    advisory: details.advisories?.state === 'checked',
  };
  const found = report.findings.filter(({ dismissal }) => !dismissal).map(entryOf);
  const ids = new Set(found.map(valueIdOf));
  const stays = ({ id, valueId = id, by, file = '' }: Entry): boolean =>
    !ids.has(valueId) && (outcome !== 'complete' || !wasSought[by ?? 'rule'] || !coversFile(scope, file));
  let count = 0;
  await updateEntryFile(root, FILE, (entries) => {
    const all = [...entries.filter(stays), ...found];
    count = all.length;
    return all;
  });
  return count;
}

function entryOf(finding: Finding): Entry {
  const { id, valueId, ruleId, cwe, category, file, surroundings, origin, commit, endpoints } = finding;
  const byRule = isAdvisory(finding) ? 'advisory' : commit && 'history';
  return {
    id,
    valueId,
    rule: ruleId ?? (cwe === undefined ? category : `CWE-${cwe}`),
    file,
    surroundings,
    by: origin === 'rule' ? byRule || undefined : origin,
    endpoints: endpoints?.length,
  };
}
