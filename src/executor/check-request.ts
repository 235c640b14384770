import { isWithin } from '../analyses/scope';
import { InputError } from '../base/errors';
import { SKIP_REASONS, type SkippedFile, type SkipReason } from '../report/skip';
import type { Snapshot } from '../workspace/snapshot-types';
import type { RunRequest } from './run-types';

const MAX_TEXT_LENGTH = 100_000;

/** Nothing in the scope can be analysed. There is no `reason` if the snapshot knows nothing of the path. */
export class ScopeError extends InputError {
  constructor(
    message: string,
    readonly reason: SkipReason | undefined,
  ) {
    super(message);
  }
}

export function checkText({ question, focus = '' }: RunRequest): void {
  if (question?.trim() === '') {
    throw new InputError('The question is empty.');
  }
  if ((question ?? '').length + focus.length > MAX_TEXT_LENGTH) {
    throw new InputError(
      `The question and focus are longer than the limit of ${MAX_TEXT_LENGTH} characters.`,
    );
  }
}

/** A scope in which nothing can be analysed would give a clean report, so it is an error. */
export async function checkScope({ scope }: RunRequest, snapshot: Snapshot): Promise<void> {
  // Some files are skipped only once they are read.
  await snapshot.readMany(scope.paths.filter((path) => snapshot.paths.includes(path)));
  const skipped = snapshot.skipped();
  const skipOf = (path: string): SkippedFile | undefined =>
    skipped.find(({ file }) => isWithin(path, file.replace(/\/$/, '')));
  const isUsable = (path: string): boolean =>
    !skipOf(path) && snapshot.paths.some((file) => isWithin(file, path));

  const [first] = scope.paths;
  if (first === undefined || scope.paths.some(isUsable)) {
    return;
  }
  const skip = skipOf(first);
  const reason = skip
    ? [SKIP_REASONS[skip.reason], skip.detail].filter(Boolean).join(': ')
    : 'It holds no files to analyse';
  throw new ScopeError(`${first} cannot be analysed. ${reason}.`, skip?.reason);
}
