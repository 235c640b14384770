import { block, declare, evaluate, name, temporary } from '../../../code/ir/build';
import type { Expression } from '../../../code/ir/ir';
import { framework } from './frameworks';

/** A list of a status, headers and a body is a response, wherever it is made. Any other stays as it is. */
export function rackResponse(list: Expression): Expression {
  const [status, headers, body, more] = list.kind === 'list' ? list.items.map(({ value }) => value) : [];
  const isStatus =
    status?.kind === 'constant' &&
    typeof status.value === 'number' &&
    status.value >= 200 &&
    status.value < 600;
  if (!isStatus || !body || more || !headers || headers.kind === 'constant') {
    return list;
  }
  const response = temporary(list, 'response');
  return block(
    list,
    [declare(list, response, list), evaluate(framework(list, 'respond', [name(list, response)]))],
    name(list, response),
  );
}
