// What setting an application up leaves behind: routers, with what was added to each in order.
import { remember } from '../../../base/collections';
import type { Endpoint, GuardKind } from '../../../report/details/endpoints';
import type { Calling, Framework } from '../../rules/endpoint-schema';
import type { RouterKind, RuleOf } from '../book';
import type { Branch, Machine, SoloRun } from '../evaluator/machine';
import type { Held, ObjectValue } from '../evaluator/values';
import type { Applications } from './applications';
import type { Policies } from './policies';
import type { Registrations } from './registrations';
import type { Target } from './route-patterns';
import type { View } from './views';

/** Something that a request passes through. */
export interface Step {
  /** It may be a list of them. */
  value: Held;
  kind: GuardKind;
  /** Where it is attached. */
  site: string;
  framework: Framework;
  calling: Calling;
  /** The method that a handler implements, where that has the annotations. */
  declaredBy?: string;
  /** A text that the handler returns names a template. */
  rendersViews?: boolean;
  /** Why more may stand before a handler than was found. */
  doubt?: string;
  /** It takes the steps of the same names out of the request's way. */
  isRemoval?: boolean;
  /** It may not be in the request's way. */
  isUnsure?: boolean;
  /** It is the handler of an earlier route, which may serve the request itself. */
  isCarried?: boolean;
  /** The path of the router that it is attached to. */
  base?: string;
  /** It wraps this router, and lets a request through by calling it. */
  inner?: ObjectValue;
  /** It runs only for the RPCs that stream, or only for the others. */
  streams?: boolean;
  /** The class that a handler serves in, and under which name. */
  view?: Pick<View, 'type' | 'made'> & { action: string };
  /** Whether it runs for a route, where it has patterns of its own. Undefined if that cannot be told. */
  appliesTo?: (route: Target, base: string) => boolean | undefined;
}

/** A version that goes before the whole path. What is nearest to a route holds. */
export interface LeadingVersion {
  version?: string;
  prefix?: string;
}

export interface Route {
  paths: readonly string[];
  /** Default: those of its router, or else any. */
  methods: readonly string[] | undefined;
  kind: Endpoint['kind'];
  site: string;
  steps: readonly Step[];
  handler: Step;
  version?: string;
  leading?: LeadingVersion;
  /** Tells it from its router's other routes, where that router is a whole application's. */
  group?: string;
  /** Its path is a name, which no prefix changes. */
  isNamed?: boolean;
  rpc?: { procedure: string; streams: boolean };
}

/** Where in setting up something was added. */
export interface Addition {
  branch?: Branch;
  solo?: SoloRun;
}

export type Entry = Addition &
  (
    | ({ type: 'route' } & Route)
    /** Without `paths`, it holds for all. */
    | { type: 'use'; paths: readonly string[] | undefined; steps: readonly Step[]; isExact?: boolean }
    | {
        type: 'mount';
        paths: readonly string[];
        child: Router;
        steps: readonly Step[];
        replacesPrefix?: boolean;
        /** It takes the place of the child's. */
        leading?: LeadingVersion;
        /** The child gets the requests for these paths, but sees each path whole; or with `strips`, without them. */
        nests?: 'whole' | 'strips';
      }
  );

export interface Router {
  /** Its methods are known to rules as `name.method`. */
  name: string;
  rule: RuleOf<'routers'>;
  framework: Framework;
  site: string;
  prefixes: readonly string[];
  methods?: readonly string[];
  version?: string;
  /** What stands before a version in a path. Missing if versions are no part of paths. */
  versionPrefix?: string;
  leading?: LeadingVersion;
  /** The server takes it off each path before any of the application's code or patterns see that. */
  outerPath?: string;
  /** The patterns of the routes that do not get its prefix. */
  unprefixed?: readonly Held[];
  /** What the project has added to the routers of its framework, by name. */
  members?: Map<string, Held>;
  /** Mounting it mounts its parent, whose routes it shares. */
  isView?: boolean;
  /** It only gathers what stands before one route. */
  isCopy?: boolean;
  entries: Entry[];
  /** It was not seen to be made, so what stands before it is not known. */
  isDetached?: boolean;
  /** Routes that were added to it count among those of this one. */
  parent?: Router;
  /** What is added to it takes its turn among the parent's entries. */
  isInline?: boolean;
}

export class Routers {
  readonly all: Router[] = [];
  /** They stand before all routes of their framework. */
  readonly everywhere: Step[] = [];
  private readonly shared = new Map<string, Router>();
  private readonly members = new Map<Framework, Map<string, Held>>();

  constructor(
    readonly applications: Applications,
    readonly policies: Policies,
    readonly registrations: Registrations,
  ) {}

  make(
    { rule, framework }: Pick<RouterKind, 'rule' | 'framework'>,
    site: string,
    parts?: Partial<Router>,
  ): Router {
    const { name, versionPrefix, fixedPrefix = '' } = rule;
    const members =
      framework.members.length > 0 ? remember(this.members, framework, () => new Map()) : undefined;
    const router: Router = {
      name,
      rule,
      framework,
      site,
      prefixes: [fixedPrefix],
      entries: [],
      versionPrefix,
      members,
      ...parts,
    };
    this.all.push(router);
    return router;
  }

  /** The only one of its kind, which no code needs to make. */
  only(kind: RouterKind, key = kind.rule.name): Router {
    const router = this.shared.get(key) ?? this.make(kind, key);
    this.shared.set(key, router);
    return router;
  }

  /** The shared one that a file makes or adds to. With `byFolder`, each application has its own. */
  sharedBy(kind: RouterKind, file: string, isMade = false): Router {
    const { name, byFolder } = kind.rule;
    const own = `${name} ${file.slice(0, file.lastIndexOf('/') + 1)}`;
    if (!byFolder || isMade) {
      return this.only(kind, byFolder ? own : name);
    }
    const keys = [...this.shared.keys()].filter((key) => key.startsWith(`${name} `)).sort();
    const key = keys.length === 1 ? keys[0] : keys.findLast((other) => own.startsWith(other));
    const router = this.only(kind, key);
    // It may belong to any of them.
    router.isDetached ||= key === undefined && keys.length > 1;
    return router;
  }
}

export function addTo(machine: Machine, router: Router, entry: Entry): void {
  const { branch, solo } = machine.thread;
  if (router.isInline && router.parent) {
    const child = { ...router, entries: [{ ...entry, branch, solo }] };
    addTo(machine, router.parent, { type: 'mount', paths: [''], child, steps: [] });
  } else {
    router.entries.push({ ...entry, branch, solo });
  }
}

export function isLive({ solo }: { solo?: SoloRun }): boolean {
  return !solo?.isDropped;
}
