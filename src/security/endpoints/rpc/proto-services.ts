// The services of `.proto` files. The library's own parser keeps no lines, so this builds on its tokenizer.
import tokenize from 'protobufjs/src/tokenize.js';
import { pacedEach } from '../../../platform/paced';
import type { Rpc, Service } from '../facts';

interface Token {
  text: string;
  line: number;
  isString: boolean;
}

/** The tokens up to a `;` or a block, and all that is in that block. */
interface Declaration {
  head: Token[];
  body: Token[];
}

const VERB = /^(get|put|post|delete|patch)$/;

/** `unread` are files with a string or a comment that never ends. */
export async function servicesIn(
  paths: readonly string[],
  textOf: (path: string) => string | undefined,
): Promise<{ services: Service[]; unread: string[] }> {
  const services: Service[] = [];
  const unread: string[] = [];
  await pacedEach(paths.filter((path) => /\.proto$/i.test(path)).sort(), (file) => {
    const text = textOf(file) ?? '';
    const tokens = /\bservice\s/.test(text) ? tokensOf(text) : [];
    if (tokens) {
      services.push(...servicesOf(file, tokens));
    } else {
      unread.push(file);
    }
  });
  return { services, unread };
}

/** As gRPC, Connect and their interceptors name it. */
export function procedureOf(service: Service, { name }: Rpc): string {
  return `/${service.package === '' ? '' : `${service.package}.`}${service.name}/${name}`;
}

function tokensOf(source: string): Token[] | undefined {
  const reader = tokenize(source, false);
  const tokens: Token[] = [];
  try {
    for (let text = reader.next(); text !== null; text = reader.next()) {
      const [isString, last] = [text === '"' || text === "'", tokens.at(-1)];
      const token = { text: isString ? (reader.next() ?? '') : text, line: reader.line, isString };
      if (isString) {
        reader.next();
      }
      if (isString && last?.isString) {
        last.text += token.text;
      } else {
        tokens.push(token);
      }
    }
  } catch (error) {
    if (error instanceof Error && error.message.startsWith('illegal ')) {
      return undefined;
    }
    throw error;
  }
  return tokens;
}

function declarationsOf(tokens: readonly Token[]): Declaration[] {
  const all: Declaration[] = [];
  let current: Declaration = { head: [], body: [] };
  let depth = 0;
  for (const token of tokens) {
    const mark = token.isString ? '' : token.text;
    depth = Math.max(0, depth - Number(mark === '}'));
    if (depth > 0) {
      current.body.push(token);
    } else if (mark === ';' || mark === '}') {
      all.push(current);
      current = { head: [], body: [] };
    } else if (mark !== '{') {
      current.head.push(token);
    }
    depth += Number(mark === '{');
  }
  return [...all, current];
}

function startingWith(word: string, tokens: readonly Token[]): (Declaration & { name: Token })[] {
  return declarationsOf(tokens).flatMap(({ head, body }) =>
    head[0]?.text === word && head[1] ? { head, body, name: head[1] } : [],
  );
}

function servicesOf(file: string, tokens: readonly Token[]): Service[] {
  const [declared] = startingWith('package', tokens);
  return startingWith('service', tokens).map((service) => ({
    file,
    package: declared?.name.text ?? '',
    name: service.name.text,
    rpcs: startingWith('rpc', service.body).map(({ name, head, body }) => ({
      name: name.text,
      line: name.line,
      streams: head.some(({ text }, position) => text === 'stream' && head[position + 1]?.text !== ')'),
      bindings: startingWith('option', body)
        .filter((option) => /^\.?google\.api\.http$/.test(option.head[2]?.text ?? ''))
        .flatMap((option) => bindingsIn([...option.head, ...option.body])),
    })),
  }));
}

/** A verb and its path stand side by side, also among `additional_bindings` and in `(google.api.http).get = "…"`. */
function bindingsIn(option: readonly Token[]): Rpc['bindings'] {
  const tokens = option.filter(({ text, isString }) => isString || !/^[:=]$/.test(text));
  const pairs = tokens.flatMap(({ text, isString }, position) =>
    isString ? { key: tokens[position - 1]?.text.replace(/^\./, '') ?? '', text } : [],
  );
  const kinds = pairs.filter(({ key }) => key === 'kind');
  return pairs.flatMap(({ key, text: path }) => {
    const method = key === 'path' ? kinds.shift()?.text.replace('*', 'ANY') : VERB.exec(key)?.[0];
    return method ? { method: method.toUpperCase(), path } : [];
  });
}
