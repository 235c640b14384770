import type { Origin } from './lock';

const PATH = /^(?:(?:file|link|portal|exec):|\.{1,2}(?:[/\\]|$)|~?\/|[a-z]:[/\\])/i;
const GIT = /^(?:git(?:\+\w+)?:|git@|ssh:|(?:github|gitlab|bitbucket|gist):|[\w.-]+\/[\w.-]+(?:#|$))/;
const GIT_OVER_HTTP =
  /\.git(?:#|$)|#commit=|^https?:\/\/(?:codeload\.github\.com\/|github\.com\/[^/]+\/[^/]+(?:#|$))/;
// The layouts of npm's registry with its many copies, of GitHub Packages, and of cnpm.
const REGISTRY_TARBALL =
  /\/-\/.+\.tgz|^https:\/\/npm\.pkg\.github\.com\/|\/download\/(?:@[^/]+\/)?[^/]+\.tgz/;

/** Splits `@scope/name@rest` at the `@` after the name. */
export function splitName(text: string): { name: string; rest: string } {
  const at = text.indexOf('@', 1);
  return at < 0 ? { name: text, rest: '' } : { name: text.slice(0, at), rest: text.slice(at + 1) };
}

/** What `"alias": "npm:name@range"` really asks for. Yarn also writes a plain range as `npm:range`. */
export function unalias(name: string, specifier: string): { name: string; range: string } {
  if (!specifier.startsWith('npm:')) {
    return { name, range: specifier };
  }
  const target = specifier.slice('npm:'.length);
  const real = splitName(target);
  const isRange = real.rest === '' && /^(?:[\^~<>=*]|v?\d+(?:$|[. ])|$)/.test(target);
  return isRange ? { name, range: target } : { name: real.name, range: real.rest };
}

/** For a manifest's specifier, and for what a lockfile resolved it to. */
export function originOf(specifier = ''): Origin {
  if (PATH.test(specifier)) {
    return { kind: 'path' };
  }
  if (/^https?:/i.test(specifier)) {
    if (GIT_OVER_HTTP.test(specifier)) {
      return { kind: 'git' };
    }
    return REGISTRY_TARBALL.test(specifier) ? { kind: 'registry', url: specifier } : { kind: 'url' };
  }
  if (GIT.test(specifier)) {
    return { kind: 'git' };
  }
  // Another protocol, such as `jsr:` or `runtime:`, does not lead to npm's registry.
  return /^[a-z][\w+-]*:/i.test(specifier) ? { kind: 'url' } : { kind: 'registry' };
}

export function isVersion(text: string): boolean {
  return /^\d+\.\d+\.\d+(?:[-+][\w.+-]+)?$/.test(text);
}
