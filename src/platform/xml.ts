import { SaxesParser } from 'saxes';
import { messageOf } from '../base/errors';
import { FileFault } from '../base/file-fault';

export interface XmlVisitor {
  /** `end` is the offset just after the tag. */
  open(name: string, attributes: Record<string, string>, end: number): void;
  close?(name: string, end: number): void;
  text?(text: string): void;
}

/** Streams a document. A DOCTYPE is passed over, so no entity is fetched or expanded: one stays as `&name;`. */
export function walkXml(text: string, visitor: XmlVisitor): void {
  const parser = new SaxesParser();
  let depth = 0;
  let isAtEnd = false;
  parser.on('opentag', ({ name, attributes }) => {
    depth += 1;
    visitor.open(name, attributes, parser.position);
  });
  parser.on('closetag', ({ name }) => {
    depth -= 1;
    visitor.close?.(name, parser.position);
  });
  parser.on('text', (piece) => visitor.text?.(piece));
  parser.on('cdata', (piece) => visitor.text?.(piece));
  parser.on('error', (error) => {
    if (/undefined entity|XML declaration must be at the start/.test(error.message)) {
      return;
    }
    throw new FileFault(
      isAtEnd && (depth > 0 || error.message.includes('unexpected end'))
        ? 'it is cut off'
        : `it is not well-formed XML (${messageOf(error)})`,
    );
  });
  parser.write(text);
  isAtEnd = true;
  parser.close();
}
