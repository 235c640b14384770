// The sections of a rule file that describe endpoints. docs/reference/endpoint-rules.md says what each field means.
import * as z from 'zod';
import { ENDPOINT_KINDS, INPUT_PLACES, TABLE_ACTIONS } from '../../report/details/endpoints';

/** The forms of field that all sections share. */
interface Fields {
  pattern: z.ZodType<string | string[]>;
  indexed: z.ZodType<string | string[]>;
  operand: z.ZodType<string>;
  regExp: z.ZodType<RegExp>;
}

const text = z.string().min(1);
const flag = z.literal(true).optional();
const kind = z.enum(ENDPOINT_KINDS);
const method = z.string().regex(/^[A-Z]+$/, 'must be in capitals');

/** Its exact type is inferred, because the rules' types are made from it. */
export const endpointSections = (({ pattern, indexed, operand, regExp }) => {
  const some = operand.optional();
  const when = z
    .array(
      z.strictObject({
        on: operand.default('0+'),
        is: z.union([z.string(), z.number(), z.boolean(), z.null()]).optional(),
        matches: regExp.optional(),
        named: pattern.optional(),
        written: regExp.optional(),
        isFunction: flag,
        isRecord: flag,
        not: flag,
      }),
    )
    .optional();
  const call = { call: indexed, when };
  const list = <Shape extends z.ZodRawShape>(
    shape: Shape,
  ): z.ZodDefault<z.ZodArray<z.ZodObject<Shape, z.core.$strict>>> =>
    z.array(z.strictObject(shape)).default([]);

  const calling = z.strictObject({
    parameters: z.array(z.string()).default([]),
    method: pattern.optional(),
    hooks: pattern.optional(),
    continues: z
      .enum(['by-next', 'by-return', 'by-true', 'by-false', 'by-nothing', 'unless-false', 'unless-stopped'])
      .default('by-next'),
    self: text.optional(),
    wraps: flag,
    skipsLonger: flag,
    skippedBy: text.optional(),
  });
  const onRouter = { ...call, on: text.optional(), router: some, path: some, guards: some };
  const derived = { gives: text.optional(), copies: flag };
  const verbs = { method: method.optional(), methods: some, kind: kind.optional() };
  const marked = { annotation: pattern, path: operand };
  const branches = list({ call: pattern.optional(), path: some, serves: some, children: some });

  const routing = z.strictObject({
    name: text.optional(),
    mentions: z.array(text).optional(),
    unreadGuards: z.array(text).default([]),
    kind: kind.default('http'),
    separator: text.default('/'),
    keepsSlash: flag,
    publicLiftsAll: flag,
    container: text.optional(),
    contextPaths: z.array(text).default([]),
    servedAt: text.optional(),
    orderedBy: z.strictObject(marked).optional(),
    resources: z.strictObject(marked).optional(),
    leadingVersion: z.strictObject({ version: operand, prefix: operand, usualPrefix: text }).optional(),
    eachOfList: pattern.optional(),
    clientDirective: z
      .string()
      .regex(/^[a-z ]+$/, 'must be words')
      .optional(),
    handler: calling.prefault({}),
    middleware: calling.prefault({}),
    streaming: z.strictObject({ handler: calling.optional(), middleware: calling.optional() }).optional(),
    nests: flag,
    inlineGroups: flag,
    parameters: list({
      annotation: pattern.optional(),
      type: pattern.optional(),
      gives: z.enum([...INPUT_PLACES, 'user', 'nothing']),
      name: some,
      named: text.optional(),
    }),
    dependencies: list({ ...call, runs: operand, inFields: flag }),
    routers: list({
      name: text,
      call: indexed.optional(),
      when,
      type: pattern.optional(),
      prefix: some,
      guards: some,
      mounts: some,
      order: z.enum(['any', 'before', 'sequence']).default('any'),
      root: flag,
      shared: flag,
      byFolder: flag,
      versionPrefix: z.string().optional(),
      aliases: z.array(text).optional(),
      ofHandler: flag,
      fluent: regExp.optional(),
      fixedPrefix: text.optional(),
      within: some,
    }),
    routes: list({
      ...onRouter,
      ...derived,
      ...verbs,
      handlers: operand,
      view: text.optional(),
      suffix: some,
      ending: text.optional(),
      rows: some,
      key: some,
      namedByHandler: flag,
      decorates: flag,
      member: some,
      template: some,
      actions: z.record(text, text).optional(),
      each: z.strictObject({ name: regExp, as: z.enum(['path', 'method']), mapping: some }).optional(),
    }),
    uses: list({
      ...onRouter,
      mounts: some,
      exported: text.optional(),
      replacesPrefix: flag,
      key: some,
      everywhere: flag,
      decorates: flag,
      calling: calling.optional(),
      exact: flag,
      only: some,
      except: some,
    }),
    groups: list({
      ...onRouter,
      ...derived,
      method: method.optional(),
      methods: some,
      version: some,
      callback: some,
      exported: text.optional(),
      endedBy: text.optional(),
      amends: flag,
      within: some,
      chains: flag,
      replacesPrefix: flag,
      except: some,
      versionPrefix: some,
      unversioned: flag,
      isView: flag,
      mayNotRun: flag,
      loads: some,
      removes: some,
    }),
    members: list({ ...call, name: operand, value: operand }),
    namesGuards: text.optional(),
    aliases: list({
      call: indexed.optional(),
      when,
      base: pattern.optional(),
      table: some,
      name: some,
      value: some,
      adds: flag,
      everywhere: some,
    }),
    named: list({
      on: text,
      directive: text.optional(),
      madeBy: indexed.optional(),
      afterFile: flag,
      method: method.optional(),
      calling: calling.optional(),
    }),
    wrappers: list({ ...call, handler: operand, guards: some, strips: some }),
    services: list({
      name: regExp.optional(),
      base: regExp.optional(),
      service: some,
      implementation: some,
      router: some,
      guards: some,
      isGateway: flag,
      givesPath: flag,
    }),
    controllers: list({
      on: text,
      annotation: pattern.optional(),
      base: pattern.optional(),
      named: regExp.optional(),
      paths: list(marked),
      versions: list(marked),
      routes: list({
        annotation: pattern.optional(),
        name: regExp.optional(),
        ...verbs,
        under: text.optional(),
        locates: flag,
      }),
      mappedAs: text.optional(),
      root: z
        .strictObject({ settings: z.array(text), annotation: pattern.optional(), path: some })
        .optional(),
      viewsUnless: pattern.optional(),
      registers: list({ items: operand, when, guards: operand }),
      modules: z.strictObject({ imports: operand, controllers: operand, tree: branches }).optional(),
    }),
    actions: list({
      on: text,
      named: regExp,
      base: pattern,
      annotation: pattern.optional(),
      mappedAs: text.optional(),
      prefixes: pattern,
      paths: pattern,
      verbs: pattern,
      verbLists: pattern.optional(),
      verbInName: flag,
      path: operand,
      tokens: list({
        name: text,
        annotation: pattern.optional(),
        of: z.enum(['class', 'method']).optional(),
        without: regExp.optional(),
      }),
    }),
    views: list({
      name: text,
      isResponse: flag,
      nests: flag,
      actions: list({
        name: pattern.optional(),
        matches: regExp.optional(),
        annotation: pattern.optional(),
        when,
        isField: flag,
        inherits: pattern.optional(),
        via: pattern.optional(),
        path: z.string().default(''),
        ...verbs,
      }),
    }),
    verbs: list({ annotation: pattern, method: method.optional(), methods: some }),
    classes: list({
      base: pattern.optional(),
      annotation: pattern.optional(),
      mixinsBefore: pattern.optional(),
      attribute: text.optional(),
      getter: text.optional(),
      setting: text.optional(),
      method: pattern.optional(),
      calling: calling.optional(),
      skips: pattern.optional(),
    }),
    filters: z
      .strictObject({
        adds: pattern,
        removes: pattern,
        only: some,
        except: some,
        paths: some,
        condition: some,
      })
      .optional(),
    settings: z.array(text).default([]),
    readsOpenApi: flag,
    files: list({
      manifest: text,
      declares: regExp,
      folder: pattern,
      file: pattern,
      exports: pattern,
      prefix: z.string().default(''),
      index: text.optional(),
      hiddenSteps: regExp.optional(),
      exceptSteps: regExp.optional(),
      method: method.optional(),
      kind: kind.optional(),
      intercepts: flag,
      matcher: text.optional(),
      surrounds: flag,
      basePath: text.optional(),
      lists: z
        .strictObject({ tree: branches, root: pattern, middleware: pattern, mayRunFirst: text })
        .optional(),
      exceptFiles: regExp.optional(),
      splitsAt: text.optional(),
      rewrites: list({ replace: regExp, with: z.string() }),
      methodIn: regExp.optional(),
      members: text.optional(),
      handler: some,
      doubt: text.optional(),
      calling: calling.optional(),
    }),
    policies: list({
      ...call,
      paths: some,
      methods: some,
      grants: z.enum(['public', 'authenticated', 'role', 'unknown']).optional(),
      roles: some,
      first: flag,
    }),
    matchers: list({ call: pattern, paths: some }),
    registrations: list({
      call: indexed.optional(),
      when,
      base: pattern.optional(),
      annotation: pattern.optional(),
      mappedAs: text.optional(),
      amends: flag,
      runs: some,
      paths: some,
      except: some,
      disables: flag,
      syntax: z.enum(['ant', 'servlet', 'star', 'prefix']).default('ant'),
      serves: text.optional(),
      calling: calling.optional(),
      idleWith: pattern.optional(),
      boundBy: pattern.optional(),
      ownRoutes: flag,
      inChain: flag,
      runsItself: flag,
      global: flag,
    }),
  });

  const given = z.enum([
    'user',
    'credential',
    'path',
    'local-path',
    'variables',
    'next',
    'tenant',
    'method',
    'service',
    'sign-in',
    'role',
    'query',
    'body',
    'cookie',
  ]);
  return {
    routing: routing.optional(),
    guards: z
      .array(
        z.union([
          z.strictObject({
            ...call,
            grants: z.enum(['authenticated', 'role', 'public', 'nothing', 'unknown']),
            roles: some,
            writesOnly: flag,
            replaces: flag,
            enabled: z.strictObject({ beside: text, by: z.array(text) }).optional(),
            skips: regExp.optional(),
            hook: calling.optional(),
          }),
          z.strictObject({
            ...call,
            attaches: operand,
            only: some,
            except: some,
            streams: z.boolean().optional(),
            calling: calling.optional(),
          }),
          z.strictObject({ ...call, sets: operand, key: some, opens: flag }),
          z.strictObject({ ...call, policy: operand, builder: text }),
          z.strictObject({ ...call, asks: z.enum(['policy-class', 'ability']) }),
        ]),
      )
      .default([]),
    context: z
      .array(
        z.union([
          z.strictObject({ ...call, gives: given }),
          z.strictObject({ read: indexed, gives: given }),
          z.strictObject({ of: pattern, key: regExp, gives: given }),
          z.strictObject({ ...call, verifies: operand }),
          z.strictObject({ ...call, marked: operand, of: z.enum(['method', 'class']) }),
          z.strictObject({
            ...call,
            tests: z.strictObject({ paths: some, except: some, subject: some, runs: some, passes: flag }),
          }),
          z.strictObject({ ...call, input: z.enum(INPUT_PLACES) }),
          z.strictObject({ ...call, metadata: operand, targets: operand }),
          z.strictObject({ ...call, matchesPath: operand }),
        ]),
      )
      .default([]),
    refusals: list({
      name: regExp,
      when,
      denies: flag,
      throws: flag,
      stops: flag,
      diverts: flag,
      ends: flag,
    }),
    tables: list({
      ...call,
      does: z.enum(TABLE_ACTIONS).optional(),
      table: some,
      keepsTable: flag,
      where: some,
      id: some,
      column: some,
      value: some,
      values: some,
      sql: some,
      bound: some,
      placeholder: some,
    }),
    repositories: list({ base: pattern, isEntity: flag }),
    statements: list({ annotation: pattern, sql: operand }),
  };
}) satisfies (fields: Fields) => z.ZodRawShape;

type Sections = z.infer<z.ZodObject<ReturnType<typeof endpointSections>>>;

/** One file's `routing`. */
export type Framework = NonNullable<Sections['routing']> & { name: string; mentions: string[] };
export type Calling = Framework['handler'];
export type EndpointRules = Omit<Sections, 'routing'> & { frameworks: Framework[] };
export type GuardRule = Sections['guards'][number];
export type ContextRule = Sections['context'][number];
export type RefusalRule = Sections['refusals'][number];
export type TableRule = Sections['tables'][number];
