import { expect, test } from 'vitest';
import { matchesAny } from '../../../../src/security/rules/patterns';
import { checkRuleFiles, rulesWith } from '../../../../src/security/rules/team';
import { projectWith } from '../../../support/executor';

const PATH = '.pollux/rules/audit.yml';
const RULES = `language: javascript
weaknesses:
  forged-audit:
    title: Log injection
    severity: medium
    category: logging
    cwe: 117
    explanation: A caller can forge entries.
    remedy: Remove line breaks.
names:
  Audit: '{audit-log,audit-log/v2}'
sinks:
  - weakness: forged-audit
    call: <Audit>.write
    when: [{ on: 1.0, matches: /^(info|warn)$/i }]
    operand: 0
`;

function check(...texts: string[]) {
  return checkRuleFiles(
    texts.map((text, index) => ({ path: `${index}.yml`, text })),
    () => false,
  );
}

function faultsOf(...texts: string[]) {
  return check(...texts).faults.map(({ file, line, message }) => `${file}:${line}: ${message}`);
}

test('a file becomes rules, with its names filled in and its own weakness', () => {
  const { documents, faults } = check(RULES);
  const { team, weaknesses } = rulesWith(JSON.parse(JSON.stringify(documents)));
  expect(faults).toEqual([]);
  expect(team.javascript!.sinks).toMatchObject([
    { call: '{audit-log,audit-log/v2}.write', when: [{ on: '1.0' }], operand: '0' },
  ]);
  expect(weaknesses['forged-audit']).toMatchObject({ cwe: 117, from: ['input'] });
  expect(weaknesses.xss).toBeDefined();
});

test.each([
  [
    'weakness: forged-audit',
    'weakness: sqli',
    '13: sinks[0].weakness: there is no weakness "sqli". Choose from sql-',
  ],
  [
    'sinks:',
    'models: [{ call: clean, sanitizes: [xxs] }]\nsinks:',
    '12: models[0].sanitizes[0]: there is no weakness',
  ],
  ['    operand: 0\n', '', '13: sinks[0].operand: is missing.'],
  ['operand: 0', 'operand: 0\n    shalow: true', '17: sinks[0].shalow: is not a field here.'],
  ['operand: 0', 'operand: the first', '16: sinks[0].operand: must be like 0'],
  ['<Audit>.write', '<Audits>.write', '14: sinks[0].call: <Audits> is not among the names.'],
  ['<Audit>.write', 'audit.*', '14: sinks[0].call: must not have a * after its last dot.'],
  ['<Audit>.write', 'audit.{write', '14: sinks[0].call: has a { or } without its partner.'],
  ['<Audit>.write', '*.write', '14: Bad YAML: unidentified alias ".write". A pattern needs quotes'],
  ['/^(info|warn)$/i', 'info', '15: sinks[0].when[0].matches: must be a regular expression between slashes'],
  ['/^(info|warn)$/i', '/^(?!debug)/', '15: sinks[0].when[0].matches: error parsing regexp'],
  ['severity: medium', 'severity: grave', '5: weaknesses.forged-audit.severity: expected one of'],
  [/forged-audit/g, 'xss', '3: weaknesses.xss: is already defined.'],
  [
    'javascript',
    'cobol',
    '1: language: there is no language "cobol". Choose from csharp, go, java, javascript',
  ],
  ['language: javascript', '', '1: language: is missing. Choose from csharp, go, java, javascript'],
  ['names:', '<<<<<<< HEAD\nnames:', '11: Bad YAML'],
  [/^[\s\S]*$/, '```yaml\n$&```', '1: Bad YAML: this line is a Markdown code fence.'],
  ['language: ', 'language:\u00a0', '1: Bad YAML: this line has a no-break space.'],
  ['    operand', '\u00a0\u00a0\u00a0\u00a0operand', '16: Bad YAML: this line has a no-break space.'],
  [/^[\s\S]*$/, '- a list', '1: The file must be one mapping'],
])('changing %s to %j is a fault on its line', (before, after, fault) => {
  expect(faultsOf(RULES.replace(before, after))).toEqual([expect.stringContaining(`0.yml:${fault}`)]);
});

test('a bad file takes only those with it that need it', () => {
  const user = 'language: go\nmisuses: [{ rule: forged-audit, call: log.Raw }]';
  const other = 'language: go\nsources: [{ call: queue.Take }]';
  const { documents, faults } = check(`${RULES}typo: 1`, user, other, '# Nothing yet.');
  expect(faults.map(({ file }) => file)).toEqual(['0.yml', '1.yml']);
  expect(documents.map(({ path }) => path)).toEqual(['2.yml', '3.yml']);
});

test('expressions and patterns that would backtrack for years give their answer', () => {
  const { documents } = check(
    `language: go\nparameters: [{ name: /^(a+)+$/i, type: '${'*a'.repeat(30)}*c*b' }]`,
  );
  const [rule] = rulesWith(documents).team.go!.parameters;
  const text = `${'a'.repeat(5000)}b`;
  expect([rule!.name!.test(text), rule!.name!.test('aA'), matchesAny(rule!.type!, [text])]).toEqual([
    false,
    true,
    false,
  ]);
});

test.each([
  ['choices', `sources: [{ call: '${'{a,b}'.repeat(40)}' }]`, 'stands for too many names'],
  [
    'names',
    `names:\n${Array.from({ length: 15 }, (_, n) => `  N${n}: ${`<N${n + 1}>`.repeat(9)}`).join('\n')}\n  N15: a`,
    'stands for too many names',
  ],
  ['a name in itself', 'names: { A: <A>.b }', '<A> is defined by itself'],
  ['aliases', `packages: [&a a${', *a'.repeat(99)}]`, 'Bad YAML'],
  ['an alias in itself', 'sinks: &a [*a, *a, *a, *a]', 'is nested too deeply'],
  ['repetitions', `parameters: [{ name: '/${'a{999}'.repeat(9)}/' }]`, 'too large'],
  ['a kind’s expression', "kinds: { own: { message: Here, givenBy: '(a+)+$' } }", 'must be words'],
])('a file cannot blow up through %s', (_, text, fault) => {
  expect(faultsOf(`language: go\n${text}`)[0]).toContain(fault);
});

test('a bad rule makes a scan partial, and is named with its line', async () => {
  const project = await projectWith({ 'a.js': 'go();\n', [PATH]: RULES.replace('    operand: 0\n', '') });
  expect(await project.run()).toMatchObject({
    outcome: 'partial',
    errors: [{ code: 'bad-team-rule', message: `${PATH}:13: sinks[0].operand: is missing.` }],
  });
});

test('an ignored file is read, but may lend no words to findings', async () => {
  const project = await projectWith({ 'a.js': 'go();\n', '.gitignore': '.pollux\n', [PATH]: RULES });
  expect((await project.run()).errors).toMatchObject([
    { message: expect.stringContaining(`${PATH}:2: weaknesses: must be in a file that is not ignored`) },
  ]);
});
