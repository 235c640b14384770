// Blade, which is turned into PHP much as Laravel does it.

import { PAGE } from '../../code/ir/build';
import type { ModuleDefinition, Span } from '../../code/ir/ir';
import { written } from '../../code/model/walk';
import { RENDER, type TemplateSource } from '../../code/templates';
import { GeneratedCode } from '../template-engines/generated-code';
import { forEachNode, included, replaceNode } from '../template-engines/page';
import { BLADE_CODE } from './lower/output';

const OPENING = /\{\{--|@?\{!!|@?\{\{\{?|<\?(?:php|=)|<x-[\w.:-]+|\B@@?[a-z]\w*/gi;
const CLOSERS: Partial<Record<string, string>> = {
  '{{--': '--}}',
  '{!!': '!!}',
  '{{': '}}',
  '{{{': '}}}',
  '@{!!': '!!}',
  '@{{': '}}',
  '@{{{': '}}',
  '@verbatim': '@endverbatim',
  '<?php': '?>',
  '<?=': '?>',
};
/** What a directive's arguments stand between. One whose code ends in `{` opens a block. */
const DIRECTIVES: Partial<Record<string, [before: string, after: string]>> = {
  if: ['if (', ') {'],
  unless: ['if (!(', ')) {'],
  isset: ['if (isset(', ')) {'],
  empty: ['if (empty(', ')) {'],
  foreach: ['foreach (', ') {'],
  forelse: ['foreach (', ') {'],
  for: ['for (', ') {'],
  while: ['while (', ') {'],
  php: ['', ';'],
  json: ['echo json_encode(', ');'],
  js: ['echo json_encode(', ');'],
  lang: ['echo __(', ');'],
  include: ['blade_include(get_defined_vars(), ', ');'],
  includeIf: ['blade_include(get_defined_vars(), ', ');'],
  extends: ['blade_include(get_defined_vars(), ', ');'],
  component: ['blade_include([], ', ');'],
  includeWhen: ['blade_include_when(get_defined_vars(), ', ');'],
  includeUnless: ['blade_include_when(get_defined_vars(), ', ');'],
};
const INCLUDES = /^blade_include(_when)?$/;
/** These have an end, but what is in them always runs. */
const UNCONDITIONAL = /^(?:section|push|prepend|slot|component|once|php|switch|fragment)/;
const ATTRIBUTE = /\s(:?)([a-z][\w-]*)=(?:"([^"]*)"|'([^']*)')|\/?>/gi;
const MAX_ARGUMENTS = 20_000;

export function readBlade(source: TemplateSource): ModuleDefinition {
  const { body } = new Compiler(source).compile();
  forEachNode(body, (node) => {
    if (node.kind === 'call' && INCLUDES.test(written(node.callee))) {
      const [variables, ...given] = node.args.map(({ value }) => value);
      const [template, ...others] = given.slice(Number(written(node.callee).endsWith('when')));
      if (variables && template) {
        replaceNode(node, included(node, template, [variables, ...others]));
      }
    } else if (node.kind === 'declare' && node.name === PAGE && node.value?.kind === 'function') {
      node.name = RENDER;
      node.value.definition.name = RENDER;
    }
  });
  return { body };
}

class Compiler {
  private readonly text: string;
  private readonly code: GeneratedCode;
  /** The directives whose blocks are open. */
  private readonly open: string[] = [];
  private readonly ended: ReadonlySet<string>;
  private readonly missing = new Set<string>();

  constructor(source: TemplateSource) {
    this.text = source.text;
    this.code = new GeneratedCode(source);
    this.ended = new Set(source.text.match(/(?<=@end)\w+/g));
  }

  compile(): ModuleDefinition {
    const { text, code } = this;
    const search = new RegExp(OPENING);
    let position = 0;
    for (let found = search.exec(text); found; found = search.exec(text)) {
      const markup = { start: position, end: found.index };
      code.add(markup, '', markup);
      position = this.tag(found[0], { start: found.index, end: search.lastIndex });
      search.lastIndex = Math.max(position, search.lastIndex);
    }
    const rest = { start: position, end: text.length };
    code.add(rest, '', rest, `<?php ${'}'.repeat(this.open.length)}`);
    return code.lower(BLADE_CODE);
  }

  /** Gives where the markup goes on. */
  private tag(opener: string, at: Span): number {
    if (opener.startsWith('<x-')) {
      this.component(opener.slice('<x-'.length), at);
      return at.start;
    }
    const isBlock = opener === '@php' && !this.argumentsAt(at.end);
    const closer = isBlock ? '@endphp' : CLOSERS[opener];
    if (closer === undefined) {
      return opener.startsWith('@@') ? at.end : this.directive(opener.slice(1), at);
    }
    const end = this.missing.has(closer) ? -1 : this.text.indexOf(closer, at.end);
    if (end === -1) {
      this.missing.add(closer);
      return at.end;
    }
    const [tag, inner] = [
      { start: at.start, end: end + closer.length },
      { start: at.end, end },
    ];
    if (opener === '{!!' || opener === '<?=') {
      this.code.add(tag, '<?php echo ', inner, '; ?>');
    } else if (opener === '{{' || opener === '{{{') {
      this.code.add(tag, '<?php echo e(', inner, '); ?>');
    } else if (isBlock || opener === '<?php') {
      this.code.add(tag, '<?php ', inner, '\n?>');
    }
    return tag.end;
  }

  private directive(word: string, at: Span): number {
    const { code, open } = this;
    const given = this.argumentsAt(at.end);
    const tag = { start: at.start, end: given ? given.end + 1 : at.end };
    const known = given && Object.hasOwn(DIRECTIVES, word) ? DIRECTIVES[word] : undefined;
    const top = open.at(-1) ?? '';
    const isInCondition = top !== '' && !/^(?:for|while)/.test(top);
    if (known) {
      code.add(tag, `<?php ${known[0]}`, given, `${known[1]} ?>`);
      open.push(...(known[1].endsWith('{') ? [word] : []));
    } else if (word === 'empty' && top === 'forelse') {
      code.add(tag, '<?php } if (blade_condition()) { ?>');
    } else if (word.startsWith('else') && isInCondition) {
      const isWritten = word === 'elseif' && given;
      code.add(
        tag,
        `<?php } elseif (${isWritten ? '' : 'blade_condition()'}`,
        isWritten ? given : undefined,
        ') { ?>',
      );
    } else if (word === `end${top}` || (word === 'endif' && isInCondition)) {
      code.add(tag, open.pop() === undefined ? '' : '<?php } ?>');
    } else if (
      (this.ended.has(word) && !UNCONDITIONAL.test(word)) ||
      /^(?:hasSection|sectionMissing)$/.test(word)
    ) {
      code.add(tag, '<?php if (blade_condition()) { ?>');
      open.push(word);
    }
    // What is no directive, such as `@media (…)` in a style, is markup. Its arguments can hold outputs.
    return known || word === 'elseif' ? tag.end : at.end;
  }

  /** Between the brackets that follow a directive. */
  private argumentsAt(position: number): Span | undefined {
    const token = /[ \t]*\(|\)|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[^()'"]+|['"]/y;
    const [opening] = /^[ \t]*\(/.exec(this.text.slice(position, position + 9)) ?? [];
    const start = position + (opening?.length ?? 0);
    token.lastIndex = start;
    for (let depth = Number(opening !== undefined); depth > 0 && token.lastIndex < start + MAX_ARGUMENTS; ) {
      const [found] = token.exec(this.text) ?? [];
      if (found === undefined) {
        return undefined;
      }
      depth += Number(found.trim() === '(') - Number(found === ')');
      if (depth === 0) {
        return { start, end: token.lastIndex - 1 };
      }
    }
    return undefined;
  }

  /** A bound attribute is a variable of the component's template. The tag itself is then read as markup. */
  private component(title: string, at: Span): void {
    const attributes = new RegExp(ATTRIBUTE);
    const tag = this.text.slice(at.end, at.end + MAX_ARGUMENTS);
    for (const { 0: whole, 1: mark, 2: key, 3: double, 4: single, index } of tag.matchAll(attributes)) {
      if (key === undefined) {
        return;
      }
      const end = at.end + index + whole.length - 1;
      const value = { start: end - (double ?? single ?? '').length, end };
      const variable = key.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
      if (mark === ':' && value.start < end) {
        const call = `<?php blade_include([], 'components.${title.replace(/^.*::/, '')}', ['${variable}' => `;
        this.code.add(value, call, value, ']); ?>');
      }
    }
  }
}
