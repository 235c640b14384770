import type { Settings } from '../../config/settings';
import { compareFindings, type Finding, isAtLeast } from '../../report/finding';
import { isSwitchedOff } from './parts';
import { isDismissalFile } from './triage/dismissal-file';

/** Those of a part that is on. The dismissal file quotes findings, and has none of its own. */
export function wantedFindings(findings: readonly Finding[], settings: Settings): Finding[] {
  return findings.filter((finding) => !isSwitchedOff(finding, settings) && !isDismissalFile(finding.file));
}

/** The wanted ones at or above the threshold, most severe first. */
export function shownFindings(findings: readonly Finding[], settings: Settings): Finding[] {
  return aboveThreshold(wantedFindings(findings, settings), settings);
}

export function aboveThreshold(wanted: readonly Finding[], settings: Settings): Finding[] {
  return wanted
    .filter((finding) => isAtLeast(finding.severity, settings.security.severityThreshold))
    .sort(compareFindings);
}
