// application.properties and application.yml, without what only a profile turns on.
import { FAILSAFE_SCHEMA, loadAll, YAMLException } from 'js-yaml';
import { FileFault } from '../../../base/file-fault';
import { type Deployment, settingKey, withSettings } from '../../../code/deployment';

type Entries = [key: string, value: string][];

/** A few aliases can stand for billions of keys. */
const MAX_NODES = 20_000;
const PROFILE = /^spring\.(profiles|config\.activate\.on-profile)$/;
const PERMISSION = /^quarkus\.http\.auth\.permission\.(.+)\.paths$/;

export function entriesOf(path: string, text: string): Entries {
  const documents = path.endsWith('.properties')
    ? text.split(/^#---\s*$/m).map(fromProperties)
    : fromYaml(text);
  return documents.filter((entries) => !entries.some(([key]) => PROFILE.test(key))).flat();
}

function fromProperties(text: string): Entries {
  return [
    ...text.replace(/\\\r?\n[ \t]*/g, '').matchAll(/^[ \t]*([^\s#!=:][^\s=:]*)[ \t]*[=: \t](.*)$/gm),
  ].map(([, key = '', value = '']) => [key, value.trim()]);
}

function fromYaml(text: string): Entries[] {
  let left = MAX_NODES;
  const flat = (value: unknown, key: string, depth: number): Entries => {
    if (Array.isArray(value) || typeof value === 'string') {
      return [
        [
          key,
          [value]
            .flat()
            .filter((item) => typeof item === 'string')
            .join(','),
        ],
      ];
    }
    return Object.entries(typeof value === 'object' && value && depth < 20 ? value : {}).flatMap(
      ([name, inner]) => (left-- > 0 ? flat(inner, key ? `${key}.${name}` : name, depth + 1) : []),
    );
  };
  try {
    // Maven replaces `@name@` before anything reads the file as YAML.
    const filtered = text.replace(/@([\w.-]+)@/g, (_, name: string) => `\${${name}}`);
    return loadAll(filtered, { schema: FAILSAFE_SCHEMA }).map((document) => flat(document, '', 0));
  } catch (error) {
    throw error instanceof YAMLException ? new FileFault(`it is not valid YAML (${error.reason})`) : error;
  }
}

/** Only what may be a path is kept, since the rest can hold secrets. */
export function pathSettings(entries: Entries): Record<string, string> {
  const all = Object.fromEntries(entries.map(([key, value]) => [settingKey(key), value]));
  return Object.fromEntries(
    Object.entries(all)
      .map(([key, value]) => [key, withSettings(withSettings(value, all), all)] as const)
      .filter(([key, value]) => value.startsWith('/') || /(path|prefix|version)$/.test(key)),
  );
}

/** Quarkus's permissions by path. */
export function permissionsIn(file: string, entries: Entries): Deployment['constraints'] {
  const values = new Map(entries);
  const listAt = (key: string): string[] | undefined =>
    values
      .get(`quarkus.http.auth.${key}`)
      ?.split(',')
      .map((item) => item.trim());
  return entries.flatMap(([key]) => {
    const name = PERMISSION.exec(key)?.[1];
    if (name === undefined || listAt(`permission.${name}.enabled`)?.[0] === 'false') {
      return [];
    }
    const [policy] = listAt(`permission.${name}.policy`) ?? [];
    const roles = listAt(`policy.${policy}.roles-allowed`);
    const isSignedIn = policy === 'authenticated' || roles?.includes('**');
    const needsRole = policy === 'deny' || roles !== undefined;
    return (listAt(`permission.${name}.paths`) ?? []).map((path) => ({
      file,
      name: `permission ${name}`,
      path: path.replace(/\/\*$/, '/**').replace(/([^/*])\*$/, '$1/**'),
      methods: listAt(`permission.${name}.methods`),
      grants: policy === 'permit' ? 'public' : isSignedIn ? 'authenticated' : needsRole ? 'role' : 'unknown',
      roles: isSignedIn ? [] : (roles ?? []),
    }));
  });
}
