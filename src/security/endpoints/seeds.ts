// Picks the files that may declare routes, by their text and their place alone.

import { posix } from 'node:path';
import { groupBy, remember } from '../../base/collections';
import { LANGUAGES } from '../../languages/registry';
import { paced, pacedEach, pacedFilter } from '../../platform/paced';
import type { Framework } from '../rules/endpoint-schema';
import { alternativesOf, lastStepsOf, matchesAny } from '../rules/patterns';
import { allSetsFor } from '../rules/rule-sets';
import type { Rules } from '../rules/rule-types';
import type { Seeds, Service } from './facts';
import { operationsLoadedBy } from './open-api';

type FileRule = Framework['files'][number];
type TextOf = (path: string) => string | undefined;

export function frameworksOf(rules: Rules, language: string): Framework[] {
  return allSetsFor(rules, language).flatMap(({ endpoints }) => endpoints.frameworks);
}

/** Only for languages that have any. `textOf` is also asked for manifests. */
export async function seedsOf(
  files: readonly { path: string; language: string }[],
  textOf: TextOf,
  rules: Rules,
  services: Service[],
  allPaths: readonly string[],
): Promise<Seeds[]> {
  const found: Seeds[] = [];
  for (const [family, own] of groupBy(files, (file) => LANGUAGES.familyOf(file.language))) {
    // A family has one map, made with the rules of the member that adds its own.
    const { language = family } = own.find((file) => file.language !== family) ?? {};
    const paths = own.map(({ path }) => path).sort();
    // The first use of a language's rules loads them.
    const frameworks = await paced(() => frameworksOf(rules, language));
    const seeds = await seedsIn(language, paths, textOf, frameworks, services, allPaths);
    found.push(...(seeds.paths.length + seeds.files.length > 0 ? [seeds] : []));
  }
  return found;
}

async function seedsIn(
  language: string,
  all: readonly string[],
  textOf: TextOf,
  frameworks: readonly Framework[],
  services: Service[],
  allPaths: readonly string[],
): Promise<Seeds> {
  const words = frameworks.flatMap(({ mentions, unreadGuards }) => [...mentions, ...unreadGuards]);
  const anyWord = new RegExp(`(?<![\\w-])${choiceOf(words)}(?![\\w-])`, 'g');
  const holders = new Map<string, string[]>();
  const files: Seeds['files'] = [];
  const roots = new Map<string, string | null>();
  const deployment = await (await LANGUAGES.named(LANGUAGES.familyOf(language))?.deployment?.())?.(
    all,
    textOf,
    allPaths,
  );
  await pacedEach(frameworks.length > 0 ? [...all, ...(deployment?.manifests ?? [])] : [], (path) => {
    for (const match of new Set(textOf(path)?.match(anyWord))) {
      for (const word of new Set(words.filter((other) => other === match || match.startsWith(`${other}.`)))) {
        remember(holders, word, () => []).push(path);
      }
    }
    for (const [framework, { files: fileRules }] of frameworks.entries()) {
      for (const [position, rule] of fileRules.entries()) {
        const root = matchesAny(rule.file, [posix.basename(path)]) ? rootOf(path, rule, textOf, roots) : null;
        const route = root === null ? undefined : routeOf(path.slice(root.length), rule);
        files.push(
          ...(route === undefined
            ? []
            : [{ file: path, framework, rule: position, root: root ?? '', path: route }]),
        );
      }
    }
  });
  const used = frameworks.filter(({ mentions }) => mentions.some((word) => holders.has(word)));
  const naming = new Set(used.flatMap(({ mentions }) => mentions.flatMap((word) => holders.get(word) ?? [])));
  const mapped = new Set(deployment?.mappings.map(({ classFile }) => classFile));
  // A file that is handed its router need not name the library.
  const steps = used.flatMap(({ routes, uses, groups }) =>
    [...routes, ...uses, ...groups].flatMap(({ call }) => lastStepsOf(call)),
  );
  const declares = new RegExp(
    `\\.${choiceOf(steps)}\\(\\s*(?:\\[?\\s*\\w?['"\`][/*]|[\\w.]*(?:[rR]oute[rs]|[aA]uth))|@\\w+\\.${choiceOf(steps)}\\(`,
  );
  const serving = await servingFiles(all, textOf, frameworks, services);
  return {
    language,
    services,
    paths: await pacedFilter(
      used.length > 0 || mapped.size > 0 ? all : [...serving],
      (path) =>
        naming.has(path) || mapped.has(path) || serving.has(path) || declares.test(textOf(path) ?? ''),
    ),
    files,
    operations: frameworks.flatMap(({ readsOpenApi, mentions }, framework) =>
      (readsOpenApi ? mentions : [])
        .flatMap((word) => holders.get(word) ?? [])
        .flatMap((file) =>
          operationsLoadedBy(file, textOf).map((operation) => ({ ...operation, file, framework })),
        ),
    ),
    deployment,
    unread: [...new Set(frameworks.flatMap(({ unreadGuards }) => unreadGuards))].filter((word) =>
      holders.has(word),
    ),
  };
}

/** Those that use a generated name of a service, as they need not name its library. */
async function servingFiles(
  all: readonly string[],
  textOf: TextOf,
  frameworks: readonly Framework[],
  services: readonly Service[],
): Promise<Set<string>> {
  const names = new Set(services.map(({ name }) => name));
  const anyName = new RegExp(choiceOf([...names]));
  const forms = frameworks.flatMap((framework) =>
    framework.services.flatMap(({ name, base }) => name ?? base ?? []),
  );
  const isGenerated = (word: string): boolean => forms.some((form) => names.has(form.exec(word)?.[1] ?? ''));
  return new Set(
    await pacedFilter(names.size > 0 ? all : [], (path) => {
      const text = textOf(path) ?? '';
      return anyName.test(text) && [...new Set(text.match(/\w+/g))].some(isGenerated);
    }),
  );
}

/** The longest comes first, so that none hides another that it starts. */
function choiceOf(words: readonly string[]): string {
  const escaped = [...new Set(words)]
    .sort((a, b) => b.length - a.length)
    .map((word) => word.replace(/\W/g, '\\$&'));
  return `(?:${escaped.join('|') || '(?!)'})`;
}

/** The folder of the nearest manifest, with its last slash. Null unless that declares the framework. */
function rootOf(
  path: string,
  rule: FileRule,
  textOf: TextOf,
  known: Map<string, string | null>,
): string | null {
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  return remember(known, `${rule.manifest} ${rule.declares.source} ${folder}`, () => {
    const manifest = textOf(folder + rule.manifest);
    if (manifest !== undefined) {
      return rule.declares.test(manifest) ? folder : null;
    }
    return folder === '' ? null : rootOf(folder.slice(0, -1), rule, textOf, known);
  });
}

function routeOf(relative: string, rule: FileRule): string | undefined {
  const isAtTop = rule.intercepts ?? rule.basePath ?? rule.lists;
  const folder = alternativesOf(rule.folder)
    .map((name) => (name === '.' ? '' : `${name}/`))
    .find((name) => relative.startsWith(name) && !(isAtTop && relative.includes('/', name.length)));
  if (folder === undefined || rule.exceptFiles?.test(relative.slice(folder.length))) {
    return undefined;
  }
  const steps = relative
    .slice(folder.length)
    .replace(/\.\w+$/, '')
    .split('/')
    .flatMap((step) => (rule.splitsAt === undefined ? step : splitOutsideBrackets(step, rule.splitsAt)))
    .map((step) =>
      rule.rewrites.reduce((own, { replace, with: other }) => own.replace(replace, other), step),
    );
  if (steps.some((step) => rule.exceptSteps?.test(step))) {
    return undefined;
  }
  const shown = (steps.at(-1) === rule.index ? steps.slice(0, -1) : steps).filter(
    (step) => !rule.hiddenSteps?.test(step),
  );
  return [rule.prefix, ...shown].join('/');
}

function splitOutsideBrackets(name: string, mark: string): string[] {
  return name
    .replace(/\[[^\]]*\]|[^[]+/g, (part) => (part.startsWith('[') ? part : part.replaceAll(mark, '/')))
    .split('/');
}
