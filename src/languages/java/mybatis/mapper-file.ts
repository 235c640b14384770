// A mapper's XML file, as a class that implements the interface which its namespace names.
import { FileFault } from '../../../base/file-fault';
import { blank, capitalise } from '../../../base/text';
import { call, constant } from '../../../code/ir/build';
import type { Expression, FunctionDefinition, ModuleDefinition, Span } from '../../../code/ir/ir';
import { walkXml } from '../../../platform/xml';
import { lowerSql, PARAMETER_OBJECT, type SqlElement } from './dynamic-sql';
import { plainSql } from './plain-sql';

const STATEMENTS = new Set(['select', 'insert', 'update', 'delete']);

export function lowerMapperFile(text: string): ModuleDefinition {
  const mapper = elementsOf(text);
  const namespace = mapper?.attributes.namespace;
  if (!mapper || !namespace) {
    return { body: [] };
  }
  const elements = mapper.children.filter((child) => 'name' in child);
  const fragments = new Map(
    elements
      .filter(({ name }) => name === 'sql')
      .flatMap((fragment) =>
        ['', `${namespace}.`].map((prefix) => [prefix + fragment.attributes.id, fragment] as const),
      ),
  );
  const methods = elements
    .filter(({ name }) => STATEMENTS.has(name))
    .map(
      ({ start, end, name: tag, attributes, children }): FunctionDefinition => ({
        start,
        end,
        name: attributes.id ?? '',
        parameters: [{ start, end, name: PARAMETER_OBJECT, rest: 'named' }],
        body: lowerSql({ start, end }, children, fragments),
        annotations: [asAnnotation({ start, end }, tag, plainSql(children, fragments))],
      }),
    );
  const at: Span = { start: mapper.start, end: mapper.end };
  const name = `${namespace.replace(/.*\./, '')}.xml`;
  const bases = [{ kind: 'import', ...at, specifier: namespace.replaceAll('$', '.') } as const];
  const definition = { name, bases, methods, fields: [] };
  return { body: [{ kind: 'declare', at, name, value: { kind: 'class', ...at, definition }, lazy: true }] };
}

/** The annotation that would say the same. */
function asAnnotation(at: Span, tag: string, sql: string): Expression {
  const specifier = `org.apache.ibatis.annotations.${capitalise(tag)}`;
  return call(at, { kind: 'import', ...at, specifier }, [constant(at, sql)]);
}

/** Of a document that is not well-formed, as while it is typed, what comes before the fault. */
export function elementsOf(document: string): SqlElement | undefined {
  const text = document.replace(/<!--[\s\S]*?(?:-->|$)/g, blank);
  const top: SqlElement = { name: '', attributes: {}, children: [], start: 0, end: 0 };
  const open = [top];
  let position = 0;
  const passTag = (end: number): number => {
    const start = text.lastIndexOf('<', end - 1);
    open.at(-1)?.children.push({ text: text.slice(position, start), start: position });
    position = end;
    return start;
  };
  try {
    walkXml(text, {
      open(name, attributes, end) {
        const element = { name, attributes, children: [], start: passTag(end), end };
        open.at(-1)?.children.push(element);
        open.push(element);
      },
      close(_name, end) {
        passTag(end);
        open.pop();
      },
    });
  } catch (error) {
    if (!(error instanceof FileFault)) {
      throw error;
    }
  }
  return top.children.find((child) => 'name' in child);
}
