// Pages are served by where they lie, or by what their directives say.
import { posix } from 'node:path';
import type { Deployment } from '../../../code/deployment';
import { extensionOf } from '../../../code/language';
import { classOfFile, NAMES_CLASS, PAGE_CLASS, RENDER_PAGE } from '../pages/page-files';

type Mapping = Deployment['mappings'][number];
type TextOf = (path: string) => string | undefined;

const PAGE = /^\W?@page\b[ \t]*(?:"([^"]*)")?/gm;
const HANDLER = /\bpublic\s[^=;(){}]{1,200}\s(On(Get|Post|Put|Patch|Delete)(\w*?)(?:Async)?)\s*\(/g;
const WEB_METHOD = /\[(?:[\w.]+\.)?WebMethod\b[^{;]{0,400}?\bpublic\s[^=;(){}]{1,200}\s(\w+)\s*\(/g;

/** `root` is the folder of the file's project. */
export function mappingsOf(file: string, root: string, textOf: TextOf): Mapping[] {
  const relative = file.slice(root.length);
  switch (extensionOf(file)) {
    case '.razor': {
      const paths = [...(textOf(file) ?? '').matchAll(PAGE)].flatMap((match) => match[1] ?? []);
      return paths.length > 0 ? [{ ...rendered(file, 'component'), paths }] : [];
    }
    case '.cshtml':
      return ofRazorPage(file, relative, textOf);
    case '.aspx':
    case '.ashx':
    case '.asmx':
      return ofWebForm(file, `/${relative}`, textOf);
    default:
      return [];
  }
}

function rendered(file: string, format: string): Omit<Mapping, 'paths'> {
  return {
    format,
    file,
    className: classOfFile(file),
    classFile: file,
    function: RENDER_PAGE,
    method: 'GET',
  };
}

function ofRazorPage(file: string, relative: string, textOf: TextOf): Mapping[] {
  const [directive] = (textOf(file) ?? '').matchAll(PAGE);
  const [, area, place] = /(?:^|\/)(?:Areas\/([^/]+)\/)?Pages\/(.*)\.\w+$/.exec(relative) ?? [];
  if (!directive || place === undefined) {
    return [];
  }
  const template = (directive[1] ?? '').replace(/^~/, '');
  const usual = posix.join('/', area ?? '', place.replace(/(?:^|\/)Index$/, ''), template);
  const path = template.startsWith('/') ? template : usual;
  const classFile = `${file}.cs`;
  const code = textOf(classFile) ?? '';
  const handlers = [...code.matchAll(HANDLER)].map(
    ({ 1: name, 2: verb = '', 3: handler = '', index }): Mapping => {
      const className = [...code.slice(0, index).matchAll(/\bclass\s+(\w+)[^{;]*?:/g)].map(
        (match) => match[1] ?? '',
      );
      const named = path.includes('{handler')
        ? path.replace(/\{handler[^}]*\}/, handler)
        : `${path}?handler=${handler}`;
      const own = className.find((one) => one.endsWith('Model')) ?? className[0] ?? '';
      return {
        format: 'page',
        file,
        className: own,
        classFile,
        function: name,
        method: verb.toUpperCase(),
        paths: [handler ? named : path],
      };
    },
  );
  return handlers.length > 0
    ? handlers
    : [{ ...rendered(file, 'page'), className: PAGE_CLASS, paths: [path] }];
}

function ofWebForm(file: string, path: string, textOf: TextOf): Mapping[] {
  const text = textOf(file) ?? '';
  const className = NAMES_CLASS.exec(text)?.[1] ?? classOfFile(file);
  const behind = textOf(`${file}.cs`);
  const own = { format: 'web-form', file, className, classFile: behind === undefined ? file : `${file}.cs` };
  const methods = [...(behind ?? text).matchAll(WEB_METHOD)].map(({ 1: name }) => ({
    ...own,
    function: name,
    method: 'POST',
    paths: [`${path}/${name}`],
  }));
  const whole =
    extensionOf(file) === '.aspx'
      ? { classFile: file, function: RENDER_PAGE }
      : { function: 'ProcessRequest' };
  return [{ ...own, ...whole, paths: [path] }, ...methods];
}
