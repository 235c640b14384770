// A file that is served by running its page.

import { PAGE } from '../../../code/ir/build';
import { idOf } from '../../../code/model/file-model';
import type { Framework } from '../../rules/endpoint-schema';
import type { RuleOf } from '../book';
import type { Machine } from '../evaluator/machine';
import { startOf } from '../places';
import { addTo, type Routers } from './router';

export function addPage(
  machine: Machine,
  routers: Routers,
  { rule, framework }: { rule: RuleOf<'controllers'>; framework: Framework },
  file: string,
  paths: readonly string[],
): void {
  const { program, book } = machine;
  const id = idOf(file, PAGE);
  const kind = book.routerNamed(rule.on);
  // What another file includes is a part of that one's page.
  if (kind && program.importersOf(file).every((other) => other === file) && program.signature(id)) {
    const site = startOf(file);
    const handler = {
      value: { kind: 'function', id },
      kind: 'check',
      site,
      framework,
      calling: framework.handler,
    } as const;
    const group = file.slice(0, file.lastIndexOf('/') + 1);
    const route = { paths, methods: undefined, kind: framework.kind, site, steps: [], handler, group };
    addTo(machine, routers.sharedBy(kind, file), { type: 'route', ...route });
  }
}
