import type { Node } from 'web-tree-sitter';
import { ancestorsOf } from '../../code/syntax/nodes';
import { type Parsed, rangeOf } from '../../code/syntax/parse';
import { ASSERTS, readBody } from '../../code/tests/test-body';
import type { Body, TestCase, TestFile } from '../../code/tests/test-file';
import { EXPECTS_EXCEPTION, SKIPPED, TEST } from '../java/tests';
import { modifiersOf } from './facts';
import { plain } from './tokens';

/** Kotest and Spek declare a test by a call with a title and a lambda. */
const HAS_SPECS = /^import (io\.kotest|io\.kotlintest|org\.spekframework)\./m;
const SPEC_TEST = /^x?(test|it|should|[tT]hen|expect|[sS]cenario)$/;
const SPEC_SKIPPED = /^x(test|it|should|then|expect|scenario|describe|context|given|when|feature)\b|^"!/i;
const TURNED_OFF = /\benabled\s*=\s*false\b/;
const FAILS = /^(coVerify\w*|require|error)$/;

export function kotlinTests(parsed: Parsed): TestFile {
  const file: TestFile = { cases: [], helpers: [] };
  for (const { node } of parsed.captures('(function_declaration) @function')) {
    parsed.checkDeadline();
    const name = node.childForFieldName('name');
    const block = node.namedChildren.find(({ type }) => type === 'function_body');
    if (!name || !block) {
      continue;
    }
    const own = modifiersOf(node);
    const body = own.some((text) => EXPECTS_EXCEPTION.test(text)) ? ASSERTS : bodyOf(block);
    if (own.some((text) => TEST.test(text))) {
      const skipped = [node, ...ancestorsOf(node)].flatMap(modifiersOf).some((text) => SKIPPED.test(text));
      file.cases.push({ range: rangeOf(name), skipped, ...body });
    } else {
      file.helpers.push({ name: plain(name.text), ...body });
    }
  }
  for (const { node } of HAS_SPECS.test(parsed.text)
    ? parsed.captures('(call_expression (annotated_lambda)) @call')
    : []) {
    parsed.checkDeadline();
    file.cases.push(...specCase(node));
  }
  file.cases.sort((a, b) => a.range.line - b.range.line);
  return file;
}

function bodyOf(block: Node): Body {
  const body = readBody(block);
  const fails =
    body.uses.some((name) => FAILS.test(name)) || block.descendantsOfType('throw_expression').length > 0;
  return fails ? ASSERTS : body;
}

/** `"title" { }` or `test("title") { }`, each perhaps with a `.config(…)` before its lambda. */
function specCase(call: Node): TestCase[] {
  const lambda = call.lastNamedChild;
  const head = call.text.slice(0, (lambda?.startIndex ?? 0) - call.startIndex);
  const isTest =
    /^"[^"]*"\s*(\.config\(.*\))?\s*$/s.test(head) || SPEC_TEST.test(/^(\w+)\(\s*"/.exec(head)?.[1] ?? '');
  const [title] = isTest ? call.descendantsOfType(['string_literal', 'multiline_string_literal']) : [];
  if (!title || !lambda) {
    return [];
  }
  const skipped =
    TURNED_OFF.test(head) ||
    title.text.startsWith('"!') ||
    [call, ...ancestorsOf(call)].some(
      (node) =>
        (node.type === 'call_expression' && SPEC_SKIPPED.test(node.text)) ||
        modifiersOf(node).some((text) => text.startsWith('@Ignored')),
    );
  return [{ range: rangeOf(title), skipped, ...bodyOf(lambda) }];
}
