import { expect, test } from 'vitest';
import { formatOf } from '../../../../src/security/infrastructure/formats';
import { contextsIn } from '../../../../src/security/infrastructure/readers/github-expressions';
import { checkRuleFiles } from '../../../../src/security/rules/team';
import { checkInfrastructure } from '../../../support/infrastructure';

test.each([
  ['a.b || a.c', ['a.b', 'a.c']],
  ["a.b && 'yes' || 'no'", []],
  ['!a.b', []],
  ["toJSON(A['B'][0].c)", ['a.b.*.c']],
  ['(a.b == a.c) && fromJSON(a.d).e', ['a.d.e']],
  ["startsWith(a.b, '}}')", []],
  ['format((, ] a.b', ['a.b']],
])('the expression %s can give %j', (expression, contexts) => {
  expect(contextsIn(expression)).toEqual(contexts);
});

test('a file’s name or content tells its format', () => {
  const named = [
    'Dockerfile.prod',
    'a/Dockerfile-arm',
    'dockerfile.ts',
    'Dockerfile.dockerignore',
    'values-prod.yaml',
    'a.json',
  ];
  expect(named.map((path) => formatOf(path, ''))).toEqual([
    'dockerfile',
    'dockerfile',
    undefined,
    undefined,
    'values',
    undefined,
  ]);
  expect(formatOf('stack.yml', 'services:\n  a:\n    image: b\n')).toBe('compose');
  expect(formatOf('compose-job.yaml', 'apiVersion: v1\nkind: Pod\n')).toBe('manifest');
  expect(formatOf('pod.yaml', "'apiVersion': v1\n'kind': Pod\n")).toBe('manifest');
});

test.each([
  [`"\${local.kind}-read"`, true],
  ['format("%s-read", local.kind)', true],
  ['join("-", [local.kind, "read"])', true],
  ['lookup(local.by, "c", "public-read")', true],
  ['local.by["a"]', true],
  ['merge(local.by, { a = "private" }).a', false],
  ['try(local.by.c, local.by.d, local.by.a)', true],
  ['coalesce(var.empty, local.by.a)', true],
  ['[for name, acl in local.by : acl if name != "b"][0]', true],
  ['length(local.by) > 1 && var.empty == null ? local.by.a : "private"', true],
  ['(var.asked ? local.by.b : local.by.b)', false],
  ['var.asked', false],
  ['local.loop', false],
])('Terraform’s %s is public: %s', async (expression, isPublic) => {
  const { found, faults } = await checkInfrastructure({
    'main.tf': `resource "aws_s3_bucket" "a" {\n  acl = ${expression}\n}\n`,
    'values.tf': `variable "asked" {}\nvariable "empty" {\n  default = null\n}
locals {\n  kind = "public"\n  by = { a = "public-read", b = "private" }\n  loop = local.loop\n}\n`,
  });
  expect({ found, faults }).toEqual({ found: isPublic ? ['main.tf:2 public-data:high'] : [], faults: [] });
});

test('braces in a plain manifest’s comments hide nothing', async () => {
  const { found } = await checkInfrastructure({
    'pod.yaml': 'apiVersion: v1\nkind: Pod\nspec: # {{\n  hostPID: true\n# }}\n',
  });
  expect(found).toEqual(['pod.yaml:4 privileged-container:high']);
});

test('aliases that multiply are read once, and endless nesting is named', async () => {
  const levels = Array.from(
    { length: 40 },
    (_, at) => `a${at + 1}: &a${at + 1} { b: *a${at}, c: [*a${at}] }`,
  );
  const { found, faults } = await checkInfrastructure({
    'values.yaml': `a0: &a0 { privileged: true }\n${levels.join('\n')}\n`,
    'deep.tf': `locals {\n  a = ${'['.repeat(9000)}${']'.repeat(9000)}\n}\n`,
  });
  expect(found).toEqual(['values.yaml:1 privileged-container:high']);
  expect(faults).toMatchObject([{ file: 'deep.tf', cause: 'bound' }]);
});

test('a fault deep in a team’s rule is named on its line', () => {
  const text = `infrastructure:
  - weakness: open-port
    resource: a
    where:
      $some: []
      b:
        $any:
          - c: /(/
`;
  const { faults } = checkRuleFiles([{ path: 'a.yml', text }], () => false);
  expect(faults).toMatchObject([
    { line: 5, message: expect.stringContaining('where.$some: is no operator') },
    { line: 8, message: expect.stringContaining('where.b.$any[0].c: ') },
  ]);
});
