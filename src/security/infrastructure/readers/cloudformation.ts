import {
  borrowed,
  entriesOf,
  fieldOf,
  HOLE,
  itemsOf,
  listAt,
  mapAt,
  type Resource,
  rebuilt,
  textAt,
  textOf,
  unknownAt,
  type Value,
} from '../values';
import { withJsonRead } from './documents';

const INTRINSIC = /^(?:!|Fn::)(\w+)$|^(Ref)$/;
const MAX_TEXT_LENGTH = 100_000;

/** The properties of each resource that is made when the parameters have their defaults. */
export function cloudFormationResources(document: Value): Resource[] {
  // The Serverless Framework holds a template in a field of its own.
  const template = fieldOf(document, 'resources', 'Resources') ? fieldOf(document, 'resources') : document;
  if (!template || !fieldOf(template, 'Resources')) {
    return [];
  }
  const resolved = rebuilt(template, (value, resolve) => {
    const [first, ...others] = entriesOf(value);
    const [, name, ref] = INTRINSIC.exec(first?.[0] ?? '') ?? [];
    if (!first || others.length > 0 || !(name ?? ref)) {
      return value.kind === 'text' ? withJsonRead(value) : undefined;
    }
    return call(name ?? 'Ref', first[1], { template, resolve, at: value }) ?? unknownAt(value);
  });
  return entriesOf(fieldOf(resolved, 'Resources')).flatMap(([, resource]) => {
    const type = textOf(fieldOf(resource, 'Type'));
    const condition = fieldOf(resolved, 'Conditions', textOf(fieldOf(resource, 'Condition')) ?? '');
    return type && textOf(condition) !== 'false'
      ? { type, value: mapAt(resource, entriesOf(fieldOf(resource, 'Properties'))) }
      : [];
  });
}

interface Call {
  template: Value;
  resolve: (value: Value) => Value;
  at: Value;
}

/** Undefined where only a deployment can tell. */
function call(name: string, argument: Value, { template, resolve, at }: Call): Value | undefined {
  const section = (...names: string[]): Value | undefined => {
    const value = fieldOf(template, ...names);
    return value && borrowed(resolve(value), at);
  };
  const operands = itemsOf(argument);
  const texts = operands.map((operand) => (name === 'Sub' ? textOf(operand) : textOf(resolve(operand))));
  const [first = '', second = ''] = texts;
  const ifKnown = (result: boolean): Value | undefined =>
    texts.includes(undefined) ? undefined : textAt(at, result);
  switch (name) {
    case 'Ref':
      return first === 'AWS::NoValue' ? listAt(at, []) : parameterOf(template, first, at);
    case 'Sub': {
      const filled = first.replace(/\$\{([\w.:]+)\}/g, (_, variable: string) => {
        const given = fieldOf(operands[1], variable);
        return textOf(given ? resolve(given) : parameterOf(template, variable, at)) ?? HOLE;
      });
      return filled === HOLE ? undefined : withJsonRead(textAt(at, filled.slice(0, MAX_TEXT_LENGTH)));
    }
    case 'Join': {
      const parts = itemsOf(operands[1] && resolve(operands[1])).map((part) => textOf(part) ?? HOLE);
      return textAt(at, parts.join(first).slice(0, MAX_TEXT_LENGTH));
    }
    case 'FindInMap':
      return section('Mappings', ...texts.slice(0, 3).map((text) => text ?? ''));
    case 'Condition':
      return section('Conditions', first);
    case 'If': {
      const holds = textOf(section('Conditions', first));
      const chosen = holds === undefined ? undefined : operands[holds === 'true' ? 1 : 2];
      return chosen && resolve(chosen);
    }
    case 'Equals':
      return ifKnown(first === second);
    case 'Not':
      return ifKnown(first !== 'true');
    case 'And':
      return ifKnown(!texts.includes('false'));
    case 'Or':
      return ifKnown(texts.includes('true'));
    default:
      return undefined;
  }
}

function parameterOf(template: Value, name: string, at: Value): Value | undefined {
  const parameter = fieldOf(template, 'Parameters', name);
  const [type = '', text] = [textOf(fieldOf(parameter, 'Type')), textOf(fieldOf(parameter, 'Default'))];
  // The default of such a parameter only says where its value is kept.
  if (text === undefined || type.startsWith('AWS::SSM::')) {
    return undefined;
  }
  return type.includes('List')
    ? listAt(
        at,
        text.split(',').map((item) => textAt(at, item.trim())),
      )
    : textAt(at, text);
}
