// A project on libraries that no rule file covers. The answers are scripted, and say nothing of a model's accuracy.
export const TAUGHT_FILES = {
  'package.json': '{ "name": "jobs", "private": true }',
  'src/queue.js': "const { connect } = require('@acme/jobs');\nexports.queue = connect();\n",
  'src/worker.js': [
    "const { queue } = require('./queue');",
    "queue.subscribe('convert', (job) => {",
    "  queue.shell({ command: 'convert ' + job.file, label: job.id }, (error) => report(error));",
    '});',
    '',
  ].join('\n'),
  'src/web.js': [
    "const express = require('express');",
    "const { tidy } = require('acme-html');",
    'const app = express();',
    "app.get('/hello', (req, res) => {",
    '  const name = tidy(req.query.name);',
    "  res.send('<b>' + name + '</b>');",
    '});',
    '',
  ].join('\n'),
};

export const HANDLER = {
  call: '@acme/jobs.connect().subscribe',
  role: 'handler',
  operands: [0],
  reason: 'Whoever publishes a job chooses its fields.',
  file: 'src/worker.js',
  line: 2,
  snippet: "queue.subscribe('convert', (job) => {",
};

export const SINK = {
  call: '@acme/jobs.connect().shell',
  role: 'sink',
  weaknesses: ['command-injection'],
  operands: ['0.command'],
  reason: 'The command is given to a shell.',
  file: 'src/worker.js',
  line: 3,
  snippet: "queue.shell({ command: 'convert ' + job.file, label: job.id }",
};

export const SANITIZER = {
  call: 'acme-html.tidy',
  role: 'sanitizer',
  weaknesses: ['xss'],
  reason: 'It removes tags and escapes the rest.',
  file: 'src/web.js',
  line: 5,
  snippet: 'const name = tidy(req.query.name);',
};

export function proposing(...rules: unknown[]) {
  return JSON.stringify({ summary: '', findings: [], details: { rules } });
}

/** The sink is asked about only once the handler has brought data to it. */
export const LESSONS = [
  { text: proposing(HANDLER, SANITIZER, { ...SANITIZER, role: 'sink', operands: ['3'] }) },
  { text: proposing(SINK) },
];
