// An application's roles, tenancy and assets. Code makes it, so it is the same in every run, with or without a model.
import { groupBy } from '../../base/collections';
import { formatCount, plural } from '../../base/format';
import { collapseSpaces, firstFew, sentences, shorten } from '../../base/text';
import type { Settings } from '../../config/settings';
import { pacedFlatMap, pacedGroupBy } from '../../platform/paced';
import { accessSchema } from '../../report/details/endpoints';
import { PROFILE_TOPICS, type Profile } from '../../report/details/security';
import { compareText } from '../../report/finding';
import { wordsOf } from '../../search/words';
import type { EndpointFacts } from '../../security/endpoints/facts';
import type { Masker } from '../../workspace/snapshot-types';
import { asFacts } from '../prompts/endpoint-facts';

const MAX_NAMED = 8;
const MAX_NAME_LENGTH = 40;
const TENANT =
  /^(tenant|org|organi[sz]ation|team|workspace|group|household|company|project|dept|department)s?$/;
/** One endpoint may name anything. */
const LEAST_TENANT_USES = 2;
const SAYS_NOTHING = /^(api|rest|v\d[\w.]*|[:{[<$*].*)?$/i;
const ACCESS_WORDS = {
  public: 'public',
  authenticated: 'for signed-in users',
  role: 'for a role',
  unknown: 'of unknown access',
};

/** What the team says of a topic replaces what was worked out. */
export async function profileOf(
  endpoints: readonly EndpointFacts[],
  { security }: Settings,
  masker: Masker,
): Promise<Profile> {
  const describe = { roles: rolesOf, tenancy: tenancyOf, assets: assetsOf };
  const profile: Profile = [];
  for (const topic of PROFILE_TOPICS) {
    const said = collapseSpaces(security.profile[topic]);
    if (said !== '') {
      profile.push({ topic, text: masker.text(said), by: 'team' });
    } else if (endpoints.length > 0) {
      profile.push({ topic, text: asFacts([await describe[topic](endpoints)], masker), by: 'code' });
    }
  }
  return profile;
}

async function rolesOf(endpoints: readonly EndpointFacts[]): Promise<string> {
  const byAccess = await pacedGroupBy(endpoints, ({ access }) => access);
  const counts = accessSchema.options.flatMap((access) => {
    const count = byAccess.get(access)?.length ?? 0;
    return count > 0 ? `${formatCount(count)} ${ACCESS_WORDS[access]}` : [];
  });
  const guards = await commonest(endpoints, (endpoint) => endpoint.guards.map(({ name }) => name));
  const roles = await commonest(endpoints, (endpoint) => endpoint.roles);
  return sentences(
    `${plural(endpoints.length, 'endpoint')}: ${counts.join(', ')}.`,
    guards ? `Guards: ${guards}.` : 'No guard was recognised.',
    roles ? `Roles and permissions: ${roles}.` : guards && 'No guard names a role.',
  );
}

async function tenancyOf(endpoints: readonly EndpointFacts[]): Promise<string> {
  const owners = await commonest(endpoints, ({ tables }) =>
    tables.flatMap(({ table, conditions }) =>
      conditions.flatMap(({ column, from }) =>
        from === 'user' && column !== '…' ? `${table}.${column}` : [],
      ),
    ),
  );
  const tenants = await commonest(endpoints, tenantWordsOf, LEAST_TENANT_USES);
  return (
    sentences(
      owners && `Queries tie rows to the signed-in user by ${owners}.`,
      tenants && `Going by names, data may belong to a tenant: ${tenants}.`,
    ) || 'No owner or tenant was seen in the endpoints’ queries and inputs.'
  );
}

/** From names such as `teamId`. */
function tenantWordsOf({ inputs, tables, functions }: EndpointFacts): string[] {
  const columns = tables.flatMap(({ conditions }) => conditions.map(({ column }) => column));
  return [...columns, ...[...inputs, ...functions].map(({ name }) => name)].flatMap((name) => {
    const [word = '', last = ''] = wordsOf(name).slice(-2);
    return /^(id|slug)$/.test(last) && TENANT.test(word) ? word : [];
  });
}

async function assetsOf(endpoints: readonly EndpointFacts[]): Promise<string> {
  const tables = await commonest(endpoints, (endpoint) => endpoint.tables.map(({ table }) => table));
  const resources = await commonest(endpoints, ({ path }) =>
    path
      .split('/')
      .filter((step) => !SAYS_NOTHING.test(step))
      .slice(0, 1),
  );
  return (
    sentences(tables && `Tables: ${tables}.`, resources && `Paths: ${resources}.`) ||
    'No table or resource was seen.'
  );
}

/** The names that most endpoints have. Empty if there is none. */
async function commonest(
  endpoints: readonly EndpointFacts[],
  namesOf: (endpoint: EndpointFacts) => readonly string[],
  least = 1,
): Promise<string> {
  const uses = groupBy(
    await pacedFlatMap(endpoints, (endpoint) => [...new Set(namesOf(endpoint))]),
    (name) => name,
  );
  const names = [...uses]
    .filter(([, each]) => each.length >= least)
    .sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || compareText(a, b))
    .map(([name]) => shorten(collapseSpaces(name), MAX_NAME_LENGTH));
  return firstFew(names, MAX_NAMED);
}
