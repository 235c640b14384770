import { sentences } from '../../base/text';
import type { LookupState, Reach } from '../../report/details/dependencies';
import type { Finding } from '../../report/finding';
import type { Problem, Scope } from '../../report/report';
import type { SkippedFile } from '../../report/skip';
import type { Masker } from '../../workspace/snapshot-types';
import type { AnalysisContext } from '../analysis';
import { distinctFindings, placeAdvisories } from '../dependencies/advisories';
import { type Affected, lookUpAdvisories } from '../dependencies/look-up';
import { ManifestFindings } from '../dependencies/manifest-findings';
import { listPackages } from '../dependencies/package-list';
import { isPackageFile, readProjects } from '../dependencies/projects';
import { findReaches } from '../dependencies/reach/reach';
import { uncheckedNotices } from '../dependencies/unchecked';
import { addImports, findImportSites } from '../dependencies/usage/import-sites';
import { coversFile, coversLocation } from '../scope';
import { withRuleSettings } from './rule-findings';

export interface PackageAdvisories {
  /** Undefined if there was nothing to check. */
  state?: LookupState;
  findings: Finding[];
  unfinished: SkippedFile[];
  notices: Problem[];
  errors: Problem[];
}

/** With `pom.xml`, which leads to hundreds of other POMs. */
const LOCKFILE = /(?:[.-]lock(?:file|\.json|\.yaml)?|shrinkwrap\.json|pylock[^/]*\.toml|pom\.xml)$/i;
const NONE: PackageAdvisories = { findings: [], unfinished: [], notices: [], errors: [] };

/** The advisories of the packages whose manifest or lockfile lies in the scope, or else among `paths`. */
export async function findAdvisories(
  context: AnalysisContext,
  masker: Masker,
  paths?: string[],
): Promise<PackageAdvisories> {
  const { settings, localFiles, code, signal } = context;
  const scope: Scope = paths ? { paths } : context.scope;
  const files = paths ?? [...localFiles.sources, ...localFiles.passedOver];
  const isWanted = (file: string): boolean => isPackageFile(file) && coversFile(scope, file);
  if (!settings.dependencies.checks.advisories || !files.some(isWanted)) {
    return NONE;
  }
  // Reading a large lockfile would be most of a repeated scan, only to show that it holds packages.
  const refusal = context.lookups.required ? undefined : await context.lookups.refusal();
  const roles = await code.roles();
  if (refusal && files.some((file) => LOCKFILE.test(file) && isWanted(file) && roles.isOwn(file))) {
    const reason = sentences(refusal.message, refusal.remedy);
    return { ...NONE, state: { state: 'not-checked', reason, answered: 0, leftOut: 0 } };
  }
  const inventory = await readProjects(context, scope, { installed: false });
  const list = await listPackages(context, inventory, scope, masker);
  if (list.listed.length + inventory.unfinished.length + inventory.unread.length === 0) {
    return NONE;
  }
  const { state, errors, affected } = await lookUpAdvisories(context, list.listed, inventory);
  let reaches = new Map<Affected, Reach>();
  if (affected.length > 0) {
    const sites = await findImportSites(await code.importGraph(), roles, inventory.projects, list, signal);
    await addImports(list, sites);
    reaches = await findReaches(context, affected, sites, masker);
  }
  const placed = await placeAdvisories(affected, new ManifestFindings(masker), reaches);
  const findings = distinctFindings(placed.flatMap((each) => each.findings));
  // Where nothing is to be looked up, a manifest that cannot be read hides nothing from the scan.
  const looksUp = context.lookups.required || state.state !== 'not-checked';
  return {
    state: { ...state, reason: state.reason && masker.text(state.reason) },
    findings: withRuleSettings(findings, settings).filter(
      (each) => !scope.selection || coversLocation(scope, each),
    ),
    unfinished: looksUp ? inventory.unfinished : [],
    notices: looksUp ? uncheckedNotices(inventory.unread, list.listed, masker) : [],
    errors,
  };
}
