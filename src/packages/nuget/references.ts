import { dirname } from 'node:path';
import { distinctBy } from '../../base/collections';
import type { Location } from '../../report/finding';
import type { Declaration, Pin } from '../inventory-types';
import { type EvaluatedItem, Evaluation, pathFrom, type Source, type Sources } from './evaluate';
import { listOf } from './msbuild-file';

export interface Reference {
  name: string;
  /** Empty if no file gives one. */
  range: string;
  kind: Declaration['kind'];
  /** Where its version is set, and then where it is asked for, if that is elsewhere. */
  places: Location[];
  /** Set if `dotnet add package` would not change the version where it is kept. */
  pin: Pin | undefined;
  isDoubtful: boolean;
}

export interface MsBuildProject {
  file: string;
  source: Source;
  /** Without a target framework. */
  evaluation: Evaluation;
  isTest: boolean;
  references: Reference[];
  /** Every central version, whether or not this project asks for the package. */
  central: Reference[];
  /** Absolute paths. */
  projects: string[];
  /** Assemblies that it takes from a folder, and not from a package. */
  looseAssemblies: string[];
}

const TEST_TOOL =
  /^(?:Microsoft\.NET\.Test\.Sdk|MSTest(?:\.Sdk|\.TestAdapter)?|NUnit|TUnit|xunit(?:\.v3(?:\.mtp-\w+)?)?)$/i;
const MAX_FRAMEWORKS = 20;

export function isTestTool(name: string): boolean {
  return TEST_TOOL.test(name);
}

/** What a project asks for, over all its target frameworks. */
export function evaluateProject(file: string, source: Source, all: Sources): MsBuildProject {
  const first = new Evaluation(source, all, { IsTestProject: 'false' });
  const asked = first.items.filter(({ type, isDoubtful }) => type === 'packagereference' && !isDoubtful);
  const isTest =
    first.isOn('IsTestProject') ||
    (!first.sourceOf('IsTestProject') && [...source.sdks, ...asked.flatMap(namesIn)].some(isTestTool));
  const given = { IsTestProject: String(isTest) };
  const frameworks = listOf(first.property('TargetFrameworks')).filter((name) => !name.includes('$('));
  const evaluations = frameworks
    .slice(0, MAX_FRAMEWORKS)
    .map((TargetFramework) => new Evaluation(source, all, { ...given, TargetFramework }));
  if (evaluations.length === 0) {
    evaluations.push(isTest ? new Evaluation(source, all, given) : first);
  }
  const ofType = (wanted: string): EvaluatedItem[] =>
    evaluations.flatMap(({ items }) => items.filter(({ type }) => type === wanted));
  const distinct = (some: Reference[]): Reference[] =>
    distinctBy(some, ({ name, range, places }) => JSON.stringify([name, range, places]));
  return {
    file,
    source,
    evaluation: first,
    isTest,
    references: distinct(evaluations.flatMap((each) => referencesIn(each, source, isTest))),
    central: distinct(
      evaluations.flatMap((each) =>
        itemsOf(each, 'packageversion').map(([name, item]) => referenceOf(each, name, item, item, source)),
      ),
    ),
    projects: ofType('projectreference')
      .flatMap(namesIn)
      .map((path) => pathFrom(dirname(source.path), path)),
    looseAssemblies: ofType('reference')
      .filter(({ fields }) => /^(?!.*(?:\bpackages\b|\$\()).+/i.test(fields.get('hintpath') ?? ''))
      .flatMap((item) => namesIn(item).map((name) => name.replace(/,.*/s, ''))),
  };
}

function namesIn({ fields }: EvaluatedItem): string[] {
  return listOf(fields.get('include'));
}

/** The items of a type by their names, after each `Update` and `Remove`. */
function itemsOf({ items }: Evaluation, wanted: string): [name: string, item: EvaluatedItem][] {
  let found: [string, EvaluatedItem][] = [];
  for (const item of items.filter(({ type }) => type === wanted)) {
    const removed = item.isDoubtful ? [] : listOf(item.fields.get('remove')?.toLowerCase());
    const updated = listOf(item.fields.get('update')?.toLowerCase());
    if (removed.length + updated.length > 0) {
      found = found
        .filter(([name]) => !removed.includes(name.toLowerCase()))
        .map(([name, old]) => [name, updated.includes(name.toLowerCase()) ? update(old, item) : old]);
    }
    found.push(...namesIn(item).map((name): [string, EvaluatedItem] => [name, item]));
  }
  return found;
}

function update(old: EvaluatedItem, item: EvaluatedItem): EvaluatedItem {
  const setsVersion = item.fields.has('version') || item.fields.has('versionoverride');
  return {
    ...(setsVersion ? item : old),
    isDoubtful: old.isDoubtful,
    fields: new Map([...old.fields, ...item.fields]),
    written: new Map([...old.written, ...item.written]),
  };
}

function referencesIn(evaluation: Evaluation, project: Source, isTest: boolean): Reference[] {
  const central = itemsOf(evaluation, 'packageversion');
  const isCentral = evaluation.property('ManagePackageVersionsCentrally')?.toLowerCase() !== 'false';
  const global = isCentral ? itemsOf(evaluation, 'globalpackagereference') : [];
  return [...itemsOf(evaluation, 'packagereference'), ...global].flatMap(([name, item]) => {
    const hasOwn = item.fields.get('version') || item.fields.get('versionoverride');
    const setters = hasOwn ? [] : central.filter(([other]) => other.toLowerCase() === name.toLowerCase());
    // Such a package is neither published with an application nor passed on by a library.
    const isTool =
      item.type === 'globalpackagereference' || /^all$/i.test(item.fields.get('privateassets') ?? '');
    return (setters.length > 0 ? setters.map(([, setter]) => setter) : [item]).map((setter) => ({
      ...referenceOf(evaluation, name, item, setter, project),
      kind: isTest || isTool ? 'development' : 'production',
    }));
  });
}

function referenceOf(
  evaluation: Evaluation,
  name: string,
  item: EvaluatedItem,
  setter: EvaluatedItem,
  project: Source,
): Reference {
  const key = setter.fields.get('versionoverride') ? 'versionoverride' : 'version';
  const range = setter.fields.get(key)?.trim() ?? '';
  const property = /\$\((\w+)\)/.exec(setter.written.get(key) ?? '')?.[1];
  const keeper = (property === undefined ? setter.source : evaluation.sourceOf(property))?.file;
  const isPlain = property === undefined && item.source === project && key === 'version';
  const by = `${property === undefined ? 'its entry' : `the property ${property}`}${keeper ? ` in ${keeper}` : ''}`;
  return {
    name,
    range,
    kind: 'production',
    places: [...new Set([setter, item])]
      .filter(({ source }) => source.file !== undefined)
      .map(({ place }) => place),
    pin: isPlain ? undefined : { by, range },
    isDoubtful: item.isDoubtful || setter.isDoubtful,
  };
}
