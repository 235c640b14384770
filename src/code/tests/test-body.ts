import type { Node } from 'web-tree-sitter';
import type { Body } from './test-file';

const NAMES = ['identifier', 'property_identifier', 'field_identifier'];
const FAILING_STATEMENTS = ['assert_statement', 'raise_statement', 'throw_statement'];
/** `expect`, Chai's `should`, `pytest.raises`, Mockito's `verify`, and queries that throw when nothing is found. */
const ASSERTING_NAME =
  /[aA]ssert|^(and)?[eE]xpect(?!ed)|^_*(should|must|verify|check|ensure|fail)(?![a-z])|^(raises|warns|deprecated_call|throws|rejects|doesNotThrow|doesNotReject|(deep|strict|deepStrict|not|notStrict)?[eE]qual|ifError|raise_for_status|panic|exec(File)?Sync)$|^(get|find)(All)?By(Role|Text|LabelText|TestId|Title|AltText|PlaceholderText|DisplayValue)$|^wait(For|Until)|[sS]napshot$/;

export const ASSERTS: Body = { asserts: true, uses: [] };

/** In doubt a body asserts, since a false accusation costs more than a missed one. */
export function readBody(body: Node, ownName?: Node | null): Body {
  if (body.hasError || body.descendantsOfType(FAILING_STATEMENTS).length > 0) {
    return ASSERTS;
  }
  const names = body.descendantsOfType(NAMES).filter((name) => name.id !== ownName?.id);
  return bodyUsing(names.map((name) => name.text));
}

export function bodyUsing(names: readonly string[]): Body {
  const uses = [...new Set(names)];
  return uses.some((name) => ASSERTING_NAME.test(name)) ? ASSERTS : { asserts: false, uses };
}

/** The places in `body` where a variable is mentioned. */
export function mentionsOf(variable: string, body: Node): Node[] {
  return body.descendantsOfType('identifier').filter((name) => name.text === variable);
}
