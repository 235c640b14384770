import type { Settings } from '../../config/settings';
import { compareFindings, type Finding, isAtLeast } from '../../report/finding';
import { isSwitchedOff } from './parts';

/** Those of a part that is on and at or above the threshold, most severe first. */
export function shownFindings(findings: readonly Finding[], settings: Settings): Finding[] {
  return findings
    .filter(
      (finding) =>
        !isSwitchedOff(finding, settings) && isAtLeast(finding.severity, settings.security.severityThreshold),
    )
    .sort(compareFindings);
}
