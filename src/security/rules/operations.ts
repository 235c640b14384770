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
  'equals-in-any-case',
  'is-empty',
  'ends-with',
  /** The part between two positions. */
  'substring',
  'contains',
  /** As `contains`, for any of its arguments. */
  'contains-any',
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
  /** A new object of the same class with the same fields. */
  'clone',
  /** As `clone`, with copies of all that it holds, or with the fields that its keywords name replaced. */
  'clone-deeply',
  'clone-with',
  /** A new collection, whatever size it is given. */
  'empty',
  /** A new holder, with its argument under `key`. */
  'hold',
  /** Gives the subject itself. */
  'same',
  /** A holder of the subject, such as an optional or a future, which is taken for a list. */
  'wrap',
  /** What a holder holds, or else the argument or what that gives. */
  'unwrap-or',
  /** The subject, or else the argument or what that gives. */
  'or-else',
  /** A list of its arguments, or of the items of its only one. */
  'list',
  /** A map of keys and values in turn. */
  'pair-up',
  'from-entries',
  /** The items between constant positions. */
  'slice',
  'prepend',
  'append',
  'append-all',
  /** Adds at a place that is not tracked. */
  'insert',
  'put',
  /** As `put`, where the keys can be asked for apart from the values. */
  'put-entry',
  /** Keeps what the key already has, and gives the value. */
  'put-if-absent',
  /** As `put-entry`, and gives what the key had. */
  'exchange',
  'remove',
  'get',
  'keys',
  'values',
  'entries',
  /** As `entries` for a map. Anything else stays as it is. */
  'pairs',
  'merge',
  /** Merges each argument in turn, whatever the subject is. */
  'assign',
  'take-first',
  'take-last',
  /** Any one item, which stays. */
  'peek',
  'reorder',
  'clear',
  /** As `clear`, if it is given 0. */
  'truncate',
  'set-property',
  'get-property',
] as const;

const ON_LISTS = [
  /** Takes a position, then items or a list of them; and for `splice`, how many to take out in between. */
  'insert-at',
  'insert-all-at',
  'splice',
  /** Takes out the item that it is given. */
  'remove-item',
  /** Puts its last argument, or the items of that, at any position. */
  'overwrite',
  'overwrite-all',
  /** Moves the items into its argument. */
  'drain',
  /** In place, and as a new list. */
  'reverse',
  'reversed',
  /** A new list with the items in any order. */
  'sorted',
  /** A list of the items of the subject and of each argument. */
  'chain',
  'flatten',
  /** A list of tuples with an item of each argument, or with a number and an item. */
  'zip',
  'enumerate',
  /** Gives the items one by one to `next`, and passes `change-through` on to the collection. */
  'iterator',
  'change-through',
  /** Takes the next item, or else gives the argument. */
  'next',
  /** As `next`, and sends the argument into a generator. */
  'resume',
] as const;

/** What `collect` is given: it makes a map, a map of groups, what an inner one makes of mapped items, or a number. */
const COLLECTORS = ['collect', 'into-map', 'into-groups', 'into-mapped', 'into-number'] as const;

const ON_FUNCTIONS = [
  /** Calls its function with the subject, as a promise does, and gives that result. */
  'continue',
  /** As `continue`, but gives the subject. */
  'tap',
  /** As `continue`, with the subject as its function's `self` too. */
  'run-with',
  'map',
  'flat-map',
  /** Maps the items of the subject and of the argument together. */
  'combine',
  /** Maps an item of either, and maps the subject's item with why it failed. */
  'either',
  'settle',
  /** Puts what its function gives in the place of the items. */
  'update',
  /** As `put-if-absent`, with a value that its function gives. */
  'compute',
  /** Gives some of the subject's items, or one of them, whatever its function says. */
  'select',
  'find',
  'iterate',
  /** As `iterate`, and true if its function is for some item, or for none. */
  'some',
  'none',
  /** As `iterate`, but a map gives its key first. */
  'iterate-entries',
  'reduce',
  /** Gives the subject, or what its function gives in its place. */
  'recover',
  /** Gives a promise that fails with the subject. */
  'reject',
  /** Gives a holder of what its function gives. */
  'supply',
  /** The same for each function in a collection; and what any one of them gives. */
  'supply-all',
  'supply-any',
  /** Calls its function with the arguments after the first `key` ones. */
  'schedule',
  /** Calls its function with the items of a list, which is the argument after the first `key` ones. */
  'schedule-with-list',
  /** Calls the subject's own method `key`. */
  'forward',
  /** Gives what its function hands to its own first parameter. */
  'promise',
  /** A record of a promise and the function that settles it. */
  'promise-with-resolver',
  /** A function that runs the subject and then the argument, and one that does so the other way round. */
  'and-then',
  'compose',
  'call',
  'apply',
  'bind',
] as const;

/** Reflection with constant names. `key` is the member by which a class is written as a value. */
const ON_CLASSES = [
  'class-of',
  'class-named',
  'method-named',
  'field-named',
  'constructor-of',
  'invoke',
  'instantiate',
  'read-field',
  'write-field',
  'all-methods',
  'all-fields',
  /** A member of the subject, by a name that is an argument. */
  'read-member',
  'write-member',
  /** An object that finds its members in the subject, and one that asks its argument's functions for them. */
  'inherit',
  'proxy',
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
  /** Says what kind of address it is, such as a private one. */
  'judge',
] as const;

export const operationNameSchema = z.enum([
  ...ON_TEXT,
  ...ON_COLLECTIONS,
  ...ON_LISTS,
  ...COLLECTORS,
  ...ON_FUNCTIONS,
  ...ON_CLASSES,
  ...ON_RESULTS,
]);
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
  /** Only where the subject is known to be a collection, and with a position for `key`, a list. */
  onCollection: z.literal(true).optional(),
  /** Only with this many arguments besides the subject. */
  arguments: z.int().min(0).optional(),
  /** Only where the first of them has such a name. */
  given: pattern.optional(),
  /** A first argument that the call implies, as the position in `getFirst()`. */
  key: z.union([z.string(), z.int()]).optional(),
  /** The function comes first and the subject second, as in `map(f, items)`. */
  functionFirst: z.literal(true).optional(),
  /** The subject's position, where it is not the first. */
  subjectAt: z.int().min(1).optional(),
  /** Its function may also run later, and see what has been stored by then. */
  later: z.literal(true).optional(),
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
    /** Other rules find all who receive it, so its key, which may be a common word, is not searched for. */
    quiet: z.literal(true).optional(),
    /** In place of `key`: the text of a template. */
    text: operand.optional(),
    /** A call that sends nothing prepares its result, or `into`, for a later one. It `keeps` a variable `as` a name, or all of a map. */
    into: operand.optional(),
    keeps: operand.optional(),
    as: operand.optional(),
  }),
  /** The parameters of a function with this annotation. The key is its first argument, or else the parameter's type, or `byName` its own name. */
  z.strictObject({ name: z.string(), listener: pattern, byName: z.literal(true).optional() }),
  /** Makes the calls of this name render templates. A key is then the end of a file's path, with or without its extension. */
  z
    .strictObject({
      name: z.string(),
      /** Those that may read the file. Default: all of the language's. */
      engines: z.array(z.string()).min(1).optional(),
      folder: z.string().min(1).optional(),
      extension: z.string().min(2).optional(),
      /** The extensions of the files whose outputs are escaped, if not all are. */
      escapedIn: z.array(z.string()).optional(),
      /** A further name under which it has all its variables. */
      all: z.string().optional(),
      /** Channels whose fields or keys are variables of every template. */
      inherits: z.array(z.string()).default([]),
    })
    .refine(({ engines, extension }) => engines ?? extension, 'needs `engines` or `extension`'),
  /** A template is rendered with what such a function returns, as operand `0`. Its key may also be `annotation`. */
  z.strictObject({
    name: z.string(),
    returnedBy: z.strictObject({
      functionAnnotation: pattern.optional(),
      method: pattern.optional(),
      base: pattern.optional(),
    }),
    key: operand,
    /** The types of the parameters whose entries are variables too. */
    holders: pattern.optional(),
    /** So is each parameter of one of the project's classes. */
    forms: z.literal(true).optional(),
  }),
]);
export type ChannelRule = z.infer<typeof channelSchema>;

export const operationSections = {
  operations: z.array(operationSchema).default([]),
  /** Names of lists, maps and builders. */
  collections: z.array(z.string()).default([]),
  /** Modules and classes whose functions take the subject first, where other languages have a method. */
  namespaces: z.array(z.string()).default([]),
  /** Objects that code has without an import. A file is read for one only if it uses a member that a rule names. */
  globals: z.array(z.string()).default([]),
  channels: z.array(channelSchema).default([]),
};

/** What, besides a sanitizer, makes data safe for a weakness. */
export const weaknessTraits = {
  /** The kinds of data that cause it. */
  from: z.array(z.string()).min(1).default(['input']),
  /** Those of them that give only a finding of low confidence. */
  doubtedFrom: z.array(z.string()).default([]),
  /** Those of them that cause it only once they are joined with other text. */
  joinedFrom: z.array(z.string()).default([]),
  /** One check of the value mends all its uses, so they are one finding. */
  mendedAtSource: z.literal(true).optional(),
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
  /** It is everywhere, so it is followed only within its file, into plain functions, and towards known sinks. */
  staysNear: z.literal(true).optional(),
  /** Whoever gives it may be meant to choose a whole command or query. So it is in doubt until joined with other text. */
  needsJoining: z.literal(true).optional(),
  /** Each place that reads it is there for one job, so all that it causes from there is one finding. */
  mendedAtSource: z.literal(true).optional(),
  /** The most that a finding from it can have. */
  confidence: z.enum(['high', 'medium', 'low']).optional(),
  /** A sentence for a finding's description. */
  note: z.string().optional(),
});
export type Kind = z.infer<typeof kindSchema>;
