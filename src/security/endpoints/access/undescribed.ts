// How a `guards` rule would name a step that leaves access in doubt.
import { siteOf } from '../evaluator/machine';
import { nameOf } from '../evaluator/values';
import type { SavedBehaviour } from '../facts';
import { wholeOf } from '../places';
import type { PlainStep } from './steps';

export type Undescribed = SavedBehaviour['undescribed'][number];

/** Nothing for what only a variable names, since a rule for that would hold for any value. */
export function undescribedIn({
  value,
  mark,
  site,
}: Pick<PlainStep, 'value' | 'mark' | 'site'>): Undescribed | undefined {
  if (mark) {
    return { call: mark.call.names[0] ?? `?${mark.call.name}`, at: mark.site };
  }
  if (value.kind === 'function' && nameOf(value) !== '') {
    return { call: `?${nameOf(value)}`, at: site, definition: wholeOf(value.id) };
  }
  const { made, names = [] } = value.kind === 'object' ? value : {};
  const call = (made?.names ?? names).find((name) => !name.startsWith('?'));
  return call === undefined ? undefined : { call, at: made?.written ? siteOf(made.frame, made.at) : site };
}
