import { posix } from 'node:path';
import { groupBy } from '../../base/collections';
import { plural } from '../../base/format';
import type { Indexed } from '../../code/index/index-types';
import { LANGUAGES } from '../../languages/registry';
import type { RankedFile } from '../../project/centrality';
import { type FoundPart, startsOf } from '../../project/parts/find-parts';
import { isAside, isProgramCode } from '../../project/places';
import type { ProjectFiles } from '../../project/project-files';
import type { ImportEdge } from '../../report/details/architecture';
import type { OverviewDetails } from '../../report/details/overview';

type Step = OverviewDetails['readingOrder'][number];

export interface Landmarks {
  parts: readonly FoundPart[];
  ranked: readonly RankedFile[];
  edges: readonly ImportEdge[];
  indexed: Indexed<'symbols'>;
}

const INTRODUCTIONS: [name: RegExp, reason: string][] = [
  [/^readme(\.\w+)?$/i, 'Introduces the project'],
  [/^(docs?\/)?(architecture|design)\.\w+$/i, 'Describes the design'],
];
const MIN_ROUTES = 3;
const MIN_IMPORTERS = 2;
const MIN_SET_UP_IMPORTS = 3;
const MIN_COMPLEXITY = 40;
const MAX_CENTRAL = 4;
const MAX_OTHER_PARTS = 3;
/** Much imports these, but they say nothing of what the project does. */
const PLUMBING =
  /(?:^|[/._-]|(?<=[a-z])(?=[A-Z]))(?:[uU]til(?:s|ities)?|[hH]elpers?|[cC]onstants?|[tT]ypes?|[eE]nums?|[eE]rrors?|[eE]xceptions?|[lL]og(?:ger|ging)?|[tT]ext|annotations?|[dD]ates?|[fF]ormat|i18n|locales?|icons?|ui|components|hooks|env|version)(?=[/._-])/;

/** From the outside in: what it is, where it starts, what it serves and stores, what it rests on, its other parts. */
export function readingOrder(details: OverviewDetails, project: ProjectFiles, landmarks: Landmarks): Step[] {
  const { base, sizes, manifests } = project;
  const [main, ...others] = landmarks.parts;
  const isMain = ({ file }: { file: string }): boolean =>
    !isProgramCode(file) || (main?.reach.has(file) ?? true);
  const introductions = INTRODUCTIONS.flatMap(([name, reason]) => {
    const found = sizes.find(({ path }) => name.test(path.slice(base.length)));
    return found ? [{ file: found.path, reason }] : [];
  });
  const atTop = manifests.filter(({ folder }) => folder === base);
  const own = manifests.filter(({ file }) => main?.manifests.includes(file));
  // One of another ecosystem at the top only brings tools.
  const manifest = atTop.find(({ ecosystem }) => ecosystem === (own[0]?.ecosystem ?? ecosystem)) ?? own[0];
  const starts = main ? startsOf(main).slice(0, 2) : [];
  const routes = details.routes.filter(({ file }) => !/\b(demo|example|sample)s?\//.test(file));
  const steps: Step[] = [
    ...introductions,
    ...(manifest ? [{ file: manifest.file, reason: 'Says what it depends on' }] : []),
    ...starts,
    ...setUpFile(starts, project, landmarks.edges),
    ...fullestFile(routes, isMain, Math.max(MIN_ROUTES, routes.length / 20), 'HTTP route'),
    ...modelFile(details, isMain, landmarks.ranked),
    ...centralFiles(landmarks, isMain, base),
    ...details.hotspots.slice(0, 2).map(({ file, commits }) => ({
      file,
      reason: `Complex, and changed in ${commits} of the last ${plural(details.commitsRead, 'commit')}`,
    })),
    ...(details.hotspots.length > 0 ? [] : mostLogic(landmarks, isMain, base)),
    ...others
      .filter(({ kind }) => kind !== 'library')
      .flatMap((part) =>
        startsOf(part)
          .slice(0, 1)
          .map(({ file }) => ({ file, reason: `Where the ${part.kind} ${part.name} starts` })),
      )
      .slice(0, MAX_OTHER_PARTS),
  ];
  return [...groupBy(steps, ({ file }) => file)].map(([file, all]) => ({
    file,
    reason: all.map(({ reason }) => reason).join('. '),
  }));
}

/** An entry point often only hands over to the file that puts the application together. */
function setUpFile(starts: readonly Step[], { roles }: ProjectFiles, edges: readonly ImportEdge[]): Step[] {
  const loads = groupBy(
    edges.filter(({ typeOnly, to }) => !typeOnly && roles.isOwn(to)),
    ({ from }) => from,
  );
  const [largest] = starts
    .flatMap(({ file }) => loads.get(file) ?? [])
    .filter(({ to }) => !PLUMBING.test(to) && !starts.some(({ file }) => file === to))
    .map(({ to }) => ({ file: to, count: loads.get(to)?.length ?? 0 }))
    .sort((a, b) => b.count - a.count);
  return largest && largest.count >= MIN_SET_UP_IMPORTS
    ? [
        {
          file: largest.file,
          reason: `Loaded at the start, and brings together ${plural(largest.count, 'file')}`,
        },
      ]
    : [];
}

function fullestFile(
  declared: readonly { file: string }[],
  isMain: (place: { file: string }) => boolean,
  least: number,
  noun: string,
): Step[] {
  const [fullest] = [...groupBy(declared, ({ file }) => file).values()]
    .filter(({ length }) => length >= least)
    .sort((a, b) => Number(isMain(b[0])) - Number(isMain(a[0])) || b.length - a.length);
  return fullest ? [{ file: fullest[0].file, reason: `Declares ${plural(fullest.length, noun)}` }] : [];
}

/** The file with the whole schema, or else that of the model which most code uses. */
function modelFile(
  { dataModels }: OverviewDetails,
  isMain: (place: { file: string }) => boolean,
  ranked: readonly RankedFile[],
): Step[] {
  const whole = fullestFile(dataModels, isMain, Math.max(2, dataModels.length / 4), 'data model');
  const byFile = groupBy(dataModels, ({ file }) => file);
  const models = byFile.get(ranked.find(({ file }) => byFile.has(file))?.file ?? '') ?? dataModels;
  // A file's main model is the one that it is named after.
  const isNamesake = ({ file, name }: (typeof models)[number]): boolean =>
    posix.basename(file).toLowerCase().startsWith(name.toLowerCase());
  const model = models.find(isNamesake) ?? models[0];
  return whole.length > 0 || !model
    ? whole
    : [{ file: model.file, reason: `Declares the data model ${model.name}` }];
}

function centralFiles(
  { ranked, indexed }: Landmarks,
  isMain: (place: { file: string }) => boolean,
  base: string,
): Step[] {
  // A file of constants or re-exports can be central, but teaches little.
  const teaches = ({ file }: RankedFile): boolean =>
    !PLUMBING.test(file.slice(base.length)) &&
    !LANGUAGES.pathIs(file, 'declarations') &&
    (indexed.files.get(file)?.symbols.some(({ complexity }) => complexity > 0) ?? false);
  return ranked
    .filter((each) => each.importers >= MIN_IMPORTERS && isMain(each) && teaches(each))
    .slice(0, MAX_CENTRAL)
    .map(({ file, importers }) => ({ file, reason: `Central: imported by ${plural(importers, 'file')}` }));
}

/** Without a history, size alone tells where the work happens. */
function mostLogic(
  { ranked, indexed }: Landmarks,
  isMain: (place: { file: string }) => boolean,
  base: string,
): Step[] {
  return ranked
    .filter(
      (each) =>
        isMain(each) &&
        !PLUMBING.test(each.file.slice(base.length)) &&
        !isAside(each.file.slice(base.length)),
    )
    .map(({ file }) => ({
      file,
      complexity: indexed.files.get(file)?.symbols.reduce((sum, symbol) => sum + symbol.complexity, 0) ?? 0,
    }))
    .filter(({ complexity }) => complexity >= MIN_COMPLEXITY)
    .sort((a, b) => b.complexity - a.complexity)
    .slice(0, 2)
    .map(({ file }) => ({ file, reason: 'Holds much of the logic' }));
}
