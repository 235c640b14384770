// How endpoints are described, in every format and in the editor.
import { formatCount, plural } from '../base/format';
import { firstFew } from '../base/text';
import type { Access, ChangedEndpoint, Endpoint, EndpointChanges, GuardKind } from './details/endpoints';
import type { Finding } from './finding';

const NAMED = 10;

/** `icon` is the name of a codicon. */
export const ACCESS_LOOKS: Record<Access, { label: string; icon: string; meaning: string }> = {
  public: { label: 'Public', icon: 'globe', meaning: 'Anyone can call it' },
  unknown: { label: 'Unknown', icon: 'question', meaning: 'It could not be told who can call it' },
  authenticated: { label: 'Signed in', icon: 'key', meaning: 'It needs a sign-in' },
  role: { label: 'Role', icon: 'shield', meaning: 'It needs a role or permission' },
};

const GUARD_KINDS: Record<GuardKind, string> = {
  configuration: 'security configuration',
  global: 'on the whole application',
  router: 'on the router',
  middleware: 'middleware',
  annotation: 'annotation',
  dependency: 'dependency',
  wrapper: 'wrapper',
  check: 'check in the code',
};
/** A sink is named for what it takes, since its weakness would read as a finding. */
const SINK_NAMES = new Map([
  ['sql-injection', 'SQL query'],
  ['nosql-injection', 'NoSQL query'],
  ['nosql-operator', 'NoSQL filter'],
  ['command-injection', 'command'],
  ['argument-injection', 'program’s arguments'],
  ['code-injection', 'evaluated code'],
  ['template-injection', 'template text'],
  ['path-traversal', 'file path'],
  ['unsafe-deserialization', 'deserialized data'],
  ['xxe', 'parsed XML'],
  ['ssrf', 'outgoing request'],
  ['open-redirect', 'redirect'],
  ['xss', 'HTML output'],
  ['log-injection', 'log entry'],
]);
const TABLE_VERBS = { read: 'Reads', create: 'Creates', update: 'Updates', delete: 'Deletes' };
const CONDITION_SOURCES = { caller: ' from the request', user: ' of the signed-in user', other: '' };

type Named = Pick<Endpoint, 'method' | 'path'> & Partial<Pick<Endpoint, 'kind'>>;
type Guarded = Pick<Endpoint, 'access'> & Partial<Pick<Endpoint, 'roles'>>;

export function methodOf({ method, kind = 'http' }: Named): string {
  return method === 'ANY' && kind !== 'http' ? kind : method;
}

export function endpointName(endpoint: Named): string {
  return `${methodOf(endpoint)} ${endpoint.path}`;
}

/** In the words of the JSON, for documents. */
export function describeAccess({ access, roles = [] }: Guarded): string {
  return roles.length > 0 ? `${access}: ${roles.join(', ')}` : access;
}

export function accessLabel({ access, roles = [] }: Guarded): string {
  const { label } = ACCESS_LOOKS[access];
  return access === 'role' && roles.length > 0 ? `${label}: ${firstFew(roles, 2)}` : label;
}

/** Empty if no endpoint is known to reach it. */
export function describeReach({ endpoints = [] }: Finding): string {
  const names = endpoints.map((endpoint) => `${endpointName(endpoint)} (${endpoint.access})`);
  return names.length > 0 ? `Reached from: ${firstFew(names, NAMED)}` : '';
}

export function describeInputs({ inputs }: Endpoint): string {
  return inputs.map((input) => (input.name ? `${input.name} (${input.in})` : input.in)).join(', ');
}

export interface EndpointStep {
  /** What kind of step it is, such as "Guard". */
  title: string;
  icon: string;
  name: string;
  note: string;
  file: string;
  line: number;
}

/** The way of a request: from the route through its guards and handler to tables and sinks. */
export function stepsOf(endpoint: Endpoint): EndpointStep[] {
  const { framework, guards, handler, tables, sinks } = endpoint;
  const step = (
    { file, line }: Pick<Endpoint, 'file' | 'line'>,
    title: string,
    icon: string,
    name: string,
    note = '',
  ): EndpointStep => ({ title, icon, name, note, file, line });
  const guardStep = (guard: Endpoint['guards'][number]): EndpointStep => {
    const needs = guard.grants === 'role' ? 'needs a role' : 'needs a sign-in';
    const note = `${needs}, ${GUARD_KINDS[guard.kind]}`;
    return step(guard, 'Guard', ACCESS_LOOKS[guard.grants].icon, guard.name, note);
  };
  const tableStep = (use: Endpoint['tables'][number]): EndpointStep => {
    const by = use.conditions.map(({ column, from }) => column + CONDITION_SOURCES[from]).join(', ');
    return step(use, TABLE_VERBS[use.does], 'database', use.table, by && `by ${by}`);
  };
  return [
    step(endpoint, 'Route', 'plug', endpointName(endpoint), framework),
    ...guards.filter(({ kind }) => kind !== 'check').map(guardStep),
    ...(handler ? [step(handler, 'Handler', 'symbol-function', handler.name || '(no name)')] : []),
    ...guards.filter(({ kind }) => kind === 'check').map(guardStep),
    ...tables.map(tableStep),
    ...sinks.map((sink) =>
      step(
        sink,
        'Sink',
        'zap',
        SINK_NAMES.get(sink.weakness) ?? `for ${sink.weakness}`,
        sink.hasInput ? 'gets request data' : '',
      ),
    ),
  ];
}

export function describeGuards(endpoint: ChangedEndpoint): string {
  const by = endpoint.guards.length > 0 ? `, by ${endpoint.guards.join(', ')}` : '';
  return describeAccess(endpoint) + by;
}

export function describeWeakening(endpoint: EndpointChanges['weakened'][number]): string {
  const [before, now] = [describeAccess(endpoint.before), describeAccess(endpoint)];
  const lost = endpoint.lostGuards.length > 0 ? `; lost ${endpoint.lostGuards.join(', ')}` : '';
  return (before === now ? `still ${now}` : `was ${before}, now ${now}`) + lost;
}

/** One sentence. Empty if none changed. */
export function describeEndpointChanges({ added, removed, weakened }: EndpointChanges): string {
  const counted = (some: readonly ChangedEndpoint[], what: string, open: string): string | false => {
    const count = some.filter(({ access }) => access === 'public').length;
    return some.length > 0 && `${formatCount(some.length)} ${what}${count > 0 ? ` (${count} ${open})` : ''}`;
  };
  const parts = [
    counted(weakened, 'less guarded', 'now public'),
    counted(added, 'added', 'public'),
    removed.length > 0 && `${formatCount(removed.length)} removed`,
  ].filter(Boolean);
  const total = added.length + removed.length + weakened.length;
  return total > 0 ? `${plural(total, 'endpoint')} changed: ${parts.join(', ')}.` : '';
}
