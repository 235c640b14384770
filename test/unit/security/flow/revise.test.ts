// @module-tag slow
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { flowsIn, testScanner } from '../../../support/flows';

/** Each `@` is a place inside a function, or at the top level, that takes one of the statements. */
const PROGRAMS = {
  'app.js': {
    text: `const app = require('express')();
let mode = 'a'; @
function clean(x) { let y = x; @ return y; }
const run = (x) => { let y = clean(x); @ eval(y); };
class Job {
  constructor(x) { let y = x; @ this.y = y; }
  start(req, res) { let y = req.query.a; @ res.send(clean(y)); }
}
app.get('/', (req, res) => { let y = req.query.b; @ run(y); eval(new Job(y).y); });
function other(req, res) { let y = req.body.c; @ if (mode === 'a') eval(y); }
`,
    statements: ['', "y = 'safe';", 'y = Number(y);', '\n// note\n', 'eval(y);', "mode = 'b';"],
  },
  'app.py': {
    text: `from flask import request
def clean(y):
    @
    return y
def first():
    y = request.args['a']
    @
    eval(clean(y))
    @
def second():
    y = request.args['b']
    @
    eval(y)
`,
    statements: ['pass', "y = 'safe'", 'y = int(y)', 'eval(y)', 'return clean(y)'],
  },
  'app.rb': {
    text: `class PagesController < ApplicationController
  def first
    y = params[:a]
    @
    eval(clean(y))
    @
  end
  def clean(y)
    @
    y
  end
end
`,
    statements: ['', "y = 'safe'", 'y = y.to_i', 'eval(y)', '[y].each { |z| eval(z) }'],
  },
  'App.kt': {
    text: `import io.ktor.server.routing.*
fun String.clean(): String { var y = this
@
return y }
fun Route.notes() = get("/") { var y = call.parameters["a"]
@
Runtime.getRuntime().exec(y.clean())
@
}
`,
    statements: ['', 'y = "safe"', 'y = y.let { "$it." }', '// note', 'java.io.File(y).readText()'],
  },
};

test.each(Object.entries(PROGRAMS))(
  'after any edits to %s, a revision equals a fresh analysis',
  async (path, { text, statements }) => {
    const parts = text.split('@');
    const edit = fc.tuple(fc.nat(parts.length - 2), fc.constantFrom(...statements));
    const sorted = ({ flows }: { flows: object[] }) => flows.map((flow) => JSON.stringify(flow)).sort();
    await fc.assert(
      fc.asyncProperty(fc.array(edit, { minLength: 3, maxLength: 8 }), async (edits) => {
        const filled = parts.slice(1).map(() => statements[0]!);
        const current = () => parts.map((part, at) => part + (filled[at] ?? '')).join('');
        const { scanner, scan } = testScanner();
        expect(await scan({ [path]: current() })).toHaveProperty('flows.0');
        for (const [place, statement] of edits) {
          filled[place] = statement;
          const revised = await scanner.revise({ path, text: current() });
          expect(typeof revised === 'string' ? revised : sorted(revised)).toEqual(
            sorted(await flowsIn({ [path]: current() })),
          );
        }
      }),
      { seed: 5, numRuns: 30 },
    );
  },
);
