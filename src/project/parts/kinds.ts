import { posix } from 'node:path';
import type { Ecosystem } from '../../report/details/dependencies';
import type { PartKind } from '../../report/details/parts';
import type { EntryPoint } from '../entry-points';
import type { Technology } from '../technologies';

/** What is known of one part. Paths are relative to its folder. */
export interface Evidence {
  name: string;
  ecosystem: Ecosystem | undefined;
  /** The text of its manifests. */
  manifest: string;
  technologies: readonly Technology[];
  paths: readonly string[];
  programs: readonly EntryPoint[];
  /** The text of those. */
  programText: string;
  /** A manifest offers it to others, or another part uses it. */
  isOffered: boolean;
  isUsed: boolean;
}

/** A program that is built with one of these is of that kind. The first row that fits counts. */
const BY_TECHNOLOGY: [PartKind, string[]][] = [
  ['launcher', ['Aspire']],
  ['mobile app', ['React Native', 'MAUI', 'Android', 'Flutter']],
  ['desktop app', ['Electron', 'Tauri', 'WPF', 'Windows Forms', 'Avalonia', 'JavaFX', 'Qt']],
  ['worker', ['.NET Worker']],
];
/** They serve pages, and may serve an API too. */
const FULL_STACK = ['Next.js', 'Nuxt', 'SvelteKit', 'Remix', 'Astro'];
const SERVER_SIDE =
  /(^|\/)(pages\/api|server\/(api|routes))\/|^(src\/)?app\/.*\broute\.[jt]s$|\/\+(server|\w+\.server)\.[jt]s$/;
const VIEW =
  /\.(ejs|hbs|handlebars|pug|njk|jinja|twig|erb|haml|slim|jsp|gohtml|cshtml|razor|aspx|blade\.php)$|(^|\/)(templates|views)\/.*\.html$/;
const NOT_A_PAGE = /mail|notification/i;
const EDITOR_EXTENSION = /"engines"\s*:\s*\{[^}]*"vscode"/;
const SERVES = /\.listen\(|\bListenAndServe|\b(?:Deno|Bun)\.serve\(|\bgrpc\.NewServer\(|\bserve_forever\(/;
const COMMAND =
  /"bin"\s*:|^\[(?:project|tool\.poetry)\.scripts\]|console_scripts|\.executables\b|<OutputType>Exe/m;
const RUN_SCRIPT = /"(start|dev|serve)"\s*:/;
const PUBLISHED_LIBRARY = /^\[build-system\]/m;
const NO_APPLICATION = /"peerDependencies"\s*:/;
export const WORKER_NAME =
  /(?:\b|(?<=[a-z_])(?=[A-Z]))(?:[wW]ork(?:er|flow)s?|[jJ]obs|[cC]onsumers?|[pP]rocessor|[cC]ron|[sS]cheduler)$/;

/** Undefined for code that nothing starts or offers. */
export function kindOf(evidence: Evidence, hasOtherServer: () => boolean): PartKind | undefined {
  const { name, manifest, technologies, paths, programs, isOffered, isUsed } = evidence;
  const uses = (names: readonly string[]): boolean => technologies.some((each) => names.includes(each.name));
  const has = (role: Technology['role']): boolean => technologies.some((each) => each.role === role);
  if (EDITOR_EXTENSION.test(manifest)) {
    return 'editor extension';
  }
  const starts = programs.length > 0;
  // A library's files may start things too, but its `package.json` does not.
  const isShared =
    isUsed && evidence.ecosystem === 'npm' && !COMMAND.test(manifest) && !RUN_SCRIPT.test(manifest);
  if (isShared || (!starts && (isUsed || NO_APPLICATION.test(manifest)))) {
    return 'library';
  }
  const [own] = BY_TECHNOLOGY.find(([, names]) => uses(names)) ?? [];
  if (own && (starts || !isOffered)) {
    return own;
  }
  if (starts && WORKER_NAME.test(name)) {
    return 'worker';
  }
  if (uses(FULL_STACK) && (starts || !isOffered)) {
    return hasOtherServer() && !paths.some((path) => SERVER_SIDE.test(path))
      ? 'web client'
      : 'web application';
  }
  return servingKind(evidence, has('Web framework')) ?? otherKind(evidence, has('User interface'));
}

function servingKind(evidence: Evidence, hasFramework: boolean): PartKind | undefined {
  const { manifest, paths, programs, programText, isOffered } = evidence;
  const isPlainPhp = programs.some(({ file }) => posix.basename(file) === 'index.php');
  // A library of middleware uses its framework too, but starts nothing.
  const isServer = hasFramework
    ? programs.length > 0 || !isOffered
    : isPlainPhp || (SERVES.test(programText) && !COMMAND.test(manifest));
  if (!isServer) {
    return undefined;
  }
  const hasPages = paths.some((path) => VIEW.test(path) && !NOT_A_PAGE.test(path));
  return hasPages || (isPlainPhp && !hasFramework) ? 'web application' : 'server';
}

function otherKind(evidence: Evidence, hasInterface: boolean): PartKind | undefined {
  const { manifest, paths, programs, isOffered, isUsed } = evidence;
  const isCommand = COMMAND.test(manifest);
  if (hasInterface && !isCommand && (programs.length > 0 || !isOffered)) {
    return 'web client';
  }
  if (programs.length === 0) {
    return isOffered ? 'library' : undefined;
  }
  // A framework comes with a command, and is a library all the same. Its typing marker or its other users tell.
  const isLibraryToo =
    isOffered &&
    (isUsed || (PUBLISHED_LIBRARY.test(manifest) && paths.some((path) => path.endsWith('py.typed'))));
  if (isLibraryToo) {
    return 'library';
  }
  return isCommand ? 'command-line tool' : 'program';
}
