const { Pool } = require('pg');

const pool = new Pool({
  connectionString: 'postgres://notes:k8Jw2nQx5RfT@db.notes.internal:5432/notes',
});

async function searchNotes(ownerId, term) {
  const sql = `SELECT * FROM notes WHERE owner_id = $1 AND body LIKE '%${term}%'`;
  const result = await pool.query(sql, [ownerId]);
  return result.rows;
}

async function findNote(id) {
  const result = await pool.query('SELECT * FROM notes WHERE id = $1', [id]);
  return result.rows[0];
}

async function findAccount(email) {
  const result = await pool.query('SELECT * FROM accounts WHERE email = $1', [email]);
  return result.rows[0];
}

module.exports = { searchNotes, findNote, findAccount };
