// An endpoint that lacks the guard which its siblings have.
import { plural } from '../../../base/format';
import { pacedFilter, pacedFlatMap, pacedGroupBy } from '../../../platform/paced';
import type { EndpointFacts } from '../facts';
import { type AccessFlaw, isOpenByDesign, quoted, titleOf } from './flaw';

const MIN_GUARDED = 2;
const MIN_WITH_ROLE = 3;
const SAYS_NOTHING = /^(api|rest|app|v\d[\w.]*)?$/i;

export async function missingGuards(endpoints: readonly EndpointFacts[]): Promise<AccessFlaw[]> {
  const compared = await pacedFilter(
    endpoints,
    (endpoint) => endpoint.handler !== undefined && endpoint.kind !== 'page' && !isOpenByDesign(endpoint),
  );
  const groups = await pacedGroupBy(compared, familyOf);
  const guarded = [...groups.values()].filter((group) =>
    group.some(({ access }) => access === 'authenticated' || access === 'role'),
  );
  const confirming = await pacedGroupBy(await pacedFilter(endpoints, takesToken), familyOf);
  return pacedFlatMap(
    guarded.flatMap((group) => group.map((endpoint) => ({ endpoint, group }))),
    ({ endpoint, group }) => {
      const isLeft =
        endpoint.doubt !== undefined || isOptIn(endpoint, confirming.get(familyOf(endpoint)) ?? []);
      const flaw = isLeft ? undefined : flawOf(endpoint, group);
      return flaw ? [flaw] : [];
    },
  );
}

function familyOf({ router, path }: EndpointFacts): string {
  return `${router} ${path.split(/[/.]/).find((step) => !SAYS_NOTHING.test(step))}`;
}

/** To set a new password is no part of signing up. */
function takesToken({ access, inputs }: EndpointFacts): boolean {
  const takes = (sign: RegExp): boolean => inputs.some(({ name }) => sign.test(name));
  return access === 'public' && takes(/^token$/i) && !takes(/passw(or)?d/i);
}

/** Anyone may sign up for something, where the new row is then confirmed or managed by a token and with no account. */
function isOptIn({ access, method, tables }: EndpointFacts, confirming: readonly EndpointFacts[]): boolean {
  const isConfirmed = (created: string): boolean =>
    confirming.some((other) =>
      other.tables.some(({ table, does }) => does === 'update' && table === created),
    );
  return (
    access === 'public' &&
    method === 'POST' &&
    tables.some(({ table, does }) => does === 'create' && isConfirmed(table))
  );
}

function changes({ method, tables }: EndpointFacts): boolean {
  return (
    /^(POST|PUT|PATCH|DELETE)$/.test(method) ||
    (method === 'ANY' && tables.some(({ does }) => does !== 'read'))
  );
}

/** An empty page, or the answer to whether a name is taken. */
function givesLittle({ tables, templates, inputs, path }: EndpointFacts): boolean {
  return templates.length > 0
    ? tables.length + inputs.length === 0
    : /unique|exists|availab|taken/i.test(path) && tables.every(({ does }) => does === 'read');
}

function flawOf(endpoint: EndpointFacts, group: readonly EndpointFacts[]): AccessFlaw | undefined {
  const { access, method, tables, path } = endpoint;
  if (access === 'role' || access === 'unknown' || endpoint.onlyRedirects) {
    return undefined;
  }
  const siblings = group.filter(
    (other) =>
      other.at.line !== endpoint.at.line ||
      other.at.file !== endpoint.at.file ||
      other.handler?.at.line !== endpoint.handler?.at.line,
  );
  // Many applications let anyone read what only some may change, so like is compared with like.
  const alike = siblings.filter((other) => changes(other) === changes(endpoint));
  const isStricter = (other: EndpointFacts): boolean =>
    other.access === 'role' || (access === 'public' && other.access === 'authenticated');
  const stricter = siblings.filter(isStricter);
  const isOddOneOut =
    alike.length >= (changes(endpoint) ? 1 : MIN_GUARDED) &&
    alike.every(isStricter) &&
    stricter.length * 2 > siblings.length;
  // Anyone may create an account, and a user may work on what is theirs.
  const isSignUp =
    method === 'POST' &&
    access === 'public' &&
    /^(?!.*admin).*\/(users?|accounts?|customers?)\/?$/i.test(path);
  const isOwn =
    endpoint.mayCheckOwner ||
    tables.some(({ conditions }) => conditions.some(({ from }) => from === 'user')) ||
    /\/(me|self|profile|my\w*)\b/.test(path);
  const isEnough =
    access === 'public'
      ? stricter.length >= MIN_GUARDED && !isSignUp
      : stricter.length >= MIN_WITH_ROLE &&
        !isOwn &&
        !givesLittle(endpoint) &&
        alike.length >= MIN_GUARDED &&
        stricter.length === siblings.length;
  const [example] = alike;
  const guard = example?.guards.findLast(({ grants }) => grants === example.access);
  if (!isOddOneOut || !isEnough || !example || !guard) {
    return undefined;
  }
  return {
    weakness: access === 'public' ? 'missing-authentication' : 'missing-authorization',
    endpoint,
    confidence: access === 'public' && /^(PUT|PATCH|DELETE)$/.test(method) ? 'high' : 'medium',
    note: `${quoted(titleOf(endpoint))} has ${access === 'public' ? 'no guard' : 'no check of a role'}, unlike ${plural(stricter.length, 'endpoint')} beside it. ${quoted(titleOf(example))} has ${quoted(guard.name)}.`,
    evidence: [{ at: example.at, message: `${titleOf(example)} is guarded by ${guard.name}` }],
  };
}
