import type { Expression, Statement } from '../../code/ir/ir';
import { type FileModel, GLOBAL_MARK } from '../../code/model/file-model';
import { forEachPart, forEachStatement, written } from '../../code/model/walk';

const PRIVATE = /^[_#]/;
/** A record that is given to one of these holds methods, and not callbacks. */
const MAKES_OBJECT = /extend|assign|mixin|create|define|declare|implement|freeze|Class|widget/;

/** The functions that other code can get hold of: methods, exports, and what is stored in a member or returned. */
export function publicFunctions({ functions, exports }: FileModel): Set<string> {
  const ids = new Set<string>();
  const names = new Set(exports.values());
  const handOut = (value: Expression | undefined): void => {
    if (value?.kind === 'function') {
      ids.add(value.definition.id ?? '');
    } else if (value?.kind === 'name') {
      names.add(value.name);
    } else if (value?.kind === 'record') {
      for (const entry of value.entries) {
        handOut(
          entry.key?.kind === 'constant' && PRIVATE.test(String(entry.key.value)) ? undefined : entry.value,
        );
      }
    } else if (value?.kind === 'assign' || value?.kind === 'cast') {
      handOut(value.value);
    }
  };
  const visit = (expression: Expression): void => {
    if (expression.kind === 'assign' && expression.target.kind === 'member') {
      const { target, value } = expression;
      // An export may be wrapped, as by `promisify`.
      const isWrapped = value.kind === 'call' && /\bexports\b/.test(written(target));
      for (const given of PRIVATE.test(target.name) || /^on[a-z]/.test(target.name)
        ? []
        : isWrapped
          ? value.args
          : [{ value }]) {
        handOut(given.value);
      }
    } else if (expression.kind === 'assign' && expression.target.kind === 'name') {
      // A script offers its objects as globals.
      const isGlobal = expression.target.variable?.startsWith(GLOBAL_MARK) ?? true;
      handOut(isGlobal && expression.value.kind === 'record' ? expression.value : undefined);
    } else if (expression.kind === 'call' && MAKES_OBJECT.test(written(expression.callee))) {
      for (const { value } of expression.args.filter((argument) => argument.value.kind === 'record')) {
        handOut(value);
      }
    }
    forEachPart(expression, visit);
  };
  const declared: Extract<Statement, { kind: 'declare' }>[] = [];
  for (const { definition } of functions.values()) {
    forEachStatement(definition.body ?? [], visit, (statement) => {
      if (statement.kind === 'return') {
        handOut(statement.value);
      } else if (statement.kind === 'declare') {
        declared.push(statement);
      }
    });
  }
  for (const { value } of declared.filter(({ name }) => names.has(name))) {
    handOut(value);
  }
  for (const { id, owner, definition } of functions.values()) {
    const isMain = definition.name === 'default';
    const isHidden = PRIVATE.test(definition.name) || definition.isPublic === false;
    if ((owner !== undefined || isMain || names.has(definition.name)) && !isHidden) {
      ids.add(id);
    }
  }
  return ids;
}
