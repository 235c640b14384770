import { isWithin } from '../../analyses/scope';
import type { Dismissals } from '../../analyses/security/triage/dismissals';
import { groupBy } from '../../base/collections';
import type { Finding } from '../../report/finding';
import { hashText } from '../../workspace/text';
import type { PlacedFinding, ReadText } from '../tracking/finding-tracker';
import { TrackedFile } from '../tracking/tracked-file';

/** One check by the rules: what it was given, and what it found. */
export interface Check {
  files: readonly string[];
  buffers: ReadonlyMap<string, string>;
  whileTyping: boolean;
  findings: readonly Finding[];
}

/** What the checks of one folder have found, kept on its code between them. Calls must not overlap. */
export class LiveFindings {
  /** Files for which these are all the rule findings there are. */
  readonly checked = new Set<string>();
  /** A path can occur twice, when its findings come from two checks. */
  private files: TrackedFile[] = [];

  constructor(private readonly read: ReadText) {}

  /** Never stale: the next check decides, and a mark in between would flicker. */
  get placed(): PlacedFinding[] {
    return this.files
      .filter((file) => file.exists)
      .flatMap((file) => file.placed.map((placed) => ({ ...placed, stale: false })));
  }

  /**
   * Returns the other files in which a finding has lost its way through the checked ones. Another caller
   * may still reach it, which only a full check of that file can tell.
   */
  async accept({ files, buffers, whileTyping, findings }: Check): Promise<string[]> {
    const fresh: TrackedFile[] = [];
    for (const [path, inFile] of groupBy(findings, ({ file }) => file)) {
      const now = await this.read(path);
      const analysed = buffers.get(path) ?? now;
      const file = new TrackedFile(path, analysed === undefined ? undefined : hashText(analysed));
      file.findings = inFile;
      file.recognise(analysed);
      file.update(now);
      fresh.push(file);
    }

    const covered = new Set(files);
    const foundAgain = new Set(findings.map(({ id }) => id));
    const others = this.files.filter(({ path }) => !covered.has(path));
    for (const file of others) {
      file.findings = file.findings.filter(({ id }) => !foundAgain.has(id));
    }
    const inDoubt = others.filter((file) =>
      file.findings.some(({ trace = [] }) => trace.some((step) => covered.has(step.file))),
    );
    const kept = whileTyping ? others.filter((file) => file.findings.length > 0) : inDoubt;
    this.files = [...kept, ...fresh];
    for (const path of files) {
      this.checked.add(path);
    }
    return inDoubt.map(({ path }) => path);
  }

  /** True if any file with findings was concerned. */
  async follow(touched: readonly string[]): Promise<boolean> {
    const concerned = this.files.filter((file) => touched.some((path) => isWithin(file.path, path)));
    for (const file of concerned) {
      file.update(await this.read(file.path));
    }
    return concerned.length > 0;
  }

  markDismissed(dismissals: Dismissals): void {
    for (const file of this.files) {
      file.markDismissed(dismissals);
    }
  }

  clear(): void {
    this.files = [];
    this.checked.clear();
  }
}
