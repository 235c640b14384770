// Routes that annotations or the names of methods declare, in classes that are marked, registered or mapped.
import { distinctBy, remember } from '../../../base/collections';
import { capitalise } from '../../../base/text';
import type { Deployment } from '../../../code/deployment';
import { PAGE } from '../../../code/ir/build';
import { fileOf } from '../../../code/model/file-model';
import type { Method } from '../../../code/model/hierarchy';
import type { Framework } from '../../rules/endpoint-schema';
import { matchesAny } from '../../rules/patterns';
import type { RuleOf } from '../book';
import { type Machine, siteOf } from '../evaluator/machine';
import { methodOf } from '../evaluator/members';
import { heldAt, holds, valuesAt } from '../evaluator/operands';
import { flatten, nameInId, unknown } from '../evaluator/values';
import { nearest } from './applications';
import { type Mark, marksOfClass, marksOfFunction } from './marks';
import { modulePrefixes } from './module-prefixes';
import { addPage } from './pages';
import { joinPath, pathsIn, verbIn, verbsIn } from './paths';
import { mappedClass, type Registration, typeOf } from './registrations';
import { addTo, type Route, type Routers, type Step } from './router';

type Rule = RuleOf<'controllers'>;

interface Controller {
  type: string;
  rule: Rule;
  framework: Framework;
  prefixes: readonly string[];
  /** The classes whose methods led to this one. */
  way: readonly string[];
}

const MAX_NESTING = 3;

export class Controllers {
  private readonly roots = new Map<Rule, { file: string; path: string }[]>();
  private mounts: Map<string, string[]> | undefined;

  constructor(
    private readonly machine: Machine,
    private readonly routers: Routers,
    private readonly classes: readonly string[],
  ) {}

  addClass(type: string): void {
    const { machine } = this;
    const { annotations = [], bases = [] } = machine.program.class(type) ?? {};
    const marks = annotations.length > 0 ? marksOfClass(machine, type) : [];
    for (const { rule, framework } of this.rules().filter(
      ({ rule }) => annotations.length + bases.length > 0 || rule.named?.test(''),
    )) {
      const isOne =
        (rule.annotation && isMarked(marks, rule.annotation)) ||
        rule.named?.test(nameInId(type)) ||
        (rule.base && matchesAny(rule.base, machine.hierarchy.lineage(type).libraries));
      if (isOne) {
        this.mounts ??= modulePrefixes(machine, this.classes);
        // A field or an event has a name, which no path goes before.
        const mounts = rule.routes.some(({ under }) => under) ? undefined : this.mounts.get(type);
        const roots = mounts ?? [this.rootOf(rule, fileOf(type))];
        const [, own] = rule.named?.exec(nameInId(type)) ?? [];
        const prefixes = (own ? [capitalise(own)] : textsIn(marksOfClass(machine, type), rule.paths)).flatMap(
          (path) => roots.map((root) => joinPath(root, path, framework.separator)),
        );
        this.add({ type, rule, framework, prefixes, way: [] });
      }
    }
  }

  addMapping({
    format,
    className,
    classFile,
    paths,
    function: name,
    method,
  }: Deployment['mappings'][number]): void {
    const found = this.rules().find(({ rule }) => rule.mappedAs === format);
    if (found && name === PAGE && classFile !== undefined) {
      addPage(this.machine, this.routers, found, classFile, paths);
      return;
    }
    const type = mappedClass(this.machine, className, classFile);
    if (found && type !== undefined) {
      const rule = name === undefined ? found.rule : { ...found.rule, routes: [{ method: method ?? 'ANY' }] };
      this.add({ ...found, rule, type, prefixes: paths, way: [] }, name);
    }
  }

  addRegistered({ rule: { serves }, value, paths = [] }: Registration): void {
    const type = typeOf(value);
    const found =
      serves === undefined ? undefined : this.rules().find(({ rule }) => rule.mappedAs === serves);
    if (found && type !== undefined) {
      this.add({ ...found, type, prefixes: paths, way: [] });
    }
  }

  private rules(): Pick<Controller, 'rule' | 'framework'>[] {
    return this.machine.book.frameworks.flatMap((framework) =>
      framework.controllers.map((rule) => ({ rule, framework })),
    );
  }

  /** The path below which all controllers of a kind are served. */
  private rootOf(rule: Rule, home: string): string {
    const { machine } = this;
    const { settings = [], annotation, path = '' } = rule.root ?? {};
    const marked = remember(this.roots, rule, () =>
      this.classes.flatMap((id) => {
        const marks = annotation ? marksOfClass(machine, id) : [];
        return annotation && isMarked(marks, annotation)
          ? { file: fileOf(id), path: textsIn(marks, [{ annotation, path }])[0] ?? '' }
          : [];
      }),
    );
    const own = marked.filter(({ file }) => this.routers.applications.reaches(file, home) !== false);
    return (
      this.routers.applications.settings(home, settings)[0] ??
      nearest(home, own, ({ file }) => file)[0]?.path ??
      ''
    );
  }

  private add(controller: Controller, only?: string): void {
    const kind = this.machine.book.routerNamed(controller.rule.on);
    if (kind) {
      const router = this.routers.sharedBy(kind, fileOf(controller.type));
      for (const route of this.routesOf(controller, only)) {
        addTo(this.machine, router, { type: 'route', ...route });
      }
      for (const step of registeredBy(this.machine, controller)) {
        addTo(this.machine, router, { type: 'use', paths: undefined, steps: [step] });
      }
    }
  }

  private routesOf(controller: Controller, only?: string): Route[] {
    const { hierarchy } = this.machine;
    const outer = marksOfClass(this.machine, controller.type);
    // A lowerer's own methods have a space in their names.
    const routes = hierarchy
      .lineage(controller.type)
      .classes.flatMap((id) => hierarchy.methodsOf(id))
      .filter(({ name }) => !name.includes(' ') && name === (only ?? name))
      .flatMap((method) => this.routesAt(controller, method, outer));
    // An override's own annotation wins.
    return distinctBy(routes, ({ key }) => key).flatMap(({ declared }) => declared);
  }

  private routesAt(
    controller: Controller,
    method: Method,
    outer: readonly Mark[],
  ): { key: string; declared: Route[] }[] {
    const { machine } = this;
    const { type, rule, framework, prefixes, way } = controller;
    const { id, name, parameters, owner } = method;
    const marks = marksOfFunction(machine, id);
    const matching = rule.routes.flatMap((route) => {
      const { annotation } = route;
      const [first, ...others] = annotation
        ? marks.filter(({ call }) => matchesAny(annotation, call.names))
        : [];
      // An annotation that is written again declares another route.
      const repeats = others.filter(
        ({ call, site }) => call.name === first?.call.name && site !== first.site,
      );
      return (annotation ? first : true) && (route.name?.test(name) ?? true)
        ? [first, ...repeats].map((mark, turn) => ({ route, mark, turn }))
        : [];
    });
    const own =
      matching.length === 0 || owner === type
        ? method
        : (methodOf(machine, type, name, parameters) ?? method);
    // An interface that nothing implements describes a client.
    const served =
      own.hasBody || matching.length === 0
        ? own
        : machine.hierarchy.overrides(type, name).find((other) => other.parameters === parameters);
    const definition = served && matching.length > 0 && machine.program.function(id)?.definition;
    if (!served || !definition) {
      return [];
    }
    const parts = rule.named?.exec(nameInId(type))?.[1]
      ? [name.replace(/^[A-Z]+(?![a-z])|^./, (start) => start.toLowerCase())]
      : textsIn(marks, rule.paths);
    return matching.flatMap(({ route, mark, turn }) => {
      // A field or an event of an HTTP application has a name, and no path.
      const isNamed = route.under !== undefined && framework.separator === '/';
      const paths = prefixes.flatMap((prefix) =>
        (mark && turn > 0 ? textsIn([mark], rule.paths) : parts).map((path) => {
          const part =
            route.under === undefined
              ? path
              : joinPath(route.under, path || name, isNamed ? '.' : framework.separator);
          const whole = joinPath(
            prefix,
            part === '/' && !framework.keepsSlash ? '' : part,
            framework.separator,
          );
          return this.routers.applications.filled(fileOf(type), whole);
        }),
      );
      if (route.locates) {
        const found =
          definition.returnType && machine.hierarchy.typeIn(fileOf(id), owner, definition.returnType);
        return matching.length === 1 &&
          found?.kind === 'class' &&
          way.length < MAX_NESTING &&
          !way.includes(found.id)
          ? {
              key: served.id,
              declared: this.routesOf({
                ...controller,
                type: found.id,
                prefixes: paths,
                way: [...way, type],
              }).map(behindLocator),
            }
          : [];
      }
      const site = mark ? mark.site : siteOf(machine.frameOf(id), definition);
      const verb = route.method ?? verbIn(mark ? mark.call.name : name);
      const value = {
        kind: 'function',
        id: served.id,
        self: unknown({ type: served === own ? type : served.owner }),
      } as const;
      const rendersViews =
        rule.viewsUnless !== undefined && !isMarked([...marks, ...outer], rule.viewsUnless);
      const declared: Route = {
        paths,
        methods:
          verbsIn(mark ? valuesAt(mark.call, route.methods) : []) ??
          (verb === undefined ? undefined : [verb]),
        kind: route.kind ?? framework.kind,
        site,
        steps: [],
        handler: {
          value,
          declaredBy: id,
          kind: 'check',
          site,
          framework,
          calling: framework.handler,
          rendersViews,
        },
        isNamed,
        group: type,
      };
      return {
        key: `${served.id} ${verb} ${turn}`,
        declared: textsIn([...marks, ...outer], rule.versions).map((version) => ({
          ...declared,
          version: version || undefined,
        })),
      };
    });
  }
}

/** The guards that a class's annotation lists for the whole application. */
function registeredBy(machine: Machine, { type, rule, framework }: Controller): Step[] {
  return rule.registers.flatMap(({ items, when, guards }) =>
    marksOfClass(machine, type).flatMap(({ call, site }) =>
      flatten(heldAt(call, items))
        .map((item) => ({ ...call, args: [item] }))
        .filter((one) => holds(one, when))
        .flatMap((one) => heldAt(one, guards))
        .map((value): Step => ({ value, kind: 'global', site, framework, calling: framework.middleware })),
    ),
  );
}

function behindLocator(route: Route): Route {
  return {
    ...route,
    handler: { ...route.handler, doubt: 'The method that hands out its resource may check the caller' },
  };
}

function isMarked(marks: readonly Mark[], annotation: string | string[]): boolean {
  return marks.some(({ call }) => matchesAny(annotation, call.names));
}

/** From the first mark that gives any. An annotation of the project's hands its operands to those that it brings along. */
function textsIn(marks: readonly Mark[], rules: Rule['paths']): string[] {
  const given = marks.flatMap(({ call, site }) =>
    rules
      .filter(({ annotation }) => matchesAny(annotation, call.names))
      .flatMap(({ path }) =>
        [marks.find((other) => other.site === site)?.call ?? call, call].map((one) => valuesAt(one, path)),
      )
      .map((values) =>
        values.filter((value) => value.kind !== 'function' && (value.kind !== 'object' || value.isOpen)),
      ),
  );
  return pathsIn(given.find((values) => values.length > 0) ?? []);
}
