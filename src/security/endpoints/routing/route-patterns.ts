// Whether a pattern that the project wrote, such as a middleware's matcher, takes in a route.
import { RE2JS, RE2JSException } from 're2js';
import { flatten, type Held, textOf, type Value } from '../evaluator/values';
import { verbsIn } from './paths';

/** Undefined where it cannot be told. */
type Truth = boolean | undefined;

export interface Target {
  path: string;
  method: string;
  /** The id of its controller, if it has one. */
  group?: string;
  kind?: string;
  site?: string;
}

const VARIABLES = /\[+[^\]/]*\]+|\{[^}/]*\}|:\w+/g;
/** The syntax of path-to-regexp, which takes what is in parentheses as a regular expression. */
const TRANSLATIONS = [
  [/\{\/?\*\w*\}/g, '.*'],
  [/\/:\w+\*/g, '(?:/.*)?'],
  [/\/:\w+\+/g, '/.+'],
  [/\/:\w+\?/g, '(?:/[^/]+)?'],
  [/(?<!\?):\w+(?=\()/g, ''],
  [/(?<!\?):\w+/g, '[^/]+'],
  [/(?<![.)\]])\*\w*/g, '.*'],
] as const;
const MAX_PATTERN = 2000;

/** Each pattern is a text, a regular expression, a record with a path and methods, or a controller. */
export function isAmong(target: Target, patterns: readonly Held[], isPrefix = false): Truth {
  const truths = flatten(patterns).map((pattern) => isMatch(target, pattern, isPrefix));
  return truths.includes(true) || (truths.includes(undefined) ? undefined : false);
}

function isMatch(target: Target, pattern: Value, isPrefix: boolean): Truth {
  const path = target.path.replace(VARIABLES, '0').replace(/^\/?/, '/');
  const text = textOf(pattern);
  if (text !== undefined) {
    const source = TRANSLATIONS.reduce(
      (own, [from, to]) => own.replace(from, to),
      text.replace(/^\/?/, '/').replace(/\/$/, ''),
    );
    return finds(`^${source}${isPrefix ? '(?:/.*)?' : '/?'}$`, path);
  }
  if (pattern.kind !== 'object') {
    return pattern.kind === 'class' ? pattern.id === target.group : undefined;
  }
  if (pattern.isOpen) {
    const source = pattern.made?.name === 'RegExp' ? textOf(flatten(pattern.made.args)[0]) : undefined;
    return source === undefined ? undefined : finds(source, path);
  }
  const fields = (...names: string[]): Value[] =>
    flatten(names.flatMap((name) => pattern.fields?.get(name) ?? []));
  const methods = verbsIn(fields('method', 'methods'));
  const isUnsure = fields('has', 'missing').length > 0 || (methods && target.method === 'ANY');
  const isForPath = isAmong(target, fields('path', 'url', 'source'));
  return isForPath && (isUnsure ? undefined : (methods?.includes(target.method) ?? true));
}

/** RE2 cannot be made to hang, but has no look-ahead. So one that excludes is tested by itself. */
function finds(source: string, path: string): Truth {
  const start = source.indexOf('(?!');
  if (source.length > MAX_PATTERN) {
    return undefined;
  }
  if (start >= 0) {
    const open: number[] = [];
    for (const { 0: token, index } of source.matchAll(/\\.|\[[^\]]*\]|[()]/g)) {
      if (token === '(') {
        open.push(index);
      } else if (token === ')' && open.pop() === start) {
        const before = source.slice(0, start);
        const isExcluded = finds(
          `${before}(${source.slice(start + 3, index)})${')'.repeat(open.length)}`,
          path,
        );
        return isExcluded === undefined
          ? undefined
          : !isExcluded && finds(before + source.slice(index + 1), path);
      }
    }
  }
  try {
    return RE2JS.compile(source).matcher(path).find();
  } catch (error) {
    if (error instanceof RE2JSException) {
      return undefined;
    }
    throw error;
  }
}

/** Whether something that runs `only` for some routes, and not for those of `except`, runs for this one. */
export function isWithinScope(target: Target, only: readonly Held[], except: readonly Held[]): Truth {
  const isIncluded = only.length === 0 || isAmong(target, only, true);
  const isExcluded = isAmong(target, except);
  return isIncluded === false || isExcluded ? false : isExcluded === undefined ? undefined : isIncluded;
}
