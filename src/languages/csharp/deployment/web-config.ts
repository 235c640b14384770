// Who may reach a path, by the `authorization` sections of an application's `web.config` files.
import { posix } from 'node:path';
import { FileFault } from '../../../base/file-fault';
import type { Deployment } from '../../../code/deployment';
import { walkXml } from '../../../platform/xml';

type Constraint = Deployment['constraints'][number];

interface Rule {
  /** The folder or the file that it holds for, in lower case. Empty for the whole application. */
  scope: string;
  allows: boolean;
  users: string[];
  roles: string[];
  verbs: string[];
}

const VERBS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'];

/** `files` are the application's, relative to its `root`. */
export function constraintsIn(
  configs: readonly string[],
  root: string,
  files: readonly string[],
  textOf: (path: string) => string | undefined,
): Pick<Deployment, 'constraints' | 'faults'> {
  const faults: Deployment['faults'] = [];
  const ordered = configs.toSorted((a, b) => b.length - a.length);
  const rules = ordered.flatMap((file) => {
    try {
      return rulesIn(textOf(file) ?? '', posix.dirname(file.slice(root.length)));
    } catch (error) {
      if (!(error instanceof FileFault)) {
        throw error;
      }
      faults.push({ file, reason: error.message });
      return [];
    }
  });
  const scopes = [...new Set(rules.map(({ scope }) => scope))].sort((a, b) => b.length - a.length);
  const constraints = scopes.flatMap((scope) => {
    // The nearest rules come first, and the first that is about a caller decides.
    const own = scopes
      .filter((outer) => outer === '' || `${scope}/`.startsWith(`${outer}/`))
      .flatMap((outer) => rules.filter((rule) => rule.scope === outer));
    const spelled = files
      .find((file) => `${file.toLowerCase()}/`.startsWith(`${scope}/`))
      ?.slice(0, scope.length);
    const place = {
      file: ordered.at(-1) ?? '',
      name: 'authorization',
      path: posix.join('/', spelled ?? scope, '**'),
    };
    const verbs = own.some((rule) => rule.verbs.length > 0) ? VERBS : [undefined];
    return own.every(({ allows }) => allows)
      ? []
      : verbs.map((verb) => ({
          ...place,
          methods: verb === undefined ? undefined : [verb],
          ...accessBy(own.filter((rule) => rule.verbs.length === 0 || rule.verbs.includes(verb ?? ''))),
        }));
  });
  return { constraints, faults };
}

/** `?` is whoever is not signed in, and `*` everyone. */
function accessBy(rules: readonly Rule[]): Pick<Constraint, 'grants' | 'roles'> {
  if (rules.find(({ users }) => users.includes('?') || users.includes('*'))?.allows !== false) {
    return { grants: 'public', roles: [] };
  }
  const last = rules.findIndex(({ users }) => users.includes('*'));
  return rules[last]?.allows === false
    ? {
        grants: 'role',
        roles: rules
          .slice(0, last)
          .flatMap(({ allows, roles, users }) => (allows ? [...roles, ...users] : [])),
      }
    : { grants: 'authenticated', roles: [] };
}

function rulesIn(text: string, folder: string): Rule[] {
  const rules: Rule[] = [];
  const open: string[] = [];
  let location = '';
  const listed = (value = ''): string[] =>
    value
      .split(',')
      .map((item) => item.trim())
      .filter(Boolean);
  if (text.includes('<authorization')) {
    walkXml(text, {
      open: (name, { path = '', users, roles, verbs, accessType = name }) => {
        location = name === 'location' ? path.replaceAll('\\', '/') : location;
        if (open.at(-1) === 'authorization' && /^(?:allow|deny)$/i.test(accessType)) {
          const scope = posix
            .join('/', folder, location)
            .replace(/^\/|\/$/g, '')
            .toLowerCase();
          const allows = accessType.toLowerCase() === 'allow';
          rules.push({
            scope,
            allows,
            users: listed(users),
            roles: listed(roles),
            verbs: listed(verbs?.toUpperCase()),
          });
        }
        open.push(name);
      },
      close: (name) => {
        location = name === 'location' ? '' : location;
        open.pop();
      },
    });
  }
  return rules;
}
