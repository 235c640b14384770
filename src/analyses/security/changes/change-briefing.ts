import { groupBy } from '../../../base/collections';
import { joinMasked, type MaskedText, masked } from '../../../report/masked';
import type { FileRoles } from '../../../workspace/roles/file-roles';
import type { Masker } from '../../../workspace/snapshot-types';
import type { AnalysisContext, CodeView, Task } from '../../analysis';
import { coversFile } from '../../scope';
import { isWorthReviewing } from '../risk';
import type { DiffedFile } from './compare';
import { diffTag, renderDiff } from './render-diff';
import type { SecretsSeen } from './secrets-seen';

/** Deleted files that no reviewed file imported go with the first task, up to this many. */
const MAX_LOOSE_DELETIONS = 10;

const INTRODUCTION = masked`This is a review of changes. In the diffs below, "-" marks a line that was removed and "+" one that was added. Look above all for what the changes bring in or take away, such as a check that is gone, and for what that means to callers. For a removed line, quote the code that it leaves exposed.`;

export interface BriefingParts {
  files: readonly DiffedFile[];
  /** Unchanged files that a new flow passes through. */
  affected: readonly string[];
  base: CodeView;
  wasHidden(path: string): boolean;
  seen: SecretsSeen;
}

/** What the model reviews, and what it is told about the changes. */
export interface Briefing {
  reviewFiles: string[];
  extraFacts: (paths: readonly string[]) => MaskedText | undefined;
  /** Adds the deleted files that a task quotes, so that the consent preview and the report list them. */
  withQuotedFiles: (task: Task) => Task;
}

export async function briefingFor(context: AnalysisContext, parts: BriefingParts): Promise<Briefing> {
  const { base, seen } = parts;
  const masker = await context.snapshot.masker();
  const baseMasker = await base.snapshot.masker();
  const roles = await context.code.roles();
  const oldTextOf = (path: string): MaskedText | undefined =>
    parts.wasHidden(path) ? undefined : baseMasker.file(path);

  const present = parts.files.filter(({ status }) => status !== 'deleted');
  const removals = parts.files.filter(
    ({ file, oldText, text }) => text === '' && oldTextOf(file) && isWorthReviewing(file, oldText, roles),
  );
  const importers = await importersOf(removals, base, parts.files);
  const edited = present.filter(({ hunks, text }) => hunks.length > 0 && text !== '').map(({ file }) => file);
  const reviewFiles = reviewable(
    [...edited, ...parts.affected, ...[...importers.values()].flat()],
    context,
    masker,
    roles,
  );

  const hostOf = ({ file }: DiffedFile): string | undefined =>
    importers.get(file)?.find((path) => reviewFiles.includes(path));
  const byHost = groupBy(removals, (file) => hostOf(file) ?? '');
  const loose = byHost.get('')?.slice(0, MAX_LOOSE_DELETIONS) ?? [];
  const byPath = new Map(present.map((file) => [file.file, file]));

  function diffOf(file: DiffedFile): MaskedText {
    const oldText = oldTextOf(file.oldFile);
    return renderDiff(file, oldText && seen.hide(oldText), seen.hide(masker.file(file.file) ?? ''));
  }

  return {
    reviewFiles,
    extraFacts: (paths) => {
      const files = paths.flatMap((path) => [
        byPath.get(path) ?? [],
        byHost.get(path) ?? [],
        path === reviewFiles[0] ? loose : [],
      ]);
      const diffs = files.flat().map(diffOf);
      return diffs.length > 0 ? joinMasked([INTRODUCTION, ...diffs], '\n') : undefined;
    },
    withQuotedFiles: (task) => {
      const quoted = removals.map(({ file }) => file).filter((file) => task.prompt.includes(diffTag(file)));
      return quoted.length > 0 ? { ...task, files: [...task.files, ...quoted] } : task;
    },
  };
}

/** By today's paths. */
async function importersOf(
  removals: readonly DiffedFile[],
  base: CodeView,
  files: readonly DiffedFile[],
): Promise<Map<string, string[]>> {
  const edges = removals.length > 0 ? (await base.code.importGraph()).edges : [];
  const byTarget = groupBy(edges, ({ to }) => to);
  const today = new Map(files.map(({ oldFile, file }) => [oldFile, file]));
  return new Map(
    removals.map(({ file }) => [file, (byTarget.get(file) ?? []).map(({ from }) => today.get(from) ?? from)]),
  );
}

/** Tests and prose only if nothing else changed, as in a full review. */
function reviewable(
  paths: readonly string[],
  { scope }: AnalysisContext,
  masker: Masker,
  roles: FileRoles,
): string[] {
  const readable = [...new Set(paths)].filter((path) => masker.file(path) && coversFile(scope, path)).sort();
  const worthwhile = readable.filter(
    (path) => scope.paths.includes(path) || isWorthReviewing(path, masker.file(path) ?? '', roles),
  );
  return worthwhile.length > 0 ? worthwhile : readable;
}
