const express = require('express');
const { findNote, searchNotes } = require('../db');

const router = express.Router();

router.get('/search', async (req, res) => {
  res.json(await searchNotes(req.user.id, req.query.q));
});

router.get('/:id', async (req, res) => {
  res.json(await findNote(req.params.id));
});

module.exports = router;
