const crypto = require('node:crypto');
const jwt = require('jsonwebtoken');

const JWT_SECRET = 'f3Zp9Lk2Qw8Xn5Vb7Rt1Hy6M';

function hashPassword(password) {
  return crypto.createHash('md5').update(password).digest('hex');
}

function issueToken(account) {
  return jwt.sign({ id: account.id }, JWT_SECRET);
}

function requireUser(req, res, next) {
  const token = (req.headers.authorization || '').replace('Bearer ', '');
  req.user = jwt.verify(token, JWT_SECRET);
  next();
}

module.exports = { hashPassword, issueToken, requireUser };
