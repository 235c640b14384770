import { plural } from '../../base/format';
import { oneLine } from '../../base/printable';
import type { LookupOffer } from './lookup-types';

const EXAMPLES = 3;

/** What a yes allows, in plain text. */
export function describeOffer({ destinations, packages }: LookupOffer): string {
  const examples = packages.slice(0, EXAMPLES).map(({ name, version }) => oneLine(`${name} ${version}`));
  return [
    ...destinations.map((destination) => `To: ${destination}`),
    `What: the ecosystem, name and version of ${plural(packages.length, 'package')}, such as ${examples.join(', ')}`,
    'For: known vulnerabilities, newer versions and licences',
    '',
    'No code and no file names are sent. Packages that may come from a private registry, git or a folder are left out, as are those in the setting dependencies.privatePackages.',
  ].join('\n');
}
