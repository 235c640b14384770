// Controllers whose public methods are all served: at the paths of their annotations, or else by the application's conventions.
import { distinctBy } from '../../../base/collections';
import type { Convention } from '../../../code/deployment';
import { fileOf } from '../../../code/model/file-model';
import type { Method } from '../../../code/model/hierarchy';
import type { Framework } from '../../rules/endpoint-schema';
import { matchesAny } from '../../rules/patterns';
import { type Machine, siteOf } from '../evaluator/machine';
import { shown, valuesAt } from '../evaluator/operands';
import { nameInId, unknown } from '../evaluator/values';
import { type Mark, marksOfClass, marksOfFunction } from './marks';
import { joinPath, pathsIn, verbIn, verbsIn } from './paths';
import { addTo, type Route, type Routers } from './router';

type Rule = Framework['actions'][number];
type Tokens = ReadonlyMap<string, string>;

interface Controller {
  type: string;
  rule: Rule;
  framework: Framework;
  /** Those of the class, and of the classes above it. */
  marks: readonly Mark[];
  conventions: readonly Convention[];
}

interface Declared {
  path: string;
  methods: readonly string[] | undefined;
  site?: string;
}

/** A class that others extend only lends them its methods. */
export function addActions(
  machine: Machine,
  routers: Routers,
  type: string,
  classes: readonly string[],
): void {
  const { book, hierarchy, program } = machine;
  const rules = book.frameworks.flatMap((framework) =>
    framework.actions.map((rule) => ({ rule, framework })),
  );
  const named = rules.filter(({ rule }) => rule.named.test(nameInId(type)));
  if (named.length === 0) {
    return;
  }
  const { libraries, classes: lineage } = hierarchy.lineage(type);
  const marks = marksOfClass(machine, type);
  const found = named.find(
    ({ rule }) => matchesAny(rule.base, libraries) || marked(marks, rule.annotation).length > 0,
  );
  const kind = found && book.routerNamed(found.rule.on);
  const isBase = (other: string): boolean =>
    !lineage.includes(other) && hierarchy.lineage(other).classes.includes(type);
  if (!found || !kind || classes.some(isBase)) {
    return;
  }
  const conventions = (routers.applications.deployment?.conventions ?? []).filter(
    ({ format, file }) =>
      format === found.rule.mappedAs && routers.applications.reaches(file, fileOf(type)) !== false,
  );
  const methods = distinctBy(
    lineage.flatMap((id) => hierarchy.methodsOf(id)).filter(({ hasBody, role }) => hasBody && !role),
    ({ id, name }) =>
      `${name} ${program
        .signature(id)
        ?.parameters.map(({ name: own }) => own)
        .join()}`,
  );
  for (const route of methods.flatMap((method) =>
    routesOf(machine, { ...found, type, marks, conventions }, method),
  )) {
    addTo(machine, routers.sharedBy(kind, fileOf(type)), { type: 'route', ...route });
  }
}

function marked(marks: readonly Mark[], annotation: string | string[] = []): Mark[] {
  return marks.filter(({ call }) => matchesAny(annotation, call.names));
}

function routesOf(machine: Machine, controller: Controller, { id, name }: Method): Route[] {
  const { type, rule, framework } = controller;
  const definition = machine.program.function(id)?.definition;
  if (!definition?.isPublic) {
    return [];
  }
  const marks = marksOfFunction(machine, id);
  const tokens = tokensOf(controller, name, marks);
  const implied = rule.verbInName ? [verbIn(/^[A-Z][a-z]+/.exec(name)?.[0] ?? '') ?? 'POST'] : undefined;
  return declaredBy(controller, marks, tokens).map(
    ({ path, methods, site = siteOf(machine.frameOf(id), definition) }) => ({
      paths: [path.replace(/\[(\w+)\]/g, (whole, token: string) => tokens.get(token.toLowerCase()) ?? whole)],
      methods: methods ?? implied,
      kind: framework.kind,
      site,
      steps: [],
      handler: {
        value: { kind: 'function', id, self: unknown({ type }) },
        kind: 'check',
        site,
        framework,
        calling: framework.handler,
      },
      group: type,
    }),
  );
}

function tokensOf({ type, rule, marks: outer }: Controller, method: string, marks: readonly Mark[]): Tokens {
  return new Map(
    rule.tokens.flatMap(({ name, annotation, of, without }): [string, string][] => {
      const [given] = marked([...marks, ...outer], annotation).flatMap(({ call }) =>
        valuesAt(call, '0').flatMap(shown),
      );
      const own = of && (of === 'class' ? nameInId(type) : method);
      const value = given ?? (without ? own?.replace(without, '') : own);
      return value === undefined ? [] : [[name, value]];
    }),
  );
}

/** A verb without a path of its own holds for the method's other paths, or else for the class's. */
function declaredBy(controller: Controller, marks: readonly Mark[], tokens: Tokens): Declared[] {
  const { rule } = controller;
  const pathsOf = ({ call }: Mark): string[] => {
    const values = valuesAt(call, rule.path);
    return values.length > 0 && !matchesAny(rule.verbLists ?? [], call.names) ? pathsIn(values) : [];
  };
  const verbsOf = ({ call }: Mark): string[] =>
    matchesAny(rule.verbLists ?? [], call.names)
      ? (verbsIn(valuesAt(call, '0+')) ?? [])
      : [verbIn(call.name) ?? 'ANY'];
  const verbs = marked(marks, [rule.verbs, rule.verbLists ?? []].flat());
  const bare = verbs.filter((mark) => pathsOf(mark).length === 0);
  const methods = bare.length > 0 ? bare.flatMap(verbsOf) : undefined;
  const routed = marked(marks, rule.paths).flatMap((mark) =>
    (pathsOf(mark).length > 0 ? pathsOf(mark) : ['']).map((path) => ({ path, methods, site: mark.site })),
  );
  const own = [
    ...verbs.flatMap((mark) =>
      pathsOf(mark).map((path) => ({ path, methods: verbsOf(mark), site: mark.site })),
    ),
    ...routed,
  ];
  const rest =
    own.length === 0 || (methods && routed.length === 0) ? [{ path: '', methods, site: bare[0]?.site }] : [];
  // Only the nearest class that has any gives the prefixes.
  const above = marked(controller.marks, own.length > 0 ? rule.prefixes : rule.paths);
  const holder = above[0]?.site.replace(/@[^@]*$/, '@') ?? '';
  const prefixes = above.filter(({ site }) => site.startsWith(holder)).flatMap(pathsOf);
  if (prefixes.length === 0) {
    const usual = rest.flatMap((one) =>
      conventional(controller.conventions, tokens).map((path) => ({ ...one, path })),
    );
    return [...own.map((one) => ({ ...one, path: one.path.replace(/^~/, '') })), ...usual];
  }
  return [...own, ...rest].flatMap((one) =>
    /^~?\//.test(one.path)
      ? { ...one, path: one.path.replace(/^~/, '') }
      : prefixes.map((prefix) => ({ ...one, path: joinPath(prefix.replace(/^~/, ''), one.path, '/') })),
  );
}

/** Those that are made for this very action, and the first that is for any. */
function conventional(conventions: readonly Convention[], tokens: Tokens): string[] {
  const fitting = conventions.filter(
    ({ path, only }) =>
      [...path.matchAll(/\[(\w+)\]/g)].every(([, token = '']) => tokens.has(token)) &&
      Object.entries(only).every(
        ([token, value]) => (tokens.get(token) ?? '').toLowerCase() === value.toLowerCase(),
      ),
  );
  const general = fitting.find(({ path }) => path.includes('['));
  return fitting.filter((one) => one === general || !one.path.includes('[')).map(({ path }) => path);
}
