import * as z from 'zod';
import { oneLine } from '../../base/printable';
import { HttpFault } from '../../platform/http/http-fault';
import type { Ecosystem } from '../../report/details/dependencies';
import { maskText } from '../../workspace/secrets/mask';
import { type PublishedPom, publishedPomSchema } from '../jvm/published-pom';
import type { PackageVersion, RegistryFacts } from './lookup-types';
import { canonicalName, PLAIN_VERSION } from './public-packages';
import { checkPageCount, type Service } from './service';

const BATCH_SIZE = 5000;
const MAX_REASON_LENGTH = 500;
const SYSTEMS: Record<Ecosystem, string | undefined> = {
  npm: 'NPM',
  PyPI: 'PYPI',
  Go: 'GO',
  'crates.io': 'CARGO',
  Maven: 'MAVEN',
  NuGet: 'NUGET',
  Packagist: undefined,
  RubyGems: 'RUBYGEMS',
};

export function isOnDepsDev(ecosystem: Ecosystem): boolean {
  return SYSTEMS[ecosystem] !== undefined;
}

const versionKeySchema = z.object({ system: z.string(), name: z.string(), version: z.string() });
type VersionKey = z.infer<typeof versionKeySchema>;

const versionSchema = z.object({
  isDeprecated: z.boolean().nullish(),
  deprecatedReason: z.string().nullish(),
  licenses: z.array(z.string()).nullish(),
});

const batchSchema = z.object({
  responses: z.array(
    z.object({ request: z.object({ versionKey: versionKeySchema }), version: versionSchema.nullish() }),
  ),
  nextPageToken: z.string().nullish(),
});

const packageSchema = z.object({
  versions: z.array(
    z.object({ versionKey: z.object({ version: z.string() }), isDefault: z.boolean().nullish() }),
  ),
});

/** Reports licence and deprecation. A version that deps.dev does not know has neither. */
export function queryVersions(
  service: Service,
  packages: readonly PackageVersion[],
  onAnswer: (entry: PackageVersion, facts: RegistryFacts) => void,
): Promise<void> {
  return service.inBatches(packages, BATCH_SIZE, async (batch, isWhole) => {
    const requests = batch.map((entry) => ({ versionKey: versionKeyOf(entry) }));
    const asked = new Map(batch.map((entry) => [identify(versionKeyOf(entry)), entry]));
    let pageToken: string | undefined;
    let page = 0;
    do {
      checkPageCount(++page);
      const reply = await service.client.request(
        { path: '/v3alpha/versionbatch', body: { requests, pageToken }, retryServerErrors: isWhole },
        batchSchema,
      );
      for (const { request, version } of reply.responses) {
        const entry = asked.get(identify(request.versionKey));
        if (entry) {
          onAnswer(entry, version ? factsOf(version) : {});
        }
      }
      pageToken = reply.nextPageToken ?? undefined;
    } while (pageToken);
  });
}

/** The version that an install would take. Null if deps.dev does not know the package. */
export async function fetchLatest({ client }: Service, entry: PackageVersion): Promise<string | null> {
  const { system, name } = versionKeyOf(entry);
  const path = `/v3/systems/${system.toLowerCase()}/packages/${encodeURIComponent(name)}`;
  try {
    const { versions } = await client.request({ path }, packageSchema);
    const latest = versions.find(({ isDefault }) => isDefault)?.versionKey.version ?? '';
    // It ends up in commands to copy.
    return PLAIN_VERSION.test(latest) ? latest : null;
  } catch (error) {
    if (error instanceof HttpFault && error.status === 404) {
      return null;
    }
    throw error;
  }
}

/** A Maven artifact's POM. Null if deps.dev does not know it. */
export async function fetchPom(
  { client }: Service,
  { name, version }: PackageVersion,
): Promise<PublishedPom | null> {
  const path = `/v3/systems/maven/packages/${encodeURIComponent(name)}/versions/${encodeURIComponent(version)}:requirements`;
  try {
    return (await client.request({ path }, z.object({ maven: publishedPomSchema.nullish() }))).maven ?? null;
  } catch (error) {
    if (error instanceof HttpFault && error.status === 404) {
      return null;
    }
    throw error;
  }
}

function versionKeyOf({ ecosystem, name, version }: PackageVersion): VersionKey {
  return { system: SYSTEMS[ecosystem] ?? '', name: canonicalName(ecosystem, name), version };
}

function identify({ system, name, version }: VersionKey): string {
  return `${system} ${name} ${version}`;
}

function factsOf({ licenses, isDeprecated, deprecatedReason }: z.infer<typeof versionSchema>): RegistryFacts {
  const known = (licenses ?? []).filter((license) => license !== 'non-standard');
  // deps.dev does not say whether several licences are a choice, so the careful reading holds.
  const license = known
    .map((one) => (known.length > 1 && one.includes(' OR ') ? `(${one})` : one))
    .join(' AND ');
  return {
    ...(license !== '' && { license: oneLine(maskText(license)) }),
    ...(isDeprecated && {
      deprecated: oneLine(maskText(deprecatedReason ?? '')).slice(0, MAX_REASON_LENGTH),
    }),
  };
}
