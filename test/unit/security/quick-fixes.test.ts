import { describe, expect, test } from 'vitest';
import { applyChanges } from '../../../src/analyses/fix/place-edits';
import { assumeMasked } from '../../../src/report/masked';
import type { QuickFix } from '../../../src/security/fixes/quick-fix';
import { flowFindings } from '../../../src/security/flow-findings';
import { flowsIn } from '../../support/flows';
import { snapshotWithImports } from '../../support/snapshot-with-imports';

/** Without an `after`, no fix may be offered. */
type Case = [before: string, after?: string];

/** Each case is the body of a handler of its own in one file, and has one finding of `rule`. */
async function expectFixes(
  rule: string,
  path: string,
  wrap: (bodies: string[]) => string,
  cases: Case[],
  others = {},
) {
  const scan = async (text: string) => {
    const files: Record<string, string> = { ...others, [path]: text };
    const fixes = new Map<string, QuickFix>();
    const { indexed } = (await snapshotWithImports(files)).graph;
    const { flows, partlyParsed } = await flowsIn(files);
    const all = await flowFindings(flows, (file) => assumeMasked(files[file]!), undefined, {
      files: indexed.files,
      onFix: (id, fix) => fixes.set(id, fix),
    });
    const findings = all.filter(({ ruleId }) => ruleId === rule);
    return { findings, partlyParsed, changes: findings.flatMap(({ id }) => fixes.get(id)?.changes ?? []) };
  };
  const text = wrap(cases.map(([before]) => before));
  const { findings, changes } = await scan(text);
  const fixed = applyChanges(
    text,
    changes.toSorted((a, b) => a.start - b.start),
  );
  expect(fixed).toBe(wrap(cases.map(([before, after = before]) => after)));
  expect(findings).toHaveLength(cases.length);
  const again = await scan(fixed);
  expect([again.findings.length, again.partlyParsed]).toEqual([
    cases.filter(([, after]) => !after).length,
    [],
  ]);
}

const indented = (body: string) => body.replace(/^/gm, '  ');
const express = (head: string) => (bodies: string[]) =>
  `const app = require('express')();\n${head}\n${bodies
    .map((body) => `app.get('/', (req, res) => {\n  let { a, b } = req.query;\n${indented(body)}\n});\n`)
    .join('')}`;
const flask = (head: string) => (bodies: string[]) =>
  `from flask import Flask, request\n${head}\n${bodies
    .map((body, at) => `def view${at}(cur, res):\n  a = request.args['a']\n${indented(body)}\n`)
    .join('')}`;
const servlet = (bodies: string[]) =>
  `import java.sql.*;\nimport javax.servlet.http.*;\nclass A {\nJdbcTemplate jdbcTemplate;\nEntityManager em;\n${bodies
    .map(
      (body, at) =>
        `void f${at}(HttpServletRequest req, HttpServletResponse res, Connection c) throws Exception {\n  String a = req.getParameter("a");\n${indented(body)}\n}\n`,
    )
    .join('')}}\n`;
const handlers = (imports: string) => (bodies: string[]) =>
  `package a\nimport (\n"net/http"\n${imports}\n${bodies.join().includes('fmt.') ? '\t"fmt"\n' : ''})\n${bodies
    .map(
      (body, at) =>
        `func f${at}(w http.ResponseWriter, r *http.Request, db Store) {\n  a := r.FormValue("a")\n${indented(body)}\n}\n`,
    )
    .join('')}`;
/** A template literal, written with # for its dollar signs. */
const js = (code: string) => code.replaceAll('#{', '${');

describe('binding values', () => {
  const SQL = 'sql-injection';

  test('in JavaScript', () =>
    expectFixes(SQL, 'a.js', express("const db = new (require('pg').Pool)();"), [
      ["db.query('SELECT * FROM t WHERE a = ' + a);", "db.query('SELECT * FROM t WHERE a = $1', [a]);"],
      [
        js("db.query(`INSERT INTO #{TABLE} VALUES ('#{a}', now(), #{b.id})`, (error) => log(error));"),
        js('db.query(`INSERT INTO #{TABLE} VALUES ($1, now(), $2)`, [a, b.id], (error) => log(error));'),
      ],
      [
        `const sql = "SELECT * FROM t WHERE a LIKE '%" + a + "%' " +\n  "AND b = $1";\ndb.query(sql, [7]);`,
        `const sql = "SELECT * FROM t WHERE a LIKE $2 " +\n  "AND b = $1";\ndb.query(sql, [7, '%' + a + '%']);`,
      ],
      ["db.query('SELECT * FROM t ORDER BY ' + a);"],
      ["db.query('SELECT * FROM ' + a + ' WHERE b = ' + b);"],
      ["db.query('SELECT * FROM t WHERE a IN (' + a + ')');"],
      ["db.query('SELECT * FROM t WHERE a = ' + a + '.id');"],
      [`db.query('SELECT * FROM t WHERE a = "' + a + '"');`],
      [`db.query("SELECT * FROM t WHERE a > now() - interval '" + a + " days'");`],
      [`db.query("ALTER ROLE r SET name = '" + a + "'");`],
      ["db.query('SELECT * FROM t WHERE a = ' + a || 1);"],
      ["db.query('SELECT * FROM t WHERE b = $1 AND a = ' + a, values);"],
      ["let sql = 'SELECT * FROM t WHERE a = ' + a;\nsql += ' AND b = 1';\ndb.query(sql);"],
      ["const sql = 'SELECT * FROM t WHERE a = ' + a;\na = 1;\ndb.query(sql);"],
      ["let sql = 'SELECT 1';\nif (b) {\n  sql = 'SELECT * FROM t WHERE a = ' + a;\n}\ndb.query(sql);"],
    ]));

  test('by the driver that the project imports, unless it has two', async () => {
    const query = `db.query("SELECT * FROM t WHERE a = '" + a + "' AND b = ?", [b]);`;
    const bound = 'db.query("SELECT * FROM t WHERE a = ? AND b = ?", [String(a), b]);';
    const mysql = { 'db.js': "require('mysql2/promise');" };
    await expectFixes(SQL, 'a.js', express(''), [[query, bound]], mysql);
    await expectFixes(SQL, 'a.js', express(''), [[query]], { ...mysql, 'other.js': "require('pg');" });
  });

  test('in Python', async () => {
    const bound = 'cur.execute("SELECT * FROM t WHERE a = %s", (a,))';
    await expectFixes(SQL, 'a.py', flask('import psycopg2'), [
      [`cur.execute(f"SELECT * FROM t WHERE a = '{a}'")`, bound],
      [`cur.execute("SELECT * FROM t WHERE a = '%s'" % a)`, bound],
      [`cur.execute("SELECT * FROM t WHERE a = '{x}'".format(x=a))`, bound],
      [
        `sql = (\n  "SELECT * FROM t "\n  f"WHERE a LIKE '{a}%'"\n)\ncur.execute(sql)`,
        'sql = (\n  "SELECT * FROM t "\n  "WHERE a LIKE %s"\n)\ncur.execute(sql, (f"{a}%",))',
      ],
      [`cur.execute("SELECT * FROM t WHERE b LIKE 'x%' AND a = " + a)`],
      ['cur.execute(f"SELECT * FROM t WHERE a = {a!r}")'],
    ]);
    await expectFixes(SQL, 'a.py', flask('import sqlite3\nfrom sqlalchemy import text'), [
      ['cur.execute("DELETE FROM t WHERE a = " + a)', 'cur.execute("DELETE FROM t WHERE a = ?", (a,))'],
      ['text(f"DELETE FROM t WHERE a = {a}")', 'text("DELETE FROM t WHERE a = :p1").bindparams(p1=a)'],
    ]);
  });

  test('in Java', () =>
    expectFixes(SQL, 'A.java', servlet, [
      [
        `Statement s = c.createStatement();\nString q = "SELECT * FROM t WHERE a = '" + a + "'";\nResultSet r = s.executeQuery(q);`,
        'PreparedStatement s = c.prepareStatement("SELECT * FROM t WHERE a = ?");\ns.setObject(1, a);\nResultSet r = s.executeQuery();',
      ],
      [
        'String q = String.format("DELETE FROM t WHERE a = %s", a);\ntry (Statement s = c.createStatement()) {\n  s.execute(q);\n}',
        'String q = "DELETE FROM t WHERE a = ?";\ntry (PreparedStatement s = c.prepareStatement(q)) {\n  s.setObject(1, a);\n  s.execute();\n}',
      ],
      [
        'var s = c.prepareStatement("DELETE FROM t WHERE a = " + a);',
        'var s = c.prepareStatement("DELETE FROM t WHERE a = ?");\ns.setObject(1, a);',
      ],
      [
        'jdbcTemplate.queryForObject("SELECT n FROM t WHERE a = " + a, Long.class);',
        'jdbcTemplate.queryForObject("SELECT n FROM t WHERE a = ?", Long.class, a);',
      ],
      [
        `em.createQuery("from T where a = '" + a + "'").list();`,
        'em.createQuery("from T where a = :p1").setParameter("p1", a).list();',
      ],
      ['em.createQuery("from T where id = " + a);'],
      ['Statement s = c.createStatement();\ns.execute("BEGIN");\ns.execute("DELETE FROM t WHERE a = " + a);'],
      ['Statement s = c.createStatement();\nif (ready)\n  s.execute("DELETE FROM t WHERE a = " + a);'],
    ]));

  test('in Kotlin, from its templates', () =>
    expectFixes(
      SQL,
      'A.kt',
      (bodies) =>
        `fun f(req: javax.servlet.http.HttpServletRequest, jdbc: org.springframework.jdbc.core.JdbcTemplate) {\nval a = req.queryString\n${bodies.join('\n')}\n}\n`,
      [
        [
          `jdbc.update("DELETE FROM t WHERE a = '$a' AND b = \${a.trim()}")`,
          'jdbc.update("DELETE FROM t WHERE a = ? AND b = ?", a, a.trim())',
        ],
        ['var s = c.createStatement()\ns.execute("DELETE FROM t WHERE a = $a")'],
      ],
    ));

  test('in Go, with the import that is no longer used', () =>
    expectFixes(SQL, 'a.go', handlers('_ "github.com/lib/pq"'), [
      [
        `q := fmt.Sprintf("SELECT * FROM t WHERE a = '%s'", a)\ndb.QueryContext(ctx, q)`,
        'q := "SELECT * FROM t WHERE a = $1"\ndb.QueryContext(ctx, q, a)',
      ],
      [
        'db.Exec(`DELETE FROM t WHERE b = $1 AND a = `+a, 7)',
        'db.Exec(`DELETE FROM t WHERE b = $1 AND a = $2`, 7, a)',
      ],
      [`db.Where("a = '" + a + "'")`, 'db.Where("a = ?", a)'],
      ['db.Prepare("DELETE FROM t WHERE a = " + a)'],
    ]));
});

test('a certificate is checked again', async () => {
  const TLS = 'tls-unverified';
  await expectFixes(TLS, 'a.js', express(''), [
    ['use({ rejectUnauthorized: false });', 'use({ rejectUnauthorized: true });'],
  ]);
  await expectFixes(TLS, 'a.py', flask('import requests'), [
    ['requests.get(URL, stream=False, verify=False)', 'requests.get(URL, stream=False, verify=True)'],
    ['s = requests.Session()\ns.verify = False', 's = requests.Session()\ns.verify = True'],
  ]);
  await expectFixes(TLS, 'a.go', handlers('"crypto/tls"'), [
    ['use(&tls.Config{InsecureSkipVerify: true})', 'use(&tls.Config{InsecureSkipVerify: false})'],
  ]);
});

test('a cookie gets its flag', async () => {
  const COOKIE = 'insecure-cookie';
  await expectFixes(COOKIE, 'a.js', express("const session = require('express-session');"), [
    ["res.cookie('token', a);", "res.cookie('token', a, { secure: true, httpOnly: true });"],
    ["res.cookie('token', a, { secure: false });", "res.cookie('token', a, { secure: true });"],
    [
      "const options = {\n  httpOnly: true,\n};\nres.cookie('token', a, options);",
      "const options = {\n  httpOnly: true,\n  secure: true,\n};\nres.cookie('token', a, options);",
    ],
    ['session({ resave: false });', 'session({ resave: false, cookie: { secure: true } });'],
  ]);
  await expectFixes(COOKIE, 'a.py', flask(''), [
    ["res.set_cookie('token', a)", "res.set_cookie('token', a, secure=True)"],
  ]);
  await expectFixes(COOKIE, 'A.java', servlet, [
    [
      'Cookie k = new Cookie("token", a);\nres.addCookie(k);',
      'Cookie k = new Cookie("token", a);\nk.setSecure(true);\nres.addCookie(k);',
    ],
  ]);
  await expectFixes('script-readable-cookie', 'a.go', handlers(''), [
    [
      'http.SetCookie(w, &http.Cookie{Name: "session", Value: a})',
      'http.SetCookie(w, &http.Cookie{Name: "session", Value: a, HttpOnly: true})',
    ],
  ]);
});

test('debug mode is turned off', () =>
  expectFixes('debug-mode', 'a.py', flask('app = Flask(__name__)'), [
    ['app.run(threaded=True, debug=True)', 'app.run(threaded=True, debug=False)'],
    ['app.debug = True', 'app.debug = False'],
  ]));

test('YAML gets the safe loader', () =>
  expectFixes('unsafe-deserialization', 'a.py', flask('import yaml'), [
    ['yaml.load(a.strip(), Loader=yaml.Loader)', 'yaml.safe_load(a.strip())'],
    ['yaml.load_all(a, yaml.UnsafeLoader)', 'yaml.safe_load_all(a)'],
    ['yaml.unsafe_load(a)', 'yaml.safe_load(a)'],
  ]));

test.each([
  ['views/a.ejs', '<%- a %>', '<%= a %>'],
  ['views/a.hbs', '{{{ a }}}', '{{ a }}'],
  ['views/a.njk', '{{ a | safe }}', '{{ a }}'],
  ['A.vue', '<p v-html="$route.hash" />', '<p v-text="$route.hash" />'],
  ['A.svelte', '{@html location.hash}<script></script>', '{location.hash}<script></script>'],
  ['a.html', '<p th:utext="$\u007bparam.a}">', '<p th:text="$\u007bparam.a}">'],
])('the output of %s is escaped again', (path, before, after) =>
  expectFixes('xss', path, (bodies) => bodies.join('\n'), [[before, after]], {
    'app.js': `exports.show = (req, res) => res.render('a', { a: req.query.a });`,
  }),
);

test('only a plain value is set as text', () =>
  expectFixes('xss', 'a.js', express(''), [
    ['box.innerHTML = a;', 'box.textContent = a;'],
    ["box.innerHTML = '<b>' + a;"],
    ["const row = '<b>' + a;\nbox.innerHTML = row;"],
    ['box.innerHTML = a.bodyHtml;'],
  ]));
