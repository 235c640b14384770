// What ERB and Haml share: their tags are put together as Ruby, in which each output is an assignment.

import { block, call, constant, declare, evaluate, name } from '../../../code/ir/build';
import type { Expression, ModuleDefinition, Span } from '../../../code/ir/ir';
import type { TemplateSource } from '../../../code/templates';
import { GeneratedCode } from '../../template-engines/generated-code';
import { type Place, placeOfAttribute } from '../../template-engines/markup';
import { forEachNode, Page, replaceNode, START } from '../../template-engines/page';
import { MAY_ESCAPE, VIEW_CODE, VIEW_FOLDER } from '../generated-names';

/** A `plain` output is escaped only if the project says so. An element's name stands for its hash of attributes. */
type Output = Place | 'plain' | `element_${string}`;

const OUTPUT = '$__';

export class ViewCode {
  readonly page: Page;
  readonly code: GeneratedCode;
  /** Where the tag of an output ends, by its start. */
  private readonly ends = new Map<number, number>();

  constructor(private readonly source: TemplateSource) {
    this.page = new Page(source);
    this.code = new GeneratedCode(source);
  }

  /** An assignment needs no bracket to be closed, so the code may open a block. */
  output(tag: Span, code: Span, how: Output): void {
    this.ends.set(tag.start, tag.end);
    this.code.add(tag, `;${OUTPUT}${how} = `, code, '\n');
  }

  finish(): ModuleDefinition {
    const { page, source } = this;
    const { body, locals } = this.code.lower(VIEW_CODE);
    forEachNode(body, (node) => {
      if (node.kind === 'assign' && node.target.kind === 'name' && node.target.name.startsWith(OUTPUT)) {
        replaceNode(
          node,
          this.meaningOf(
            { start: node.start, end: this.ends.get(node.start) ?? node.end },
            node.target.name.slice(OUTPUT.length),
            node.value,
          ),
        );
      }
    });
    const folder = /(?:^|\/)views\/(.*)\//.exec(source.file)?.[1] ?? '';
    // A view always has the request, so it is never taken to be without data.
    page.add(declare(START, VIEW_FOLDER, constant(START, folder)), evaluate(name(START, 'params')), {
      kind: 'block',
      body,
    });
    return page.finish({ isGlobal: () => true, locals });
  }

  private meaningOf(at: Span, how: string, value: Expression): Expression {
    const sink = (place: string, shown: Expression): Expression =>
      place === 'text' ? shown : this.page.sink(at, place as Exclude<Place, 'text'>, shown);
    if (how === 'plain') {
      return sink('raw', call(at, name(at, MAY_ESCAPE), [value]));
    }
    const [, element] = /^element_(\w+)$/.exec(how) ?? [];
    const pairs = element !== undefined && value.kind === 'list' ? value.items.at(-1)?.value : undefined;
    const entries = pairs?.kind === 'record' ? pairs.entries : [];
    const outputs = entries.map(({ key, value: shown }) =>
      sink(placeOfAttribute(element ?? '', key?.kind === 'constant' ? String(key.value) : ''), shown),
    );
    return block(
      at,
      (element === undefined ? [sink(how, value)] : outputs).map(evaluate),
      constant(at, null),
    );
  }
}
