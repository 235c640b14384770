// A project with two analyses of its own, one of which delegates, and scripted answers for both.
import { answer } from './answers';
import {
  declaredToolsOf,
  polluxTool,
  promptOf,
  type RecordedRequest,
  type Step,
  toolResponsesOf,
} from './gemini-stand-in';

export const QUESTION = 'Does any middleware compare a note’s owner with the caller?';
const LOOKUP = 'return store.find(req.params.id);';
export const GUARD = 'if (!req.user) return res.sendStatus(401);';

export const TEAM_FILES = {
  '.pollux/analyses/ownership.md': `---
title: Ownership
description: Finds records that are read without their owner.
files: [routes]
tools: [search_text]
maxTurns: 4
delegates: [guards]
---
Report each record that is found by its id alone.
`,
  '.pollux/analyses/guards.md': `---
title: Request Guards
files: [middleware]
tools: [read_file]
maxTurns: 3
---
You know which checks run before a route.
`,
  'routes/notes.js': `export function getNote(req) {\n  ${LOOKUP}\n}\n`,
  'middleware/session.js': `export function requireUser(req, res, next) {\n  ${GUARD}\n  next();\n}\n`,
  'config/order.txt': 'session, routes\n',
};

export const UNOWNED = {
  severity: 'high',
  category: 'access control',
  title: 'Any user can read any note',
  description: 'The note is found by its id alone, and no middleware compares its owner.',
  file: 'routes/notes.js',
  line: 2,
  snippet: LOOKUP,
  remediation: 'Find the note by its id and `req.user.id`.',
};

/** One true quote and one invented. */
export const GUARDS_ANSWER = answer(
  [
    { title: 'Only the sign-in is checked', file: 'middleware/session.js', line: 2, snippet: GUARD },
    {
      title: 'An owner check',
      file: 'middleware/session.js',
      line: 3,
      snippet: 'assertOwner(req.user, note);',
    },
  ],
  { summary: 'No. `requireUser` only checks that somebody is signed in.' },
);

export const isToDelegate = (request: RecordedRequest) => promptOf(request).includes('You know which checks');

/** Each analysis makes one tool call, and then answers. */
export function teamModel(request: RecordedRequest): Step {
  const hasCalled = toolResponsesOf(request).length > 0;
  const named = (tool: string) => (declaredToolsOf(request).includes(tool) ? tool : polluxTool(tool));
  if (isToDelegate(request)) {
    const read = { name: named('read_file'), args: { path: 'config/order.txt' } };
    return hasCalled ? { text: GUARDS_ANSWER } : { calls: [read] };
  }
  const ask = { name: named('delegate'), args: { analysis: 'guards', question: QUESTION } };
  return hasCalled ? { text: answer([UNOWNED], { summary: 'One route trusts an id.' }) } : { calls: [ask] };
}
