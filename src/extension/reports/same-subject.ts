import type { Job } from './report-session';

/** Whether a report of one job is a newer look at what the other looked at, and so may take its tab. */
export function hasSameSubject(a: Job, b: Job): boolean {
  return subjectOf(a) === subjectOf(b);
}

function subjectOf({ type, name, folder, scope, question, since, sarifFiles = [] }: Job): string {
  const paths = scope.paths.toSorted();
  return JSON.stringify([type, name, folder.uri.fsPath, paths, question, since, sarifFiles.toSorted()]);
}
