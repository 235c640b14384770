// A record that is fetched or changed by the caller's id, without the owner's condition that is used elsewhere.
import { groupBy } from '../../../base/collections';
import { pacedFlatMap, pacedGroupBy } from '../../../platform/paced';
import type { TableCondition } from '../../../report/details/endpoints';
import type { EndpointFacts } from '../facts';
import { type AccessFlaw, isOpenByDesign, quoted, titleOf } from './flaw';

type Use = EndpointFacts['tables'][number] & { endpoint: EndpointFacts };

const KEY = /^(_?id|pk|uu?id)$/i;
const OWNER = /^(user|owner|account|customer)id$/;

function plain(column: string): string {
  return column.replace(/[_.]/g, '').toLowerCase();
}

function ownerIn({ conditions }: Use): TableCondition | undefined {
  return conditions.find(({ from, column }) => from === 'user' && column !== '…');
}

export async function missingOwners(endpoints: readonly EndpointFacts[]): Promise<AccessFlaw[]> {
  const uses = await pacedFlatMap(endpoints, (endpoint) =>
    endpoint.tables.filter(({ does }) => does !== 'create').map((use) => ({ ...use, endpoint })),
  );
  const byTable = await pacedGroupBy(uses, ({ table }) => plain(table));
  const flaws = await pacedFlatMap(byTable.values(), (ofTable) => {
    const own = ofTable.filter(ownerIn);
    const owned = own.length > 0 ? own : ownedAlike(ofTable, uses);
    if (owned.length === 0) {
      return [];
    }
    const checkedPaths = new Set(ofTable.filter(checksOwner).map(({ endpoint }) => endpoint.path));
    const open = ofTable.filter((use) => isLeftOpen(use, checkedPaths));
    // What any user can list is no secret.
    const isListed = ofTable.some(
      ({ does, conditions, endpoint, at }) =>
        does === 'read' &&
        endpoint.tables.every((other) => other.does === 'read') &&
        (endpoint.access === 'public'
          ? conditions.every(({ from }) => from !== 'user')
          : endpoint.access !== 'role' && conditions.length === 0) &&
        !open.some((use) => use.at.file === at.file && use.at.line === at.line),
    );
    const compared = [...ofTable.filter(({ endpoint }) => endpoint.access === 'authenticated'), ...open];
    return compared.flatMap((use) => flawOf(use, owned, isListed) ?? []);
  });
  return [...groupBy(flaws, ({ endpoint }) => endpoint).values()].flatMap(([first]) => first ?? []);
}

/** Anyone can pick a row by its key, at a path where another method checks whose row it is. */
function isLeftOpen({ endpoint, conditions }: Use, checkedPaths: ReadonlySet<string>): boolean {
  return (
    endpoint.access === 'public' &&
    conditions.some(({ from, column }) => from === 'caller' && KEY.test(column)) &&
    checkedPaths.has(endpoint.path)
  );
}

function checksOwner(use: Use): boolean {
  return use.endpoint.access === 'authenticated' && Boolean(use.endpoint.mayCheckOwner || ownerIn(use));
}

/** For a table that is only ever reached by its owner's id: the uses of others that take that id from the user. */
function ownedAlike(ofTable: readonly Use[], all: readonly Use[]): Use[] {
  const [column] = ofTable
    .flatMap(({ conditions }) => conditions.map((one) => plain(one.column)))
    .filter((name) => OWNER.test(name));
  const isAlways = ofTable.every(({ conditions }) => conditions.some((one) => plain(one.column) === column));
  return isAlways ? all.filter((use) => plain(ownerIn(use)?.column ?? '') === column) : [];
}

function flawOf(use: Use, owned: readonly Use[], isListed: boolean): AccessFlaw | undefined {
  const { endpoint, conditions, does, table } = use;
  const isRead = does === 'read';
  if (endpoint.doubt || endpoint.mayCheckOwner || endpoint.isCut || (isRead && isListed)) {
    return undefined;
  }
  // Everyone reads their own account by its key, which does not make the others' private.
  const example = owned.find(
    (other) =>
      other.endpoint !== endpoint &&
      (KEY.test(ownerIn(other)?.column ?? '')
        ? !isRead && other.does !== 'read'
        : !isRead || other.does === 'read'),
  );
  const column = example && ownerIn(example)?.column;
  if (!example || column === undefined || isOpenByDesign(endpoint)) {
    return undefined;
  }
  const isOwnerColumn = (condition: TableCondition): boolean => plain(condition.column) === plain(column);
  const isChosen = conditions.some(
    (condition) => condition.from === 'caller' && (KEY.test(condition.column) || isOwnerColumn(condition)),
  );
  const mayBeScoped = conditions.some(
    (condition) =>
      condition.from === 'user' ||
      condition.column === '…' ||
      (condition.from === 'other' && isOwnerColumn(condition)),
  );
  const isCheckedApart = endpoint.tables.some(
    (other) =>
      other.conditions.some(({ from }) => from === 'user') &&
      other.conditions.some(({ from }) => from !== 'user'),
  );
  if (!isChosen || mayBeScoped || isCheckedApart) {
    return undefined;
  }
  return {
    weakness: 'missing-owner-check',
    endpoint,
    confidence: 'medium',
    note: `${quoted(titleOf(endpoint))} ${does}s a row of ${quoted(table)} that the caller picks. ${quoted(titleOf(example.endpoint))} limits ${example.table === table ? 'that table' : quoted(example.table)} to the signed-in user by ${quoted(column)}.`,
    evidence: [
      { at: example.at, message: `${titleOf(example.endpoint)} takes ${column} from the signed-in user` },
      { at: use.at, message: 'Here the caller alone picks the row' },
    ],
  };
}
