import * as z from 'zod';
import { distinctBy } from '../../base/collections';
import { type PublishedPom, publishedPomSchema } from '../jvm/published-pom';
import { fetchLatest, fetchPom, queryVersions } from './deps-dev-client';
import type { KnownAdvisory, PackageVersion, RegistryFacts } from './lookup-types';
import { mergeAdvisories } from './merge-advisories';
import { fetchRecord, type Hit, hitSchema, queryOsv } from './osv-client';
import { osvRecordSchema } from './osv-record';
import { keyOf } from './public-packages';
import { type CachePlace, type Reply, ReplyCache } from './reply-cache';
import type { Service } from './service';

export interface Sources {
  cache: CachePlace;
  /** Undefined if nothing may be sent. */
  service: Service | undefined;
  isFresh: (reply: Reply<unknown> | undefined) => boolean;
}

/** `isWhole` is false if a part of the answer is missing or out of date. */
export type Gathered<T> = (Reply<T> & { isWhole: boolean }) | undefined;

const storedRecordSchema = z.object({
  modified: z.string(),
  record: osvRecordSchema,
  /** Unset in a record that was stored without the affected functions. */
  hasCode: z.boolean().optional(),
});
const factsSchema = z.object({ license: z.string().optional(), deprecated: z.string().optional() });

export async function gatherAdvisories(
  packages: readonly PackageVersion[],
  { cache, service, isFresh }: Sources,
): Promise<Gathered<KnownAdvisory[]>[]> {
  const hits = await ReplyCache.open(cache, 'hits', z.array(hitSchema));
  const records = await ReplyCache.open(cache, 'records', storedRecordSchema);
  // Two packages' hits may be of different ages, and the later record serves both.
  const hasRecord = ({ id, modified }: Hit): boolean => {
    const stored = records.get(id)?.value.modified;
    return stored !== undefined && (stored === modified || Date.parse(stored) > Date.parse(modified));
  };
  if (service) {
    const due = distinctBy(packages, keyOf).filter((entry) => !isFresh(hits.get(keyOf(entry))));
    await queryOsv(service, due, (entry, found) => hits.set(keyOf(entry), found));
    await hits.save();

    const lacking = packages
      .flatMap((entry) => hits.get(keyOf(entry))?.value ?? [])
      .filter((hit) => !hasRecord(hit) || !records.get(hit.id)?.value.hasCode)
      .sort((a, b) => a.modified.localeCompare(b.modified));
    await service.oneByOne(
      distinctBy(lacking, ({ id }) => id),
      async ({ id, modified }) =>
        records.set(id, { modified, hasCode: true, record: await fetchRecord(service, id) }),
    );
    await records.save();
  }

  return Promise.all(
    packages.map(async (entry) => {
      const reply = hits.get(keyOf(entry));
      if (!reply) {
        return undefined;
      }
      // A hit counts even if its record could not be had.
      const found = reply.value.map(({ id }) => records.get(id)?.value.record ?? { id });
      return { ...reply, value: await mergeAdvisories(found, entry), isWhole: reply.value.every(hasRecord) };
    }),
  );
}

export async function gatherPoms(
  packages: readonly PackageVersion[],
  { cache, service, isFresh }: Sources,
): Promise<Gathered<PublishedPom | null>[]> {
  const poms = await ReplyCache.open(cache, 'poms', publishedPomSchema.nullable());
  if (service) {
    const due = distinctBy(packages, keyOf).filter((entry) => !isFresh(poms.get(keyOf(entry))));
    await service.oneByOne(due, async (entry) => poms.set(keyOf(entry), await fetchPom(service, entry)));
    await poms.save();
  }
  return packages.map((entry) => {
    const reply = poms.get(keyOf(entry));
    return reply && { ...reply, isWhole: true };
  });
}

export async function gatherRegistry(
  packages: readonly (PackageVersion & { wantsLatest: boolean })[],
  { cache, service, isFresh }: Sources,
): Promise<Gathered<RegistryFacts>[]> {
  const versions = await ReplyCache.open(cache, 'versions', factsSchema);
  const latest = await ReplyCache.open(cache, 'latest', z.string().nullable());
  const nameKey = (entry: PackageVersion): string => keyOf({ ...entry, version: '' });
  if (service) {
    const due = distinctBy(packages, keyOf).filter((entry) => !isFresh(versions.get(keyOf(entry))));
    await queryVersions(service, due, (entry, facts) => versions.set(keyOf(entry), facts));
    await versions.save();

    // To a wrong address every package is unknown, so only those that were answered for are asked about.
    const wanted = packages.filter(
      (entry) =>
        entry.wantsLatest && isFresh(versions.get(keyOf(entry))) && !isFresh(latest.get(nameKey(entry))),
    );
    await service.oneByOne(distinctBy(wanted, nameKey), async (entry) =>
      latest.set(nameKey(entry), await fetchLatest(service, entry)),
    );
    await latest.save();
  }

  return packages.map((entry) => {
    const facts = versions.get(keyOf(entry));
    const newest = entry.wantsLatest ? latest.get(nameKey(entry)) : undefined;
    return (
      facts && {
        value: newest?.value ? { ...facts.value, latest: newest.value } : facts.value,
        fetchedAt: Math.min(facts.fetchedAt, newest?.fetchedAt ?? facts.fetchedAt),
        isWhole: !entry.wantsLatest || newest !== undefined,
      }
    );
  });
}
