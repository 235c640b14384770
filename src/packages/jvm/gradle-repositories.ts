import { join } from 'node:path';
import type { Machine } from '../machine';
import type { Registry } from '../private-registries';
import { interpolate } from './coordinates';
import { parseScript, variablesOf } from './gradle-script';
import { isInGroup } from './public-repositories';

const STRING = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
/** Their repositories are for uploads and for plugins, of which none is listed. */
const OTHER_BLOCK = /\b(?:publishing(?:\.\w+)?|PublishingExtension>|uploadArchives|pluginManagement)\s*\{/g;
const EXCLUSIVE = /\bexclusiveContent\s*\{/g;
/** Not `id("maven")` or `artifact.maven`, and not `mavenCentral()`. */
const REPOSITORY = /(?<![\w"'-])(?:maven|ivy|flatDir)\s*(?:\([^{}\n]*\)[ \t]*\{?|[({]|dirs\b)/g;
const ADDRESS =
  /(?:^\w+\s*\(|\b(?:url|setUrl)\b)[\s=:(]*(?:url\s*=\s*)?(?:(?:\w+\.)*(?:uri|URI|create)\s*\(\s*)?(?:["']([^"'\n]*)["']|([\w.]+))/g;
/** A script from a server, which is how a company hands out its repositories. */
const REMOTE_SCRIPT = /\bapply\W+from\W+(https?:[^"'\s]+)/g;
const INCLUDE = /\binclude(?:Group|Module|Version)(\w*)[\s(]*["']([^"']*)["']/g;

/** The repositories that a script spells out. One whose address is computed counts as unknown. */
export function repositoriesOf(
  script: string,
  place: string,
  variables: ReadonlyMap<string, string>,
): Registry[] {
  // Offsets stay, and a brace in a string closes nothing.
  const bare = script.replace(STRING, (text) => `"${' '.repeat(text.length - 2)}"`);
  const blocksOf = (pattern: RegExp): { start: number; end: number }[] =>
    [...bare.matchAll(pattern)].map(({ 0: head, index }) => ({
      start: index,
      end: endOf(bare, index + head.length),
    }));
  const [others, exclusives] = [blocksOf(OTHER_BLOCK), blocksOf(EXCLUSIVE)];
  const spelledOut = blocksOf(REPOSITORY).flatMap((block) => {
    const holds = ({ start, end }: typeof block): boolean => start < block.start && block.start < end;
    if (others.some(holds)) {
      return [];
    }
    const text = script.slice(block.start, block.end);
    const [, literal, variable = ''] = [...text.matchAll(ADDRESS)].at(-1) ?? [];
    const written = (literal ?? `$${variable}`).replace(/\$(\w[\w.]*)/g, '$${$1}');
    const address = interpolate(written, (name) => variables.get(name));
    const { start, end } = exclusives.find(holds) ?? block;
    return /\bsnapshotsOnly\b/.test(text)
      ? []
      : { address, place, serves: filterOf(script.slice(start, end)) };
  });
  const remote = [...script.matchAll(REMOTE_SCRIPT)].map(([, address = '']) => ({ address, place }));
  return [...spelledOut, ...remote];
}

/** Those of the scripts that Gradle runs before every build. */
export function initRepositories(machine: Machine): Registry[] {
  const home = machine.under('GRADLE_USER_HOME')[0] ?? machine.inHome('.gradle');
  const installed = machine.variable('GRADLE_HOME')
    ? machine.under('GRADLE_HOME')
    : machine.prefixesOf('gradle');
  const paths = [
    join(home, 'init.gradle'),
    join(home, 'init.gradle.kts'),
    ...[home, ...installed]
      .map((each) => join(each, 'init.d'))
      .flatMap((folder) => machine.namesIn(folder).map((name) => join(folder, name))),
  ];
  return repositoriesInFiles(
    machine,
    paths.filter((path) => /\.gradle(?:\.kts)?$/.test(path)),
  );
}

/** For a module that is analysed without the build that it is part of. */
export function repositoriesAboveRoot(machine: Machine): Registry[] {
  const names = ['settings.gradle', 'settings.gradle.kts', 'build.gradle', 'build.gradle.kts'];
  return repositoriesInFiles(machine, machine.upFrom('..', ...names));
}

function repositoriesInFiles(machine: Machine, paths: readonly string[]): Registry[] {
  return paths.flatMap((path) => {
    const [script, place] = [machine.read(path, parseScript), machine.placeOf(path)];
    return script === null
      ? { address: '', place }
      : repositoriesOf(script ?? '', place, new Map(variablesOf(script ?? '')));
  });
}

/** Just after the bracket that closes the one before `from`, or else at the end of the line. */
function endOf(bare: string, from: number): number {
  if (!'{('.includes(bare.charAt(from - 1))) {
    return `${bare}\n`.indexOf('\n', from);
  }
  let depth = 1;
  let at = from;
  for (; at < bare.length && depth > 0; at++) {
    depth += Number('{('.includes(bare.charAt(at))) - Number('})'.includes(bare.charAt(at)));
  }
  return at;
}

/** Undefined if it may serve anything. Of a pattern only the literal start is used, which errs towards private. */
function filterOf(block: string): Registry['serves'] {
  const includes = [...block.matchAll(INCLUDE)];
  const isPlain = includes.every(([, , group = '']) => !/[$|]/.test(group));
  if (
    includes.length === 0 ||
    !isPlain ||
    includes.length < block.split(/\binclude(?:Group|Module|Version)/).length - 1
  ) {
    return undefined;
  }
  return (name) =>
    includes.some(([, kind, group = '']) =>
      kind === 'ByRegex'
        ? name.startsWith(/^(?:[\w-](?![*?{])|\\+\.(?![*?{]))*/.exec(group)?.[0].replaceAll('\\', '') ?? '')
        : isInGroup(name, group),
    );
}
