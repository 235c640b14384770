// What a rule file may say about a language's standard methods, and about data that travels outside any call.
import * as z from 'zod';

const ON_TEXT = [
  /** The same text as far as a guard is concerned. */
  'keep-text',
  'lower-case',
  'upper-case',
  'trim',
  'character-at',
  'length',
  /** Its result is a number or a flag that says nothing of the data's safety. */
  'measure',
  /** True only for plain characters. */
  'check-characters',
  'equals',
  'contains',
  'index-of',
  'starts-with',
  'format',
  'concatenate',
  'join',
  'replace-first',
  'replace-all',
  'compile-pattern',
  /** Binds a pattern to its data, for a later match. */
  'matcher',
  'match-whole',
  'match-start',
  'match-anywhere',
] as const;

const ON_COLLECTIONS = [
  /** A new collection with the items of its argument. */
  'copy',
  'append',
  'append-all',
  /** Adds at a place that is not tracked. */
  'insert',
  'put',
  /** As `put`, where the keys can be asked for apart from the values. */
  'put-entry',
  'get',
  'keys',
  'values',
  'entries',
  'merge',
  'take-first',
  'take-last',
  /** Any one item, which stays. */
  'peek',
  'reorder',
  'clear',
  'set-property',
  'get-property',
] as const;

const ON_FUNCTIONS = [
  /** Calls its function with the subject, as a promise does, and gives that result. */
  'continue',
  'map',
  /** Gives some of the subject's items, or one of them, whatever its function says. */
  'select',
  'find',
  'iterate',
  'reduce',
  /** Gives the subject, or what its function gives in its place. */
  'recover',
  /** Gives what its function gives. */
  'supply',
  /** Gives what its function hands to its own first parameter. */
  'promise',
  'call',
  'apply',
  'bind',
] as const;

const ON_RESULTS = [
  /** Answers with what is stored, and not with the key that it was asked for. */
  'look-up',
  /** Passes on even the kinds of data that other unknown calls do not. */
  'convert',
  /** The same path or address, spelled another way. */
  'respell',
  /** The same, made absolute, and with `..` worked out. */
  'resolve-path',
  /** The host of an address. */
  'host',
] as const;

export const operationNameSchema = z.enum([...ON_TEXT, ...ON_COLLECTIONS, ...ON_FUNCTIONS, ...ON_RESULTS]);
export type OperationName = z.infer<typeof operationNameSchema>;

/** `*` is any text and `{a,b}` a choice. */
const pattern = z.union([z.string().min(1), z.array(z.string().min(1)).min(1)]);

const operationSchema = z.strictObject({
  does: operationNameSchema,
  /** The name of the method or function as it is written. */
  method: pattern.optional(),
  /** The name of a member that is read without a call. */
  member: pattern.optional(),
  /** Only where the receiver has such a name, or for a call without one, the callee. */
  on: pattern.optional(),
  /** Only where the subject is known to be a collection. */
  onCollection: z.literal(true).optional(),
  /** The function comes first and the subject second, as in `map(f, items)`. */
  functionFirst: z.literal(true).optional(),
});
export type Operation = z.infer<typeof operationSchema>;

const operand = z.union([z.int().min(0), z.string().min(1)]).transform(String);

const channelSchema = z.union([
  /** What is stored in a value of this name can be read from any other of that name. */
  z.strictObject({ name: z.string(), holder: pattern }),
  /**
   * A call that `sends` an operand, or `receives`: as its `result`, as the `items` of that, or in the parameters of
   * its `callback`. `key` is the operand whose text, or else whose name, picks the event, table or template.
   */
  z.strictObject({
    name: z.string(),
    call: pattern,
    /** Without one, all calls share one channel. */
    key: operand.optional(),
    sends: operand.optional(),
    receives: z.enum(['result', 'items', 'callback']).optional(),
    /** Each object has its own, so a common key such as `error` does not join them all. */
    perReceiver: z.literal(true).optional(),
    /** It keeps only input that is written to a named field, which becomes data of this kind. */
    kind: z.string().optional(),
  }),
  /** The parameters of a function with this annotation. The key is its first argument, or else the parameter's type. */
  z.strictObject({ name: z.string(), listener: pattern }),
  /** The undeclared names in a template. Its key is its path below the folder, with or without the extension. */
  z.strictObject({
    name: z.string(),
    folder: z.string().min(1),
    extension: z.string().min(2),
    /** The name under which it has all its variables. */
    all: z.string().optional(),
    /** Channels with a `holder`, whose fields are variables of every template. */
    inherits: z.array(z.string()).default([]),
  }),
]);
export type ChannelRule = z.infer<typeof channelSchema>;

export const operationSections = {
  operations: z.array(operationSchema).default([]),
  /** Names of lists, maps and builders. */
  collections: z.array(z.string()).default([]),
  /** Modules and classes whose functions take the subject first, where other languages have a method. */
  namespaces: z.array(z.string()).default([]),
  channels: z.array(channelSchema).default([]),
};

/** What, besides a sanitizer, makes data safe for a weakness. */
export const weaknessTraits = {
  /** The kinds of data that cause it. */
  from: z.array(z.string()).min(1).default(['input']),
  safeWhen: z
    .array(z.enum(['text', 'host-is-settled', 'inside-folder', 'quoted-without-quotes']))
    .default([]),
  /** Data that lacks any one of these texts cannot cause it. */
  needsText: z.array(z.string()).default([]),
};

export const kindSchema = z.strictObject({
  /** The first step of a trace. */
  message: z.string(),
  /** It is in a value by its origin, not by its text: numbers, guards and sanitizers keep it. */
  survivesConversion: z.literal(true).optional(),
  /** An unknown call does not pass it on, as a client's answers do not hold its key. */
  stopsAtUnknownCalls: z.literal(true).optional(),
  /** Only a function of such a name hands it to its callers. Others are followed only as far as clean calls are. */
  givenBy: z.string().optional(),
});
export type Kind = z.infer<typeof kindSchema>;
