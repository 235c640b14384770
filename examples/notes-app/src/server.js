const cors = require('cors');
const express = require('express');
const { requireUser } = require('./auth');
const accounts = require('./routes/accounts');
const attachments = require('./routes/attachments');
const notes = require('./routes/notes');

const app = express();
app.use(cors({ origin: true, credentials: true }));
app.use(express.json());

app.use('/accounts', accounts);
app.use('/notes', requireUser, notes);
app.use('/attachments', requireUser, attachments);

app.use((error, req, res, next) => {
  res.status(500).send(error.stack);
});

app.listen(process.env.PORT || 3000);
