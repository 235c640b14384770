import { InputError } from '../../base/errors';
import { openInEditor } from '../editor/navigation';
import type { ShownFinding } from './shown-finding';

export function openFinding({ folder, file, range, finding: { commit } }: ShownFinding): Promise<void> {
  if (commit !== undefined) {
    throw new InputError(`This is no longer in ${file}, but commit ${commit.slice(0, 7)} still has it.`);
  }
  return openInEditor(folder, file, range);
}
