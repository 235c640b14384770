// A statement's text with all of its optional parts, for telling which tables and columns it uses.
import type { SqlElement, SqlPart } from './dynamic-sql';

const MAX_INCLUSIONS = 50;

export function plainSql(all: readonly SqlPart[], fragments: ReadonlyMap<string, SqlElement>): string {
  let inclusions = 0;
  const textOf = (parts: readonly SqlPart[]): string =>
    parts.map((part) => ('name' in part ? ofElement(part) : part.text)).join(' ');
  const ofElement = ({ name, attributes, children }: SqlElement): string => {
    const { refid = '', prefix = '', open = '', item, collection } = attributes;
    if (name === 'include' || name === 'selectKey') {
      return inclusions++ < MAX_INCLUSIONS ? textOf(fragments.get(refid)?.children ?? []) : '';
    }
    const text = textOf(children);
    const inner = item === undefined ? text : text.replaceAll(`#{${item}`, () => `#{${collection}`);
    return `${name === 'where' || name === 'set' ? name : prefix + open} ${inner}`;
  };
  return textOf(all)
    .replace(/<!\[CDATA\[|\]\]>/g, ' ')
    .replace(/\s+/g, ' ');
}
