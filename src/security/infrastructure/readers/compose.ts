import {
  entriesOf,
  extended,
  fieldOf,
  itemsOf,
  listAt,
  mapAt,
  type Reading,
  rebuilt,
  textAt,
  textOf,
  type Value,
} from '../values';
import { readDocuments } from './documents';

/** Gives a `compose.service` for each service. Its ports, volumes and environment are in their long forms. */
export function readCompose(path: string, text: string): Reading {
  const services = readDocuments(path, text).flatMap((document) =>
    entriesOf(fieldOf(withDefaults(document), 'services')),
  );
  return {
    resources: services.map(([, service]) => {
      const each = (name: string, lengthen: (item: Value, short: string) => Value): Value =>
        listAt(
          service,
          itemsOf(fieldOf(service, name)).map((item) =>
            item.kind === 'text' ? lengthen(item, item.text) : item,
          ),
        );
      return {
        type: 'compose.service',
        value: extended(service, {
          ports: each('ports', portOf),
          volumes: each('volumes', volumeOf),
          environment: environmentOf(fieldOf(service, 'environment')),
        }),
      };
    }),
  };
}

function withDefaults(document: Value): Value {
  return rebuilt(document, (value) =>
    value.kind === 'text' ? textAt(value, value.text.replace(/\$\{\w+:?-([^}$]*)\}/g, '$1')) : undefined,
  );
}

function fieldsAt(item: Value, fields: Record<string, string | undefined>): Value {
  return mapAt(
    item,
    Object.entries(fields).map(([name, text]) => [name, text ? textAt(item, text) : undefined]),
  );
}

function portOf(item: Value, short: string): Value {
  const [target, published, ...host] = short
    .replace(/\/\w+$/, '')
    .split(':')
    .reverse();
  return fieldsAt(item, { target, published, host_ip: host.reverse().join(':') });
}

function volumeOf(item: Value, short: string): Value {
  const [source, target, mode = ''] = short.split(':');
  return target === undefined
    ? fieldsAt(item, { target: source })
    : fieldsAt(item, { source, target, read_only: String(mode.split(',').includes('ro')) });
}

function environmentOf(environment: Value | undefined): Value | undefined {
  if (environment?.kind !== 'list') {
    return environment;
  }
  return mapAt(
    environment,
    environment.items.map((item) => {
      const [name = '', ...value] = textOf(item)?.split('=') ?? [];
      return [name, textAt(item, value.join('='))];
    }),
  );
}
