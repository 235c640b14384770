// A password's id says nothing of its value. These steps keep an entry from covering the password that replaces it.
import { LineMap } from '../../../base/line-map';
import { withKind } from '../../../code/findings/identity';
import type { Finding } from '../../../report/finding';
import { withUnixLineEnds } from '../../../workspace/text';
import type { DismissalEntry } from './dismissal-file';
import { FIRST_ID } from './first-ids';
import { followEntries, type Subject } from './follow-entries';

/** How many passwords in one place are told apart by entries that hold only an id. */
const MAX_SUCCESSORS = 16;

/** `followEntries`, with secrets told by their values. One that an entry with its id does not mean gets a free id. */
export async function followWithValues(
  entries: readonly DismissalEntry[],
  findings: readonly Finding[],
  subject: Subject,
): Promise<Map<string, string>> {
  const unbound = entries.filter(({ valueId }) => valueId === undefined);
  const followed = await followEntries(unbound, findings, subject);
  const secrets = entries.length > 0 ? findings.filter(({ valueId }) => valueId !== undefined) : [];
  if (secrets.length === 0) {
    return followed;
  }
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const byValue = new Map(entries.map((entry) => [valueIdOf(entry), entry]));
  const moved = await followEntries(
    entries.filter(({ id }) => !FIRST_ID.test(id)).map((entry) => ({ ...entry, id: valueIdOf(entry) })),
    secrets.map((secret) => ({ ...secret, id: valueIdOf(secret) })),
    subject,
  );
  for (const secret of secrets) {
    const ids = successorsOf(secret.id);
    const candidates = [followed.get(secret.id) ?? [], ...ids].flat().flatMap((id) => byId.get(id) ?? []);
    const entry =
      byValue.get(moved.get(valueIdOf(secret)) ?? valueIdOf(secret)) ??
      (await writtenFor(secret, candidates, subject));
    followed.set(secret.id, entry?.id ?? ids.find((id) => !byId.has(id)) ?? valueIdOf(secret));
  }
  return followed;
}

export function valueIdOf({ id, valueId }: Pick<Finding, 'id' | 'valueId'>): string {
  return valueId ?? id;
}

function successorsOf(id: string): string[] {
  return [id, ...Array.from({ length: MAX_SUCCESSORS }, (_, index) => withKind(id, `successor ${index}`))];
}

/** An entry that holds only an id means the value that the file had in the commit that added it. */
async function writtenFor(
  secret: Finding,
  candidates: readonly DismissalEntry[],
  subject: Subject,
): Promise<DismissalEntry | undefined> {
  for (const entry of candidates.filter(({ valueId }) => valueId === undefined)) {
    // The id of an earlier commit's secret is made with that commit.
    const then = secret.commit
      ? undefined
      : await subject.history.textAt(entry.id, entry.file ?? secret.file);
    const text = then === undefined ? '' : ((await subject.read(secret.file))?.text ?? '');
    const lines = new LineMap(text);
    const value = (): string =>
      text.slice(
        lines.offsetOf(secret.line, secret.column),
        lines.offsetOf(secret.endLine, secret.endColumn),
      );
    if (then === undefined || withUnixLineEnds(then).includes(withUnixLineEnds(value()))) {
      return entry;
    }
  }
  return undefined;
}
