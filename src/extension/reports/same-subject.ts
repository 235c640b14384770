import type { Job } from './report-session';

/** Whether a report of one job is a newer look at what the other looked at, and so may take its tab. */
export function hasSameSubject(a: Job, b: Job): boolean {
  return subjectOf(a) === subjectOf(b);
}

/** Whether both would do the very same work. */
export function isSameJob(a: Job, b: Job): boolean {
  const manner = ({ scope, focus }: Job): string => JSON.stringify([scope.selection, focus]);
  return hasSameSubject(a, b) && manner(a) === manner(b);
}

function subjectOf({
  folder,
  scope,
  focus: _focus,
  continues: _continues,
  conversationOf: _of,
  ...request
}: Job): string {
  // An empty list is as good as none, and no order counts.
  const options = Object.entries(request).flatMap(([name, value]) =>
    [value ?? []].flat().map((item) => JSON.stringify([name, item])),
  );
  return JSON.stringify([folder.uri.fsPath, scope.paths.toSorted(), options.sort()]);
}
