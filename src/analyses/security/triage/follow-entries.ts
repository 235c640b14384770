import { groupBy } from '../../../base/collections';
import { LineMap } from '../../../base/line-map';
import { fileDigest, Outline, type Place, partsOf } from '../../../code/findings/identity';
import { FindingMaker } from '../../../code/findings/make-finding';
import { paced } from '../../../platform/paced';
import type { Finding } from '../../../report/finding';
import type { MaskedText } from '../../../report/masked';
import { isSecret } from '../../../security/secret-findings';
import { maskText } from '../../../workspace/secrets/mask';
import { withUnixLineEnds } from '../../../workspace/text';
import type { DismissalEntry } from './dismissal-file';
import type { DismissalHistory } from './dismissal-history';
import { FIRST_ID, type FirstIdSource, firstIdsOf, flat, offsetsOf, quotedCode } from './first-ids';

/** The project that the findings were made from. */
export interface Subject {
  /** Every file that is there, skipped ones too. */
  paths: readonly string[];
  read(path: string): Promise<{ text: string; masked: MaskedText } | undefined>;
  history: DismissalHistory;
}

/**
 * Finds the flaws of entries whose id no finding has: the file was renamed, the code has gained or lost a twin, or
 * the id is of the first kind. Gives each such finding's id with that of its entry. In doubt, a finding stays open.
 */
export async function followEntries(
  entries: readonly DismissalEntry[],
  findings: readonly Finding[],
  subject: Subject,
): Promise<Map<string, string>> {
  const present = new Set(findings.map(({ id }) => id));
  const written = new Set(entries.map(({ id }) => id));
  const lost = entries.filter(({ id }) => !present.has(id));
  if (lost.length === 0) {
    return new Map();
  }
  const follower = new Follower(
    findings.filter(({ id, commit }) => partsOf(id) && commit === undefined),
    subject,
  );
  const followed = new Map<string, string>();
  for (const entry of lost) {
    const finding = await follower.findingOf(entry);
    if (finding && !written.has(finding.id) && !followed.has(finding.id)) {
      followed.set(finding.id, entry.id);
    }
  }
  return followed;
}

class Follower {
  private readonly byFlaw: Map<string, Finding[]>;
  private readonly byFile: Map<string, Finding[]>;
  private readonly sources = new Map<string, FirstIdSource | undefined>();
  /** By the path that the ids were made with, which is empty for each finding's own. */
  private readonly firstIds = new Map<string, Map<string, Finding[]>>();
  private fileDigests: Set<string> | undefined;

  constructor(
    findings: readonly Finding[],
    private readonly subject: Subject,
  ) {
    this.byFlaw = groupBy(findings, ({ id }) => partsOf(id)?.flaw ?? '');
    this.byFile = groupBy(findings, ({ file }) => file);
  }

  async findingOf(entry: DismissalEntry): Promise<Finding | undefined> {
    const parts = partsOf(entry.id);
    if (!parts) {
      return FIRST_ID.test(entry.id) ? this.migrated(entry) : undefined;
    }
    const alike = this.byFlaw.get(parts.flaw) ?? [];
    const inFile = alike.filter(({ id }) => partsOf(id)?.file === parts.file);
    const candidates = inFile.length > 0 ? inFile : await this.moved(entry, parts.file, alike);
    const [first] = candidates;
    const isUnique =
      candidates.length === 1 && !parts.surroundings && !partsOf(first?.id ?? '')?.surroundings;
    if (!first || isUnique) {
      return first;
    }
    const surroundings =
      parts.surroundings ?? entry.surroundings ?? (await this.surroundingsThen(entry, first));
    const matching = candidates.filter((finding) => finding.surroundings === surroundings);
    return matching.length === 1 ? matching[0] : undefined;
  }

  /** Those that may be the flaw of a file that is gone. A file that was there beside it holds another flaw. */
  private async moved(entry: DismissalEntry, oldFile: string, alike: readonly Finding[]): Promise<Finding[]> {
    if (alike.length === 0 || this.exists(oldFile)) {
      return [];
    }
    const then = await this.subject.history.filesAt(entry.id);
    const wereBoth = await paced(() =>
      [...(then?.keys() ?? [])].some((path) => fileDigest(path) === oldFile),
    );
    return alike.filter(({ file }) => !(wereBoth && then?.has(file)));
  }

  private exists(file: string): boolean {
    this.fileDigests ??= new Set(this.subject.paths.map(fileDigest));
    return this.fileDigests.has(file);
  }

  /** For an entry that holds only an id: the surroundings that its code had while it was the only one. */
  private async surroundingsThen(entry: DismissalEntry, finding: Finding): Promise<string | undefined> {
    const source = await this.sourceOf(finding.file);
    const key = source?.maker.placeOf(source.maker.spanOf(finding)).key;
    const places = source ? await this.placesThen(entry, finding.file, finding, source) : [];
    return places.find((place) => place.key === key)?.surroundings;
  }

  /**
   * A first id counts equal code from the top of the file, and knows nothing of a secret's value. So the flaw that
   * it meant is looked up in the commit that added the entry.
   */
  private async migrated(entry: DismissalEntry): Promise<Finding | undefined> {
    const finding = await this.withFirstId(entry);
    const source = finding && (await this.sourceOf(finding.file));
    if (!finding || !source) {
      return undefined;
    }
    const oldFile = entry.file ?? finding.file;
    const alike = source.findings.filter(
      ({ ruleId, cwe, snippet }) =>
        ruleId === finding.ruleId && cwe === finding.cwe && snippet === finding.snippet,
    );
    if (isSecret(finding)) {
      const then = await this.subject.history.textAt(entry.id, oldFile);
      const wasThere = (one: Finding): boolean => {
        const { start, code } = quotedCode(one, source);
        return (
          then === undefined ||
          flat(then).includes(flat(source.text.slice(start, start + code.length)).trim())
        );
      };
      return [finding, ...alike].find(wasThere);
    }
    const { start, code } = quotedCode(finding, source);
    const places = await this.placesThen(entry, oldFile, finding, source);
    const meant = places[offsetsOf(code, source.masked).indexOf(start)];
    const same = alike.filter((one) => source.maker.placeOf(source.maker.spanOf(one)).key === meant?.key);
    return (
      same.find(({ surroundings }) => surroundings === meant?.surroundings) ??
      (same.length === 1 ? same[0] : finding)
    );
  }

  private async withFirstId(entry: DismissalEntry): Promise<Finding | undefined> {
    const [inPlace] = (await this.firstIdsAs('')).get(entry.id) ?? [];
    if (inPlace || entry.file === undefined || this.exists(fileDigest(entry.file))) {
      return inPlace;
    }
    const alike = (await this.firstIdsAs(entry.file, entry.rule)).get(entry.id) ?? [];
    const moved = await this.moved(entry, fileDigest(entry.file), alike);
    return moved.length === 1 ? moved[0] : undefined;
  }

  private async firstIdsAs(path: string, rule?: string): Promise<Map<string, Finding[]>> {
    const known = this.firstIds.get(`${path}\n${rule}`);
    if (known) {
      return known;
    }
    const ids = new Map<string, Finding[]>();
    for (const [file, findings] of this.byFile) {
      const source = await this.sourceOf(file);
      for (const finding of findings.filter(
        (one) => !rule || isSecret(one) || (one.ruleId ?? rule) === rule,
      )) {
        for (const id of source ? await paced(() => firstIdsOf(finding, path || file, source)) : []) {
          ids.set(id, [...(ids.get(id) ?? []), finding]);
        }
      }
    }
    this.firstIds.set(`${path}\n${rule}`, ids);
    return ids;
  }

  /** Each place that the finding's code had in the commit that added the entry. */
  private async placesThen(
    entry: DismissalEntry,
    file: string,
    finding: Finding,
    source: FirstIdSource,
  ): Promise<Place[]> {
    const then = await this.subject.history.textAt(entry.id, file);
    if (then === undefined) {
      return [];
    }
    const text = await paced(() => maskText(withUnixLineEnds(then)));
    const outline = new Outline(file, text, new LineMap(text));
    const code = withUnixLineEnds(quotedCode(finding, source).code);
    return offsetsOf(code, text).map((start) => outline.placeOf({ start, end: start + code.length }));
  }

  private async sourceOf(file: string): Promise<FirstIdSource | undefined> {
    if (!this.sources.has(file)) {
      const read = await this.subject.read(file);
      const findings = (this.byFile.get(file) ?? []).toSorted(
        (a, b) => a.line - b.line || a.column - b.column,
      );
      this.sources.set(file, read && { ...read, findings, maker: new FindingMaker(file, read.masked) });
    }
    return this.sources.get(file);
  }
}
