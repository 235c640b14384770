// Symfony's routes and access control, where they are written in YAML.

import { posix } from 'node:path';
import { load, YAMLException } from 'js-yaml';
import * as z from 'zod';
import { type Deployment, settingKey } from '../../../code/deployment';
import { follow } from '../../../code/imports/folders';
import { looseText, looseTexts } from '../../../code/imports/loose-schemas';

const ROUTES = [
  'config/routes',
  'config/routes/annotations',
  'config/routes/attributes',
  'app/config/routing',
];
const SECURITY = ['config/packages/security', 'app/config/security'];
const MAX_CHOICES = 32;

/** A path for each locale, or one for all. */
const pathsSchema = z.union([
  z.string().transform((path) => [path]),
  z.record(z.string(), z.string()).transform(Object.values<string>),
]);
const routesSchema = z
  .record(
    z.string(),
    z
      .object({
        path: pathsSchema.optional(),
        prefix: pathsSchema.optional(),
        resource: z
          .union([z.string(), z.object({ path: z.string() }).transform(({ path }) => path)])
          .optional(),
        controller: looseText,
        defaults: z.object({ _controller: looseText }).optional(),
        methods: looseTexts,
      })
      .catch({}),
  )
  .catch({});
const ruleSchema = z.looseObject({
  path: looseText,
  roles: looseTexts,
  role: looseTexts,
  methods: looseTexts,
});
const securitySchema = z.object({ security: z.object({ access_control: z.array(ruleSchema) }) });

interface Application {
  home: string;
  paths: readonly string[];
  textOf(path: string): string | undefined;
}

export function readSymfony(application: Application, into: Deployment): void {
  const filesOf = (names: string[]): string[] =>
    names.flatMap((name) => ['.yaml', '.yml'].map((ending) => follow(application.home, name + ending)));
  const prefixes = new Map<string, string>();
  const read = (file: string): unknown => {
    try {
      return load(application.textOf(file) || '{}');
    } catch (error) {
      if (!(error instanceof YAMLException)) {
        throw error;
      }
      into.faults.push({ file, reason: 'It is not valid YAML' });
      return undefined;
    }
  };
  const routeFiles = new Map(filesOf(ROUTES).map((file) => [file, '']));
  for (const [file, base] of routeFiles) {
    for (const route of Object.values(routesSchema.parse(read(file)))) {
      const prefix = posix.join('/', base, route.prefix?.[0] ?? '').replace(/\/$/, '');
      // That stands for all classes with routes.
      const way = route.resource === 'routing.controllers' ? '../src' : route.resource;
      const resource = way && follow(posix.dirname(file), way);
      if (resource && /\.ya?ml$/.test(resource)) {
        routeFiles.set(resource, routeFiles.get(resource) ?? prefix);
      } else if (resource) {
        prefixes.set(resource, prefix);
      }
      const paths = (route.path ?? []).map((path) => posix.join('/', base, path));
      const controller = route.controller ?? route.defaults?._controller;
      into.mappings.push(
        ...(controller ? mappingsOf(application, { file, paths }, controller, route.methods) : []),
      );
    }
  }
  // Each controller is an application of its own, so that it has its folder's prefix.
  const longestFirst = [...prefixes].sort(([a], [b]) => b.length - a.length);
  for (const path of longestFirst.some(([, prefix]) => prefix !== '') ? application.paths : []) {
    const [, prefix] = longestFirst.find(([folder]) => `${path}/`.startsWith(`${folder}/`)) ?? [];
    if (prefix !== undefined || path.endsWith('Controller.php')) {
      into.applications.push({ folder: path, settings: { [settingKey('prefix')]: prefix ?? '' } });
    }
  }
  for (const file of filesOf(SECURITY)) {
    const rules = securitySchema.safeParse(read(file)).data?.security.access_control ?? [];
    into.constraints.push(...rules.flatMap((rule) => constraintsOf(file, rule)));
  }
}

function mappingsOf(
  { paths: files }: Application,
  place: { file: string; paths: string[] },
  controller: string,
  written: readonly string[] = [],
): Deployment['mappings'] {
  const [qualified = '', name = '__invoke'] = controller.split('::');
  const [, ...steps] = qualified.replace(/^\\/, '').split('\\');
  const classFile = files.find((path) => steps.length > 0 && path.endsWith(`/${steps.join('/')}.php`));
  const methods = written.flatMap((text) => text.toUpperCase().split('|'));
  return (classFile === undefined ? [] : methods.length > 0 ? methods : [undefined]).map((method) => ({
    ...place,
    format: 'symfony',
    className: steps.at(-1) ?? '',
    classFile,
    function: name,
    method,
  }));
}

function constraintsOf(file: string, rule: z.infer<typeof ruleSchema>): Deployment['constraints'] {
  const { path = '^/', methods = [], roles: many = [], role: one = [] } = rule;
  const roles = [...many, ...one];
  const patterns = choicesOf(path.replace(/^\^/, '')).flatMap(antPatternsOf);
  const isRead =
    path.startsWith('^') &&
    Object.keys(rule).every((key) => /^(path|roles?|methods|requires_channel)$/.test(key)) &&
    patterns.every((pattern) => !/[()[\]\\+?|]/.test(pattern));
  const grants = !isRead
    ? 'unknown'
    : roles.length === 0 || roles.some((role) => /^(PUBLIC_ACCESS|IS_AUTHENTICATED_ANONYMOUSLY)$/.test(role))
      ? 'public'
      : roles.some((role) => /^(IS_AUTHENTICATED|ROLE_USER$)/.test(role))
        ? 'authenticated'
        : 'role';
  return patterns.map((pattern) => ({
    file,
    name: 'access_control',
    path: isRead ? pattern : pattern.replace(/[^/]*[()[\]\\+?|].*/, '**'),
    methods: methods.length > 0 ? methods.map((method) => method.toUpperCase()) : undefined,
    grants,
    roles,
  }));
}

/** `/a` and `/b` for `/(a|b)`. A group that holds a parameter, or only locales, is any step. */
function choicesOf(pattern: string): string[] {
  const plain = pattern.replace(
    /\((?:%[\w.]+%|(?:[a-z]{2}\|)+[a-z]{2})\)|\[\^\/\]\+|\\[dw]\+|\[a-z\]\{2\}/g,
    '*',
  );
  return plain
    .split(/\(([\w|/-]+)\)(?![?*+])/)
    .reduce(
      (all, part, position) =>
        all
          .flatMap((start) => (position % 2 === 1 ? part.split('|') : [part]).map((end) => start + end))
          .slice(0, MAX_CHOICES),
      [''],
    );
}

/** Without a `$`, it matches all that starts so. */
function antPatternsOf(pattern: string): string[] {
  const plain = pattern.replace(/\.\*\$?$/, '').replace(/\\([./-])/g, '$1');
  if (plain.endsWith('$')) {
    return [plain.slice(0, -1)];
  }
  return plain.endsWith('/') ? [`${plain}**`] : [`${plain}*`, `${plain}*/**`];
}
