// Paths and methods, as routes write them.
import type { Framework } from '../../rules/endpoint-schema';
import { shown, valuesAt } from '../evaluator/operands';
import { type Call, flatten, isNothing, nameOf, optionsOf, textOf, type Value } from '../evaluator/values';
import type { LeadingVersion } from './router';

const VERB =
  /(?:^|[a-z_])(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|Get|Post|Put|Patch|Delete|Head|Options)(?![a-z])|^(get|post|put|patch|delete|head|options)$/;
const VARIABLE_STEP = /^[:{<[]|^\$\{/;
const LOOKS_LIKE_PATH = /prefix|path|url|base|root|endpoint|^RegExp$/i;

/** For `get`, `GET`, `doGet`, `GetMapping` and `MethodGet`. */
export function verbIn(name: string): string | undefined {
  const [, written, plain] = VERB.exec(name) ?? [];
  return (written ?? plain)?.toUpperCase();
}

export function verbsIn(values: readonly Value[]): string[] | undefined {
  const verbs = values
    .flatMap(shown)
    .flatMap((text) => text.split(',').flatMap((name) => verbIn(name.trim()) ?? []));
  return verbs.length > 0 ? [...new Set(verbs)] : undefined;
}

function isText(value: Value): boolean {
  return value.kind === 'text' || textOf(value) !== undefined;
}

/** Where a path and a middleware can stand in the same place. */
export function isPath(value: Value): boolean {
  const items = flatten([value]);
  const isNamedSo = (item: Value): boolean =>
    item.kind === 'object' &&
    !item.router &&
    (!item.made || item.made.name === 'RegExp') &&
    LOOKS_LIKE_PATH.test(nameOf(item));
  return items.length > 0 && items.every((item) => optionsOf(item).some(isText) || isNamedSo(item));
}

/** Of a setting and its default, the default. With no value, the empty path. */
export function pathsIn(values: readonly Value[]): string[] {
  const paths = flatten(values).flatMap((value) => {
    const texts = optionsOf(value).filter(isText);
    return texts.length > 0 ? texts.map(written) : value.kind === 'constant' ? [] : written(value);
  });
  return paths.length > 0 ? [...new Set(paths)] : [''];
}

function written(value: Value): string {
  const known = optionsOf(value).find(isText) ?? value;
  if (known.kind === 'text') {
    return known.parts.map((part) => (typeof part === 'string' ? part : written(part))).join('');
  }
  const [source] = known.kind === 'object' && known.made?.name === 'RegExp' ? flatten(known.made.args) : [];
  return textOf(known) ?? textOf(source)?.replaceAll('\\/', '/') ?? `\${${nameOf(known) || '…'}}`;
}

/** It has only the parts that the call gives. */
export function leadingVersionIn(call: Call, { leadingVersion: rule }: Framework): LeadingVersion {
  const [version, prefix] = [rule?.version, rule?.prefix].map((operand) =>
    valuesAt(call, operand)
      .filter((value) => !isNothing(value))
      .map((value) => (value.kind === 'constant' ? String(value.value) : written(value)))
      .at(0),
  );
  return { ...(version && { version: version.replace(/^\/*v*|\/$/g, '') }), ...(prefix && { prefix }) };
}

/** A pattern's anchors are no part of a path. */
export function joinPath(base: string, part: string, separator: string): string {
  const own = part.replace(/^\^|\$$/g, '');
  if (base === '' || own === '') {
    return base + own;
  }
  return separator === '/'
    ? `${base.replace(/\/\*?$/, '')}/${own.replace(/^\//, '')}`
    : base + separator + own;
}

function stepsOf(path: string): string[] {
  return path.split('/').filter((step) => step !== '');
}

/** True if every request for the path matches the pattern, or with `isPrefix`, starts with it. */
export function covers(pattern: string, path: string, isPrefix: boolean): boolean {
  const [wanted, steps] = [stepsOf(pattern), stepsOf(path)];
  for (const [position, part] of wanted.entries()) {
    const step = steps[position];
    const isLast = position === wanted.length - 1;
    if (
      part === '**' ||
      (isLast && /^(\{?\*\w*\}?|\(\.\*\))$/.test(part) && (isPrefix || step !== undefined))
    ) {
      return (
        isLast || wanted.slice(position + 1).every((end, at, ends) => isStep(end, steps.at(at - ends.length)))
      );
    }
    if (!isStep(part, step)) {
      return false;
    }
    if (isLast && part.endsWith('*')) {
      return true;
    }
  }
  return isPrefix || steps.length === wanted.length;
}

function isStep(part: string, step: string | undefined): boolean {
  const [start = '', end] = part.split('*');
  const isAny = VARIABLE_STEP.test(part) && !part.startsWith('$');
  return (
    step !== undefined &&
    (part === step || isAny || (end !== undefined && step.startsWith(start) && step.endsWith(end)))
  );
}

/** The names of a path's variables. */
export function variablesIn(path: string): string[] {
  return [
    ...path.matchAll(
      /(?<!\$)\{\*?(\w+)|<(\w+):(?:int|float|str|path|uuid|slug|re:[^>]*)>|<(?:\w+:)?(\w+)>|\[(?:\.\.\.)?(\w+)\]|(?:^|[/.-])[:*](\w+)/g,
    ),
  ].map((match) => match.slice(1).find(Boolean) ?? '');
}
