import { groupBy, memoise } from '../../base/collections';
import { ACCESS_LEVELS, type Endpoint, type EndpointsDetails } from '../../report/details/endpoints';
import { ACCESS_LOOKS, endpointName } from '../../report/endpoint-wording';
import { compareText } from '../../report/finding';
import type { EndpointsPlace } from '../navigation';

/** A prefix with more endpoints than this is divided by the next step. */
const LARGE_GROUP = 40;
/** It says nothing of what lies under it. */
const GENERAL_STEP = /(?:^|\/)(?:api|rest|v\d\w*)$/i;
const NEXT_STEP = /^(?:[/.]?[\p{L}\p{N}_-]+|\/?\$\{[^}]*\})(?:(?<=^\/.*)[\w.-]*)?(?=[/.]|$)/u;

export interface EndpointGroup {
  name: string;
  endpoints: Endpoint[];
}

/** Made from all the endpoints, so that a filter renames no group. */
const prefixesOf = memoise(({ endpoints }: EndpointsDetails): Map<Endpoint, string> => {
  const prefixes = new Map<Endpoint, string>();
  const divide = (prefix: string, all: readonly Endpoint[]): void => {
    const isDivided = prefix === '' || all.length > LARGE_GROUP || GENERAL_STEP.test(prefix);
    const nextOf = ({ path }: Endpoint): string =>
      (isDivided && NEXT_STEP.exec(path.slice(prefix.length))?.[0]) || '';
    for (const [step, some] of groupBy(all, nextOf)) {
      if (step !== '' && some.length > 1) {
        divide(prefix + step, some);
      } else {
        for (const endpoint of some) {
          prefixes.set(endpoint, prefix || '/');
        }
      }
    }
  };
  divide('', endpoints);
  return prefixes;
});

/** For endpoints of one name in several files, as in two applications: the start of the path that tells them apart. */
export const homesOf = memoise(({ endpoints }: EndpointsDetails): Map<Endpoint, string> => {
  const homes = new Map<Endpoint, string>();
  for (const twins of groupBy(endpoints, endpointName).values()) {
    const paths = twins.map(({ file }) => file.split('/'));
    const fork = paths[0]?.findIndex((step, index) => paths.some((other) => other[index] !== step)) ?? -1;
    for (const twin of fork === -1 ? [] : twins) {
      homes.set(
        twin,
        twin.file
          .split('/', fork + 1)
          .slice(-2)
          .join('/'),
      );
    }
  }
  return homes;
});

/** `shown` are some of the details' endpoints, and keep their order within a group. */
export function groupEndpoints(
  details: EndpointsDetails,
  shown: readonly Endpoint[],
  grouping: EndpointsPlace['grouping'],
): EndpointGroup[] {
  const labels = ACCESS_LEVELS.map((access) => ACCESS_LOOKS[access].label);
  const nameOf = {
    prefix: (endpoint: Endpoint) => prefixesOf(details).get(endpoint) ?? '/',
    access: ({ access }: Endpoint) => ACCESS_LOOKS[access].label,
    file: ({ file }: Endpoint) => file,
  }[grouping];
  return [...groupBy(shown, nameOf)]
    .map(([name, endpoints]) => ({ name, endpoints }))
    .sort((a, b) =>
      grouping === 'access' ? labels.indexOf(a.name) - labels.indexOf(b.name) : compareText(a.name, b.name),
    );
}
