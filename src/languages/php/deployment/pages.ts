// The files that a server runs when they are asked for by their own path.

import { posix } from 'node:path';
import { remember } from '../../../base/collections';
import type { Deployment } from '../../../code/deployment';
import { childOf, foldersUp } from '../../../code/imports/folders';
import { PAGE } from '../../../code/ir/build';
import { pacedFilter } from '../../../platform/paced';

const ROUTES_ITSELF =
  /"(?:laravel\/(?:framework|lumen-framework)|symfony\/framework-bundle|slim\/slim|codeigniter\d?\/framework|cakephp\/cakephp|yiisoft\/yii2|laminas\/laminas-mvc|drupal\/core[\w-]*)"/;
const WORDPRESS = /^[ \t/*#]*Plugin Name:|\bABSPATH\b|\bget_header\(\)/m;
const WEB_ROOT = /^(?:.*\/)?(?:public|public_html|www|htdocs|webroot|html)\//;
const PARTS =
  /(?:^|\/)(?:vendor|inc|includes?|lib|libs|library|config|templates?|views?|partials|layouts?|lang|locales?|migrations|bin|scripts)\/|\.(?:inc|class|tpl|blade)\.php$/i;
/** It reads the request, is a whole document, or starts from other files and then prints. */
const SERVES =
  /\$_(?:GET|POST|REQUEST|FILES)\b|php:\/\/input|<html\b|^\s*(?:<\?php\s+)?(?:require|include)/im;
const ONLY_DECLARES = /^(?:(?:final|abstract) )?(?:class|interface|trait) \w|^#!/m;

/** Whether another file includes one is told later, from the imports. */
export async function pagesIn(
  paths: readonly string[],
  textOf: (path: string) => string | undefined,
): Promise<Deployment['mappings']> {
  const known = new Map<string, boolean>();
  const isRouted = (folder: string): boolean =>
    remember(known, folder, () => ROUTES_ITSELF.test(textOf(childOf(folder, 'composer.json')) ?? ''));
  const candidates = await pacedFilter(
    paths,
    (path) => path.endsWith('.php') && !PARTS.test(path) && !foldersUp(posix.dirname(path)).some(isRouted),
  );
  if (candidates.some((path) => WORDPRESS.test(textOf(path) ?? ''))) {
    return [];
  }
  const pages = await pacedFilter(candidates, (path) => {
    const text = textOf(path) ?? '';
    return SERVES.test(text) && !ONLY_DECLARES.test(text) && !/\bRoute::|->withRouting\(/.test(text);
  });
  // Beside a web root, nothing is served. One that is only a small part's says nothing of the rest.
  const rooted = pages.filter((path) => WEB_ROOT.test(path));
  const hasRoot = rooted.some((path) => path.split('/').length <= 2) || rooted.length === pages.length;
  return (hasRoot ? rooted : pages).map((file) => ({
    format: 'page',
    file,
    className: '',
    classFile: file,
    function: PAGE,
    paths: [`/${hasRoot ? file.replace(WEB_ROOT, '') : file}`],
  }));
}
