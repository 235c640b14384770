import { describe, expect, it } from 'vitest';
import { flowsIn } from '../../../../support/flows';

const INTACT = 'function intact(req, res) { eval(req.query.code); }\n';
const SAMPLE = `
import base, { type A, b as c } from 'library';
export * as all from 'other';
export enum Kind { One = 1, Two }
export namespace Tools { export const { d, e: [f, , ...g] = [] } = base; }
interface Shape extends A { area(scale: number): number }
@mark() export default class Box<T> extends base.Parent implements Shape {
  static #count = 0;
  static { this.#count++; }
  show = async ({ query }, res) => <p title={query.a} {...query}>{await this.area?.(1)}</p>;
  constructor(@mark('a') private readonly size: number = 1, ...others) { super(...arguments); }
  get double() { return this.size ** 2 as number; }
  *area(req) {
    outer: for (const [key, value] of Object.entries(req.body)) {
      switch (key) { case 'a\\u{1F600}': continue outer; default: yield tag\`a\${value}\`; }
      try { [this.a, { b: this.b = /^a+$/g }] = value; } catch ({ message }) { throw message; } finally { c ||= 1n; }
      do { for (var i = 0, j; i < 2; i++) delete value[i]; } while (!(key in value));
    }
  }
}
`;
const PIECES = SAMPLE.match(/\w+|\s+|./g)!;

/** The same numbers on every run. */
function numbersFrom(seed: number) {
  let state = seed;
  return (limit: number) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
}

describe('half-typed JavaScript', () => {
  it.each(['a.tsx', 'a.js'])('is analysed without losing the flow before it, as %s', async (path) => {
    const next = numbersFrom(7);
    for (let round = 0; round < 30; round++) {
      const pieces = [...PIECES];
      for (let edits = 1 + next(5); edits > 0; edits--) {
        pieces.splice(next(pieces.length), next(4), PIECES[next(PIECES.length)]!);
      }
      const text = INTACT + pieces.join('');
      const { flows } = await flowsIn({ [path]: text });
      expect(flows, text).toContainEqual(expect.objectContaining({ line: 1, rule: 'code-injection' }));
    }
  });
});
