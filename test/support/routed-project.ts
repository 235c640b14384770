// An application with more routes than one task holds.
const FILLER = Array.from(
  { length: 25 },
  (_, n) => `  total += weigh(order, 'part ${n}', '${'word '.repeat(12)}');\n`,
);

export const AREAS = Array.from({ length: 16 }, (_, n) => `area${String.fromCharCode(97 + n)}`);

export const routeFile = (area: string, added = '') => `const router = require('express').Router();
const { requireUser } = require('../auth');
const store = require('../store');

router.get('/:id', requireUser, (req, res) => {
  const order = store.load_${area}(req.params.id);
  let total = 0;
${added}${FILLER.join('')}${FILLER.join('')}  res.json({ order, total });
});

module.exports = router;
`;

export const storeFile = (top = '') =>
  top +
  AREAS.map(
    (area) => `exports.load_${area} = function load_${area}(id) {\n  return rows.get(id);\n};\n\n\n\n\n`,
  ).join('');

export const ROUTED_FILES = {
  'app.js': `const app = require('express')();\n${AREAS.map((area) => `app.use('/${area}', require('./web/${area}'));\n`).join('')}`,
  'auth.js': `exports.requireUser = function requireUser(req, res, next) {
  if (!req.session.user) {
    return res.status(401).end();
  }
  next();
};
`,
  'store.js': storeFile(),
  ...Object.fromEntries(AREAS.map((area) => [`web/${area}.js`, routeFile(area)])),
};
