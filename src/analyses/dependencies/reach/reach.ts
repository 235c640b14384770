import { remember } from '../../../base/collections';
import { firstFew, sentences } from '../../../base/text';
import type { AffectedCode } from '../../../packages/lookups/lookup-types';
import { pacedEach } from '../../../platform/paced';
import type { Ecosystem, Reach } from '../../../report/details/dependencies';
import type { Masker } from '../../../workspace/snapshot-types';
import type { AnalysisContext } from '../../analysis';
import type { Affected } from '../look-up';
import type { Listed } from '../package-list';
import { entranceOf, isGoLibrary } from '../package-tree';
import { folderOf } from '../projects';
import type { ImportSites, Site } from '../usage/import-sites';
import { findMentions, type Source, sourceOf } from './affected-calls';

const MAX_PLACES = 3;
const NAMES_SHOWN = 3;
const OTHERS = 'Whether other packages call it is not known.';
/** Through extension methods, autoloading and `Bundler.require`. */
const USED_WITHOUT_IMPORT: ReadonlySet<Ecosystem> = new Set(['NuGet', 'Packagist', 'RubyGems']);

type Place = Reach['places'][number];

/** An import that may lead to the affected code. */
interface Import extends Place {
  ships: boolean;
}

/** What this code does with each affected package. Malware has no entry. */
export async function findReaches(
  context: AnalysisContext,
  affected: readonly Affected[],
  sites: ImportSites,
  masker: Masker,
): Promise<Map<Affected, Reach>> {
  const reaches = new Map<Affected, Reach>();
  const importsOf = new Map<Affected, Import[]>();
  const ofGoLibrary = affected.some(({ listed }) => isGoLibrary(listed.uses[0]))
    ? await goImports(context)
    : undefined;
  await pacedEach(
    affected.filter(({ known }) => !known.isMalware),
    (each) => {
      const { listed, known } = each;
      const paths =
        listed.row.ecosystem === 'Go' ? [...new Set(known.code?.map(({ module }) => module))] : [];
      const found = isGoLibrary(listed.uses[0])
        ? paths
            .flatMap((path) => ofGoLibrary?.get(path) ?? [])
            .filter(({ module }) => listed.uses.some(({ project }) => project.manifests.includes(module)))
        : listed.uses
            .flatMap((use) => sites.byUse.get(use) ?? [])
            .filter(({ name }) => paths.length === 0 || paths.includes(name))
            .map(importOf);
      importsOf.set(each, found);
    },
  );
  const named = [...importsOf].filter(([{ known }]) => known.code?.some(({ name }) => name.length > 0));
  const sources = await readSources(
    context,
    named.flatMap(([, imports]) => imports.map(({ file }) => file)),
  );
  await pacedEach(importsOf, ([each, imports]) => {
    const found = reachByCalls(each, imports, sources) ?? reachByImports(each, imports, sites);
    reaches.set(each, { ...found, explanation: masker.text(found.explanation) });
  });
  return reaches;
}

function importOf({ file, statement, ships }: Site): Import {
  return { file, line: statement.line, ships: ships && !statement.typeOnly };
}

/** By path, with the nearest go.mod. The import graph leaves the standard library out. */
async function goImports({
  code,
  localFiles,
}: AnalysisContext): Promise<Map<string, (Import & { module: string })[]>> {
  const [{ indexed }, roles] = await Promise.all([code.importGraph(), code.roles()]);
  const modules = localFiles.sources
    .filter((path) => /(^|\/)go\.mod$/.test(path))
    .sort((a, b) => b.length - a.length);
  const byPath = new Map<string, (Import & { module: string })[]>();
  await pacedEach(indexed.files.values(), ({ path: file, language, imports }) => {
    const module =
      language.ecosystem === 'Go' &&
      modules.find((each) => folderOf(each) === '' || file.startsWith(`${folderOf(each)}/`));
    if (module) {
      for (const { specifier, line } of imports.statements) {
        remember(byPath, specifier, () => []).push({ file, line, ships: roles.isOwn(file), module });
      }
    }
  });
  return byPath;
}

async function readSources(
  { snapshot, code }: AnalysisContext,
  wanted: readonly string[],
): Promise<Map<string, Source>> {
  if (wanted.length === 0) {
    return new Map();
  }
  const paths = [...new Set(wanted)].sort();
  const { files } = await code.index.facts(['spans', 'imports'], { paths });
  const sources = new Map<string, Source>();
  await pacedEach(await snapshot.readMany(paths), ({ path, text }) => {
    const facts = files.get(path);
    if (facts) {
      sources.set(path, sourceOf(text, facts.spans, facts.imports.statements));
    }
  });
  return sources;
}

/** Undefined if the advisory names no function, or the imports say more. */
function reachByCalls(
  { known, listed: { row } }: Affected,
  imports: readonly Import[],
  sources: ReadonlyMap<string, Source>,
): Reach | undefined {
  const { code = [] } = known;
  const files = new Map(
    imports.toSorted((a, b) => Number(a.ships) - Number(b.ships)).map(({ file, ships }) => [file, ships]),
  );
  const labelOf = ({ module, name }: AffectedCode): string =>
    [module, ...name].join(row.ecosystem === 'crates.io' ? '::' : '.');
  const mentions = [...files].flatMap(([file, ships]) => {
    const source = sources.get(file);
    return code.flatMap((each) =>
      source
        ? findMentions(source, each, row.ecosystem).map((mention) => ({
            ...mention,
            file,
            ships,
            label: labelOf(each),
          }))
        : [],
    );
  });
  const namesOf = (some: readonly { label: string }[]): string =>
    firstFew([...new Set(some.map(({ label }) => label))], NAMES_SHOWN);
  const shipped = mentions.filter(({ ships }) => ships);
  const sure = shipped.filter(({ isSure }) => isSure);
  if (sure.length > 0) {
    return reach('called', `This code calls ${namesOf(sure)}.`, sure);
  }
  if (shipped.length > 0) {
    return reach(
      'possibly-called',
      `This code imports it, and calls a method with the name of ${namesOf(shipped)}.`,
      shipped,
    );
  }
  const isAllSearched =
    code.length > 0 &&
    code.every(({ name }) => name.length > 0) &&
    [...files.keys()].every((file) => sources.has(file));
  if (!isAllSearched || !imports.some(({ ships }) => ships)) {
    return undefined;
  }
  const names = namesOf(code.map((each) => ({ label: labelOf(each) })));
  return reach(
    'no-call-found',
    `This code imports it, but no direct call of ${names} was found in code that ships. It may still run through another function.`,
    imports.filter(({ ships }) => ships),
  );
}

function reachByImports({ listed, known }: Affected, imports: readonly Import[], sites: ImportSites): Reach {
  const { row, uses } = listed;
  const paths = row.ecosystem === 'Go' ? [...new Set(known.code?.map(({ module }) => module))] : [];
  const subject = paths.length > 0 ? firstFew(paths, NAMES_SHOWN) : 'it';
  const shipped = imports.filter(({ ships }) => ships);
  if (shipped.length > 0) {
    return reach('imported', `Code that ships imports ${subject}.`, shipped);
  }
  const isSure = row.imports !== null || paths.length > 0;
  // Whatever else brings it in may call it.
  if (!uses.every(({ direct, parents }) => direct && parents.length === 0) || isGoLibrary(uses[0])) {
    return reach(
      'unknown',
      sentences(
        isSure && `No code that ships imports ${subject} directly.`,
        OTHERS,
        describeEntrances(listed, sites),
      ),
      [],
    );
  }
  const caveat = uses.some(({ project }) => !project.hasGraph) && OTHERS;
  if (imports.length > 0 && USED_WITHOUT_IMPORT.has(row.ecosystem) && row.dev !== true) {
    return reach(
      'unknown',
      'Only tests or examples import it, but code that ships may use it without an import.',
      imports,
    );
  }
  if (imports.length > 0) {
    return reach(
      'not-shipped',
      sentences(`Only tests, examples or types import ${subject}.`, caveat),
      imports,
    );
  }
  return isSure
    ? reach(
        'no-import-found',
        sentences(`No import of ${subject} was found. A tool or a setting may still load it.`, caveat),
        [],
      )
    : reach('unknown', 'Whether this code uses it is not known.', []);
}

function describeEntrances({ uses }: Listed, { byUse }: ImportSites): string | false {
  const imported = uses
    .filter(({ chain }) => chain.length > 0)
    .map(entranceOf)
    .find((entrance) => byUse.get(entrance)?.some((site) => importOf(site).ships));
  return imported !== undefined && `Code that ships imports ${imported.node.name}, which brings it in.`;
}

function reach(state: Reach['state'], explanation: string, places: readonly Place[]): Reach {
  const distinct = new Map(places.map(({ file, line }) => [`${file}:${line}`, { file, line }]));
  return { state, explanation, places: [...distinct.values()].slice(0, MAX_PLACES) };
}
