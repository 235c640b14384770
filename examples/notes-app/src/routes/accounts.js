const express = require('express');
const { hashPassword, issueToken } = require('../auth');
const { findAccount } = require('../db');

const router = express.Router();

router.post('/login', async (req, res) => {
  const account = await findAccount(req.body.email);
  if (!account || account.password_hash !== hashPassword(req.body.password)) {
    return res.status(401).send(`<p>No account matches ${req.body.email}</p>`);
  }
  res.json({ token: issueToken(account) });
});

module.exports = router;
