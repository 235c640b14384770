import { basename } from 'node:path';
import { plural } from '../../../base/format';
import { findingAt } from '../../../code/findings/make-finding';
import { pacedFlatMap } from '../../../platform/paced';
import { type Finding, isAtLeast, type TraceStep } from '../../../report/finding';
import { assumeMasked } from '../../../report/masked';
import type { Problem } from '../../../report/report';
import { SARIF_FINGERPRINT } from '../../../report/sarif';
import type { Masker, Snapshot } from '../../../workspace/snapshot-types';
import type { AnalysisContext } from '../../analysis';
import { coversLocation } from '../../scope';
import { valuesAt, withoutQuotes } from './imported-secrets';
import { ProjectFiles } from './project-files';
import { readSarif } from './read-sarif';
import { claimOf, textOf } from './sarif-claim';
import { SarifPaths } from './sarif-paths';
import { isWholeFile, SarifPlaces } from './sarif-places';
import type { SarifResult, SarifRun } from './sarif-schema';

const MAX_STEPS = 50;
const MAX_STEP_LENGTH = 200;
const NO_PROBLEM = ['pass', 'notApplicable'];

export interface ScannerLog {
  name: string;
  runs: SarifRun[];
}

export interface Imported {
  findings: Finding[];
  /** The ids of those that are about a file, and no line of it. */
  ofWholeFiles: ReadonlySet<string>;
  notices: Problem[];
  errors: Problem[];
  /** The values that the results call secrets, longest first. The findings still show them. */
  secrets: string[];
}

export function readScannerLogs(paths: readonly string[]): Promise<ScannerLog[]> {
  return Promise.all(paths.map(async (path) => ({ name: basename(path), runs: await readSarif(path) })));
}

/** The results of other scanners as findings. `own` are the rules' findings, which an export of ours repeats. */
export async function importFindings(
  logs: readonly ScannerLog[],
  { snapshot, scope }: AnalysisContext,
  masker: Masker,
  own: readonly Finding[],
): Promise<Imported> {
  if (logs.length === 0) {
    return { findings: [], ofWholeFiles: new Set(), notices: [], errors: [], secrets: [] };
  }
  const importer = new Importer(snapshot, masker, new Set(own.map(({ id }) => id)));
  for (const { name, runs } of logs) {
    for (const run of runs) {
      await importer.add(name, run);
    }
  }
  const inScope = [...importer.findings.values()].filter((finding) =>
    [finding, ...(finding.trace ?? [])].some((place) => coversLocation(scope, place)),
  );
  return {
    findings: inScope,
    ofWholeFiles: importer.ofWholeFiles,
    notices: importer.notices,
    errors: importer.errors,
    secrets: [...importer.secrets].sort((a, b) => b.length - a.length),
  };
}

class Importer {
  readonly findings = new Map<string, Finding>();
  readonly notices: Problem[] = [];
  readonly errors: Problem[] = [];
  readonly ofWholeFiles = new Set<string>();
  readonly secrets = new Set<string>();
  private readonly files: ProjectFiles;
  /** A rule's text comes again with each of its results. */
  private readonly maskedTexts = new Map<string, string>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly masker: Masker,
    private readonly ownIds: ReadonlySet<unknown>,
  ) {
    this.files = new ProjectFiles(snapshot, masker);
  }

  async add(name: string, run: SarifRun): Promise<void> {
    const paths = new SarifPaths(run, this.files, this.snapshot.root);
    const places = new SarifPlaces(paths, this.masker, run.columnKind === 'unicodeCodePoints');
    const results = (run.results ?? []).filter((result) => !result || this.isWanted(result));
    const unplaced = await pacedFlatMap(results, (result) => {
      const location = result?.locations[0];
      const finding = result && this.findingOf(result, run, places);
      if (!finding) {
        const artifact = location?.physicalLocation?.artifactLocation;
        return [(artifact && paths.uriOf(artifact)) ?? ''];
      }
      if (isWholeFile(location)) {
        this.ofWholeFiles.add(finding.id);
      }
      this.keep(finding);
      return [];
    });

    if (unplaced.length > 0) {
      const example = this.mask(unplaced.find(Boolean) ?? '').slice(0, MAX_STEP_LENGTH);
      this.notices.push({
        code: 'import-unplaced',
        message: `${name}: left out ${unplaced.length} of ${plural(results.length, 'result')} for naming no place in this project${example && `, such as in ${example}`}.`,
      });
    }
    if (!run.results || run.invocations.some(({ executionSuccessful }) => !executionSuccessful)) {
      this.errors.push({
        code: 'import-incomplete',
        message: `${name}: the scanner did not finish, so there may be more than it reports.`,
      });
    }
  }

  private findingOf(result: SarifResult, run: SarifRun, places: SarifPlaces): Finding | undefined {
    const claim = { ...claimOf(result, run, (text) => this.mask(text)), trace: this.traceOf(result, places) };
    const place = places.find(result.locations[0]);
    if (!place) {
      const unread = places.findUnread(result.locations[0]);
      // Lines move in a lockfile, so all that one rule says about it is one finding.
      return unread && findingAt(withoutQuotes(claim), unread, assumeMasked(''), 0);
    }
    for (const value of valuesAt(claim, place)) {
      this.secrets.add(value);
    }
    return place.maker.make(claim, place.span, { quoted: place.maker.widen(place.span) });
  }

  private isWanted({ kind = 'fail', baselineState, partialFingerprints }: SarifResult): boolean {
    const isOwn = this.ownIds.has(partialFingerprints?.[SARIF_FINGERPRINT]);
    return !isOwn && !NO_PROBLEM.includes(kind) && baselineState !== 'absent';
  }

  /** What one rule says about one line is one finding. */
  private keep(finding: Finding): void {
    const earlier = this.findings.get(finding.id);
    if (!earlier) {
      this.findings.set(finding.id, finding);
      return;
    }
    const texts = earlier.description.includes(finding.description) ? [earlier] : [earlier, finding];
    this.findings.set(finding.id, {
      ...earlier,
      severity: isAtLeast(earlier.severity, finding.severity) ? earlier.severity : finding.severity,
      description: texts.map(({ description }) => description).join('\n\n'),
      dismissal: finding.dismissal && earlier.dismissal,
    });
  }

  private traceOf(result: SarifResult, places: SarifPlaces): TraceStep[] | undefined {
    const all = result.codeFlows[0]?.threadFlows[0]?.locations ?? [];
    const ends =
      all.length > MAX_STEPS ? [...all.slice(0, MAX_STEPS / 2), ...all.slice(-MAX_STEPS / 2)] : all;
    const steps = ends.flatMap(({ location }) => {
      const place = places.find(location);
      if (!place) {
        return [];
      }
      const { maker, span } = place;
      return {
        file: maker.file,
        ...maker.lines.rangeOf(span.start, span.end),
        message: this.mask(textOf(location.message)).slice(0, MAX_STEP_LENGTH) || 'It passes here',
        snippet: maker.snippetOf(maker.widen({ ...span, end: span.start })).slice(0, MAX_STEP_LENGTH),
      };
    });
    return steps.length > 0 ? steps : undefined;
  }

  private mask(text: string): string {
    const masked = this.maskedTexts.get(text) ?? this.masker.text(text);
    this.maskedTexts.set(text, masked);
    return masked;
  }
}
