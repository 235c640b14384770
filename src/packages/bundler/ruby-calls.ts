// A Gemfile is a Ruby program, which must not be run. Its calls with plain arguments are read from its tokens.

interface Token {
  kind: 'text' | 'list' | 'label' | 'word' | 'mark';
  value: string;
  /** Of `value`. */
  offset: number;
}

/** A string or a symbol. The value is undefined for whatever else, which only running would tell. */
export interface Argument {
  value: string | undefined;
  offset: number;
}

export interface Call {
  /** Without its receiver. An assignment to an attribute ends in `=`. */
  name: string;
  /** Lists are flattened. */
  args: Argument[];
  options: Map<string, Argument[]>;
  /** The calls and keywords whose blocks it is in, outermost first. A trailing `if` counts as one. */
  within: Call[];
}

const TOKEN = new RegExp(
  [
    String.raw`(?<skip>^=begin\b[^]*?(?:^=end\b.*|$(?!\n))|^__END__$[^]*|#.*|\\\n|\.freeze\b)`,
    String.raw`(?<heredoc><<[~-]?['"]?(?<tag>[A-Z_]+)\b.*\n[^]*?(?:^[ \t]*\k<tag>$|$(?!\n)))`,
    String.raw`(?<text>:?"(?:[^"\\\n]|\\.)*"|:?'(?:[^'\\\n]|\\.)*'|%[qQ](?:<[^<>]*>|\{[^{}]*\}|\([^()]*\)))(?<colon>:(?!:))?`,
    String.raw`(?<list>%[wiWI](?:\[[^[\]]*\]|\([^()]*\)|\{[^{}]*\}))`,
    String.raw`(?<label>\b\w+):(?!:)`,
    String.raw`(?<!:):(?<symbol>\w+)`,
    String.raw`(?<word>\w+[?!]?)`,
    String.raw`=[>=~]|\|\|=?|&&|[^ \t]`,
  ].join('|'),
  'gm',
);
const OPENS_BLOCK = /^(?:if|unless|case|while|until|for|begin|def|class|module)$/;
const ENDS_CALL = /^(?:if|unless|rescue)$/;
const GOES_ON = /^(?:[,([=]|=>|&&|\|\|=?)$/;
const MAX_NESTING = 50;

export function callsIn(source: string): Call[] {
  const calls: Call[] = [];
  const blocks: Call[] = [];
  const variables = new Map<string, string | undefined>();
  let statement: Token[] = [];
  let depth = 0;
  const finish = (): Call => {
    const call = callOf(statement, blocks.slice(-MAX_NESTING), variables);
    calls.push(call);
    statement = [];
    depth = 0;
    return call;
  };
  for (const token of tokensOf(source)) {
    const last = statement.at(-1);
    const syntax = syntaxOf(last) === '.' ? '' : syntaxOf(token);
    const startsValue = last === undefined || last.kind === 'label' || GOES_ON.test(syntaxOf(last));
    if (syntax === '\n' || syntax === ';' || syntax === 'then' || syntax === 'else') {
      if (depth <= 0 && !startsValue) {
        finish();
      }
    } else if (syntax === 'do' || (syntax === '{' && !startsValue)) {
      blocks.push(finish());
    } else if (syntax === 'end' || (syntax === '}' && depth <= 0)) {
      finish();
      blocks.pop();
    } else if (OPENS_BLOCK.test(syntax) && startsValue) {
      finish();
      blocks.push(keyword(syntax));
    } else if (syntax === '|' && statement[0]?.value === '|') {
      // The end of a block's parameters.
      statement = [];
    } else {
      depth += Number(/^[([{]$/.test(syntax)) - Number(/^[)\]}]$/.test(syntax));
      statement.push(token);
    }
  }
  finish();
  return calls.filter(({ name }) => name !== '');
}

function* tokensOf(source: string): Generator<Token> {
  for (const { 0: whole, groups = {}, index: offset } of source.matchAll(TOKEN)) {
    const { skip, heredoc, text, colon, list, label, symbol, word } = groups;
    if (text !== undefined && !/^(?::?"|%Q).*#\{/s.test(text)) {
      const start = text.startsWith('%') ? 3 : text.startsWith(':') ? 2 : 1;
      yield { kind: colon ? 'label' : 'text', value: text.slice(start, -1), offset: offset + start };
    } else if (symbol !== undefined) {
      yield { kind: 'text', value: symbol, offset: offset + 1 };
    } else if (list !== undefined) {
      yield { kind: 'list', value: list.slice(3, -1), offset: offset + 3 };
    } else if (label !== undefined) {
      yield { kind: 'label', value: label, offset };
    } else if (skip === undefined) {
      yield { kind: (word ?? text ?? heredoc) === undefined ? 'mark' : 'word', value: whole, offset };
    }
  }
}

function syntaxOf(token: Token | undefined): string {
  return token?.kind === 'word' || token?.kind === 'mark' ? token.value : '';
}

function keyword(name: string): Call {
  return { name, args: [], options: new Map(), within: [] };
}

function callOf(
  statement: readonly Token[],
  within: Call[],
  variables: Map<string, string | undefined>,
): Call {
  const end = statement.findIndex((token) => ENDS_CALL.test(syntaxOf(token)));
  const hasReceiver = syntaxOf(statement[1]) === '.';
  const [head, ...rest] = statement.slice(hasReceiver ? 2 : 0, end === -1 ? undefined : end);
  const assigns = syntaxOf(rest[0]) === '=';
  const call = keyword(head?.kind === 'word' ? head.value + (assigns ? '=' : '') : '');
  call.within = end === -1 ? within : [...within, keyword('if')];
  let target = call.args;
  for (const tokens of splitAtCommas(rest.slice(assigns ? 1 : 0))) {
    const [first, second] = tokens;
    const keyLength = first?.kind === 'label' ? 1 : syntaxOf(second) === '=>' ? 2 : 0;
    if (first && keyLength > 0) {
      target = [];
      call.options.set(first.value, target);
    }
    target.push(...argumentsOf(tokens.slice(keyLength), variables));
  }
  if (head && assigns && !hasReceiver) {
    const isCertain = call.args.length === 1 && !variables.has(head.value);
    variables.set(head.value, isCertain ? call.args[0]?.value : undefined);
  }
  return call;
}

/** Brackets around a value are dropped. Those of a call or an index stay, with their commas. */
function splitAtCommas(tokens: readonly Token[]): Token[][] {
  let part: Token[] = [];
  const parts = [part];
  let depth = 0;
  for (const token of tokens) {
    const syntax = syntaxOf(token);
    const startsValue = part.length === 0 || part.at(-1)?.kind === 'label' || syntaxOf(part.at(-1)) === '=>';
    const change = Number(/^[([{]$/.test(syntax)) - Number(/^[)\]}]$/.test(syntax));
    if (depth === 0 && syntax === ',') {
      part = [];
      parts.push(part);
    } else if (depth > 0 || change === 0 || (change > 0 && !startsValue)) {
      depth += change;
      part.push(token);
    }
  }
  return parts;
}

function argumentsOf(
  tokens: readonly Token[],
  variables: ReadonlyMap<string, string | undefined>,
): Argument[] {
  const [token] = tokens;
  if (!token) {
    return [];
  }
  const { kind, value, offset } = token;
  if (tokens.length > 1) {
    return [{ value: undefined, offset }];
  }
  if (kind === 'list') {
    return [...value.matchAll(/\S+/g)].map((word) => ({ value: word[0], offset: offset + word.index }));
  }
  return [{ value: kind === 'text' ? value : variables.get(value), offset }];
}

/** The arguments that are known. */
export function valuesOf(args: readonly Argument[] | undefined): string[] {
  return (args ?? []).flatMap(({ value }) => value ?? []);
}
