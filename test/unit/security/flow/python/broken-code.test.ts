import { expect, it } from 'vitest';
import { flowsIn } from '../../../../support/flows';

const HEAD = `import os
from flask import request
os.system(request.args['q'])
`;
const SAMPLE = `
from . import (a as b), c
@app.route('/<int:a>')
async def f(a, b: Annotated[int, Q()] = 1, /, *c: int, d: x.Y | None = 2, **k) -> 'T':
    global g
    try: x, *y = z = yield from d
    except (A, B) as e: raise e from None
    finally: del a[1:2], b
    with a as (x, y), b as c.d: pass
    match a, b:
        case 'A' | -1 | x.Y: pass
        case [a, *r] if a: pass
        case {"k": v, **z} | P(x, y=1) as q: pass
    for i, j in zip(a, b):
        if (n := not i) is not j < 2: break
    else: k[a] += f"a{b!r:>{w}}" % (1, 2)
    return {i: j for i in y if i for j in z}, lambda x=1, *y: partial(getattr(x, 'a', 1), *y)
class C(B[T], metaclass=M):
    n: int = 1
    def __init__(self): super().__init__(request.form if self.n else dict(a=1))
`;
const PIECES = '(|)|[|]|{|}|:|,|.|=|*|@|"|\\|\n|\t| def | class | lambda | as | in | yield '.split('|');
const ROUNDS = 60;

it('survives mutated source, and still finds the flaw above it', async () => {
  let seed = 20_240_611;
  const below = (limit: number) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % limit;
  };
  for (let round = 0; round < ROUNDS; round++) {
    let text = SAMPLE;
    for (let edits = 1 + below(4); edits > 0; edits--) {
      const at = below(text.length);
      text = text.slice(0, at) + PIECES[below(PIECES.length)] + text.slice(at + below(12));
    }
    const { flows } = await flowsIn({ 'app.py': `${HEAD}pass\n${text}` });
    expect(flows, text).toContainEqual(expect.objectContaining({ line: 3, rule: 'command-injection' }));
  }
}, 60_000);
