import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { compareVersions } from '../../src/packages/versions/versions';
import { isLoopback } from '../../src/platform/http/choose-proxy';
import type { Ecosystem } from '../../src/report/details/dependencies';

type OsvEvent = { introduced?: string; fixed?: string; last_affected?: string };

export interface OsvRecord {
  id: string;
  modified: string;
  affected: {
    package: { ecosystem: Ecosystem; name: string };
    ranges?: { type: string; events: OsvEvent[] }[];
    versions?: string[];
    [field: string]: unknown;
  }[];
  [field: string]: unknown;
}

export interface PublishedPackage {
  /** Default: npm. */
  ecosystem?: Ecosystem;
  name: string;
  latest: string;
  /** The latest one need not be listed. */
  versions?: Record<string, { licenses?: string[]; deprecated?: string }>;
}

export interface SeenRequest {
  path: string;
  body: string;
}

type Reply = { status: number; headers?: Record<string, string>; body?: unknown };

export interface ServiceData {
  advisories?: OsvRecord[];
  packages?: PublishedPackage[];
  /** Advisories for one query, or versions, on one page. */
  pageSize?: number;
  /** Answers in the service's place, unless it returns undefined. */
  intercept?(request: SeenRequest): Reply | 'hang' | 'drop' | undefined;
}

const SYSTEMS: Partial<Record<Ecosystem, string>> = {
  npm: 'NPM',
  PyPI: 'PYPI',
  Go: 'GO',
  'crates.io': 'CARGO',
  Maven: 'MAVEN',
  NuGet: 'NUGET',
  RubyGems: 'RUBYGEMS',
};

/** Keeps a test that forgot its stand-in off the network. */
export async function loopbackFetch(url: string | URL, init?: RequestInit) {
  if (!isLoopback(new URL(url))) {
    throw new Error('tests reach only this machine');
  }
  return fetch(url, init);
}

/** An OSV record for one range of one package. Other fields, such as `aliases`, pass through. */
export function osvRecord(
  id: string,
  about: {
    ecosystem?: Ecosystem;
    name: string;
    introduced?: string;
    fixed?: string;
    [field: string]: unknown;
  },
): OsvRecord {
  const { ecosystem = 'npm', name, introduced = '0', fixed, ...fields } = about;
  const events = [{ introduced }, ...(fixed ? [{ fixed }] : [])];
  return {
    id,
    modified: '2025-01-02T03:04:05Z',
    summary: `A flaw in ${name}`,
    affected: [{ package: { ecosystem, name }, ranges: [{ type: 'ECOSYSTEM', events }] }],
    ...fields,
  };
}

/**
 * OSV and deps.dev on loopback. Use `settings` as the `lookups` settings, and consent with `--lookups` or
 * `lookupConsent: 'given'`. `data` may change between requests. The caller closes it.
 */
export async function startPackageServices(data: ServiceData = {}) {
  const requests: SeenRequest[] = [];
  async function serve(incoming: IncomingMessage, response: ServerResponse) {
    const request = { path: incoming.url ?? '', body: await text(incoming) };
    requests.push(request);
    const reply = data.intercept?.(request) ?? answer(request, data);
    if (reply === 'drop') {
      response.destroy();
    } else if (reply !== 'hang') {
      send(response, reply);
    }
  }
  const server = createServer((incoming, response) => {
    serve(incoming, response).catch((error: Error) => response.destroy(error));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    data,
    requests,
    settings: { enabled: true, osvUrl: `${url}/osv`, depsDevUrl: `${url}/deps` },
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

function send(response: ServerResponse, { status, headers, body = {} }: Reply) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(typeof body === 'string' ? body : JSON.stringify(body));
}

function answer({ path, body }: SeenRequest, data: ServiceData): Reply {
  if (path === '/osv/v1/querybatch') {
    return queryBatch(JSON.parse(body).queries, data);
  }
  if (path === '/deps/v3alpha/versionbatch') {
    return versionBatch(JSON.parse(body), data);
  }
  const id = /^\/osv\/v1\/vulns\/([^/]+)$/.exec(path)?.[1];
  const [, system = '', name = ''] = /^\/deps\/v3\/systems\/(\w+)\/packages\/([^/]+)$/.exec(path) ?? [];
  const versions = versionsOf(data, system, decodeURIComponent(name));
  const found = id
    ? data.advisories?.find((record) => record.id === decodeURIComponent(id))
    : versions && { versions: versions.map(({ licenses: _licenses, ...listed }) => listed) };
  return found ? { status: 200, body: found } : { status: 404, body: { code: 5, message: 'Not found.' } };
}

type Query = { package: { ecosystem: Ecosystem; name: string }; version: string; page_token?: string };

function queryBatch(queries: Query[], { advisories = [], pageSize = 1000 }: ServiceData): Reply {
  if (queries.length > 1000) {
    return { status: 400, body: { code: 3, message: 'Too many queries.' } };
  }
  const results = queries.map((query) => {
    const hits = advisories.filter((record) => matches(record, query));
    const start = Number(query.page_token ?? 0);
    const vulns = hits.slice(start, start + pageSize).map(({ id, modified }) => ({ id, modified }));
    return {
      ...(vulns.length > 0 && { vulns }),
      ...(start + pageSize < hits.length && { next_page_token: `${start + pageSize}` }),
    };
  });
  return { status: 200, body: { results } };
}

function matches(record: OsvRecord, { package: { ecosystem, name }, version }: Query) {
  const from = (bound: string) => (bound === '0' ? 1 : (compareVersions(ecosystem, version, bound) ?? -1));
  const inRange = (events: OsvEvent[]) =>
    events.findLast(({ introduced, fixed, last_affected: last }) =>
      last ? from(last) > 0 : from(introduced ?? fixed ?? '') >= 0,
    )?.introduced !== undefined;
  return record.affected.some(
    (entry) =>
      entry.package.ecosystem === ecosystem &&
      (ecosystem === 'NuGet'
        ? entry.package.name === name
        : entry.package.name.toLowerCase() === name.toLowerCase()) &&
      (entry.versions?.includes(version) || entry.ranges?.some(({ events }) => inRange(events))),
  );
}

type VersionRequest = { versionKey: { system: string; name: string; version: string } };

function versionBatch(batch: { requests: VersionRequest[]; pageToken?: string }, data: ServiceData): Reply {
  if (batch.requests.length > 5000) {
    return { status: 400, body: { code: 3, message: 'Too many requests in one batch.' } };
  }
  const start = Number(batch.pageToken ?? 0);
  const end = start + (data.pageSize ?? 100);
  const responses = batch.requests.slice(start, end).map((request) => {
    const { system, name, version } = request.versionKey;
    const versions = versionsOf(data, system, name);
    return { request, version: versions?.find(({ versionKey }) => versionKey.version === version) };
  });
  return { status: 200, body: { responses, nextPageToken: end < batch.requests.length ? `${end}` : '' } };
}

function versionsOf({ packages = [] }: ServiceData, system: string, name: string) {
  const found = packages.find(
    (entry) => SYSTEMS[entry.ecosystem ?? 'npm'] === system.toUpperCase() && entry.name === name,
  );
  return (
    found &&
    Object.entries({ [found.latest]: {}, ...found.versions }).map(([version, facts]) => ({
      versionKey: { system: system.toUpperCase(), name, version },
      isDefault: version === found.latest,
      isDeprecated: facts.deprecated !== undefined,
      deprecatedReason: facts.deprecated ?? '',
      licenses: facts.licenses ?? [],
    }))
  );
}
