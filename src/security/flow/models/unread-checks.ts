// Checks and sanitizers whose effect cannot be worked out. Data that meets one is still followed, but in doubt.
import { DOUBT } from '../heap/doubts';
import { sanitize, type Taint, type TaintLabel } from '../heap/taint';
import type { Value } from '../heap/value';
import type { Frame } from '../interpreter/frame';

const CHECK = /^_*(?:[Aa]ssert|[Ee]nsure|[Cc]heck|[Vv]erify)(?![a-z])/;
const JUDGES = /^_*validate|valid(?!at)|safe|allow|permit|trust|(?:white|black|block|deny)_?list/i;
const SANITIZER =
  /sanit[iy]|(?<!un_?)escape|(?:^|_)esc_|kses|remove_?(?:script|xss)|(?:html|xml)_?encode|encode_?(?:for_?)?(?:html|xml)|purify|slug|secure_?(?:file|name|path)|^_*(?:clean|esc$|strip_?tags)/i;
/** How many calls from the host of an address a value may be, and still be taken for a test of that host. */
const HOST_STEPS = 4;

export function isCheckByName(name: string): boolean {
  return (CHECK.test(name) || JUDGES.test(name)) && !/unsafe|non_?null|not_?(null|empty|blank)/i.test(name);
}

export function mayMakeSafe(name: string): boolean {
  return SANITIZER.test(name) || JUDGES.test(name) || /quote/i.test(name);
}

export function markChecked(frame: Frame, taints: readonly Taint[]): void {
  for (const { label } of taints) {
    frame.memory.prove(label, DOUBT.checked);
  }
}

/** The result of a function that says it makes text safe. */
export function afterSanitizerByName(name: string, result: Value): Value {
  return result.taints.length > 0 && SANITIZER.test(name)
    ? { ...result, taints: sanitize(result.taints, DOUBT.checked) }
    : result;
}

/** Code that asks what kind of address it has is judging the host that it was looked up for, however long ago. */
export function markJudged(frame: Frame, taints: readonly Taint[]): void {
  markChecked(frame, taints);
  for (const taint of taints) {
    for (let label = taint.label.parent; label; label = label.parent) {
      if (label.role === 'host') {
        frame.memory.prove(label, DOUBT.checked);
      }
    }
  }
}

/** Code that goes by the host of an address is judging it, though by a list that may have gaps. */
export function markTestedHosts(frame: Frame, taints: readonly Taint[]): void {
  for (const taint of taints) {
    let label: TaintLabel | undefined = taint.label;
    for (let steps = 0; label && label.role !== 'host' && steps < HOST_STEPS; steps++) {
      label = label.parent;
    }
    if (label?.role === 'host') {
      frame.memory.prove(label, DOUBT.checked);
    }
  }
}

/** Code that splits a path and compares each step with `..` is checking it, though in a loop that proves nothing. */
export function markSearchedPaths(frame: Frame, taints: readonly Taint[], { constant }: Value): void {
  for (const { label } of constant === '..' ? taints : []) {
    const whole = label.key === '.[]' ? label.parent?.parent : undefined;
    if (whole) {
      frame.memory.prove(whole, DOUBT.checked);
    }
  }
}
