// The files in which code stands between markup.
import { posix } from 'node:path';
import type { Lookup } from '../../../code/model/semantics';

export const RAZOR_EXTENSIONS = ['.cshtml', '.razor'];
export const WEB_FORMS_EXTENSIONS = ['.aspx', '.ascx', '.master', '.ashx', '.asmx'];

/** The class that a page's directive names, without its namespace. */
export const NAMES_CLASS = /<%@[^%]{0,999}?\b(?:[iI]nherits|[cC]lass)\s*=\s*["'](?:\w+\.)*(\w+)/;

/** The method that runs a page: its handlers, and then the code in its markup. */
export const RENDER_PAGE = 'RenderPage';

/** The class that the lowering gives a Razor page, apart from its model. */
export const PAGE_CLASS = '%page';

export function isRazor(path: string): boolean {
  return RAZOR_EXTENSIONS.includes(posix.extname(path).toLowerCase());
}

export function isPage(path: string): boolean {
  return isRazor(path) || WEB_FORMS_EXTENSIONS.includes(posix.extname(path).toLowerCase());
}

/** The class of a page that names none. */
export function classOfFile(path: string): string {
  return posix.parse(path).name.replace(/\W/g, '_');
}

export function classOfPage(lookup: Lookup, path: string): string {
  return (isRazor(path) ? undefined : lookup.captured(path, NAMES_CLASS)[0]) ?? classOfFile(path);
}
