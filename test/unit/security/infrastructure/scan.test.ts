// @module-tag slow
import { expect, test, vi } from 'vitest';
import { settingsSchema } from '../../../../src/config/settings';
import { WorkerPool } from '../../../../src/platform/workers/pool';
import { branchOf } from '../../../support/branch';
import { projectWith } from '../../../support/executor';

const POD = 'apiVersion: v1\nkind: Pod\nspec:\n  hostPID: true\n';
const BUCKET = 'resource "aws_s3_bucket" "files" {\n  acl = var.access\n}\nvariable "access" {}\n';
const workflow = (step: string) => `on: issues\njobs:\n  a:\n    steps:\n      - ${step}\n`;
const placesOf = (findings: readonly { file: string; line: number; ruleId?: string }[]) =>
  findings.map(({ file, line, ruleId }) => `${file}:${line} ${ruleId}`).sort();

test('a scan reads dot folders, obeys comments, roles and scopes, names what it cannot parse, and saves its work', async () => {
  const project = await projectWith({
    '.github/workflows/a.yml': workflow('uses: some/action@v1'),
    '.github/workflows/b.yml': workflow('uses: some/action@v2'),
    '.deploy/pod.yaml': POD,
    'agreed.yaml': POD.replace(
      '  host',
      '  # pollux-ignore privileged-container: it watches the host\n  host',
    ),
    Dockerfile:
      'FROM a\nRUN true \\\n # pollux-ignore: our own mirror\n && curl http://example.com/a | sh\nUSER app\n',
    'examples/pod.yaml': POD,
    'broken.yaml': `${POD}  a: [\n`,
    'chart/pod.yaml': `${POD}{{ if .a }}\n  b: 1\n{{ else }}\n  - c\n{{ end }}\n`,
    'half.tf': 'resource "aws_s3_bucket" "a" {\n  acl = "public-read"\n}\nresource "b" {\n  c = = 1\n}\n',
    'other.yaml': 'not: [infrastructure\n',
  });
  const report = await project.run();
  expect(placesOf(report.findings.filter(({ dismissal }) => !dismissal))).toEqual([
    '.deploy/pod.yaml:4 privileged-container',
    '.github/workflows/a.yml:5 unpinned-action',
    'half.tf:2 public-data',
  ]);
  expect(placesOf(report.findings.filter(({ dismissal }) => dismissal))).toEqual([
    'Dockerfile:4 unverified-download',
    'agreed.yaml:5 privileged-container',
  ]);
  expect(report).toMatchObject({
    outcome: 'partial',
    skippedFiles: [{ file: 'broken.yaml', reason: 'malformed' }],
  });
  const notices = report.notices.map(({ message }) => message).join('\n');
  expect(notices).toContain('only a part of 1 infrastructure file: half.tf:5.');
  expect(notices).toContain('1 template that must be rendered to be parsed: chart/pod.yaml:8.');

  const scoped = await project.run({ scope: { paths: ['.github/workflows/b.yml', 'examples'] } });
  expect(placesOf(scoped.findings)).toEqual(['examples/pod.yaml:4 privileged-container']);

  await project.restart();
  const run = vi.spyOn(WorkerPool.prototype, 'run');
  try {
    expect((await project.run()).findings).toEqual(report.findings);
    expect(run.mock.calls.map(([job]) => job.name)).not.toContain('infrastructure.check');
  } finally {
    run.mockRestore();
  }
});

test('a change to a variable is new where the variable is used, and an old flaw is not', async () => {
  const project = await branchOf({
    'main.tf': BUCKET,
    'terraform.tfvars': 'access = "private"\n',
    'pod.yaml': POD,
  });
  await project.write('terraform.tfvars', 'access = "public-read"\n');
  await project.write('pod.yaml', `# The agent.\n${POD}`);
  await project.write('.github/workflows/a.yml', workflow(`run: echo \${{ github.event.issue.title }}`));
  const { places } = await project.review();
  expect(places.filter((place) => place.endsWith(' new'))).toEqual([
    '.github/workflows/a.yml:5 new',
    'main.tf:2 new',
  ]);
});

test('findings follow the typing, with a team’s rules, and half-typed text changes nothing', async () => {
  const project = await projectWith({
    'main.tf': BUCKET,
    'terraform.tfvars': 'access = "public-read"\n',
    '.pollux/rules/buckets.yml':
      'infrastructure:\n  - weakness: public-data\n    resource: aws_s3_*\n    where: { tags.audience: /^every/ }\n',
  });
  const check = (text: string, whileTyping: boolean) =>
    project.executor().checkFiles({
      root: project.root,
      settings: settingsSchema.parse({}),
      trusted: true,
      buffers: new Map([['main.tf', text]]),
      files: ['main.tf'],
      whileTyping,
    });
  const { findings } = await check(BUCKET, false);
  expect(placesOf(findings)).toEqual(['main.tf:2 public-data']);
  expect((await check(`\n${BUCKET}`, true)).findings).toMatchObject([{ id: findings[0]!.id, line: 3 }]);
  expect(await check(`${BUCKET}resource "a" {`, true)).toMatchObject({ findings: [], broken: ['main.tf'] });
  expect((await check(BUCKET.replace('var.access', '"private"'), true)).findings).toEqual([]);
  const tagged = BUCKET.replace('acl = var.access', 'tags = { Audience = "everyone" }');
  expect((await check(tagged, true)).findings).toMatchObject([{ snippet: 'Audience = "everyone"' }]);
});
