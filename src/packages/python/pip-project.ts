import { posix } from 'node:path';
import type { PackageNode, PackageProject } from '../inventory-types';
import { limitAbout, noLockLimit, PackageList } from '../package-list';
import { folderOf, type ProjectFiles } from '../project-files';
import type { Pyproject } from './pyproject';
import { mayFit, normalName, type PythonRequest } from './requirement';
import { parseRequirementsFile, type RequirementEntry, type RequirementsFile } from './requirements-file';

const MAX_FAULTS_A_FILE = 3;

export interface RequirementSet {
  required: RequirementsFile[];
  /** These pin versions, but ask for nothing. */
  constraints: RequirementsFile[];
}

/** The files, and all that they include. */
export function readRequirementSet(files: ProjectFiles, paths: readonly string[]): RequirementSet {
  const required = new Map<string, RequirementsFile | undefined>();
  const constraints = new Map<string, RequirementsFile | undefined>();
  const visit = (path: string, seen: typeof required): void => {
    if (seen.has(path)) {
      return;
    }
    const parsed = files.read(path, (text) => parseRequirementsFile(path, text));
    seen.set(path, parsed);
    for (const cause of parsed?.faults.slice(0, MAX_FAULTS_A_FILE) ?? []) {
      files.addFault(path, cause);
    }
    for (const { target, isConstraint, line } of parsed?.includes ?? []) {
      const way = posix.join(folderOf(path), target.replaceAll('\\', '/'));
      const included = files.inFolder(folderOf(way), posix.basename(way));
      if (included === undefined) {
        files.addFault(path, `line ${line} includes a file that is not among the project's files`);
      } else {
        visit(included, isConstraint ? constraints : required);
      }
    }
  };
  for (const path of paths) {
    visit(path, /constraints[^/]*$/i.test(path) ? constraints : required);
  }
  const readOf = (seen: typeof required): RequirementsFile[] =>
    [...seen.values()].filter((file) => file !== undefined);
  return { required: readOf(required), constraints: readOf(constraints) };
}

/** A folder's requirements files and its pyproject.toml, where no lockfile stands for it. */
export function pipProject({ required, constraints }: RequirementSet, pyproject?: Pyproject): PackageProject {
  const list = new PackageList();
  const add = ({ id }: PythonRequest): PackageNode => list.add(id);
  const isOutside = ({ id }: PythonRequest): boolean => id.name !== pyproject?.name;
  const compiled = required.filter(isCompiled);
  const written = required.filter((file) => !isCompiled(file));
  const requests = [...(pyproject?.requests ?? []), ...written.flatMap(({ entries }) => entries)];
  const pins = [...required, ...constraints]
    .flatMap(({ entries }) => entries)
    .filter(({ id }) => id.version !== null || id.source !== 'registry');

  for (const request of requests.filter(isOutside)) {
    const { id, wish } = request;
    const isOpen = id.version === null && id.source === 'registry';
    const fitting = pins.filter(
      (pin) => isOpen && pin.id.name === id.name && mayFit(pin.id.version, wish.range),
    );
    for (const each of fitting.length > 0 ? fitting : [request]) {
      list.declare(add(each), wish);
    }
  }
  for (const { entries } of compiled) {
    addCompiled(list, new Map(entries.filter(isOutside).map((entry) => [entry, add(entry)])));
  }
  list.markUndeclaredIndirect();

  const manager = required.length > 0 ? 'pip' : (pyproject?.manager ?? 'pip');
  return {
    ecosystem: 'PyPI',
    manager,
    manifests: [...new Set([pyproject, ...required, ...constraints].flatMap((file) => file?.file ?? []))],
    lockfile: null,
    ownNames: pyproject?.name ? [pyproject.name] : [],
    license: pyproject?.license ?? null,
    nodes: list.nodes,
    declarations: list.declarations,
    hasGraph: compiled.length > 0,
    isComplete:
      required.length > 0
        ? requirementsLimits(required).length === 0
        : list.nodes.length === 0 && !pyproject?.hasDynamicDependencies,
    limits: [
      ...(required.length === 0 ? [noLockLimit('lockfile')] : []),
      ...(required.length === 0 && pyproject?.hasDynamicDependencies ? [DYNAMIC_LIMIT] : []),
      ...requirementsLimits(required),
    ],
  };
}

const DYNAMIC_LIMIT = 'pyproject.toml leaves its dependencies to the build, which is not run.';

/** A comment that merely starts with "via" does not make a file a compiled one. */
function isCompiled({ entries }: RequirementsFile): boolean {
  const names = new Set(entries.map(({ id }) => id.name));
  return entries.some(({ via }) => via.some((by) => names.has(normalName(by)) || /^-r |\.\w+\)$/.test(by)));
}

function addCompiled(list: PackageList, nodes: Map<RequirementEntry, PackageNode>): void {
  const declared = new Set(list.declarations.map(({ node }) => list.nodes[node]));
  const inFile = new Set(nodes.values());
  for (const [{ via, wish }, node] of nodes) {
    const askers = via
      .filter((by) => !/^(?:-c|--override) /.test(by))
      .map((by) => list.named(normalName(by)).filter((parent) => inFile.has(parent)));
    for (const parent of askers.flat()) {
      list.link(parent, node);
    }
    // What asks and is no package of this file is the project itself.
    const isDirect = askers.length === 0 || askers.some((parents) => parents.length === 0);
    if (isDirect && !declared.has(node)) {
      list.declare(node, wish);
    }
  }
}

function requirementsLimits(required: RequirementsFile[]): string[] {
  const compiledStems = new Set(required.filter(isCompiled).map(({ file }) => stemOf(file)));
  const plain = required.filter(
    ({ file, entries }) => entries.length > 0 && !compiledStems.has(stemOf(file)),
  );
  return [
    ...limitAbout(
      plain.map(({ file }) => file),
      (names) =>
        `Every package in ${names} counts as direct, and what it brings in is not known. Development use is judged by the file's name.`,
    ),
    ...limitAbout(
      required.flatMap(({ file, unnamedLines }) => unnamedLines.map((line) => `${file}:${line}`)),
      (places) => `An address or folder with no package name is not listed: ${places}.`,
    ),
  ];
}

function stemOf(file: string): string {
  return file.replace(/\.\w+$/, '');
}
