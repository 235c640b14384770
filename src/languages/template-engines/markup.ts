// Where in a page the next output stands, from the markup before it.

/**
 * Escaping for HTML is enough only in `text`, which includes quoted attributes and a script's quoted strings.
 * A `url` is the start of an address that a browser runs if its scheme is `javascript:`.
 */
export type Place = 'text' | 'script' | 'handler' | 'unquoted' | 'url' | 'raw';

type State = 'text' | 'opening' | 'name' | 'tag' | 'attribute' | 'equals' | 'value' | 'comment' | 'script';

/** With those of Alpine and htmx. */
const HANDLER = /^(?:on[a-z]+|x-(?:data|init|on:.*)|@.+|hx-on.*)$/;
const ADDRESS =
  /^(?:(?:a|area) (?:xlink:)?href|(?:i?frame|script|embed) src|form action|\w+ formaction|object data)$/;
const CODE_TYPE = /^$|script|module|babel/i;
const SPACE = /\s/;
const KEPT = 40;

/** The place of an attribute's whole value. */
export function placeOfAttribute(element: string, attribute: string): Place {
  if (HANDLER.test(attribute)) {
    return 'handler';
  }
  if (attribute === 'srcdoc') {
    return 'raw';
  }
  return ADDRESS.test(`${element} ${attribute}`) ? 'url' : 'text';
}

export class Markup {
  private state: State = 'text';
  private element = '';
  private attribute = '';
  private value = '';
  private type = '';
  /** What ends the attribute's value, or the script's string or comment. */
  private closer = '';
  private last = '';

  get place(): Place {
    const { state, closer } = this;
    if (state === 'script') {
      // A quote just before it also counts, should a regular expression have hidden where a string starts.
      return (closer === '' && !/['"]$/.test(this.last)) || closer === '`' ? 'script' : 'text';
    }
    if (state === 'text' || state === 'comment') {
      return 'text';
    }
    if (state !== 'value' || closer === '') {
      return 'unquoted';
    }
    const place = placeOfAttribute(this.element, this.attribute);
    if (place !== 'url' || this.value.trim() === '') {
      return place;
    }
    return /^\s*javascript:/i.test(this.value) ? 'handler' : 'text';
  }

  /** The one that ends the attribute's value or the script's string. Empty anywhere else. */
  get quote(): string {
    return /^(value|script)$/.test(this.state) && /['"]/.test(this.closer) ? this.closer : '';
  }

  add(text: string): void {
    for (const character of text) {
      const isEscaped = this.last.endsWith('\\') && !this.last.endsWith('\\\\');
      this.last = this.last.slice(-8) + character;
      this.state = this.state === 'script' ? this.inScript(character, isEscaped) : this.next(character);
    }
  }

  private next(character: string): State {
    switch (this.state) {
      case 'text':
        return character === '<' ? 'opening' : 'text';
      case 'opening':
        [this.element, this.type] = [character.toLowerCase(), ''];
        return /[a-z!]/i.test(character) ? 'name' : character === '<' ? 'opening' : 'text';
      case 'name':
        if (/[\s/>]/.test(character)) {
          return this.inTag(character);
        }
        this.element = (this.element + character.toLowerCase()).slice(0, KEPT);
        return this.element === '!--' ? 'comment' : 'name';
      case 'comment':
        return this.last.endsWith('-->') ? 'text' : 'comment';
      case 'equals':
        if (SPACE.test(character)) {
          return 'equals';
        }
        [this.closer, this.value] = /['"]/.test(character) ? [character, ''] : ['', character];
        return character === '>' ? this.inTag(character) : 'value';
      case 'value':
        return this.inValue(character);
      default:
        return this.inTag(character);
    }
  }

  private inTag(character: string): State {
    if (character === '>') {
      this.closer = '';
      return this.element === 'script' && CODE_TYPE.test(this.type) ? 'script' : 'text';
    }
    if (character === '=') {
      return 'equals';
    }
    if (SPACE.test(character) || character === '/') {
      return 'tag';
    }
    this.attribute = ((this.state === 'attribute' ? this.attribute : '') + character.toLowerCase()).slice(
      0,
      KEPT,
    );
    return 'attribute';
  }

  private inValue(character: string): State {
    if (this.closer === '' ? !/[\s>]/.test(character) : character !== this.closer) {
      this.value = (this.value + character).slice(0, KEPT);
      return 'value';
    }
    this.type = this.attribute === 'type' ? this.value : this.type;
    return character === '>' ? this.inTag(character) : 'tag';
  }

  private inScript(character: string, isEscaped: boolean): State {
    const { last, closer } = this;
    if (last.slice(-8).toLowerCase() === '</script') {
      return 'text';
    }
    if (closer !== '') {
      const endsWithLine = character === '\n' && /['"]/.test(closer);
      this.closer = (last.endsWith(closer) || endsWithLine) && !isEscaped ? '' : closer;
    } else if (/['"`]/.test(character)) {
      this.closer = character;
    } else if (last.endsWith('//') || last.endsWith('/*')) {
      this.closer = character === '/' ? '\n' : '*/';
    }
    return 'script';
  }
}
