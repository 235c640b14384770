const TOKEN = /\/\/.*|"[^"]*"|`[^`]*`|[()]|=>|(?:(?!\/\/|=>)[^\s()])+/g;

interface Directive {
  verb: string;
  words: string[];
  /** Of its first word. */
  offset: number;
  comment: string | undefined;
}

/** Reads a go.mod or a go.work: one for each line, whether valid or not. A line inside `verb ( … )` has that verb. */
export function directivesOf(text: string): { directives: Directive[]; isCutOff: boolean } {
  const directives: Directive[] = [];
  let block: string | undefined;
  for (const { 0: line, index } of text.matchAll(/.+/g)) {
    const tokens: string[] = line.match(TOKEN) ?? [];
    const comment = tokens.at(-1)?.startsWith('//') ? tokens.pop() : undefined;
    const all = tokens.map((token) => token.replace(/^["`]|["`]$/g, ''));
    if (all.at(-1) === ')') {
      block = undefined;
    } else if (all.at(-1) === '(') {
      block = all[0];
    } else if (all.length > 0) {
      const [verb = '', ...words] = block === undefined ? all : [block, ...all];
      directives.push({
        verb: verb.toLowerCase(),
        words,
        offset: index + line.indexOf(words[0] ?? ''),
        comment,
      });
    }
  }
  return { directives, isCutOff: block !== undefined };
}
