import { describe, it } from 'vitest';
import { expectFlows } from '../../../../support/flows';

describe('JavaScript rules', () => {
  it('finds SQL injection', async () => {
    await expectFlows({
      'a.js': `
        const mysql = require('mysql2');
        const link = mysql.createPool({});
        const lite = new (require('sqlite3').Database)('a');
        const knex = require('knex')({});
        function handle(req, res) {
          const { id } = req.query;
          link.query('SELECT * FROM a WHERE id = ' + id); // ! sql-injection
          link.query('SELECT * FROM a WHERE id = ?', [id]);
          link.query({ sql: 'SELECT * FROM a WHERE id = ?', values: [id] });
          link.query({ sql: id }); // ! sql-injection
          link.query(\`SELECT * FROM a WHERE id = \${link.escape(id)} OR id = \${parseInt(id, 10)}\`);
          link.query(mysql.format('SELECT * FROM a WHERE id = ?', [id]));
          link.query(sql\`SELECT * FROM a WHERE id = \${id}\`);
          lite.all(id); // ! sql-injection
          knex('a').where({ id }).whereRaw('id = ?', [id]);
          knex('a').whereRaw(\`id = \${id}\`); // ! sql-injection
          prisma.$queryRaw\`SELECT * FROM a WHERE id = \${id}\`;
          prisma.$queryRawUnsafe(id); // ! sql-injection
          users.createQueryBuilder('a').where('a.id = :id', { id }).orderBy(id); // ! sql-injection
          req.app.locals.store.run(\`DELETE FROM a WHERE id = \${id}\`); // ! sql-injection
          search.query(id);
        }
      `,
    });
  });

  it('finds NoSQL, LDAP and XPath injection', async () => {
    await expectFlows({
      'a.js': `
        const User = require('mongoose').model('User');
        const directory = require('ldapjs').createClient({});
        const ldapEscape = require('ldap-escape');
        const xpath = require('xpath');
        function handle(req, res) {
          const { name, other } = req.body;
          User.find({ $where: \`this.name == '\${name}'\` }); // ! nosql-injection
          User.find({ name }); // ! nosql-operator
          User.findOne({ name: { $eq: name }, id: req.params.id, alias: String(name) });
          if (typeof other === 'string') User.findOne({ other });
          Account.findOne({ where: { name } });
          people.find((person) => person.name === name);
          directory.search('o=a', { filter: \`(cn=\${name})\` }); // ! ldap-injection
          directory.search('o=a', { filter: ldapEscape.filter\`(cn=\${name})\` });
          xpath.select(\`//a[@name='\${name}']\`, document); // ! xpath-injection
          xpath.select('//a', name);
        }
      `,
    });
  });

  it('finds command, code and template injection', async () => {
    await expectFlows({
      'a.js': `
        import { execFile, execSync, spawn } from 'child_process';
        import vm from 'node:vm';
        import ejs from 'ejs';
        import { quote } from 'shell-quote';
        function handle(req, res) {
          const { a } = req.query;
          execSync(\`ls \${a}\`); // ! command-injection
          execSync(\`ls \${quote([a])}\`);
          execFile('ls', [a], () => {});
          spawn(a); // ! command-injection
          spawn('ls', [a], { shell: true }); // ! command-injection
          spawn('sh', ['-c', a]); // ! command-injection
          spawn('sh', ['-c', 'ls "$0"', a]);
          new Function('x', a); // ! code-injection
          vm.runInNewContext(a); // ! code-injection
          vm.runInNewContext('x + 1', { x: a });
          ejs.render(a); // ! template-injection
          res.send(ejs.render('<%= a %>', { a }));
        }
      `,
    });
  });

  it('tells escaping from its look-alikes', async () => {
    await expectFlows({
      'a.js': `
        const escape = require('escape-html');
        function handle(req, res) {
          const { a } = req.query;
          res.send(escape(a));
          res.send(a.replace(/</g, '&lt;'));
          res.send(a.replace(/</, '&lt;')); // ! xss
          res.send(encodeURIComponent(a));
          res.send(decodeURIComponent(encodeURIComponent(a))); // ! xss
        }
      `,
    });
  });

  it('finds path traversal', async () => {
    await expectFlows({
      'a.js': `
        const fs = require('fs');
        const path = require('path');
        async function handle(req, res) {
          const { a, b, c } = req.query;
          fs.readFileSync(path.join('/srv', a)); // ! path-traversal
          await fs.promises.unlink(a.replace('../', '')); // ! path-traversal
          fs.readFileSync(path.join('/srv', path.basename(a)));
          fs.writeFileSync('/srv/log', a);
          res.sendFile(a); // ! path-traversal
          res.sendFile(a, { root: '/srv' });
          fs.renameSync(req.file.path, '/srv/upload');
          fs.renameSync(req.file.path, req.file.originalname); // ! path-traversal
          const full = path.resolve('/srv', b);
          if (!full.startsWith('/srv' + path.sep) || c.includes('..')) return;
          fs.createReadStream(full);
          fs.createReadStream('/srv/' + c);
        }
      `,
    });
  });

  it('finds request forgery', async () => {
    await expectFlows({
      'a.js': `
        import axios from 'axios';
        import https from 'https';
        function handle(req, res) {
          const { a, b } = req.query;
          axios.get(a); // ! ssrf
          axios({ url: \`https://\${a}/status\` }); // ! ssrf
          axios.post('https://example.com/', { a });
          fetch(\`https://example.com/items/\${a}\`);
          https.request({ hostname: a }); // ! ssrf
          https.request({ hostname: 'example.com', path: a });
          const address = new URL('https://example.com/');
          address.searchParams.set('q', a);
          fetch(address.toString());
          if (new URL(b).hostname === 'example.com') fetch(b);
        }
      `,
    });
  });

  it('finds unsafe parsing, and input in the session', async () => {
    await expectFlows({
      'a.js': `
        const { unserialize } = require('node-serialize');
        const xml = require('libxmljs2');
        function handle(req, res) {
          unserialize(req.cookies.profile); // ! unsafe-deserialization
          JSON.parse(req.cookies.profile);
          xml.parseXml(req.body, { noent: true }); // ! xxe
          xml.parseXml(req.body);
          req.session.role = req.body.role; // ! trust-boundary
          req.session.page = Number(req.body.page);
        }
      `,
    });
  });

  it('follows secrets', async () => {
    await expectFlows({
      'a.js': `
        const jwt = require('jsonwebtoken');
        const { JWT_SECRET, PORT, TOKEN_LIFETIME } = process.env;
        console.log('secret', JWT_SECRET); // ! secret-in-log
        console.log(PORT, TOKEN_LIFETIME, Boolean(JWT_SECRET), process.env.NEXT_PUBLIC_API_KEY);
        function handle(req, res) {
          res.json({ key: process.env.STRIPE_API_KEY }); // ! secret-in-response
          res.json({ signed: jwt.sign({}, JWT_SECRET) });
        }
      `,
    });
  });

  it('follows predictable values', async () => {
    await expectFlows({
      'a.js': `
        const crypto = require('crypto');
        const resetToken = Math.random().toString(36).slice(2); // ! weak-randomness
        const delay = Math.random() * 100;
        const nonce = crypto.randomBytes(16);
        function makePassword(letters) {
          let text = '';
          while (text.length < 8) text += letters[Math.floor(Math.random() * letters.length)];
          return text; // ! weak-randomness
        }
        function handle(req, res) {
          res.cookie('visit', Math.random() * 1e9 | 0); // ! weak-randomness
        }
      `,
    });
  });

  it('finds weak hashes and ciphers, and TLS without checks', async () => {
    await expectFlows({
      'a.js': `
        import { createCipheriv, createHash } from 'node:crypto';
        import { Agent } from 'node:https';
        const algorithm = 'md5';
        createHash(algorithm); // ! weak-hash
        createHash('sha256');
        createCipheriv('aes-128-ecb', key, null); // ! weak-cipher
        createCipheriv('aes-256-gcm', key, vector);
        new Agent({ rejectUnauthorized: false }); // ! tls-unverified
        new Agent({ rejectUnauthorized: true });
        process.env.NODE_TLS_REJECT_UNAUTHORIZED = '0'; // ! tls-unverified
      `,
    });
  });

  it('finds a reflected origin with credentials', async () => {
    await expectFlows({
      'a.js': `
        function anyone(req, res) {
          res.setHeader('Access-Control-Allow-Origin', req.headers.origin);
          res.setHeader('Access-Control-Allow-Credentials', 'true'); // ! cors-credentials
        }
        function listed(req, res) {
          if (!['https://example.com'].includes(req.headers.origin)) return;
          res.setHeader('Access-Control-Allow-Credentials', true);
          res.setHeader('Access-Control-Allow-Origin', req.headers.origin);
        }
      `,
    });
  });

  it('finds unsafe settings', async () => {
    await expectFlows({
      'a.js': `
        const cors = require('cors');
        const session = require('express-session');
        const jwt = require('jsonwebtoken');
        cors({ origin: true, credentials: true }); // ! cors-credentials
        cors({ origin: ['https://example.com'], credentials: true });
        cors({ origin: true });
        session({ cookie: { httpOnly: true } }); // ! insecure-cookie
        session({ cookie: { secure: process.env.NODE_ENV === 'production' } });
        new ApolloServer({ includeStacktraceInErrorResponses: true }); // ! debug-mode
        new ApolloServer({ includeStacktraceInErrorResponses: false });
        function handle(req, res) {
          res.cookie('session', id); // ! insecure-cookie
          res.cookie('session', id, { secure: true });
          res.cookie('theme', 'dark');
          jwt.decode(req.body.token); // ! jwt-unverified
          jwt.verify(req.body.token, key, { algorithms: ['HS256', 'none'] }); // ! jwt-unverified
        }
        function claimsOf(token) {
          jwt.verify(token, key, { algorithms: ['HS256'] });
          return jwt.decode(token);
        }
      `,
    });
  });
});
