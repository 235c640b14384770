import { argumentsOf, type Call, callWith } from './call';
import { callValue } from './calls';
import { newList } from './collections';
import { elementOf, fieldsOf, writeAnywhere } from './fields';
import type { Frame } from './frame';
import { Cell } from './memory';
import { newTaint } from './sources';
import { codeThing, type Thing } from './thing';
import { join, joinAll, taintedValue, thingValue, UNKNOWN, UNSET, type Value, withTaints } from './value';

/** A promise is taken to be its value, so these get the receiver itself. */
const CONTINUES = /^(then|thenApply|thenAccept|thenCompose|ifPresent|subscribe)$/;
const MAPS = /^(map|flatMap|mapToObj)$/;
/** They give back some of the receiver's items, whatever the function says. */
const SELECTS = /^(filter|find|findLast|sort|sorted|catch|finally|peek)$/;
const ITERATES = /^(forEach|some|every|reduce|each)$/;

function functionsIn({ things }: Value): Thing[] {
  return things.filter(({ code }) => code?.kind === 'function' || code?.kind === 'bound');
}

/**
 * Runs the functions that a library is given. Returns the call's result where that follows from them.
 * `parameters` says what a framework passes to them.
 */
export function runCallbacks(
  frame: Frame,
  call: Call,
  blank: Value,
  parameters: readonly string[] | undefined,
): Value | undefined {
  const { method, receiver = UNKNOWN } = call;
  if (frame.code && parameters?.join() === 'input') {
    // A listener for data fills the variables around it, which the rest of the function goes on to read.
    const data = callWith(call.at, [taintedValue([newTaint(frame, {}, call.at)])]);
    for (const listener of argumentsOf(call).flatMap(functionsIn)) {
      frame.eitherOf([() => callValue(frame, thingValue(listener), data), () => UNSET]);
    }
    return undefined;
  }
  if (parameters) {
    register(frame, call, parameters);
    return undefined;
  }
  const [first] = call.positional;
  if (first && call.construct && method === 'Promise') {
    return promised(frame, call, first);
  }

  const isPipeline =
    CONTINUES.test(method) || MAPS.test(method) || SELECTS.test(method) || ITERATES.test(method);
  const isFunction = (value: Value): boolean => functionsIn(value).length > 0;
  // In a pipeline, a library's own function can be the callback, as in `.map(escape)`.
  const callbacks =
    isPipeline && first && (isFunction(first) || MAPS.test(method) || CONTINUES.test(method))
      ? [first]
      : argumentsOf(call).filter(isFunction);
  // At a file's top level they are handlers, which run later, when everything is defined.
  if (callbacks.length === 0 || (!frame.code && !isPipeline)) {
    return undefined;
  }

  const given = CONTINUES.test(method) ? receiver : elementOf(frame, receiver);
  const results = callbacks.map((callback) => {
    const args = [0, 1, 2].map((position) => {
      const isData = isPipeline ? position === 0 || (position === 1 && /reduce|forEach/.test(method)) : false;
      const unknown = blank.things.map((thing) =>
        thingValue(thing.child(`callback${position}`, '.callback()')),
      );
      return isData && method !== 'catch'
        ? given
        : withTaints(joinAll(unknown), isPipeline ? [] : receiver.taints);
    });
    const run = (): Value =>
      callValue(frame, callback, callWith(call.at, isFunction(callback) ? args : args.slice(0, 1)));
    // It may never be called, and whatever it does, the caller goes on.
    return frame.eitherOf([run, () => UNSET]);
  });
  const result: Value = { ...joinAll(results), unset: false };

  if (MAPS.test(method)) {
    const list = newList(frame, []);
    writeAnywhere(frame, list, result);
    return list;
  }
  if (SELECTS.test(method)) {
    return join(method.startsWith('find') ? given : receiver, blank);
  }
  return CONTINUES.test(method) || method === 'reduce' ? result : undefined;
}

/** Handlers may be given directly, in a list, or as a field of an options object. */
function register(frame: Frame, call: Call, parameters: readonly string[]): void {
  const nested = argumentsOf(call).flatMap(({ things }) =>
    things.filter((thing) => !thing.isOpen && !thing.code).flatMap((thing) => fieldsOf(frame, thing)),
  );
  const handlers = [...argumentsOf(call), ...nested.map(([, value]) => value)].flatMap(functionsIn);
  for (const target of handlers) {
    if (frame.run.summarising === 0) {
      frame.run.entries.push({ target, parameters });
    }
  }
}

function promised(frame: Frame, call: Call, executor: Value): Value {
  const result = new Cell(UNSET, frame.memory.now);
  const resolve = thingValue(codeThing(frame.memory.now, { kind: 'resolver', result }));
  frame.eitherOf([() => callValue(frame, executor, callWith(call.at, [resolve])), () => UNKNOWN]);
  return result.value === UNSET ? UNKNOWN : { ...result.value, unset: false };
}
