import type { Node } from 'web-tree-sitter';
import { ancestorsOf, fieldText } from '../../code/syntax/nodes';
import { type Parsed, rangeOf } from '../../code/syntax/parse';
import { ASSERTS, bodyUsing } from '../../code/tests/test-body';
import type { Body, TestFile } from '../../code/tests/test-file';

const QUERY = `[(method_declaration) (function_definition)] @function
  ((function_call_expression function: (name) @name) @pest (#match? @name "^(test|it)$"))`;
const MARKED = /@test\b|[[,\\]\s*Test\s*[\],]/;
const SKIPS_FIRST = /^\{\s*(?:\$this->|self::|static::)markTest(?:Skipped|Incomplete)\(/;
/** Codeception's `see…`, and an expectation of Mockery. */
const ASSERTING_NAME = /^(?:see|dontSee|should)[A-Z]|^see$/;

export function phpTests(parsed: Parsed): TestFile {
  const file: TestFile = { cases: [], helpers: [], sharesHelpers: true };
  for (const { name: capture, node } of parsed.captures(QUERY)) {
    parsed.checkDeadline();
    const [name, block] = [node.childForFieldName('name'), node.childForFieldName('body')];
    if (capture === 'pest') {
      file.cases.push(pestCase(node));
    } else if (capture === 'function' && name && block) {
      if (isTest(node, name.text)) {
        file.cases.push({ range: rangeOf(name), skipped: SKIPS_FIRST.test(block.text), ...bodyOf(block) });
      } else {
        file.helpers.push({ name: name.text, ...bodyOf(block) });
      }
    }
  }
  return file;
}

function isTest(method: Node, name: string): boolean {
  const comment = method.previousSibling?.type === 'comment' ? method.previousSibling.text : '';
  const isHidden = method.children.some(
    ({ type, text }) => type === 'visibility_modifier' && text !== 'public',
  );
  const isMarked = name.startsWith('test') || MARKED.test(comment + (fieldText(method, 'attributes') ?? ''));
  return method.type === 'method_declaration' && !isHidden && isMarked;
}

/** What is chained to the call belongs to the test: `->skip()`, `->throws()` or an expectation. */
function pestCase(call: Node): TestFile['cases'][number] {
  const chain = ancestorsOf(call).filter(
    ({ type, startIndex }) => type === 'member_call_expression' && startIndex === call.startIndex,
  );
  const [whole = call] = chain;
  const given = call.childForFieldName('arguments');
  const isSkipped = chain.some((link) =>
    /^(?:todo|skip\(\s*(?:\)|['"]|true\b))/.test(`${fieldText(link, 'name')}${fieldText(link, 'arguments')}`),
  );
  return {
    range: rangeOf(given?.firstNamedChild ?? call),
    skipped: isSkipped || (chain.length === 0 && given?.namedChildCount === 1),
    ...bodyOf(whole),
  };
}

function bodyOf(code: Node): Body {
  const names = code
    .descendantsOfType('name')
    .filter(({ parent }) => parent?.type !== 'variable_name')
    .map(({ text }) => text);
  const fails = code.hasError || code.descendantsOfType('throw_expression').length > 0;
  return fails || names.some((name) => ASSERTING_NAME.test(name)) ? ASSERTS : bodyUsing(names);
}
