// Routes that an OpenAPI description declares.
import { NOWHERE } from '../../../code/model/declarations';
import type { Machine } from '../evaluator/machine';
import { callWith, constant, unknown } from '../evaluator/values';
import type { Seeds } from '../facts';
import { named } from './dotted-names';
import { addTo, type Routers, type Step } from './router';
import { siteOfFunction } from './views';

/** What the guards' rules call the `security` of an operation. Its arguments are the scopes. */
const SECURITY = 'openapi.security';

export function addOperation(machine: Machine, routers: Routers, seed: Seeds['operations'][number]): void {
  const { file, method, path, schemes, scopes } = seed;
  const framework = machine.book.frameworks[seed.framework];
  const value = named(machine, constant(seed.handler), file);
  if (!framework || value.kind !== 'function') {
    return;
  }
  const site = siteOfFunction(machine, value.id);
  const handler: Step = { value, kind: 'configuration', site, framework, calling: framework.handler };
  const made = callWith(machine.frameOf(value.id), NOWHERE, scopes.map(constant), {
    name: schemes.join(' or '),
    names: [SECURITY],
  });
  const router = routers.only(
    { section: 'routers', framework, rule: { name: framework.name, order: 'any', root: true } },
    file,
  );
  addTo(machine, router, {
    type: 'route',
    paths: [path],
    methods: [method],
    kind: framework.kind,
    site,
    steps: schemes.length > 0 ? [{ ...handler, value: unknown({ made }) }] : [],
    handler,
  });
}
