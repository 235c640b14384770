// The operations of the OpenAPI descriptions that a file loads by name.
import { posix } from 'node:path';
import { loadAll, YAMLException } from 'js-yaml';
import * as z from 'zod';
import { looseTable, looseText } from '../../code/imports/loose-schemas';
import type { Seeds } from './facts';

type Operation = Omit<Seeds['operations'][number], 'file' | 'framework'>;
type Table = Record<string, unknown>;

const VERB = /^(get|post|put|patch|delete|head|options)$/;
/** Any one of them is enough, so an empty one lets anyone in. */
const securitySchema = z.array(z.record(z.string(), z.array(z.string()).catch([]))).catch([]);
const serversSchema = z.array(z.object({ url: z.string() })).catch([]);

export function operationsLoadedBy(file: string, textOf: (path: string) => string | undefined): Operation[] {
  const code = textOf(file) ?? '';
  const names = new Set(code.match(/(?<=['"])[\w./-]+\.(ya?ml|json)(?=['"])/g));
  const folders = ['', ...(code.match(/(?<=_dir\s*=\s*['"])[\w./-]+/g) ?? [])];
  const base = /\bbase_path\s*=\s*['"]([^'"]*)/.exec(code)?.[1];
  return [...names].flatMap((name) => {
    const text = folders.map((folder) => textOf(posix.join(posix.dirname(file), folder, name))).find(Boolean);
    return text?.includes('operationId') ? operationsIn(documentOf(text), base) : [];
  });
}

function tableOf(value: unknown): Table {
  return looseTable.parse(value) ?? {};
}

/** A description that does not parse routes nothing. */
function documentOf(text: string): Table {
  try {
    return tableOf(loadAll(text)[0]);
  } catch (error) {
    if (error instanceof YAMLException) {
      return {};
    }
    throw error;
  }
}

function operationsIn(description: Table, given: string | undefined): Operation[] {
  const address =
    given ?? looseText.parse(description.basePath) ?? serversSchema.parse(description.servers)[0]?.url ?? '';
  const base = address.replace(/^\w+:\/\/[^/]*|\/$/g, '');
  return Object.entries(tableOf(description.paths)).flatMap(([path, item]) =>
    Object.entries(tableOf(item)).flatMap(([verb, value]) => {
      const operation = tableOf(value);
      const id = looseText.parse(operation.operationId);
      const controller = [operation, tableOf(item)]
        .flatMap((holder) => [holder['x-openapi-router-controller'], holder['x-swagger-router-controller']])
        .find((name) => typeof name === 'string');
      const choices = securitySchema.parse(operation.security ?? description.security);
      const needed = choices.some((choice) => Object.keys(choice).length === 0) ? [] : choices;
      const scopes = needed.map((choice) => Object.values(choice).flat());
      return VERB.test(verb) && id
        ? {
            method: verb.toUpperCase(),
            path: base + path,
            handler: controller ? `${controller}.${id}` : id,
            schemes: needed.flatMap((choice) => Object.keys(choice)),
            scopes: scopes.every(({ length }) => length > 0) ? scopes.flat() : [],
          }
        : [];
    }),
  );
}
