import { describe, expect, test } from 'vitest';
import { expectFindings, findingsIn } from '../../support/flows';

const EXPRESS = `const app = require('express')(), cp = require('child_process'), fs = require('fs');\n`;
const PACKAGE = JSON.stringify({ name: 'tool', main: 'index.js' });

describe('confidence', () => {
  test('falls with what had to be assumed', () =>
    expectFindings({
      'app.js': `${EXPRESS}const acme = require('acme');
        let last;
        app.get('/a', (req, res) => cp.exec(req.query.a)); // ! command-injection:high
        app.get('/b', (req, res) => cp.exec(acme.shorten(req.query.a))); // ! command-injection:medium
        app.get('/c', (req, res) => cp.exec(acme.connect().resolveAlias(req.query.a))); // ! command-injection:low
        app.get('/d', (req, res) => { last = req.query.a; });
        app.get('/e', (req, res) => cp.exec(last)); // ! command-injection:medium
        app.get('/f', (req, res) => {
          acme.assertHarmless(req.query.a);
          cp.exec(req.query.a); // ! command-injection:low
          cp.exec(req.query.b); // ! command-injection:high
        });
        function sanitizeName(name) { return name.replace(/;/g, ''); }
        app.get('/g', (req, res) => cp.exec('ls ' + sanitizeName(req.query.a))); // ! command-injection:low`,
    }));

  test('is that of the surest way', () =>
    expectFindings({
      'app.js': `${EXPRESS}const acme = require('acme');
        const run = (line) => cp.exec(line); // ! command-injection:high
        app.get('/a', (req, res) => run(acme.escapeIt(req.query.a)));
        app.get('/b', (req, res) => { const a = req.query.a; const b = a; run(b); });`,
    }));

  test('is low where the host was judged by a list of what is forbidden', () =>
    expectFindings({
      'app.js': `${EXPRESS}const FORBIDDEN = [/^10\\./, /^localhost$/];
        function refuseLocal(address) {
          const { hostname } = new URL(address);
          for (const pattern of FORBIDDEN) if (pattern.test(hostname)) throw new Error('no');
        }
        app.get('/a', (req, res) => { refuseLocal(req.query.to); fetch(req.query.to); }); // ! ssrf:low
        app.get('/b', (req, res) => { if (new URL(req.query.to).hostname) fetch(req.query.to); }); // ! ssrf:high`,
    }));

  test('is low for an error that may quote the input', () =>
    expectFindings({
      'app.js': `${EXPRESS}app.get('/a', (req, res) => {
          try { JSON.parse(req.query.a); } catch (error) { res.send('<p>' + error.message); } // ! xss:low
          try { JSON.parse('{}'); } catch (error) { res.send('<p>' + error.message); }
        });`,
    }));
});

describe('one flaw is one finding', () => {
  test('a path that is opened, read and deleted', async () => {
    const findings = await findingsIn({
      'app.js': `${EXPRESS}app.get('/a', (req, res) => {
          const path = '/srv/' + req.query.name;
          fs.openSync(path);
          if (req.query.show) fs.readFileSync(path);
          fs.unlinkSync(path);
        });`,
    });
    expect(findings.map(({ line, trace }) => [line, trace?.map((step) => step.line)])).toEqual([
      [4, [3, 5, 6, 4]],
    ]);
  });

  test('a path that is looked for and then read is as severe as the reading', async () => {
    const findings = await findingsIn({
      'app.js': `${EXPRESS}app.get('/a', (req, res) => fs.existsSync(req.query.a) &&
        fs.readFileSync(req.query.a));`,
    });
    expect(findings).toMatchObject([{ line: 2, severity: 'high' }]);
    expect(findings[0]?.description).not.toContain('only whether');
  });

  test('a value that is read anew for each use is one flaw in each route', () =>
    expectFindings({
      'app.js': `${EXPRESS}app.get('/a', (req, res) => {
          fs.readFileSync(req.query.name); // ! path-traversal:high
          fs.unlinkSync(req.query.name);
        });
        app.get('/b', (req, res) => {
          fs.readFileSync(req.query.other); // ! path-traversal:high
          fs.readFileSync(req.query.name); // ! path-traversal:high
          fs.unlinkSync(req.query.name);
        });`,
    }));

  test('uses that exclude each other, or of other values, stay apart', () =>
    expectFindings({
      'app.js': `${EXPRESS}app.get('/a', (req, res) => {
          if (req.query.show) fs.readFileSync(req.query.name); // ! path-traversal:high
          else fs.unlinkSync(req.query.name); // ! path-traversal:high
          fs.unlinkSync(req.query.other); // ! path-traversal:high
        });`,
    }));

  test('each route that builds text for a shared helper has a flaw', () =>
    expectFindings({
      'run.js': `exports.run = (line, now) => now ? require('child_process').execSync(line) : require('child_process').exec(line);
        exports.list = (folder) => require('child_process').exec('ls ' + folder); // ! command-injection:high`,
      'app.js': `${EXPRESS}const { run, list } = require('./run');
        app.get('/a', (req, res) => run('cat ' + req.query.a, req.query.now)); // ! command-injection:high
        app.get('/b', (req, res) => {
          const line = \`du \${req.query.a}\`;
          run(line, req.query.now); // ! command-injection:high
        });
        app.get('/c', (req, res) => list(req.query.a));
        app.get('/d', (req, res) => list(req.query.a));`,
    }));
});

describe('the arguments of a published package', () => {
  const files = {
    'index.js': `const { exec } = require('child_process'), run = require('./lib/run');
      exports.ping = (host) => exec('ping ' + host); // ! command-injection:medium
      exports.shell = (line) => exec(line);
      exports.show = (path) => require('fs').readFileSync('/srv/' + path);
      exports.count = (name) => run('wc ' + name);
      exports._inner = (host) => exec('ping ' + host);
      function helper(flag) { exec('ls ' + flag); }
      exports.list = () => helper('-l');
      function Image(path) { this.path = path; }
      Image.prototype.command = function (size) { return 'convert ' + this.path; };
      Image.prototype.convert = function () { exec(this.command(1)); }; // ! command-injection:medium
      exports.Image = Image;`,
    'lib/page.js': `var Page;
      (function () {
        var box = document.getElementById('box');
        Page = { show: function (text) { Page['fill'](text); }, _fill: 0 };
        Page['fill'] = function (text) { box.innerHTML = text; }; // ! xss:low
      })();`,
    'lib/run.js': `module.exports = (line) => require('child_process').exec(line); // ! command-injection:medium`,
    'lib/deep.js': `(function () {
        const { exec } = require('child_process');
        exports.stop = function (port) { exec('fuser -k ' + port); }; // ! command-injection:low
      })();`,
  };

  test('count where they are joined into a command', () =>
    expectFindings({ ...files, 'package.json': PACKAGE }));

  test.each([
    { name: 'tool', private: true },
    { name: 'site', main: 'index.js', scripts: { start: 'node .' } },
  ])('do not count in %j', async (manifest) => {
    expect(await findingsIn({ ...files, 'package.json': JSON.stringify(manifest) })).toEqual([]);
  });

  test('do not start in a method that is private or protected, but pass through one', async () => {
    await expectFindings({
      'package.json': PACKAGE,
      'index.ts': `import { exec } from 'child_process';
        export class Tools {
          private ping(host: string) { exec('ping ' + host); }
          protected trace(host: string) { exec('traceroute ' + host); }
          private find(name: string) { exec('find ' + name); } // ! command-injection:medium
          search(name: string) { this.find(name); }
          check() { this.ping('localhost'); this.trace('localhost'); }
        }`,
    });
  });

  test('reach a sink that is known by its text, or by having none', async () => {
    await expectFindings({
      'package.json': PACKAGE,
      'index.js': `exports.user = (store, id) => store.get(\`  SELECT * FROM users WHERE id = \${id}\`); // ! sql-injection:low
        exports.cached = (store, id) => store.get('user:' + id);`,
      'lib/pad.js': `exports.pad = (size) => new Buffer(size); // ! unbounded-allocation:low`,
    });
  });

  test('a finding says where the data comes from', async () => {
    const [finding] = await findingsIn({ 'index.js': files['index.js'], 'package.json': PACKAGE });
    expect(finding?.description).toContain('argument of a published package');
    expect(finding?.trace?.[0]?.message).toBe('A caller of this package gives this argument');
  });
});

test('a field that a schema refines, or that only an unknown key could have filled, is in doubt', async () => {
  await expectFindings({
    'app.js': `
      import { z } from 'zod';
      const search = z.object({ text: z.string(), zone: z.string().refine(isZone), other: madeElsewhere });
      export function parsed(req, res) {
        const { text, zone, other } = search.parse(req.query);
        eval(text); // ! code-injection:high
        eval(zone); // ! code-injection:low
        eval(other); // ! code-injection:low
      }
      export function ignored(req, res) {
        z.object({ page: z.number() }).safeParse(req.query);
        eval(req.query.page); // ! code-injection:high
      }
      export function merged(req, res) {
        const filters = {};
        for (const name of NAMES) filters[name] = req.query[name];
        eval({ unit: 'day', ...filters }.unit); // ! code-injection:low
        eval({ unit: 'day', ...req.query }.unit); // ! code-injection:high
      }`,
  });
});

test('text that reaches two sinks of a helper is one flaw where it is built', async () => {
  await expectFindings({
    'app.js': `
      const run = (text) => (replica ? db.query(text) : pool.query(text));
      export const one = (req, res) => run('select ' + req.query.a); // ! sql-injection:high
      export const two = (req, res) => run('select ' + req.query.b); // ! sql-injection:high`,
  });
});

test('a check that a parsed path has no second slash also covers its query', async () => {
  await expectFindings({
    'app.js': `
      function leave(req, res) {
        const { pathname, search } = new URL(req.query.next, 'http://base');
        if (!pathname.startsWith('//')) res.redirect(pathname + search); // ! open-redirect:low
      }`,
  });
});
