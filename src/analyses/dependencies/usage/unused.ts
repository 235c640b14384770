import { posix } from 'node:path';
import { remember } from '../../../base/collections';
import { LANGUAGES } from '../../../languages/registry';
import type { Declaration } from '../../../packages/inventory-types';
import { pacedEach, pacedMap } from '../../../platform/paced';
import type { DependenciesDetails } from '../../../report/details/dependencies';
import type { Finding } from '../../../report/finding';
import { languageOf } from '../../../workspace/languages';
import type { Masker } from '../../../workspace/snapshot-types';
import { isWithin } from '../../scope';
import { code, type ManifestFindings } from '../manifest-findings';
import type { Use } from '../package-tree';
import { folderOf, isPackageFile } from '../projects';
import { importNamesOf } from './import-names';
import { type ImportSites, isSurelyUnimported, projectsWithUnmatched } from './import-sites';
import { isLoadedByTool, toolWordsOf } from './tools';

interface Surroundings {
  texts: ReadonlyMap<string, string>;
  masker: Masker;
  maker: ManifestFindings;
  signal: AbortSignal;
}

interface Suspect {
  use: Use;
  declaration: Declaration;
  folder: string;
  names: string[];
}

/** Declared packages that nothing imports, names or plausibly loads. When in doubt, a package is used. */
export async function findUnused(
  uses: readonly Use[],
  sites: ImportSites,
  { texts, masker, maker, signal }: Surroundings,
): Promise<{ unused: DependenciesDetails['unused']; findings: Finding[] }> {
  const unmatched = projectsWithUnmatched(sites.all);
  const byFolder = new Map<string, Suspect[]>();
  await pacedEach(uses, (use) => {
    for (const declaration of use.declarations) {
      const folder = folderOf(declaration.file);
      const isImported = sites.byUse.get(use)?.some(({ file }) => isWithin(file, folder));
      if (!isImported && isSurelyUnimported(use, unmatched) && mayBeAccused(use, declaration)) {
        const names = [...new Set([declaration.name, ...importNamesOf(use), ...namespacesOf(use)])];
        remember(byFolder, folder, () => []).push({ use, declaration, folder, names });
      }
    }
  });

  const suspects: Suspect[] = [];
  for (const [folder, inFolder] of byFolder) {
    suspects.push(...(await withoutAlibi(folder, inFolder, texts, signal)));
  }
  return {
    unused: await pacedMap(suspects, ({ declaration }) => ({
      name: masker.text(declaration.name),
      manifest: declaration.file,
    })),
    findings: await pacedMap(suspects, ({ declaration }) =>
      maker.at(
        declaration,
        {
          ruleId: 'dependency/unused',
          severity: 'info',
          title: `${declaration.name} seems unused`,
          description: `No file imports ${code(declaration.name)}, and no script or configuration names it.`,
          remediation: 'Remove it, unless it is loaded by a name that is put together at run time.',
        },
        [declaration.name],
      ),
    ),
  };
}

/** As PHP and as JSON write them. Code may name a class in full, with no import. */
function namespacesOf({ project, node }: Use): string[] {
  const names = project.ecosystem === 'Packagist' ? (node.importNames ?? []) : [];
  return names.flatMap((name) => [name, name.replaceAll('\\', '\\\\')]);
}

function mayBeAccused({ project, node, parents, direct }: Use, { kind, range, file }: Declaration): boolean {
  // What another direct dependency needs may be declared as its peer.
  if (
    !direct ||
    node.needsNoImport ||
    isLoadedByTool(project.ecosystem, node.name) ||
    parents.some(({ parent }) => parent.direct)
  ) {
    return false;
  }
  if (project.ecosystem === 'PyPI') {
    // A pinned list may be `pip freeze`, which names transitive packages too.
    return kind === 'production' && (file.endsWith('.toml') || !range.startsWith('=='));
  }
  if (project.ecosystem === 'Packagist') {
    // A development tool's extension is named only in settings of many forms.
    return kind === 'production';
  }
  return project.ecosystem === 'npm' && (kind === 'production' || kind === 'development');
}

async function withoutAlibi(
  folder: string,
  suspects: readonly Suspect[],
  texts: Surroundings['texts'],
  signal: AbortSignal,
): Promise<Suspect[]> {
  const left = new Set(suspects);
  const ecosystems = new Set<string | undefined>();
  // Tools are also run from the folders above, and by CI.
  const near = [...texts.keys()].filter(
    (path) =>
      isWithin(path, folder) ||
      path.startsWith('.') ||
      `${folder}/`.startsWith(path.slice(0, path.lastIndexOf('/') + 1)),
  );
  await pacedEach(
    near,
    (path) => {
      const isInside = isWithin(path, folder);
      const { kind } = languageOf(path);
      if (left.size === 0 || (kind === 'code' && !isInside) || kind === 'prose' || kind === 'data') {
        return;
      }
      const language = LANGUAGES.of(path);
      ecosystems.add(isInside ? language?.ecosystem : undefined);
      const text = searchedText(path, texts.get(path) ?? '');
      const commands = isPackageFile(path)
        ? text
        : folderOf(path) === folder && !isSource(path)
          ? posix.basename(path)
          : '';
      const words = new Set(commands.toLowerCase().split(/[^a-z\d]+/));
      for (const suspect of left) {
        const isRun = toolWordsOf(suspect.declaration).some(
          (word) => words.has(word) || words.has(`${word}rc`),
        );
        const isCommand = mentions(commands, posix.basename(suspect.declaration.name), false);
        if (
          isRun ||
          isCommand ||
          suspect.names.some((name) =>
            mentions(text, name, language !== undefined && suspect.use.project.ecosystem !== 'Packagist'),
          )
        ) {
          left.delete(suspect);
        }
      }
    },
    signal,
  );
  // A manifest without code of its own only gathers packages.
  return [...left].filter(({ use }) => ecosystems.has(use.project.ecosystem));
}

function isSource(path: string): boolean {
  return languageOf(path).kind === 'code' && !/conf|rc\.|file\./i.test(posix.basename(path));
}

/** A manifest's lists of packages name everything, so only its scripts and settings count. */
function searchedText(path: string, text: string): string {
  if (!isPackageFile(path)) {
    return text;
  }
  if (path.endsWith('composer.json')) {
    return text.replace(/"(require|require-dev|conflict|suggest)"\s*:\s*\{[^{}]*\}/g, '');
  }
  if (path.endsWith('package.json')) {
    return text.replace(
      /"(\w*[dD]ependencies|overrides|resolutions|keywords)"\s*:\s*(\{[^{}]*\}|\[[^\]]*\])|"(name|description)"\s*:\s*"[^"]*"/g,
      '',
    );
  }
  const tables = path.endsWith('pyproject.toml') ? text.split(/^(?=\[)/m) : [];
  return tables
    .filter((table) => /^\[+(tool\.(?!uv|poetry\S*dependencies)|project\.(scripts|entry))/.test(table))
    .join('');
}

/** In source code only the start of a string or a path counts, since a name can be any word. */
function mentions(text: string, name: string, isCode: boolean): boolean {
  const opening = isCode ? /['"`/!:]/ : /[^\w-]|^$/;
  for (let at = text.indexOf(name); at !== -1; at = text.indexOf(name, at + 1)) {
    if (opening.test(text.charAt(at - 1)) && !/[\w-]/.test(text.charAt(at + name.length))) {
      return true;
    }
  }
  return false;
}
