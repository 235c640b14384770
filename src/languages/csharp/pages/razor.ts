// Razor, in views, pages and components: `@` leads from markup into code, and a tag from code into markup.
import { startTagAt } from '../../template-engines/elements';
import { Markup } from '../../template-engines/markup';
import { PageCode, UNNAMED } from './page-code';

const MAX_DEPTH = 100;
const WORD = /[\p{L}_][\p{L}\p{N}_]*/uy;
const IN_WORD = /[\p{L}\p{N}]/u;
const BLOCK_WORD = /^(?:if|for|foreach|while|switch|lock|try|do|using)$/;
const GOES_ON = /\s*(?:else|catch|finally)\b/y;
const ENDS_DO = /\s*while\s*\([^;]*;/y;
const LINE_BREAKS = /\n*/y;
const MEMBERS = /\s*\{/y;
const LINE = /[^\n]*/y;
const LINE_DIRECTIVE =
  /^(?:page|namespace|addTagHelper|removeTagHelper|tagHelperPrefix|rendermode|typeparam|preservewhitespace|section|helper)$/;
const BINDING = /bind(?:-[vV]alue)?=["']@?([\w.]+)["']/y;
const DIRECTIVE_ATTRIBUTE = /[\w:-]+=["']/y;
const COMPONENT = /<([A-Z]\w*)(?=[\s/>])/y;
const TAG_START = /<(?:[a-zA-Z]|!--)/y;
const TEXT_OR_COMMENT =
  /\/\/[^\n]*|\/\*[\s\S]*?\*\/|\$*"""[\s\S]*?"""|(?:@\$?|\$@)"(?:[^"]|"")*"|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.{1,5})'/y;

export function readRazor(text: string, isComponent: boolean): PageCode {
  const reader = new Reader(text, isComponent);
  reader.markupUntil(() => false);
  return reader.page;
}

class Reader {
  readonly page: PageCode;
  private readonly markup = new Markup();
  private position = 0;
  private depth = 0;

  constructor(
    private readonly text: string,
    private readonly isComponent: boolean,
  ) {
    this.page = new PageCode(text);
  }

  /** `isDone` is asked before each character of markup. */
  markupUntil(isDone: () => boolean): void {
    const { text } = this;
    while (this.position < text.length && !isDone()) {
      const character = text.charAt(this.position);
      if (character === '@') {
        this.transition();
        continue;
      }
      if (character === '<') {
        this.noteTag();
      }
      this.markup.add(character);
      this.position++;
    }
  }

  private peek(pattern: RegExp, at = this.position): RegExpExecArray | null {
    pattern.lastIndex = at;
    return pattern.exec(this.text);
  }

  private after(closer: string, from: number): number {
    const found = this.text.indexOf(closer, from);
    return found === -1 ? this.text.length : found + closer.length;
  }

  private noteTag(): void {
    const { page, text, position } = this;
    const [component] = (this.isComponent && this.peek(COMPONENT)) || [];
    if (component) {
      page.use(position, { start: position + 1, end: position + component.length }, 'named');
    } else if (text.startsWith('<partial ', position)) {
      const { attributes } = startTagAt(text, position);
      const textAt = (...names: string[]): string => {
        const span = attributes.find(({ name }) => names.includes(name))?.value;
        return span ? text.slice(span.start, span.end) : '';
      };
      const model = attributes.find(({ name }) => name === 'model')?.value;
      const start = model && /^@?[\w.]+$/.test(textAt('model')) ? model.start - 1 : position;
      page.partials.set(start, textAt('name'));
      if (model && start !== position) {
        page.use(start, { start: model.start + Number(text[model.start] === '@'), end: model.end }, 'text');
      } else {
        page.write(start, '+Model;');
      }
    }
  }

  /** At an `@` in markup. */
  private transition(): void {
    const { text, position: start } = this;
    const next = text.charAt(start + 1);
    const [word = ''] = this.peek(WORD, start + 1) ?? [];
    const isAddress = word !== '' && IN_WORD.test(text.charAt(start - 1));
    this.position = start + 1;
    if (next === '*') {
      this.position = this.after('*@', start + 2);
    } else if (next === '{') {
      this.page.write(start + 1, ' ');
      this.position++;
      this.code(false);
    } else if (next === '(') {
      this.output(start, this.balanced(start + 1));
    } else if (word === '' || isAddress || this.page.uses.has(start - 1)) {
      this.position += Number(next === '@');
    } else if (!this.attribute(start) && !this.directive(start, word)) {
      this.codeWord(start, word);
    }
  }

  /** As `@onclick="…"`, which only a component has. */
  private attribute(start: number): boolean {
    const isOne =
      this.isComponent && /\s/.test(this.text.charAt(start - 1)) && this.peek(DIRECTIVE_ATTRIBUTE);
    const [whole, target] = (isOne && this.peek(BINDING)) || [];
    if (whole && target) {
      this.position += whole.length;
      this.page.use(start, { start: this.position - 1 - target.length, end: this.position - 1 }, 'bound');
    }
    return Boolean(isOne);
  }

  /** Each line becomes a declaration of the same length or less. */
  private directive(start: number, word: string): boolean {
    const { page, text } = this;
    const end = start + 1 + word.length;
    if ((word === 'code' || word === 'functions') && this.peek(MEMBERS, end)) {
      this.members(start, end);
      return true;
    }
    const [line = ''] = this.peek(LINE, end) ?? [];
    const rest = line.trim().replace(/;$/, '');
    if (
      !/^[\s\uFEFF]*$/.test(text.slice(text.lastIndexOf('\n', start) + 1, start)) ||
      !/^(?:\s|$)/.test(line)
    ) {
      return false;
    }
    const written: Partial<Record<string, string>> = {
      using: rest.startsWith('(') ? undefined : `using ${rest};`,
      inject: `${rest};`,
      model: `${rest} ${UNNAMED};`,
      inherits: `${rest} __;`,
      implements: `${rest} __;`,
      layout: `${rest} __;`,
      attribute: `${rest}class ${UNNAMED}{}`,
    };
    const code = Object.hasOwn(written, word) ? written[word] : undefined;
    if (code === undefined && !LINE_DIRECTIVE.test(word)) {
      return false;
    }
    page.write(start, code ?? '');
    this.position = end + (word === 'helper' ? 0 : line.length);
    return true;
  }

  /** The class's name and its brace need room, which the blanks after the block's own brace give. */
  private members(start: number, end: number): void {
    const { page, text } = this;
    const brace = text.indexOf('{', end);
    const after = start + 'class'.length;
    // A name that took the place of a line break would be read as that.
    const [breaks = ''] = this.peek(LINE_BREAKS, after + 1) ?? [];
    const opening = ` ${breaks}${UNNAMED}{`;
    const isClass = text.slice(brace + 1, after + opening.length).trim() === '';
    if (isClass) {
      page.write(start, 'class');
      page.close(after, opening);
    }
    this.position = brace + 1;
    this.code(isClass);
  }

  private codeWord(start: number, word: string): void {
    if (BLOCK_WORD.test(word)) {
      this.statement(word);
      return;
    }
    let end = start + 1 + (this.text.startsWith('await ', start + 1) ? 'await '.length : 0);
    end += this.peek(WORD, end)?.[0].length ?? 0;
    for (let isMore = true; isMore; ) {
      const [step] = this.peek(/[?!]?\.[\p{L}_][\p{L}\p{N}_]*|[?!]?(?=\[)|(?=\()/uy, end) ?? [];
      isMore = step !== undefined;
      end =
        step === undefined ? end : step.includes('.') ? end + step.length : this.balanced(end + step.length);
    }
    this.output(start, end);
  }

  private output(start: number, end: number): void {
    // What holds markup itself is a template, which is not read.
    if (!this.text.slice(start, end).includes('@<')) {
      this.page.use(start, { start: start + 1, end }, this.markup.place);
    }
    this.markup.add('x');
    this.position = end;
  }

  /** The offset after the bracket that closes the one at `start`. */
  private balanced(start: number): number {
    const { text } = this;
    let open = 0;
    for (let at = start; at < text.length; at++) {
      const character = text.charAt(at);
      at += /["'@$]/.test(character) ? (this.peek(TEXT_OR_COMMENT, at)?.[0].length ?? 1) - 1 : 0;
      open += Number(character === '(' || character === '[') - Number(character === ')' || character === ']');
      if (open === 0) {
        return at + 1;
      }
    }
    return text.length;
  }

  /** From its keyword on, with each `else` or `catch` that follows. */
  private statement(word: string): void {
    const { page, text } = this;
    do {
      let brace = this.position;
      while (brace < text.length && text[brace] !== '{') {
        brace = text[brace] === '(' ? this.balanced(brace) : brace + 1;
      }
      page.copy(this.position, brace + 1);
      this.position = brace + 1;
      this.code(true);
    } while (this.peek(GOES_ON));
    const [ending = ''] = (word === 'do' && this.peek(ENDS_DO)) || [];
    page.copy(this.position, this.position + ending.length);
    this.position += ending.length;
  }

  /** Up to the brace that closes the block. Without that brace, what it declares is the page's. */
  private code(keepsBrace: boolean): void {
    const { page, text } = this;
    let [from, open, last] = [this.position, 1, '{'];
    this.position = ++this.depth > MAX_DEPTH ? text.length : this.position;
    while (this.position < text.length && open > 0) {
      const character = text.charAt(this.position);
      const [skipped] = (/["'@$/]/.test(character) && this.peek(TEXT_OR_COMMENT)) || [];
      const startsMarkup = /[{};:]/.test(last) && (character === '@' || this.peek(TAG_START));
      if (skipped) {
        this.position += skipped.length;
        last = character === '/' ? last : '"';
      } else if (
        startsMarkup ||
        text.startsWith('@*', this.position) ||
        text.startsWith('@<', this.position)
      ) {
        page.copy(from, this.position);
        this.markupInCode();
        from = this.position;
      } else {
        open += Number(character === '{') - Number(character === '}');
        last = /\s/.test(character) ? last : character;
        this.position++;
      }
    }
    page.copy(from, this.position - Number(open === 0 && !keepsBrace));
    this.depth--;
  }

  private markupInCode(): void {
    const { text, position: start } = this;
    if (text.startsWith('@:', start)) {
      this.position += 2;
      this.markupUntil(() => text[this.position] === '\n');
    } else if (text.startsWith('@<', start)) {
      // A template is a value, whose own code is left out.
      this.position = this.after(`</${startTagAt(text, start + 1).name}>`, start);
      this.page.write(start, '""');
    } else if (text.startsWith('<!--', start)) {
      this.position = this.after('-->', start);
    } else if (text[start] === '@') {
      this.transition();
    } else {
      this.element();
    }
  }

  /** Up to the end tag that matches. */
  private element(): void {
    const { text } = this;
    const { name, isEmpty, end } = startTagAt(text, this.position);
    const tag = new RegExp(`<(/?)${name.replace(/\W/g, '.')}(?=[\\s/>])`, 'iy');
    let open = 0;
    let stop = isEmpty ? end : text.length;
    this.markupUntil(() => {
      const found = !isEmpty && text[this.position] === '<' && this.position < stop && this.peek(tag);
      if (found) {
        open += found[1] ? -1 : Number(!startTagAt(text, this.position).isEmpty);
        stop = open === 0 ? this.after('>', this.position) : stop;
      }
      return this.position >= stop;
    });
  }
}
