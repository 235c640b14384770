// Running another file's page on the variables of the code that includes it.

import { PAGE } from '../../../code/ir/build';
import type { ExpressionOf } from '../../../code/ir/ir';
import { idOf } from '../../../code/model/file-model';
import { REST } from '../heap/object';
import { objectValue, UNKNOWN, UNSET, type Value } from '../heap/value';
import { callWith } from '../models/call';
import { callValue } from './calls';
import { functionsValue } from './classes';
import { evaluate } from './expressions';
import { writeField } from './fields';
import type { Frame } from './frame';
import { forgetContents, isChased } from './searches';

/** How many pages that include each other are asked which variables they use. */
const MAX_PAGES = 60;

export function include(frame: Frame, call: ExpressionOf<'call'>): Value {
  const { callee, args } = call;
  const variables = args[0] ? evaluate(frame, args[0].value) : UNKNOWN;
  const specifier = callee.kind === 'import' ? callee.specifier : '';
  if (frame.isLocal && isChased(frame, [variables])) {
    frame.needSolver();
  }
  const files = frame.isLocal ? [] : pagesOf(frame, frame.code.file, specifier);
  if (files.length === 0) {
    forgetContents(frame, [variables]);
    return objectValue(Object.assign(frame.unknownObject(), { isUnread: frame.isLocal }));
  }
  return frame.eitherOf(files.map((file) => () => run(frame, file, variables, call)));
}

function pagesOf({ program }: Frame, file: string, specifier: string): string[] {
  const links = program.links(file);
  const files = (Object.hasOwn(links, specifier) && links[specifier]) || [];
  return files.filter((other) => program.signature(idOf(other, PAGE)));
}

/** A page gets only the variables that it names. So its context is small, and many who include it share that. */
function run(frame: Frame, file: string, variables: Value, at: ExpressionOf<'call'>): Value {
  const { words, files } = reachedFrom(frame, file);
  // Of pages that include each other, each runs once.
  if (
    frame.context.mode === 'call' &&
    frame.code.id === idOf(frame.code.file, PAGE) &&
    files.has(frame.code.file)
  ) {
    return UNKNOWN;
  }
  const shown = frame.unknownObject();
  const before = new Map<string, Value>();
  for (const { fields, children, restValue } of variables.objects) {
    for (const [name, child] of children ?? []) {
      before.set(name, objectValue(child));
    }
    for (const [name, { value }] of [...(fields ?? [])].filter(([, cell]) => cell.value !== UNSET)) {
      before.set(name, value);
    }
    shown.rest.value = restValue;
  }
  for (const [name, value] of [...before].filter(([key]) => words.has(key))) {
    shown.field(name).value = value;
  }
  before.set(REST, shown.restValue);
  const result = callValue(
    frame,
    functionsValue(frame, [{ id: idOf(file, PAGE) }]),
    callWith(at, [objectValue(shown)]),
  );
  const filled = [...(shown.children ?? [])].filter(
    ([name, { fields, restValue }]) => !before.has(name) && (fields ?? restValue !== UNSET),
  );
  for (const [name, child] of filled) {
    writeField(frame, variables, name, objectValue(child));
  }
  for (const { key, value } of [...(shown.fields?.values() ?? []), shown.rest]) {
    if (value !== UNSET && value !== before.get(key)) {
      writeField(frame, variables, key, value);
    }
  }
  return result;
}

function reachedFrom(frame: Frame, start: string): Record<'words' | 'files', Set<string>> {
  const words = new Set<string>();
  const files = new Set([start]);
  for (const file of files) {
    for (const word of frame.program.signature(idOf(file, PAGE))?.words ?? []) {
      words.add(word);
      for (const other of files.size < MAX_PAGES ? pagesOf(frame, file, word) : []) {
        files.add(other);
      }
    }
  }
  return { words, files };
}
