// Finds the addresses that a file's text sends requests to, in any language.
import { LineMap } from '../../base/line-map';
import { withoutComments } from '../../code/syntax/regions';

export interface Address {
  line: number;
  /** In capitals, if the code around it tells. */
  method: string | undefined;
  /** From the root, with `UNKNOWN` for each value that is not constant. */
  path: string;
  /** It is given to a call that sends, which may put a base address before it. */
  isSent: boolean;
}

/** It fits every kind of variable in a route but a UUID. */
const UNKNOWN = '0';
const STRING = String.raw`\$?f?(?:"[^"\n]{0,200}"|'[^'\n]{0,200}'|\x60[^\x60\n]{0,200}\x60)`;
const TERM = String.raw`(?:${STRING}|\b[A-Za-z_][\w.]{0,60}(?:\([^()\n]{0,60}\))?)`;
const SUM = new RegExp(String.raw`(?:\b[\w.]{1,60} ?\+ ?){0,2}${STRING}(?: ?\+ ?${TERM}){0,6}`, 'g');
/** One with a slash or a placeholder after a quote, but no import and no line of minified code. */
const LINE_WITH_PATH = /^(?!import |\} from |export .* from )(?=[^"'`\n]*["'`].{0,400}?[/{]).{1,500}$/gm;
const TERMS = new RegExp(TERM, 'g');
const CONSTANT = new RegExp(String.raw`\b(\w{1,60}) ?= ?((?:\w{1,60} ?\+ ?)?${STRING})(?=;|[ \t]*$)`, 'gm');
const PLACEHOLDER = /[$#]?\{([^{}]*)\}|%[sdv]/g;
const OWN_HOST = /^(?:https?|wss?):\/\/[\w-]+(?::\w+)?(?=\/)|^https?:\/\/127\.0\.0\.1(?::\w+)?/;
const PATH = /^[\w/.:@~-]+$/;
const NEAR = 100;

const SENDS =
  /(?:fetch|axios|ajax|request|swr|getJSON|EventSource|sendBeacon|\b(?:ky|got|api|open)\b|(?:\b|http)(get|post|put|patch|del(?:ete)?)(?:(?:From|As)Json|String)?(?:Async|For\w+)?)(?:<[^()\n]*>)?\(\s*(?:["'](\w+)["'],\s*)?$/i;
const NAMES_ADDRESS = /(?:ur[li]|endpoint|action)["']?\s*[:=]\s*$/i;
const DECLARES_ROUTE = /(?:@[\w.]+|\b(?:app|router|routes?|server|Route)(?:\.|::)\w+|\bMap\w+|\[\w+)\(\s*$/;
const METHOD_OPTION = /^[^;]{0,120}?\b(?:method|type)\s*[:=]\s*["'](get|post|put|patch|delete)["']/i;
const METHOD_BEFORE = /\b(?:method|type)\s*[:=]\s*["'](get|post|put|patch|delete)["'][^;{}]*$/i;
const API_PATH = /^\/api\//;

export function addressesIn(file: string, text: string): Address[] {
  let constants: Map<string, string> | undefined;
  const constant = (name: string): string => {
    constants ??= new Map(
      [...text.matchAll(CONSTANT)].map(([, key = '', sum = '']) => [key, joined(sum, () => UNKNOWN)]),
    );
    return constants.get(name.replace(/^(this|self)\./, '')) ?? UNKNOWN;
  };
  const found = [...text.matchAll(LINE_WITH_PATH)].flatMap(({ 0: line, index: start }) =>
    [...line.matchAll(SUM)].flatMap(({ 0: sum, index }) => {
      const path = /[/{]/.test(sum) ? pathOf(joined(sum, constant)) : undefined;
      const use = path && useAt(text, start + index, sum.length, path);
      return use ? [{ ...use, offset: start + index }] : [];
    }),
  );
  // Finding the comments costs more than all the rest, and few files get this far.
  const code = found.length > 0 ? withoutComments(file, text) : '';
  const lines = new LineMap(code);
  return found
    .filter(({ offset }) => code[offset] === text[offset])
    .map(({ offset, ...use }) => ({ ...use, line: lines.lineAt(offset) }));
}

/** Undefined unless the code around a path shows that it is requested. */
function useAt(
  text: string,
  offset: number,
  length: number,
  path: string,
): Omit<Address, 'line'> | undefined {
  const before = text.slice(Math.max(0, offset - NEAR), offset);
  const sending = SENDS.exec(before);
  if (DECLARES_ROUTE.test(before) || !(sending || NAMES_ADDRESS.test(before) || API_PATH.test(path))) {
    return undefined;
  }
  const after = text.slice(offset + length, offset + length + 2 * NEAR);
  const method =
    sending?.[1] ?? sending?.[2] ?? METHOD_OPTION.exec(after)?.[1] ?? METHOD_BEFORE.exec(before)?.[1];
  return { method: method?.toUpperCase().replace(/^DEL$/, 'DELETE'), path, isSent: sending !== null };
}

function joined(sum: string, constant: (name: string) => string): string {
  return (sum.match(TERMS) ?? [])
    .map((term) => {
      const literal = /^\$?f?["'`](.*).$/.exec(term)?.[1];
      return literal?.replace(PLACEHOLDER, (_, name = '') => constant(name)) ?? constant(term);
    })
    .join('');
}

/** Undefined for another site's address, and for text that is none. An unknown start is the server's own address. */
function pathOf(value: string): string | undefined {
  const [path = ''] = value
    .replace(OWN_HOST, '')
    .replace(/^0+(?=[/a-z])/, '')
    .split(/[?#]/);
  const isPath = PATH.test(path) && path.includes('/') && /[a-z]{2}/i.test(path) && !/^\.|\/\//.test(path);
  return isPath ? path.replace(/^\/?/, '/').replace(/(?<=[a-z]{2})0$/, '') : undefined;
}
