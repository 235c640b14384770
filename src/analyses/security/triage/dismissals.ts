import { remember } from '../../../base/collections';
import { LineMap } from '../../../base/line-map';
import type { Dismissal, Finding } from '../../../report/finding';
import type { GitOptions } from '../../../workspace/git';
import { maskText } from '../../../workspace/secrets/mask';
import type { Masker, Snapshot } from '../../../workspace/snapshot-types';
import { areSiblings } from '../same-flaw';
import { Baseline } from './baseline';
import { type DismissalEntry, readEntries, updateEntries } from './dismissal-file';
import { DismissalHistory } from './dismissal-history';
import { hasExpired } from './expiry';
import type { Subject } from './follow-entries';
import { followWithValues } from './follow-values';
import { coversFinding, type IgnoreComment, ignoreComments } from './ignore-comments';
import { maskReason } from './mask-reason';
import {
  dismissalByMark,
  marksInSnippet,
  type ScannerMark,
  scannerMarks,
  type TextOf,
} from './scanner-marks';

export interface Dismissals {
  /** From now on, `apply` gives a finding the id of an entry that means it under another. */
  follow(findings: readonly Finding[], subject: Subject): Promise<void>;
  /** Sets `known`, and sets or clears `dismissal` and `dismissalExpired`. `textOf` gives a file's masked text, for inline comments. */
  apply(findings: readonly Finding[], textOf: TextOf): Finding[];
}

/** Throws an `InputError` if there is a dismissal file that cannot be used. So do `dismiss` and `restore`. */
export async function loadDismissals(root: string): Promise<Dismissals> {
  const entries = await readEntries(root);
  const baseline = await Baseline.load(root);
  const followed = new Map<string, string>();
  const underEntryId = (finding: Finding): Finding => {
    const id = followed.get(finding.id);
    return id === undefined ? finding : { ...finding, id };
  };
  return {
    follow: async (findings, subject) => {
      await baseline.follow(findings, subject);
      const taken = new Set(followed.values());
      const free = entries.filter(({ id }) => !taken.has(id));
      for (const [id, entryId] of await followWithValues(free, findings, subject)) {
        followed.set(id, followed.get(id) ?? entryId);
      }
    },
    apply: (findings, textOf) =>
      applyEntries(
        entries,
        findings.map((finding) => underEntryId(baseline.mark(finding))),
        textOf,
      ),
  };
}

export function subjectOf(snapshot: Snapshot, masker: Masker, git: GitOptions): Subject {
  return {
    paths: [...snapshot.paths, ...snapshot.skipped().map(({ file }) => file)],
    read: async (path) => {
      const masked = masker.file(path);
      const file = await snapshot.read(path);
      return file && masked !== undefined ? { text: file.text, masked } : undefined;
    },
    history: new DismissalHistory(snapshot.root, git),
  };
}

/** Dismissing a finding again replaces its reason and its last day. */
export async function dismiss(root: string, finding: Finding, reason: string, until?: string): Promise<void> {
  const entry: DismissalEntry = {
    id: finding.id,
    valueId: finding.valueId,
    rule: ruleOf(finding),
    file: finding.file,
    title: finding.title,
    surroundings: finding.surroundings,
    reason: maskReason(root, finding, reason.trim()),
    until,
    code: finding.origin === 'model' ? finding.snippet : undefined,
  };
  await updateEntries(root, (entries) => [
    ...entries.filter(({ id }) => id !== entry.id),
    { ...entries.find(({ id }) => id === entry.id), ...entry },
  ]);
}

/** Does nothing for a finding that is not in the file. */
export async function restore(root: string, findingId: string): Promise<void> {
  if ((await readEntries(root)).some(({ id }) => id === findingId)) {
    await updateEntries(root, (entries) => entries.filter(({ id }) => id !== findingId));
  }
}

/** A reason can quote a secret that only the whole project reveals as one. */
export function withMaskedReason(finding: Finding, masker: Masker): Finding {
  const { dismissal } = finding;
  return dismissal
    ? { ...finding, dismissal: { ...dismissal, reason: masker.text(dismissal.reason) } }
    : finding;
}

function ruleOf({ ruleId, cwe, category }: Finding): string {
  return ruleId ?? (cwe === undefined ? category : `CWE-${cwe}`);
}

function applyEntries(
  entries: readonly DismissalEntry[],
  findings: readonly Finding[],
  textOf: TextOf,
): Finding[] {
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const comments = new Map<string, Map<number, IgnoreComment[]>>();
  const marks = new Map<string, ScannerMark[]>();

  function dismissalOf(finding: Finding): Dismissal | undefined {
    const { id, file, line, commit } = finding;
    const entry = byId.get(id);
    if (entry && !hasExpired(entry.until)) {
      const { reason = '', until } = entry;
      return { by: 'file', reason: maskText(reason), ...(until && { until }) };
    }
    const inFile = comments.get(file) ?? ignoreComments(file, textOf(file) ?? '');
    comments.set(file, inFile);
    // The lines of an earlier commit are not those of today's text.
    const comment = commit ? undefined : inFile.get(line)?.find((one) => coversFinding(one, finding));
    if (comment) {
      return { by: 'comment', reason: comment.reason };
    }
    if (finding.origin === 'import' && finding.dismissal?.by === 'scanner') {
      return finding.dismissal;
    }
    return dismissalByMark(
      (path) =>
        commit
          ? marksInSnippet(finding)
          : remember(marks, path, () => scannerMarks(path, textOf(path) ?? '')),
      finding,
      textOf,
    );
  }

  return withDismissedIds(entries, findings, textOf).map((finding) => {
    const { dismissal: _earlier, dismissalExpired: _expired, ...rest } = finding;
    const dismissal = dismissalOf(finding);
    if (dismissal) {
      return { ...rest, dismissal };
    }
    const dismissalExpired = byId.get(finding.id)?.until;
    return dismissalExpired ? { ...rest, dismissalExpired } : rest;
  });
}

/** A model may quote more or less of a flaw next time. It then gets the id under which it was dismissed. */
function withDismissedIds(
  entries: readonly DismissalEntry[],
  findings: readonly Finding[],
  textOf: TextOf,
): Finding[] {
  const present = new Set(findings.map(({ id }) => id));
  const dismissed = new Set(entries.map(({ id }) => id));
  const unclaimed = new Set(entries.filter(({ id, code }) => code && !present.has(id)));
  return findings.map((finding) => {
    if (finding.origin !== 'model' || dismissed.has(finding.id)) {
      return finding;
    }
    const entry = [...unclaimed].find((candidate) => isRequoted(candidate, finding, textOf));
    if (!entry) {
      return finding;
    }
    unclaimed.delete(entry);
    return { ...finding, id: entry.id };
  });
}

function isRequoted(
  { file, rule = '', code = '' }: DismissalEntry,
  finding: Finding,
  textOf: TextOf,
): boolean {
  const isSameKind = rule === ruleOf(finding) || areSiblings(Number(rule.replace('CWE-', '')), finding.cwe);
  if (file !== finding.file || !isSameKind) {
    return false;
  }
  const text = (textOf(file) ?? '').replace(/\r\n?/g, '\n');
  const start = text.indexOf(code);
  // Of two equal pieces of code, only the id can tell which was meant.
  if (start === -1 || text.includes(code, start + 1)) {
    return false;
  }
  const { line, endLine } = new LineMap(text).rangeOf(start, start + code.length);
  return line <= finding.endLine && finding.line <= endLine;
}
