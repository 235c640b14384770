import * as z from 'zod/mini';

export const ENDPOINT_KINDS = ['http', 'page', 'rpc', 'graphql', 'action', 'socket'] as const;
export const INPUT_PLACES = ['path', 'query', 'body', 'header', 'cookie', 'other'] as const;
export const TABLE_ACTIONS = ['read', 'create', 'update', 'delete'] as const;

export const accessSchema = z.enum(['public', 'authenticated', 'role', 'unknown']);
export type Access = z.infer<typeof accessSchema>;
/** The most open first. */
export const ACCESS_LEVELS: readonly Access[] = ['public', 'unknown', 'authenticated', 'role'];

/** `global` is on a whole application, and `router` on a part of it. A `check` is in the handler, or in what that calls. */
export const guardKindSchema = z.enum([
  'configuration',
  'global',
  'router',
  'middleware',
  'annotation',
  'dependency',
  'wrapper',
  'check',
]);
export type GuardKind = z.infer<typeof guardKindSchema>;

export const inputSchema = z.object({ name: z.string(), in: z.enum(INPUT_PLACES) });
export type Input = z.infer<typeof inputSchema>;

/** `user` is the one who is signed in, and `caller` is what the request says. */
export const conditionSchema = z.object({ column: z.string(), from: z.enum(['caller', 'user', 'other']) });
export type TableCondition = z.infer<typeof conditionSchema>;

const place = { file: z.string(), line: z.int() };

export const endpointSchema = z.object({
  kind: z.enum(ENDPOINT_KINDS),
  framework: z.string(),
  /** In capitals, or `ANY`. */
  method: z.string(),
  /** As the framework writes it. A part that is not known is `${name}`. */
  path: z.string(),
  /** Of its declaration. */
  ...place,
  access: accessSchema,
  /** Why the access is `unknown`, or may be stricter than is said. */
  doubt: z.optional(z.string()),
  /** The roles and permissions that its guards name. */
  roles: z.array(z.string()),
  /** In the order that they run. */
  guards: z.array(
    z.object({
      name: z.string(),
      ...place,
      kind: guardKindSchema,
      grants: z.enum(['authenticated', 'role']),
    }),
  ),
  /** Missing if it is not the project's own code. */
  handler: z.optional(z.object({ name: z.string(), ...place, endLine: z.int() })),
  inputs: z.array(inputSchema),
  tables: z.array(
    z.object({
      table: z.string(),
      does: z.enum(TABLE_ACTIONS),
      conditions: z.array(conditionSchema),
      ...place,
    }),
  ),
  /** Calls that would be dangerous with unchecked input. They are no findings. */
  sinks: z.array(z.object({ weakness: z.string(), ...place, hasInput: z.optional(z.boolean()) })),
});
export type Endpoint = z.infer<typeof endpointSchema>;

/** Enough to name one. */
export const endpointRefSchema = z.pick(endpointSchema, {
  method: true,
  path: true,
  access: true,
  file: true,
  line: true,
});

const changedSchema = z.extend(endpointRefSchema, {
  roles: z.array(z.string()),
  guards: z.array(z.string()),
});
export type ChangedEndpoint = z.infer<typeof changedSchema>;

/** What a review of changes says of the endpoints. */
export const endpointChangesSchema = z.object({
  added: z.array(changedSchema),
  /** At their places in the base. */
  removed: z.array(changedSchema),
  /** Those that lost a guard, or that more callers can reach. `lostGuards` may be empty, as when a guard is gutted. */
  weakened: z.array(
    z.extend(changedSchema, {
      before: z.pick(changedSchema, { access: true, roles: true }),
      lostGuards: z.array(z.string()),
    }),
  ),
});
export type EndpointChanges = z.infer<typeof endpointChangesSchema>;

export const endpointsDetailsSchema = z.object({
  /** By path. */
  endpoints: z.array(endpointSchema),
});
export type EndpointsDetails = z.infer<typeof endpointsDetailsSchema>;
