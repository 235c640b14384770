// What is known of a project's endpoints, as plain data. A saved fact names a place by its site, and a given one by its lines.

import * as z from 'zod';
import { deploymentSchema } from '../../code/deployment';
import {
  accessSchema,
  conditionSchema,
  ENDPOINT_KINDS,
  guardKindSchema,
  inputSchema,
  TABLE_ACTIONS,
} from '../../report/details/endpoints';
import { locationSchema } from '../../report/finding';

/** Its exact type is inferred, because the facts' types are made from it. */
const factsWith = (<Place extends z.core.SomeType>(at: Place) => {
  /** Here `at` is the whole function. */
  const code = z.object({ name: z.string(), at });
  const route = z.object({
    kind: z.enum(ENDPOINT_KINDS),
    framework: z.string(),
    method: z.string(),
    path: z.string(),
    /** The declaration. */
    at,
    /** The same for the routes of one router, controller or tree of files. */
    router: z.string(),
  });
  const behaviour = z.object({
    access: accessSchema,
    doubt: z.string().optional(),
    /** The middleware and annotations that leave a doubt, as a rule would name them. */
    undescribed: z.array(z.object({ call: z.string(), at, definition: z.optional(at) })),
    /** The code says that anyone may call it. */
    isMarkedPublic: z.boolean(),
    roles: z.array(z.string()),
    guards: z.array(
      z.object({ name: z.string(), at, kind: guardKindSchema, grants: z.enum(['authenticated', 'role']) }),
    ),
    handler: code.optional(),
    inputs: z.array(inputSchema),
    tables: z.array(
      z.object({ table: z.string(), does: z.enum(TABLE_ACTIONS), conditions: z.array(conditionSchema), at }),
    ),
    sinks: z.array(z.object({ weakness: z.string(), at, hasInput: z.boolean() })),
    /** As the code names them. */
    templates: z.array(z.string()),
    /** The classes of its inputs and tables. */
    models: z.array(z.object({ name: z.string(), file: z.string() })),
    /** All that it runs. A guard and the handler have the depth 0. */
    functions: z.array(code.extend({ depth: z.int(), isGuard: z.boolean() })),
    /** It compares something with the user, denies some callers, or gives the user to code that was not read. */
    mayCheckOwner: z.boolean(),
    /** Its handler does nothing but send the caller elsewhere. */
    onlyRedirects: z.boolean(),
    /** Some calls that are given a part of the request were not followed, because a bound was reached. */
    isCut: z.boolean(),
  });
  return z.object({
    endpoints: z.array(z.object({ route, behaviour: behaviour.optional() })),
    /** Files whose routes may be missing, because a bound was reached. */
    unfinished: z.array(z.string()),
  });
}) satisfies (at: z.core.SomeType) => z.core.SomeType;

export const savedMapSchema = factsWith(z.string());
export type SavedMap = z.infer<typeof savedMapSchema>;
export type SavedBehaviour = NonNullable<SavedMap['endpoints'][number]['behaviour']>;

export const endpointMapSchema = factsWith(locationSchema);
export type EndpointMap = z.infer<typeof endpointMapSchema>;
export type RouteFacts = EndpointMap['endpoints'][number]['route'];
export type EndpointFacts = RouteFacts & NonNullable<EndpointMap['endpoints'][number]['behaviour']>;

/** As a `.proto` file declares it. `bindings` are the HTTP paths of its `google.api.http` option. */
const rpcSchema = z.object({
  name: z.string(),
  line: z.int(),
  streams: z.boolean(),
  bindings: z.array(z.object({ method: z.string(), path: z.string() })),
});
export type Rpc = z.infer<typeof rpcSchema>;

const serviceSchema = z.object({
  file: z.string(),
  package: z.string(),
  name: z.string(),
  rpcs: z.array(rpcSchema),
});
export type Service = z.infer<typeof serviceSchema>;

/** Where to look in one language. The host finds it from the files' text, without parsing. */
export const seedsSchema = z.object({
  language: z.string(),
  /** Files that may declare routes. */
  paths: z.array(z.string()),
  /** Files that are routes by their place. `framework` and `rule` are positions, and `root` is the package's folder. */
  files: z.array(
    z.object({ file: z.string(), framework: z.int(), rule: z.int(), root: z.string(), path: z.string() }),
  ),
  /** What the OpenAPI descriptions that `file` loads route to the dotted name `handler`. */
  operations: z.array(
    z.object({
      file: z.string(),
      framework: z.int(),
      method: z.string(),
      path: z.string(),
      handler: z.string(),
      schemes: z.array(z.string()),
      scopes: z.array(z.string()),
    }),
  ),
  /** Those of the frameworks' `unreadGuards` that the project mentions. */
  unread: z.array(z.string()),
  services: z.array(serviceSchema),
  deployment: deploymentSchema.optional(),
});
export type Seeds = z.infer<typeof seedsSchema>;

/** With `routes`, no handler is read and no endpoint has a `behaviour`. */
export const depthSchema = z.enum(['routes', 'full']);
export type EndpointDepth = z.infer<typeof depthSchema>;
