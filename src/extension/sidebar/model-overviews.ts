import { isWithin } from '../../analyses/scope';
import { OVERVIEW_SECTION_KEYS } from '../../report/details/overview';
import type { Report, ReportOf } from '../../report/report';
import type { History } from '../../store/history';

type Overview = ReportOf<'overview'>;

/** Finds the newest overview that a model wrote. A stored report can be large, so each is read once. */
export class ModelOverviews {
  private readonly localOnly = new Set<string>();
  private readonly found = new Map<string, Overview>();

  async newest(history: History, root: string): Promise<Overview | undefined> {
    const candidates = (await history.list(root)).filter(
      ({ id, type, outcome, scope }) =>
        type === 'overview' && outcome === 'complete' && scope.paths.length === 0 && !this.localOnly.has(id),
    );
    const known = this.found.get(root);
    for (const { id } of candidates) {
      const report: Report | undefined =
        known?.id === id ? known : (await history.loadIfUsable(root, id))?.report;
      if (report?.type === 'overview' && report.runtime !== 'none') {
        this.found.set(root, report);
        return report;
      }
      this.localOnly.add(id);
    }
    return undefined;
  }
}

/** Today's measurements with what a model said earlier, less its remarks on files that are gone. */
export function blendOverview(measured: Overview, earlier: Overview): Overview {
  const exists = (path: string): boolean => measured.analyzedFiles.some((file) => isWithin(file, path));
  const purposes = new Map(earlier.details.folders.map(({ path, purpose }) => [path, purpose]));
  const packagePurposes = new Map(earlier.details.packages.map(({ folder, purpose }) => [folder, purpose]));
  const details = {
    ...measured.details,
    projectType: earlier.details.projectType,
    dataFlow: earlier.details.dataFlow,
    folders: measured.details.folders.map((folder) => ({
      ...folder,
      purpose: purposes.get(folder.path) || folder.purpose,
    })),
    packages: measured.details.packages.map((entry) => ({
      ...entry,
      purpose: packagePurposes.get(entry.folder) || entry.purpose,
    })),
  };
  for (const section of OVERVIEW_SECTION_KEYS) {
    const names = new Set(details[section].map(({ name }) => name));
    const remarks = earlier.details[section]
      .filter(({ origin, name }) => origin === 'model' && !names.has(name))
      .filter(({ files }) => files.length === 0 || files.some(exists))
      .map((item) => ({ ...item, files: item.files.filter(exists) }));
    details[section] = [...details[section], ...remarks];
  }
  const { summary, runtime, models, modelFiles } = earlier;
  return { ...measured, summary, runtime, models, modelFiles, details };
}
