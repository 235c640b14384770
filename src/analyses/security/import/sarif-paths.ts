import { posix } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import type { ProjectFiles } from './project-files';
import type { SarifArtifact, SarifRun } from './sarif-schema';

const MAX_BASE_DEPTH = 8;
const ABSOLUTE = /^([/\\]|[a-z][a-z\d+.-]*:[/\\])/i;
/** A library's `index.js` must not pass for the project's. */
const THIRD_PARTY = /\/(node_modules|site-packages|dist-packages|vendor|pkg\/mod)\//;

/** Finds the files that one run names, also if it ran in another folder or on another system. */
export class SarifPaths {
  private readonly root: string;
  /** Where the project seems to have been when it was scanned. */
  private readonly scannedRoot: string | undefined;

  constructor(
    private readonly run: SarifRun,
    private readonly paths: ProjectFiles,
    root: string,
  ) {
    this.root = `${normalise(root)}/`;
    this.scannedRoot = this.inferScannedRoot();
  }

  /** As the scanner wrote it, for messages. */
  uriOf(artifact: SarifArtifact): string | undefined {
    return this.expand(artifact).uri;
  }

  fileOf(artifact: SarifArtifact): string | undefined {
    const { uri = '' } = this.expand(artifact);
    const full = this.fullPathOf(artifact);
    const { scannedRoot } = this;
    const moved = scannedRoot && full.startsWith(scannedRoot) ? [full.slice(scannedRoot.length)] : [];
    const inside = full.startsWith(this.root) ? [full.slice(this.root.length)] : [];
    // Some scanners do not encode their paths, so a `%` can be meant as it is.
    return [full, ...inside, ...moved, uri]
      .map((path) => this.paths.file(path))
      .find((file) => file !== undefined);
  }

  private expand(artifact: SarifArtifact): SarifArtifact {
    return artifact.uri === undefined
      ? (this.run.artifacts[artifact.index ?? -1]?.location ?? artifact)
      : artifact;
  }

  private fullPathOf(artifact: SarifArtifact): string {
    let { uri = '', uriBaseId } = this.expand(artifact);
    for (let depth = 0; uriBaseId && !ABSOLUTE.test(uri) && depth < MAX_BASE_DEPTH; depth++) {
      const base = this.run.originalUriBaseIds?.[uriBaseId];
      uri = base?.uri ? `${base.uri}/${uri}` : uri;
      uriBaseId = base?.uriBaseId;
    }
    return normalise(percentDecode(uri));
  }

  /** One prefix for the whole run: that which explains the most files, and of those the shortest. */
  private inferScannedRoot(): string | undefined {
    const named = (this.run.results ?? []).flatMap((result) => {
      const artifact = result?.locations[0]?.physicalLocation?.artifactLocation;
      return artifact ? this.fullPathOf(artifact) : [];
    });
    const votes = new Map<string, number>();
    for (const prefix of [...new Set(named)].flatMap((path) => this.possibleRoots(path))) {
      votes.set(prefix, (votes.get(prefix) ?? 0) + 1);
    }
    return [...votes].sort(([a, forA], [b, forB]) => forB - forA || a.length - b.length)[0]?.[0];
  }

  private possibleRoots(path: string): string[] {
    if (path.startsWith(this.root)) {
      return [this.root];
    }
    // A relative path can only have started in a folder above the root.
    const isPlausible = (prefix: string): boolean =>
      ABSOLUTE.test(prefix) ? !THIRD_PARTY.test(prefix) : this.root.endsWith(`/${prefix}`);
    return [...path.matchAll(/\//g)]
      .map(({ index }) => path.slice(0, index + 1))
      .filter((prefix) => isPlausible(prefix) && this.paths.file(path.slice(prefix.length)) !== undefined);
  }
}

function normalise(path: string): string {
  const plain = path.replaceAll('\\', '/').replace(/^file:(\/\/localhost)?/i, '');
  return posix.normalize(plain).replace(/^\/?([a-z]):\//i, (_, drive: string) => `${drive.toUpperCase()}:/`);
}
