import type { Node } from 'web-tree-sitter';
import { type Parsed, rangeOf } from '../../code/syntax/parse';
import { ASSERTS, mentionsOf, readBody } from '../../code/tests/test-body';
import type { Body, TestCase, TestFile } from '../../code/tests/test-file';

const MODIFIERS =
  '(\\.(only|skip|todo|fixme|each|for|concurrent|sequential|serial|parallel|skipIf|runIf|failing|fails))*';
const CASE = new RegExp(`^[xf]?(it|test|specify)${MODIFIERS}$`);
const GROUP = new RegExp(`^(test\\.)?[xf]?(describe|context|suite)${MODIFIERS}$`);
const SKIPPED = /^x|\.(skip|todo|fixme)\b/;
const SKIP_OPTION = /\b(skip|todo)\s*:\s*(true|['"`])/;
const FUNCTIONS = new Set(['arrow_function', 'function_expression', 'generator_function']);
const TITLES = new Set(['string', 'template_string', 'binary_expression']);
/** Cypress fails a test when a query finds nothing, and a project's own commands can assert. */
const CYPRESS_QUERY = /\bcy\s*\.\s*(?!(visit|window|log|reload|viewport|intercept|then|wrap)\b)\w/;
const DEFINITIONS =
  '[(function_declaration) (method_definition) (variable_declarator) (pair) (assignment_expression)] @it';

export function javascriptTests(parsed: Parsed): TestFile {
  const cases: TestCase[] = [];
  let skippedUntil = 0;
  for (const { node: call } of parsed.captures('(call_expression) @call')) {
    parsed.checkDeadline();
    const callee = calleeOf(call);
    const isCase = CASE.test(callee);
    if (!isCase && !GROUP.test(callee)) {
      continue;
    }
    const given = call.childForFieldName('arguments');
    const [title, ...rest] = given?.type === 'arguments' ? withoutComments(given) : [];
    const run = rest.find(({ type }) => FUNCTIONS.has(type));
    // Such as the table of `test.each(…)`, or Playwright's `test.skip(condition, reason)`.
    if (!title || isCalled(call) || !(run || TITLES.has(title.type))) {
      continue;
    }
    const skipped =
      call.startIndex < skippedUntil ||
      SKIPPED.test(callee) ||
      rest.some((option) => option.type === 'object' && SKIP_OPTION.test(option.text)) ||
      (rest.length === 0 && callee === 'it');
    if (!isCase) {
      skippedUntil = skipped ? Math.max(skippedUntil, call.endIndex) : skippedUntil;
    } else if (skipped || rest.length > 0) {
      cases.push({ range: rangeOf(title), skipped, ...(run ? bodyOfTest(run) : ASSERTS) });
    }
  }
  return { cases, helpers: parsed.captures(DEFINITIONS).flatMap(({ node }) => helperAt(node)) };
}

/** `test.each` for `test.each(table)(…)`. */
function calleeOf(call: Node): string {
  const callee = call.childForFieldName('function');
  const named = callee?.type === 'call_expression' ? callee.childForFieldName('function') : callee;
  return named && named.endIndex - named.startIndex < 50 ? named.text.replace(/\s/g, '') : '';
}

function isCalled(node: Node): boolean {
  return node.parent?.childForFieldName('function')?.id === node.id;
}

function withoutComments(list: Node): Node[] {
  return list.namedChildren.filter(({ type }) => type !== 'comment');
}

function bodyOfTest(run: Node): Body {
  const body = run.childForFieldName('body') ?? run;
  return CYPRESS_QUERY.test(body.text) || reportsThroughParameter(run, body) ? ASSERTS : readBody(body);
}

/** `done(error)`, `.end(done)`, `t.is(…)`, or a `done()` that only an event reaches. */
function reportsThroughParameter(run: Node, body: Node): boolean {
  const first = run.childForFieldName('parameter') ?? run.childForFieldName('parameters')?.firstNamedChild;
  const name = (first?.childForFieldName('pattern') ?? first)?.text ?? '';
  if (!/^(done|cb|callback|next|t)$/.test(name)) {
    return false;
  }
  return mentionsOf(name, body).some(({ parent }) => {
    const isPlainEnd = parent?.text === `${name}()` && parent.parent?.parent?.id === body.id;
    return !isPlainEnd;
  });
}

function helperAt(node: Node): TestFile['helpers'] {
  const target =
    node.childForFieldName('name') ?? node.childForFieldName('key') ?? node.childForFieldName('left');
  const name = target?.childForFieldName('property') ?? target;
  const value = node.childForFieldName('value') ?? node.childForFieldName('right');
  // Only an identifier is ever mentioned, and a key in quotes must not be stored.
  if (!name?.type.endsWith('identifier') || (value && !FUNCTIONS.has(value.type))) {
    return [];
  }
  const body = (value ?? node).childForFieldName('body');
  return body ? [{ name: name.text, ...(CYPRESS_QUERY.test(body.text) ? ASSERTS : readBody(body)) }] : [];
}
