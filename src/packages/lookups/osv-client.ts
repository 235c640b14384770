import * as z from 'zod';
import { distinctBy } from '../../base/collections';
import { oneLine } from '../../base/printable';
import { shorten } from '../../base/text';
import { maskText } from '../../workspace/secrets/mask';
import type { PackageVersion } from './lookup-types';
import { nugetSpellings } from './nuget-spellings';
import { advisoryIdSchema, type OsvRecord, osvRecordSchema } from './osv-record';
import { canonicalName } from './public-packages';
import { checkPageCount, type Service } from './service';

const BATCH_SIZE = 1000;
const MAX_SUMMARY_LENGTH = 300;

export const hitSchema = z.object({ id: advisoryIdSchema, modified: z.string().default('') });
export type Hit = z.infer<typeof hitSchema>;

// An error in place of a result must not read as "no advisories".
const resultSchema = z.object({
  vulns: z.array(hitSchema).nullish(),
  next_page_token: z.string().nullish(),
  error: z.never().optional(),
});
const fullRecordSchema = osvRecordSchema.extend({ details: z.string().nullish() });

/** Reports a package's hits once each spelling of its name has been answered for. */
export function queryOsv(
  service: Service,
  packages: readonly PackageVersion[],
  onAnswer: (entry: PackageVersion, hits: Hit[]) => void,
): Promise<void> {
  const spelt = packages.flatMap((entry) => {
    const names = entry.ecosystem === 'NuGet' ? nugetSpellings(entry.name) : [entry.name];
    const answers: Hit[][] = [];
    const add = (hits: Hit[]): void => {
      if (answers.push(hits) >= names.length) {
        onAnswer(
          entry,
          distinctBy(answers.flat(), ({ id }) => id),
        );
      }
    };
    return names.map((name) => ({ ...entry, name, add }));
  });
  return queryAsSpelt(service, spelt, ({ add }, hits) => add(hits));
}

/** Reports a package's hits once its last page has come. */
function queryAsSpelt<Asked extends PackageVersion>(
  service: Service,
  packages: readonly Asked[],
  onAnswer: (entry: Asked, hits: Hit[]) => void,
): Promise<void> {
  return service.inBatches(packages, BATCH_SIZE, async (batch, isWhole) => {
    let open = batch.map((entry) => ({ entry, hits: [] as Hit[], token: '' }));
    for (let page = 1; open.length > 0; page++) {
      checkPageCount(page);
      const queries = open.map(({ entry, token }) => toQuery(entry, token));
      const { results } = await service.client.request(
        { path: '/v1/querybatch', body: { queries }, retryServerErrors: isWhole },
        z.object({ results: z.array(resultSchema).length(queries.length) }),
      );
      const answered = open.map(({ entry, hits }, index) => ({
        entry,
        hits: [...hits, ...(results[index]?.vulns ?? [])],
        token: results[index]?.next_page_token ?? '',
      }));
      for (const { entry, hits } of answered.filter(({ token }) => token === '')) {
        onAnswer(entry, hits);
      }
      open = answered.filter(({ token }) => token !== '');
    }
  });
}

function toQuery({ ecosystem, name, version }: PackageVersion, token: string): object {
  return {
    package: { ecosystem, name: canonicalName(ecosystem, name) },
    version: ecosystem === 'Go' ? version.replace(/^v/, '') : version,
    ...(token !== '' && { page_token: token }),
  };
}

export async function fetchRecord({ client }: Service, id: string): Promise<OsvRecord> {
  const path = `/v1/vulns/${encodeURIComponent(id)}`;
  const { details, ...record } = await client.request({ path }, fullRecordSchema);
  // PyPA's records have details, but no summary.
  const text = oneLine(maskText(record.summary || details || '')).trim();
  return {
    ...record,
    aliases: record.aliases?.filter((alias) => advisoryIdSchema.safeParse(alias).success),
    summary: shorten(text, MAX_SUMMARY_LENGTH),
  };
}
