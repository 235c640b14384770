import { unescape as unescapeQuery } from 'node:querystring';
import { parseSyml } from '@yarnpkg/parsers';
import satisfies from 'semver/functions/satisfies';
import * as z from 'zod';
import { FileFault, refuseMergeConflict } from '../../base/file-fault';
import { formatCount } from '../../base/format';
import { dependOn, type Lock, type LockedPackage, type Origin, peersOf, type Resolution } from './lock';
import { originOf, splitName, unalias } from './specifiers';
import { missingEntry, parseYaml, rangesSchema, refuseBlank, syntaxFault } from './syntax';

/** Yarn 1's parser keeps an object for each character of a line. */
const MAX_LINE_LENGTH = 100_000;

const entrySchema = z.object({
  version: z.string(),
  /** Yarn 1. */
  resolved: z.string().optional(),
  /** Berry. */
  resolution: z.string().optional(),
  dependencies: rangesSchema,
  optionalDependencies: rangesSchema,
  peerDependencies: rangesSchema,
});
type Entry = z.infer<typeof entrySchema>;

const parserErrorSchema = z.object({ location: z.object({ start: z.object({ line: z.number() }) }) });

/** What a `yarn.lock` leaves to the manifests. */
export interface YarnContext {
  isMemberName(name: string): boolean;
  resolutions: Record<string, string>;
}

/** Yarn 1 and Berry. Both list entries under the requests, such as `name@range`, that they answer. */
export function parseYarnLock(text: string, context: YarnContext): Lock {
  refuseBlank(text);
  const isBerry = /^"?__metadata"?:/m.test(text);
  const table = z.record(z.string(), z.unknown()).parse(isBerry ? parseYaml(text)[0] : parseClassic(text));
  const requests = new Requests(context);
  const entries = new Map<LockedPackage, Entry>();
  const members: string[] = [];

  for (const [key, value] of Object.entries(table).filter(([name]) => name !== '__metadata')) {
    const { data: entry } = entrySchema.safeParse(value);
    if (!entry || (isBerry && !entry.resolution)) {
      throw new FileFault(
        `it is cut off or was edited by hand: the entry of ${splitName(key).name} is incomplete`,
      );
    }
    const keys = key.split(/, */);
    const folder = /^.[^@]*@workspace:(.*)$/.exec(entry.resolution ?? '')?.[1];
    const locked = isBerry ? berryPackage(entry) : classicPackage(keys[0] ?? key, entry);
    entries.set(locked, entry);
    requests.add(keys, folder === undefined ? locked : 'member');
    if (folder !== undefined) {
      members.push(folder === '.' ? '' : folder);
    }
  }
  if (isBerry && members.length === 0) {
    throw missingEntry('the project itself');
  }

  for (const [from, entry] of entries) {
    for (const [name, range] of Object.entries({ ...entry.dependencies, ...entry.optionalDependencies })) {
      const target = requests.find(name, range);
      if (!target) {
        throw missingEntry(name);
      }
      dependOn(from, target, unalias(name, range).range);
    }
  }
  return {
    manager: isBerry ? 'yarn-berry' : 'yarn-classic',
    packages: requests.packages(),
    members: isBerry ? members : undefined,
    peers: peersOf(entries.values()),
    resolve: (_folder, name, range) => requests.find(name, range),
  };
}

class Requests {
  private readonly byName = new Map<string, Map<string, LockedPackage | 'member'>>();
  private readonly forced: { name: string; asked: string; given: string }[];

  constructor(private readonly context: YarnContext) {
    // A pattern such as `parent/name` or `name@range` ends in the request that it replaces.
    this.forced = Object.entries(context.resolutions).map(([pattern, given]) => {
      const [, name = '', asked = ''] = /(?:^|\/)((?:@[^/@]+\/)?[^/@]+)(?:@([^/]*))?$/.exec(pattern) ?? [];
      return { name, asked: plain(asked), given };
    });
  }

  add(keys: string[], target: LockedPackage | 'member'): void {
    for (const { name, rest } of keys.map(splitName)) {
      this.byName.set(name, (this.byName.get(name) ?? new Map()).set(plain(rest), target));
    }
  }

  packages(): LockedPackage[] {
    const targets = new Set([...this.byName.values()].flatMap((byRange) => [...byRange.values()]));
    return [...targets].filter((target) => target !== 'member');
  }

  find(name: string, range: string): Resolution {
    const byRange = this.byName.get(name);
    const forced = this.forced.find(
      (each) => each.name === name && ['', plain(range)].includes(each.asked),
    )?.given;
    const exact =
      byRange?.get(plain(range)) ?? (forced === undefined ? undefined : byRange?.get(plain(forced)));
    if (exact) {
      return exact;
    }
    if (this.context.isMemberName(name)) {
      return 'member';
    }
    // Yarn rewrites some requests, such as paths and patches, before it lists them.
    const candidates = [...(byRange?.values() ?? [])];
    const fitting = candidates.find(
      (each) => each !== 'member' && satisfies(each.version ?? '', plain(range)),
    );
    const isRewritten = forced !== undefined || originOf(plain(range)).kind !== 'registry';
    return fitting ?? (isRewritten ? candidates[0] : undefined);
  }
}

function plain(range: string): string {
  return range.replace(/^npm:|::.*$/g, '');
}

function parseClassic(text: string): unknown {
  const lines = text.split('\n').map((line) => line.trimEnd());
  if (lines.some((line) => line.length > MAX_LINE_LENGTH)) {
    throw new FileFault(`it has a line longer than the limit of ${formatCount(MAX_LINE_LENGTH)} characters`);
  }
  refuseMergeConflict(text);
  try {
    // The library knows the old format only by this comment.
    return parseSyml(`# yarn lockfile v1\n${lines.join('\n')}`) ?? {};
  } catch (error) {
    const { data } = parserErrorSchema.safeParse(error);
    throw data
      ? syntaxFault('for Yarn', text, data.location.start.line - 1)
      : new FileFault('it is not a Yarn lockfile');
  }
}

function classicPackage(key: string, { version, resolved }: Entry): LockedPackage {
  const { name: alias, rest } = splitName(key);
  const { name, range } = unalias(alias, rest);
  const asked = originOf(range);
  const origin = asked.kind === 'registry' ? { ...asked, url: resolved } : asked;
  return { name, version, origin, dependencies: [] };
}

function berryPackage({ version, resolution = '' }: Entry): LockedPackage {
  const { name, rest } = splitName(resolution);
  return {
    name,
    version: version === '0.0.0-use.local' ? null : version,
    origin: berryOrigin(rest),
    dependencies: [],
  };
}

function berryOrigin(reference: string): Origin {
  if (reference.startsWith('patch:')) {
    const [patched = ''] = reference.slice('patch:'.length).split('#');
    return berryOrigin(unescapeQuery(splitName(patched).rest));
  }
  if (reference.startsWith('npm:')) {
    const url = new URLSearchParams(reference.split('::')[1]).get('__archiveUrl');
    return { kind: 'registry', url: url ?? undefined };
  }
  return originOf(reference);
}
