import type { Folder } from '../editor/documents';
import type { ReportSession } from '../reports/report-session';
import type { PlacedFinding } from '../tracking/finding-tracker';

export interface ShownFinding extends PlacedFinding {
  folder: Folder;
  /** Missing for a finding that only the check while typing knows. */
  session?: ReportSession;
}

/** Names a finding among those of all folders. */
export function keyOf({ finding, folder }: ShownFinding): string {
  return `${finding.id}@${folder.uri.fsPath}`;
}

/** Only these can be dismissed or fixed: an import cycle cannot. */
export function isSecurity({ session }: ShownFinding): boolean {
  return session === undefined || session.job.type === 'security';
}
