// What a file imports, declares and uses. Its words tell, so no parse is needed.
import { posix } from 'node:path';
import { LineMap } from '../../base/line-map';
import { capitalise } from '../../base/text';
import type { ImportFacts, ImportStatement } from '../../code/index/file-facts';
import { plain, type Token, tokensOf } from './tokens';

const DECLARES_TYPE = /^(class|interface|object|typealias)$/;
const DECLARES_VALUE = /^(fun|val|var)$/;
const KEYWORD =
  /^(class|interface|object|fun|val|var|if|else|when|for|while|do|try|catch|finally|return|throw|break|continue|in|is|as|this|super|null|true|false|private|override|suspend|it)$/;
const IN_TEMPLATE = /(?<!\\)\$([\p{L}_][\p{L}\p{N}_]*)/gu;
const OWN_ROOTS = /^(java|kotlin|this|super|it)$/;

/** The class in which Java finds a file's functions and properties. */
export function facadeName(path: string, text: string): string {
  const stem = posix.basename(path).replace(/\.kts?$/i, '');
  return /^@file:\s*JvmName\("(\w+)"\)/m.exec(text)?.[1] ?? `${capitalise(stem.replace(/\W/g, '_'))}Kt`;
}

export function importsIn(path: string, text: string): ImportFacts {
  const tokens = tokensOf(text);
  const lines = new LineMap(text);
  const statements = new Map<string, ImportStatement>();
  const declared = new Set<string>();
  const bound = new Set<string>();
  const firstUses = new Map<string, number>();
  let packageName: string | undefined;
  const use = (name: string, offset: number): void => {
    firstUses.set(name, firstUses.get(name) ?? offset);
  };
  const note = (kind: ImportStatement['kind'], specifier: string, first: Token, last: number): void => {
    const range = lines.rangeOf(first.start, tokens[last]?.end ?? first.end);
    const statement = { specifier, kind, typeOnly: false, names: [], deferred: false, ...range };
    statements.set(specifier, statements.get(specifier) ?? statement);
  };

  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at];
    const before = tokens[at - 1]?.text ?? '';
    if (token?.kind === 'content') {
      for (const { 1: name = '', index } of token.text.matchAll(IN_TEMPLATE)) {
        use(name, token.start + index);
      }
    }
    if (token?.kind !== 'name') {
      continue;
    }
    const isMember = /^(\.|\?\.|::)$/.test(before);
    if (token.depth === 0 && !isMember && /^(package|import)$/.test(token.text)) {
      const { names, last } = dottedAt(tokens, at + 1);
      if (token.text === 'package') {
        packageName = names.join('.');
      } else if (names.length > 0) {
        note('import', names.join('.'), token, last);
      }
      at = last;
    } else if (!isMember && (DECLARES_TYPE.test(token.text) || DECLARES_VALUE.test(token.text))) {
      const name = nameDeclaredAt(tokens, at);
      bound.add(name);
      if (token.depth === 0 && name !== '' && !isPrivate(tokens, at)) {
        declared.add(name);
        declared.add(DECLARES_VALUE.test(token.text) ? facadeName(path, text) : name);
      }
    } else if (
      /^[:=]$|^->$|^in$/.test(tokens[at + 1]?.text ?? '') &&
      !isMember &&
      /^\p{Ll}/u.test(token.text)
    ) {
      bound.add(token.text);
    } else if (!KEYWORD.test(token.text) && !(before === '.' && /^\p{Lu}/u.test(token.text))) {
      use(plain(token.text), token.start);
      const { names, last } = isMember ? { names: [], last: at } : dottedAt(tokens, at);
      const typeAt = names.findIndex((name) => /^\p{Lu}/u.test(name));
      if (typeAt > 0 && !OWN_ROOTS.test(token.text)) {
        // Like a `require`, it stands in the middle of code and binds no name.
        note('require', names.slice(0, typeAt + 1).join('.'), token, last);
      }
    }
  }
  return {
    statements: [...statements.values()],
    packageName,
    declaredTypes: [...declared],
    usedTypes: [...firstUses]
      .filter(([name]) => !bound.has(name))
      .map(([name, offset]) => ({ name, line: lines.lineAt(offset) })),
  };
}

function dottedAt(tokens: readonly Token[], first: number): { names: string[]; last: number } {
  const names: string[] = [];
  let at = first;
  for (let token = tokens[at]; token && (token.kind === 'name' || token.text === '*'); token = tokens[at]) {
    names.push(plain(token.text));
    if (tokens[at + 1]?.text !== '.') {
      return { names, last: at };
    }
    at += 2;
  }
  return { names, last: at - 1 };
}

/** Past type parameters and a receiver. Empty for what has no name. */
function nameDeclaredAt(tokens: readonly Token[], keyword: number): string {
  const isType = DECLARES_TYPE.test(tokens[keyword]?.text ?? '');
  let angles = 0;
  for (let at = keyword + 1, token = tokens[at]; token && !token.startsLine; token = tokens[++at]) {
    angles += token.text === '<' ? 1 : token.text === '>' ? -1 : 0;
    if (
      angles === 0 &&
      token.kind === 'name' &&
      (isType || !/^([.<?]|\?\.)$/.test(tokens[at + 1]?.text ?? ''))
    ) {
      return KEYWORD.test(token.text) ? '' : plain(token.text);
    }
    if (angles === 0 && /^[({:=]$/.test(token.text)) {
      break;
    }
  }
  return '';
}

function isPrivate(tokens: readonly Token[], keyword: number): boolean {
  for (let at = keyword - 1; tokens[at]?.kind === 'name' && !tokens[at + 1]?.startsLine; at--) {
    if (tokens[at]?.text === 'private') {
      return true;
    }
  }
  return false;
}
