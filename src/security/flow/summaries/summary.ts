// What one function does, as plain data, and the question that it answers.
import * as z from 'zod';

const safety = z.string();
const proof = z.array(z.tuple([z.int(), safety]));
const trace = z.array(z.string()).readonly();

const taintSchema = z.object({
  kind: z.string(),
  /** A position among the shape's labels. Without one, nothing else shares its label. */
  label: z.int().optional(),
  safety,
  lasting: safety,
  trace,
  /** Which of the caller's taints it is. The trace goes on from that one's. */
  input: z.int().optional(),
});
export type TaintShape = z.infer<typeof taintSchema>;

const valueSchema = z.object({
  taints: z.array(taintSchema).optional(),
  /** Positions among the shape's objects. */
  objects: z.array(z.int()).optional(),
  constant: z.union([z.string(), z.number(), z.boolean(), z.null()]).optional(),
  mayChange: z.boolean().optional(),
  texts: z.array(z.string()).readonly().optional(),
  truth: z.boolean().optional(),
  unset: z.boolean().optional(),
  ifTrue: proof.optional(),
  ifFalse: proof.optional(),
  ifAbsent: proof.optional(),
  status: z.object({ ifTrue: proof.optional(), ifFalse: proof.optional() }).optional(),
});
export type ValueShape = z.infer<typeof valueSchema>;

const role = z.enum(['respelled', 'resolved', 'host', 'mixed']);
/** What the caller has proved about the data at access paths below a label. */
const checks = z.array(z.tuple([z.array(z.string()), safety]));

const labelSchema = z.union([
  z.object({ parent: z.int(), key: z.string(), role: role.optional() }),
  z.object({ input: z.int() }),
  z.object({ object: z.int() }),
  z.object({ role: role.optional(), checks: checks.optional() }),
]);
export type LabelShape = z.infer<typeof labelSchema>;

const madeSchema = z.object({
  isOpen: z.boolean().optional(),
  isUnread: z.boolean().optional(),
  names: z.array(z.string()).readonly().optional(),
  code: z
    .object({ kind: z.enum(['function', 'class', 'module', 'bound', 'resolver']), id: z.string() })
    .optional(),
  type: z.string().optional(),
  mayBeSubclass: z.boolean().optional(),
  isTuple: z.boolean().optional(),
  isRecord: z.boolean().optional(),
  isMadeHere: z.boolean().optional(),
  channel: z.string().optional(),
  fields: z.array(z.tuple([z.string(), valueSchema])).optional(),
  checks: checks.optional(),
});
export type MadeShape = z.infer<typeof madeSchema>;

const objectSchema = z.union([
  /** One of the caller's. */
  z.object({ input: z.int() }),
  /** A member of another. */
  z.object({ parent: z.int(), key: z.string(), step: z.string() }),
  /** Part of a global variable. */
  z.object({ address: z.tuple([z.string(), z.int()]).readonly() }),
  z.object({ library: z.array(z.string()).readonly() }),
  madeSchema,
]);
export type ObjectShape = z.infer<typeof objectSchema>;

export interface Shape {
  objects: ObjectShape[];
  labels: LabelShape[];
}

/** Data that is read at the site `source` reaches the sink in a call of the function `within`. */
const originSchema = z.object({ source: z.string(), within: z.string(), doubts: z.int().optional() });

const findingSchema = z.object({
  rule: z.string(),
  site: z.string(),
  trace,
  input: z.int().optional(),
  /** Bits of `DOUBT`. */
  doubts: z.int().optional(),
  /** A key of a rule set's `advice`. */
  advice: z.string().optional(),
  /** Of all the ways that it stands for, where the trace shows one. Missing while its data is the caller's. */
  origins: z.array(originSchema).optional(),
});
export type FlowFinding = z.infer<typeof findingSchema>;

const sendSchema = z.object({ channel: z.string(), taint: taintSchema });
export type Send = z.infer<typeof sendSchema>;

export const summarySchema = z.object({
  objects: z.array(objectSchema),
  labels: z.array(labelSchema),
  /** Missing if the function never returns. */
  result: valueSchema.optional(),
  thrown: valueSchema.optional(),
  /** What it leaves in the caller's objects: which object, which field, and what. */
  effects: z.array(z.tuple([z.int(), z.string(), valueSchema])),
  /** What its guards prove whenever it returns. */
  proved: proof,
  /** What reaches a sink, in it or in what it calls. A misuse has no trace. */
  findings: z.array(findingSchema),
  sends: z.array(sendSchema),
  /** Functions that it hands to a framework, with what that passes to them. One that it has run itself has none. */
  handlers: z.array(z.object({ id: z.string(), passed: z.array(z.string()).readonly().optional() })),
  /** The functions among its inputs that it has run. */
  called: z.array(z.string()).optional(),
  /** Functions on which the work was cut short. */
  bounded: z.array(z.string()),
  /** Its data reaches more sinks or channels than it lists. */
  isThinned: z.boolean().optional(),
  /** Roughly the steps that it took, with those of all that it calls: a power of 4, so that few edits change it. */
  weight: z.number().optional(),
  /** It says where data goes, and nothing of what stays as it was. */
  isRough: z.boolean().optional(),
  /** The pass was given up, as it met something that only this later one can follow. */
  needs: z.enum(['near', 'full']).optional(),
  /** From an entry: its callers get untrusted data, or an object that has some, without giving any. */
  gives: z.boolean().optional(),
});
export type Summary = z.infer<typeof summarySchema>;

export const NO_EFFECT: Summary = {
  objects: [],
  labels: [],
  result: {},
  effects: [],
  proved: [],
  findings: [],
  sends: [],
  handlers: [],
  bounded: [],
};

/**
 * All that a function can observe of a call. Untrusted data is symbolic in it: it says what kind a parameter
 * holds and what that is safe for, and not where it came from. So calls of one shape share a summary.
 */
export interface Context extends Shape {
  /** A function, or for an `instance` a class. */
  id: string;
  /**
   * An `entry` is called by the outside world. A `value` is a variable's initialiser, and an `instance` is an
   * object as its constructor leaves it; those two are asked only for their result.
   */
  mode: 'call' | 'entry' | 'value' | 'instance';
  /** The local pass follows no call and reads no other file. */
  isLocal?: boolean;
  /** How many more calls deep code is followed that neither gets nor gives untrusted data. */
  reach: number;
  /** How many calls in a row have been given details. See `contextOf`. */
  depth: number;
  /** What a framework passes to an entry. */
  passed?: readonly string[];
  /** The receiver, the captured variables' boxes, and the parameters. Null where none is given. */
  values: (ValueShape | null)[];
}

/** For code that no caller gives anything. */
export function bareContext(id: string, mode: Context['mode'], reach: number, isLocal?: boolean): Context {
  return { id, mode, isLocal, reach, depth: 0, objects: [], labels: [], values: [] };
}
