// JDBC takes its values by calls on a prepared statement, and a plain statement has to become one first.
import type { Span } from '../../code/findings/make-finding';
import { type Change, type CodeText, insertion } from './code-text';
import { type Definition, definitionOf } from './definition';

interface Binding {
  /** The text with placeholders, in the place of the old one. */
  statement: Change;
  /** Of the variable that holds it, if one does. */
  definition: Definition | undefined;
  /** Each is a method with its arguments. */
  setters: string[];
}

export function withSetters(code: CodeText, call: Span, binding: Binding): Change[] | undefined {
  const start = code.statementAround(call.start);
  const group = code.lastGroup(call);
  // Types are written as in Java.
  if (start === undefined || !group || code.language !== 'java') {
    return undefined;
  }
  const newLine = `\n${code.indentAt(call.start)}`;
  const linesFor = (name: string): string =>
    binding.setters.map((setter) => `${name}.${setter};`).join(newLine);
  const callee = code.bare.slice(call.start, group.open);
  if (callee.endsWith('.prepareStatement')) {
    const name = /^(?:[\w.]+\s+)*(\w+)\s*=\s*$/.exec(code.bare.slice(start, call.start))?.[1];
    return name && code.bare[call.end] === ';'
      ? [binding.statement, insertion(call.end + 1, newLine + linesFor(name))]
      : undefined;
  }
  const name = /^(\w+)\.execute\w*$/.exec(callee)?.[1];
  if (name === undefined || group.items.length !== 1) {
    return undefined;
  }
  const prepared = preparedInstead(code, { start: call.start, end: call.start + name.length }, binding);
  const withoutText = { start: group.open + 1, end: group.close, text: '' };
  return prepared && [...prepared, insertion(start, linesFor(name) + newLine), withoutText];
}

/** The text is constant now, so it can move up to where the statement is made. */
function preparedInstead(
  code: CodeText,
  use: Span,
  { statement, definition }: Binding,
): Change[] | undefined {
  const made = definitionOf(code, use);
  const creation = made && /createStatement\(\)$/.exec(code.of(made.value));
  const type =
    made && /(?<![\w.])(?:(?:java\.sql\.)?Statement|var)(?=\s+$)/.exec(code.bare.slice(0, made.at));
  const runsOthers = made?.uses.some(
    (at) => at !== use.start && !/^\w+\.(?:close|get|set)/.test(code.bare.slice(at)),
  );
  if (!made || !creation || !type || runsOthers) {
    return undefined;
  }
  const isImported = /^import java\.sql\.(?:\*|PreparedStatement);/m.test(code.bare);
  const retyped = {
    start: type.index,
    end: type.index + type[0].length,
    text: `${isImported ? '' : 'java.sql.'}PreparedStatement`,
  };
  const preparing = (text: string): Change => ({
    start: made.value.start + creation.index,
    end: made.value.end,
    text: `prepareStatement(${text})`,
  });
  if (!definition) {
    return [retyped, preparing(statement.text)];
  }
  if (definition.at < made.at) {
    return [statement, retyped, preparing(definition.name)];
  }
  const ending = /^;[ \t]*\r?\n/.exec(code.text.slice(statement.end))?.[0];
  const removal = {
    start: code.lineStart(definition.at),
    end: statement.end + (ending?.length ?? 0),
    text: '',
  };
  return ending === undefined ? undefined : [retyped, preparing(statement.text), removal];
}
