import { afterEach, expect, test, vi } from 'vitest';
import { thinnedNotices } from '../../../../src/analyses/security/not-covered';
import { expectFlows, flowsIn, testScanner } from '../../../support/flows';

const EXPRESS = `const app = require('express')(), cp = require('child_process');\n`;

afterEach(() => {
  vi.restoreAllMocks();
});

/** So many calls deep that the last is told only which parameters hold data. */
function deepChain(last: string) {
  const links = Array.from(
    { length: 7 },
    (_, i) => `function f${i}(a, tag) { return f${i + 1}(a, 'x${i}'); }`,
  );
  return `${EXPRESS}${links.join('\n')}\n${last}\n`;
}

test('a sanitizer holds through calls that are not told of it, unless one decodes', () =>
  expectFlows({
    'kept.js': `${deepChain(`function f7(a, tag) { document.body.innerHTML = a + tag; return a; }`)}
      app.get('/a', (req, res) => res.send(f0(encodeURIComponent(req.query.a), 'x')));`,
    'other.js': `${deepChain(`function f7(a, tag) { cp.exec(a + tag); } // ! command-injection`)}
      app.get('/a', (req, res) => f0(encodeURIComponent(req.query.a), 'x'));`,
    'decoded.js': `${deepChain(`function f7(a, tag) { return decodeURIComponent(a) + tag; }`)}
      app.get('/a', (req, res) => res.send(f0(encodeURIComponent(req.query.a), 'x'))); // ! xss`,
  }));

test('such a call keeps the fields of an object apart', () =>
  expectFlows({
    'app.js': `${deepChain(`function f7(job, tag) {
        cp.exec(job.given + tag); // ! command-injection
        cp.exec(job.fixed + tag);
      }`)}
      app.get('/a', (req, res) => f0({ given: req.query.a, fixed: 'ls' }, 'x'));`,
  }));

test('a recursive function that fills its options is solved within its bound', async () => {
  const { flows, bounded } = await flowsIn({
    'app.js': `${EXPRESS}function print(value, options) {
        options = options || {};
        if (!options.seen) options.seen = [];
        if (!options.path) options.path = { steps: [], parts: options.seen };
        if (Array.isArray(value)) return '[' + value.map((item) => print(item, options)).join() + ']';
        const parts = [];
        options.seen.push(value);
        for (const key in value) {
          options.path.steps.push({ key, of: value[key] });
          parts.push(key + ':' + print(value[key], options));
        }
        return '{' + parts.join() + '}' + value;
      }
      app.get('/a', (req, res) => eval(print(req.body, req.query)));`,
  });
  expect(bounded).toEqual([]);
  expect(flows.map(({ rule }) => rule)).toContain('code-injection');
});

test('a function is named if only the nearest of its many sinks are followed', async () => {
  const sinks = (count: number) =>
    Array.from({ length: count }, (_, i) => `cp.exec('job${i} ' + value);`).join('\n');
  const scan = (count: number) =>
    flowsIn({
      'app.js': `${EXPRESS}function run(value) { if (value.next) run(value.next); ${sinks(count)} }
        app.get('/a', function start(req, res) { run(req.body); });`,
    });
  expect((await scan(2)).thinned).toEqual([]);
  const { thinned } = await scan(12);
  expect(thinned).toContainEqual(expect.objectContaining({ file: 'app.js', name: 'start' }));
  expect(thinnedNotices(thinned)[0]).toMatchObject({
    code: 'not-covered',
    message: expect.stringContaining('start (app.js:'),
  });
});

test('an entry that runs out of time is listed, and the next scan takes it up again', async () => {
  const files = {
    'app.js': `${EXPRESS}const run = (line) => cp.exec(line);\napp.get('/a', (req, res) => run(req.query.a));`,
  };
  const { scan } = testScanner();
  await scan({ 'app.js': EXPRESS });
  let time = performance.now();
  // A parse may take 10 s, and an entry 60 s.
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => {
    time += /allowance/.test(new Error().stack ?? '') ? 61_000 : 0;
    return time;
  });
  // Waiting for a core costs nothing.
  expect((await testScanner().scan(files)).bounded).toEqual([]);
  const processor = vi.spyOn(process, 'cpuUsage').mockImplementation(() => {
    time += 61_000;
    return { user: time * 1000, system: 0 };
  });
  const cut = await scan(files);
  clock.mockRestore();
  processor.mockRestore();
  expect(cut.bounded).not.toEqual([]);
  expect(await scan(files)).toMatchObject({ bounded: [], flows: [{ rule: 'command-injection' }] });
});
