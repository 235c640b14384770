// The markup of Web Forms: code between `<%` and `%>`, scripts that run on the server, and controls.
import { capitalise } from '../../../base/text';
import { type StartTag, startTagAt } from '../../template-engines/elements';
import { Markup } from '../../template-engines/markup';
import { PageCode } from './page-code';

const OPENING = /<%(?:--|#:|[@=:#$])?|<[a-z][\w:]*(?=\s)/gi;
const HANDLER = /<%@\s*Web(?:Handler|Service)\b/i;
const HTML_CONTROLS: Partial<Record<string, string>> = {
  input: 'HtmlInputText',
  textarea: 'HtmlTextArea',
  select: 'HtmlSelect',
  a: 'HtmlAnchor',
};

export function readWebForms(text: string): PageCode {
  const page = new PageCode(text);
  const markup = new Markup();
  const search = new RegExp(OPENING);
  let position = 0;
  for (let found = search.exec(text); found; found = search.exec(text)) {
    const { 0: opener, index: start } = found;
    if (!opener.startsWith('<%')) {
      search.lastIndex = Math.max(search.lastIndex, readElement(page, start));
      continue;
    }
    const closer = opener === '<%--' ? '--%>' : '%>';
    const end = text.indexOf(closer, search.lastIndex);
    if (end === -1) {
      break;
    }
    markup.add(text.slice(position, start));
    readTag(page, opener, start, end, markup);
    position = end + closer.length;
    search.lastIndex = position;
    if (opener === '<%@' && HANDLER.test(text.slice(start, end))) {
      // All the rest of such a file is code.
      page.copy(position, text.length);
      break;
    }
  }
  return page;
}

function readTag(page: PageCode, opener: string, start: number, end: number, markup: Markup): void {
  const inner = start + opener.length;
  if (opener === '<%') {
    page.copy(inner, end);
  } else if (opener === '<%@') {
    const [, namespace] =
      /^\s*Import\s+Namespace\s*=\s*["']([\w.]+)/i.exec(page.text.slice(inner, end)) ?? [];
    page.write(start, namespace ? `using ${namespace};` : '');
  } else if (opener !== '<%--' && opener !== '<%$') {
    page.write(start, '+(');
    page.copy(inner, end);
    page.write(end, ');');
    page.uses.set(start, opener.endsWith(':') ? markup.place : 'raw');
    markup.add('x');
  }
}

/** Returns the offset from which markup goes on. */
function readElement(page: PageCode, start: number): number {
  const { text } = page;
  const close = text.indexOf('>', start);
  const mayRun = text[start + 1 + text.slice(start + 1, start + 40).search(/[\s:]/)] === ':';
  const tag = mayRun || /\srunat\s*=/i.test(text.slice(start, close)) ? startTagAt(text, start) : undefined;
  const attribute = (wanted: string): string | undefined => {
    const span = tag?.attributes.find(({ name }) => name.toLowerCase() === wanted)?.value;
    return span && text.slice(span.start, span.end);
  };
  if (!tag || attribute('runat')?.toLowerCase() !== 'server') {
    return start;
  }
  if (tag.name.toLowerCase() === 'script') {
    const end = text.slice(tag.end).search(/<\/script\s*>/i);
    page.write(start, 'class _{');
    page.copy(tag.end, end === -1 ? text.length : tag.end + end);
    page.write(end === -1 ? text.length : tag.end + end, '}');
    return end === -1 ? text.length : tag.end + end;
  }
  const id = attribute('id');
  if (id !== undefined && /^\w+$/.test(id)) {
    page.controls.push({ start, end: tag.end, id, type: typeOf(text, tag, attribute) });
  }
  return start;
}

function typeOf(text: string, tag: StartTag, attribute: (name: string) => string | undefined): string {
  const [prefix = '', own] = text.slice(tag.start + 1, tag.start + 1 + tag.name.length).split(':');
  if (own === undefined) {
    const isFile = attribute('type')?.toLowerCase() === 'file';
    return isFile ? 'HtmlInputFile' : (HTML_CONTROLS[prefix.toLowerCase()] ?? 'HtmlGenericControl');
  }
  if (/^literal$/i.test(own) && attribute('mode')?.toLowerCase() === 'encode') {
    return 'Control';
  }
  // Markup may write a control's name in any case.
  return (
    ['TextBox', 'HiddenField', 'FileUpload', 'HyperLink', 'LinkButton', 'SqlDataSource'].find(
      (name) => name.toLowerCase() === own.toLowerCase(),
    ) ?? capitalise(own)
  );
}
