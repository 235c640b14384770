// The RPCs that a `.proto` file declares, and that no code was found to serve.
import type { EndpointMap, Service } from '../facts';
import { procedureOf } from './proto-services';

const UNKNOWN: EndpointMap['endpoints'][number]['behaviour'] = {
  access: 'unknown',
  doubt: 'No code was found that serves it',
  undescribed: [],
  isMarkedPublic: false,
  roles: [],
  guards: [],
  inputs: [],
  tables: [],
  sinks: [],
  templates: [],
  models: [],
  functions: [],
  mayCheckOwner: false,
  onlyRedirects: false,
  isCut: false,
};

export function unserved(
  services: readonly Service[],
  maps: readonly EndpointMap[],
): EndpointMap['endpoints'] {
  const served = new Set(
    maps.flatMap(({ endpoints }) => endpoints.map(({ route: { at } }) => `${at.file}:${at.line}`)),
  );
  // A client often keeps a copy of the file.
  const procedures = new Set(maps.flatMap(({ endpoints }) => endpoints.map(({ route }) => route.path)));
  return services.flatMap((service) =>
    service.rpcs
      .filter(
        (rpc) => !served.has(`${service.file}:${rpc.line}`) && !procedures.has(procedureOf(service, rpc)),
      )
      .flatMap((rpc) => {
        const { file, name } = service;
        const at = { file, line: rpc.line, column: 1, endLine: rpc.line, endColumn: 1 };
        return [
          { kind: 'rpc' as const, method: 'ANY', path: procedureOf(service, rpc) },
          ...rpc.bindings.map((binding) => ({ kind: 'http' as const, ...binding })),
        ].map((way) => ({
          route: { ...way, framework: 'Protocol Buffers', at, router: `${file} ${name}` },
          behaviour: UNKNOWN,
        }));
      }),
  );
}
