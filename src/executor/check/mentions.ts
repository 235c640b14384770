import { languageOf } from '../../workspace/languages';

/** Something in the project that a model's prose speaks of as being there. */
export type Mention =
  { kind: 'file'; written: string; line: number | undefined } | { kind: 'code'; written: string };

const FENCED = /^[ \t]*(`{3,}|~{3,})[ \t]*([\w+-]*).*\n([\s\S]*?)(?:^[ \t]*\1|$(?![\s\S]))/gm;
/** What a reader is to type or will see, and not a quote. */
const NOT_SOURCE = /^(?:sh|bash|zsh|shell|console|powershell|text|txt|diff|mermaid|http|suggestion)$/i;
const SPAN = /`([^`\n]+)`/g;
/** Routers name folders and files `[id]`, `(group)` or `@slot`. Elsewhere brackets belong to the prose. */
const SEGMENT = /(?:[\w.+-]{1,100}|\[{1,2}[\w.]{1,50}\]{1,2}|\([\w.-]{1,50}\)[\w-]{0,50}|(?<=\/)@[\w-]{1,50})/
  .source;
const PATH = new RegExp(
  String.raw`(?<![\w/\\.:*$<{~-]|\w@)((?:${SEGMENT}[/\\]){0,20}${SEGMENT}\.[A-Za-z]\w{0,9})(?![\w/(*-]|\.\w)` +
    /(?:`?(?::|#L|,? \(?(?:at |on )?lines? )(\d+))?/.source,
  'g',
);
/** `eval(req.body)` is code with or without backticks, and `file(s)` is not. */
const BARE_CALL = /(?<![\w$.])[A-Za-z_$][\w$.]{0,100}\((?:[\w$]+[.[(]|["'])[^\n]{0,200}?\)(?!\))/g;
/** A name, a member or a call, or a statement. Routes, commands, headers and payloads are not checked. */
const CODE =
  /^(?:await |new |[@!])?[A-Za-z_$][\w$]*(?:(?:\.|::|->|\?\.)[\w$]+)*(?:$|\(|\[| ?[=:]=? )|^(?:const|let|var|if|return|def|func|function|class|import) /;
const PLAIN_WORD = /^(?:[A-Z]?[a-z]+|[A-Z]+)$/;

/** The few words before a mention that make it a proposal or an absence, and those after it. */
const PROPOSED =
  /\b(?:add(?:ing)?|creat(?:e|ing)|introduc(?:e|ing)|new|use|using|prefer|consider|try|install|recommend\w*|suggest\w*|should|could|would|instead|replac(?:e|ing)|switch to|mov(?:e|ing)|extract|renam(?:e|ing)|e\.g\.|for example|such as|like|no|never|without|missing|lacks?|lacking|neither|nor|not (?:call|use|set|have|contain|find|define|include|import|exist|apply|check)\w*|n['’]t (?:call|use|set|have|contain|find|define|include|import)\w*)\b[^.;!?\n]{0,40}$/i;
const ABSENT =
  /^`?[^.;!?`\n]{0,25}\b(?:(?:is|are|was|does|do) ?(?:not|n['’]t) (?:exist|there|set|used|called|defined|present|found|applied|configured|enabled)|(?:is|are) (?:missing|absent|never)|would|instead)\b/i;
const OPENS_WITH_ADVICE =
  /^[\s*_>\d.)-]*(?:add|create|use|replace|change|set|call|pass|wrap|move|rename|consider|prefer|try|switch|enable|run|put|write)\b/i;
const LEADS_TO_PROPOSAL =
  /\b(?:add|create|use|change|replace|fix|rewrite|write|should|could|would|can|instead|example|e\.g\.|like this|suggest\w*|try|run)\b/i;
const SENTENCE_END = /(?<=[.!?])(?<!\be\.g\.|\bi\.e\.)\s+(?=[A-Z`*])|\n/g;

/** A text in parts that can each be left out: sentences, and blocks of code. Joined, they are the text. */
export function statementsIn(text: string): { text: string; mentions: Mention[] }[] {
  const statements: { text: string; mentions: Mention[] }[] = [];
  let at = 0;
  const addProse = (end: number): void => {
    const prose = text.slice(at, end);
    const ends = [...prose.matchAll(SENTENCE_END)]
      .filter(
        ({ 0: gap, index }) =>
          gap.includes('\n') ||
          prose.slice(prose.lastIndexOf('\n', index) + 1, index).split('`').length % 2 === 1,
      )
      .map(({ 0: gap, index }) => index + gap.length);
    for (const [position, start] of [0, ...ends].entries()) {
      const sentence = prose.slice(start, ends[position]);
      statements.push({ text: sentence, mentions: mentionsIn(sentence) });
    }
  };
  for (const { 0: block, 2: language = '', 3: code = '', index } of text.matchAll(FENCED)) {
    addProse(index);
    const lead = statements.findLast((statement) => statement.text.trim() !== '')?.text ?? '';
    const isQuote = !NOT_SOURCE.test(language) && !LEADS_TO_PROPOSAL.test(lead);
    statements.push({ text: block, mentions: isQuote ? [{ kind: 'code', written: code }] : [] });
    at = index + block.length;
  }
  addProse(text.length);
  return statements;
}

function mentionsIn(sentence: string): Mention[] {
  const isAdvice = OPENS_WITH_ADVICE.test(sentence);
  const isStated = ({ 0: found, index }: RegExpExecArray): boolean =>
    !isAdvice &&
    !PROPOSED.test(sentence.slice(Math.max(0, index - 80), index)) &&
    !ABSENT.test(sentence.slice(index + found.length));
  const spans = [...sentence.matchAll(SPAN)];
  const spanAround = (at: number): string | undefined =>
    spans.find(({ 0: span, index }) => index < at && at < index + span.length)?.[1];

  const files = [...sentence.matchAll(PATH)].flatMap((match): Mention[] => {
    const [, written = '', line] = match;
    const span = spanAround(match.index);
    // `Node.js` is no file, and neither is a string in a piece of code.
    const isPath =
      span === undefined
        ? /[/\\]|^[a-z\d]/.test(written) || !written.endsWith('.js')
        : span.startsWith(written);
    const isFile = isPath && languageOf(written).kind !== 'other' && !written.startsWith('..');
    return isFile && (line !== undefined || isStated(match))
      ? [{ kind: 'file', written, line: line === undefined ? undefined : Number(line) }]
      : [];
  });
  const isFileName = (code: string): boolean => languageOf(code).kind !== 'other' && /^[\w.]+$/.test(code);
  const quoted = spans.filter(
    ({ 1: code = '' }) => CODE.test(code) && !PLAIN_WORD.test(code) && !isFileName(code),
  );
  const bare = [...sentence.matchAll(BARE_CALL)].filter(({ index }) => spanAround(index) === undefined);
  const code = [...quoted, ...bare]
    .filter(isStated)
    .map((match): Mention => ({ kind: 'code', written: match[1] ?? match[0] }));
  return [...files, ...code];
}
