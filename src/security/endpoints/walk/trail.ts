import type { Input } from '../../../report/details/endpoints';
import type { ObjectValue } from '../evaluator/values';
import type { SavedBehaviour } from '../facts';
import type { TableUse } from './tables';

export type Check = Pick<SavedBehaviour['guards'][number], 'name' | 'at' | 'kind'>;

/** What a run left. */
export class Trail {
  /** On some path the request is served, or handed on. */
  passes = false;
  /** On some path it is turned away for who is asking. */
  denies = false;
  /** A denial was thrown where any error is caught, or returned to the project's own code. */
  deniesInTry = false;
  /** On some path a handler redirects, and not to a page for signing in. */
  isDiverted = false;
  /** The handler makes a redirect; and it calls, writes or answers anything else. */
  redirects = false;
  doesMore = false;
  doubt: string | undefined;
  /** A library's wrapper that no rule describes. */
  wrapper: ObjectValue | undefined;
  /** Where the user or a credential was first read, and where a role was. */
  identityRead: Check | undefined;
  roleRead: Check | undefined;
  usesAbsentUser = false;
  readsPath = false;
  entersHandler = false;
  /** Its path was found in a table of those that need no sign-in. */
  isExempt = false;
  /** It tells the framework who the user is, so turning some away is no demand. */
  signsIn = false;
  mayCheckOwner = false;
  /** It asks a policy of the project's, which may look at whose record it is. */
  asksPolicy = false;
  /** The steps ran out; or only some calls were not followed. */
  isCut = false;
  isThinned = false;
  readonly roles = new Set<string>();
  /** The keywords and positions under which a decorator hands the user on. */
  readonly users = new Set<string | number>();
  readonly inputs: Input[] = [];
  readonly tables: TableUse[] = [];
  readonly sinks: SavedBehaviour['sinks'] = [];
  readonly templates = new Set<string>();
  readonly models = new Set<string>();
  /** With the depth of each. */
  readonly functions = new Map<string, number>();
}
