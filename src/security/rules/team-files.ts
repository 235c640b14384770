import { type ProjectFile, readProjectFiles } from '../../config/project-files';
import { paced } from '../../platform/paced';
import type { Snapshot } from '../../workspace/snapshot-types';
import { builtInRules } from './built-in';
import type { RuleDocument } from './compile-rules';
import type { Rules } from './rule-types';
import type { RuleFault } from './rule-yaml';

export const RULES_FOLDER = '.pollux/rules';

export interface ProjectRules {
  /** With the team's. */
  rules: Rules;
  /** The team's files that have no faults, for a worker. */
  documents: RuleDocument[];
  faults: RuleFault[];
}

/** What is wrong with the files in a root's `.pollux/rules`. Unsaved text wins over the disk. */
export async function ruleFaultsIn(root: string, buffers: ReadonlyMap<string, string>): Promise<RuleFault[]> {
  return (await withTeamRules(await readRuleFiles(root, buffers))).faults;
}

/** Like the settings, rules count even if their file is ignored. The texts are not masked. */
export async function ruleFilesOf(snapshot: Snapshot): Promise<ProjectFile[]> {
  const listed = await snapshot.readMany(
    snapshot.paths.filter((path) => path.startsWith(`${RULES_FOLDER}/`)),
  );
  return readRuleFiles(snapshot.root, new Map(listed.map(({ path, text }) => [path, text])));
}

/** `given` stands in for the snapshot's own files. */
export async function rulesOf(snapshot: Snapshot, given?: readonly ProjectFile[]): Promise<ProjectRules> {
  const files = given ?? (await ruleFilesOf(snapshot));
  const masker = files.length > 0 ? await snapshot.masker() : undefined;
  // A weakness's words go into findings, which a model may be shown.
  const masked = files.map((file) =>
    masker && 'text' in file ? { ...file, text: masker.text(file.text) } : file,
  );
  return withTeamRules(masked, (path) => snapshot.isPrivate(path));
}

function readRuleFiles(root: string, buffers: ReadonlyMap<string, string>): Promise<ProjectFile[]> {
  return readProjectFiles(root, RULES_FOLDER, (name) => isRuleFile(`${RULES_FOLDER}/${name}`), buffers);
}

export function isRuleFile(path: string): boolean {
  return (
    path.startsWith(`${RULES_FOLDER}/`) && /^[^./][^/]*\.ya?ml$/i.test(path.slice(RULES_FOLDER.length + 1))
  );
}

async function withTeamRules(
  files: readonly ProjectFile[],
  isPrivate: (path: string) => boolean = () => false,
): Promise<ProjectRules> {
  if (files.length === 0) {
    return { rules: await paced(builtInRules), documents: [], faults: [] };
  }
  // Most projects have none, and then neither YAML nor RE2 need be loaded.
  const { checkRuleFiles, rulesWith } = await import('./team');
  const { documents, faults } = checkRuleFiles(files, isPrivate);
  return { rules: rulesWith(documents), documents, faults };
}
