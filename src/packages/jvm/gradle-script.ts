import { FileFault, refuseMergeConflict } from '../../base/file-fault';
import { locatorOf } from '../project-files';
import { interpolate } from './coordinates';
import type { Library } from './gradle-catalog';

export interface ScriptUse {
  configuration: string;
  library: Library;
}

const STRING_OR_COMMENT =
  /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\/\/.*|\/\*[\s\S]*?\*\//g;
const CONFIGURATION =
  /\b(\w*(?:[iI]mplementation|[aA]pi|[cC]ompile(?:Only)?|[rR]untime(?:Only)?|[aA]nnotationProcessor|Only)|kapt\w*|ksp\w*|classpath)\b["']?[ \t]*(?:\(\s*)?(?:(?:platform|enforcedPlatform|testFixtures)\s*\(\s*)?(?=(.*(?:,\s*\n.*){0,8}))/g;
const NOTATION = /^["']([\w.${}-]+:[\w.${}-]+)(?::([^:@"']*))?[^"']*["'](\s*\+)?/;
const NAMED_ARGUMENTS =
  /^group\s*[:=]\s*["']([^"']+)["'],\s*name\s*[:=]\s*["']([^"']+)["'](?:,\s*version\s*[:=]\s*(?:["']([^"']+)["']|([\w.]+)))?/;
const PLUGIN =
  /\b(?:(?:id|apply[ (]{1,2}plugin ?[:=])[ (]{0,2}["']([\w.-]+)["']|alias ?\( ?([\w.]+))(?![^\n;}]{0,80}\bapply\W+false)(?![\w.])/g;
const ASSIGNMENT = /\b(\w+)[ \t]*=[ \t]*["']([^"'\n]*)["'][ \t;]*$/gm;

/** The script with its comments blanked. Every offset stays. */
export function parseScript(text: string): string {
  refuseMergeConflict(text);
  const bare = text.replace(STRING_OR_COMMENT, '');
  if (bare.split('{').length > bare.split('}').length && !bare.trimEnd().endsWith('}')) {
    throw new FileFault('it is cut off: a block is never closed');
  }
  return text.replace(STRING_OR_COMMENT, (piece) =>
    piece.startsWith('/') ? piece.replace(/./g, ' ') : piece,
  );
}

export function variablesOf(script: string): [string, string][] {
  return [...script.matchAll(ASSIGNMENT)].map(([, name = '', value = '']) => [name, value]);
}

/** The ids of the plugins that it applies. */
export function pluginsIn(script: string, catalog: ReadonlyMap<string, string>): string[] {
  return [...script.matchAll(PLUGIN)].flatMap(([, id, accessor = '']) => id ?? catalog.get(accessor) ?? []);
}

/** A script is a program and is never run, so only what it spells out is found. */
export function usesIn(
  file: string,
  script: string,
  variables: ReadonlyMap<string, string>,
  catalog: ReadonlyMap<string, Library[]>,
): ScriptUse[] {
  const locate = locatorOf(file, script);
  const resolve = (text: string): string =>
    interpolate(text.replace(/\$(\w[\w.]*)/g, '$${$1}'), (name) =>
      variables.get(name.replace(/^(?:(?:rootProject|project|ext)\.)+/, '')),
    );
  return [...script.matchAll(CONFIGURATION)].flatMap(
    ({ 0: call, 1: configuration = '', 2: rest = '', index }) => {
      const start = index + call.length;
      const [, notation, version = '', isJoined] = NOTATION.exec(rest) ?? [];
      if (notation) {
        const location = locate(start + 1, notation.length);
        const range = isJoined ? '' : resolve(version);
        return [{ configuration, library: { name: resolve(notation), range, location } }];
      }
      const [whole = '', group, artifact, literal, variable] = NAMED_ARGUMENTS.exec(rest) ?? [];
      if (group && artifact) {
        const location = locate(start + whole.indexOf(artifact, whole.search(/,\s*name/)), artifact.length);
        const range = resolve(literal ?? (variable ? `$${variable}` : ''));
        return [{ configuration, library: { name: resolve(`${group}:${artifact}`), range, location } }];
      }
      const accessor = /^[\w.]*/.exec(rest)?.[0].replace(/\.(?:get|asProvider)$/, '') ?? '';
      return (catalog.get(accessor) ?? []).map((library) => ({ configuration, library }));
    },
  );
}
