import type { CodeText, Fragment } from './code-text';

/** What one file says about routes. A router is known by its variable's name. */
export interface RouteFacts {
  routes: { router: string; method: string; path: string; offset: number }[];
  mounts: Mount[];
  /** What a router puts before its own routes. */
  prefixes: Map<string, string>;
}

/** `parent` serves the routes of `child` under `prefix`. */
export interface Mount {
  parent: string;
  prefix: string;
  /** The expression that gives the router, which may come from another file. */
  child: Fragment;
  /** If `child` names a module and not a router: how the path of its file ends. */
  fileEnding?: string;
  /** Flask: the prefix takes the place of the child's own. */
  replacesPrefix?: boolean;
}

export interface RouteReader {
  /** A file that does not match has no routes, and is not read further. */
  sign: RegExp;
  read(code: CodeText): RouteFacts;
}

export const HTTP_METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'];

/** For a function or annotation that is named after its method. */
export function methodNamed(name: string): string | undefined {
  const method = name.toUpperCase();
  if (method === 'ALL' || method === 'ANY') {
    return 'ANY';
  }
  return HTTP_METHODS.includes(method) ? method : undefined;
}

/** The methods in a list such as `['GET', 'POST']`, `RequestMethod.GET` or `http.MethodGet`. */
export function methodsIn(text: string | undefined, otherwise: string): string[] {
  const found = HTTP_METHODS.filter((method) => new RegExp(`(\\b|Method)${method}\\b`, 'i').test(text ?? ''));
  return found.length > 0 ? found : [otherwise];
}

export function joinPaths(...parts: string[]): string {
  const joined = parts.filter((part) => part !== '').join('/');
  return (/^(\$\{|\*)/.test(joined) ? joined : `/${joined}`).replace(/\/{2,}/g, '/');
}
