import type { CodeText } from '../../code/conventions/code-text';
import { HTTP_METHODS, joinPaths } from '../../code/conventions/route-facts';
import type { OverviewDetails } from '../../report/details/overview';

export const NEXT_FILE = /(^|\/)(pages\/|app\/(.*\/)?(route|page)\.\w+$)/;
const APP_ROUTE = /^(?:src\/)?app\/((?:[^/]+\/)*)(route|page)\.[jt]sx?$/;
const PAGE = /^(?:src\/)?pages\/((?:[^/]+\/)*[^_/][^/]*)\.[jt]sx?$/;
const EXPORTED = /\bexport\s+(?:(?:async\s+)?function\s+\w+|const\s+\w+|(?:const\s*)?\{[^{}]*\})/g;

/** Next.js takes routes from file names. `folder` is that of the package. */
export function nextRoutes(
  file: string,
  folder: string,
  readCode: () => CodeText,
): OverviewDetails['routes'] {
  const [, page] = PAGE.exec(file.slice(folder.length)) ?? [];
  if (page !== undefined) {
    const path = joinPaths(page.replace(/(^|\/)index$/, ''));
    return [{ method: /^api(\/|$)/.test(page) ? 'ANY' : 'GET', path, file, line: 1 }];
  }
  const [, folders = '', kind] = APP_ROUTE.exec(file.slice(folder.length)) ?? [];
  const segments = folders.split('/');
  if (kind === undefined || segments.some((segment) => segment.startsWith('_'))) {
    return [];
  }
  // Groups and slots organise files without showing in the address.
  const path = joinPaths(...segments.filter((segment) => !/^\(.*\)$|^@/.test(segment)));
  if (kind === 'page') {
    return [{ method: 'GET', path, file, line: 1 }];
  }
  const code = readCode();
  return [...code.bare.matchAll(EXPORTED)].flatMap(({ 0: statement, index }) =>
    statement
      .split(/\W+/)
      .filter((name) => HTTP_METHODS.includes(name))
      .map((method) => ({ method, path, file, line: code.lineAt(index) })),
  );
}
