// Which advisories a change brings in: the base's manifests and lockfiles are looked up too.
import type { Finding } from '../../../report/finding';
import type { BaseCommit } from '../../../workspace/changes/base-commit';
import type { AnalysisContext, CodeView } from '../../analysis';
import { findAdvisories } from '../package-advisories';
import { MAX_LOCKFILE_BYTES } from './review-start';

export interface ChangedPackages {
  commit: BaseCommit;
  /** The project with the base's texts. */
  view: CodeView;
  /** The manifests and lockfiles that changed. */
  paths: string[];
}

/** If the base cannot be looked up, an advisory is new: nothing shows that it was there. */
export async function labelAdvisories(
  context: AnalysisContext,
  { commit, view, paths }: ChangedPackages,
  findings: readonly Finding[],
): Promise<Finding[]> {
  const { localFiles } = context;
  const oldTexts = await commit.texts(findings.length > 0 ? paths : [], MAX_LOCKFILE_BYTES);
  const wasThere = (path: string): boolean => oldTexts.has(path) || !paths.includes(path);
  const earlier = {
    ...context,
    ...view,
    localFiles: {
      root: localFiles.root,
      sources: localFiles.sources.filter(wasThere),
      passedOver: localFiles.passedOver.filter(wasThere),
      buffers: new Map([...localFiles.buffers, ...oldTexts]),
    },
  };
  const before =
    oldTexts.size > 0 ? await findAdvisories(earlier, await view.snapshot.masker(), paths) : undefined;
  const keyOf = ({ ruleId, file }: Finding): string => `${ruleId} ${file}`;
  const known = new Set(before?.findings.map(keyOf));
  return findings.map((finding) => ({
    ...finding,
    change: known.has(keyOf(finding)) ? 'persisting' : 'new',
  }));
}
