const { exec } = require('node:child_process');
const path = require('node:path');
const express = require('express');

const router = express.Router();
const UPLOADS = path.join(__dirname, '..', '..', 'uploads');

router.get('/download', (req, res) => {
  res.sendFile(path.join(UPLOADS, req.query.name));
});

router.post('/thumbnail', (req, res) => {
  exec(`convert ${UPLOADS}/${req.body.name} -resize 128 thumb.png`, () => res.sendStatus(204));
});

module.exports = router;
