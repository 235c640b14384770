import { expect, test } from 'vitest';
import { dismissalByMark, scannerMarks } from '../../../../src/analyses/security/triage/scanner-marks';
import type { Finding } from '../../../../src/report/finding';
import { GITHUB_TOKEN } from '../../../support/answers';
import { branchOf } from '../../../support/branch';
import { projectWith } from '../../../support/executor';

/** The finding starts on the line with `flaw`, and ends on that with `end`. */
function isDismissed([file, text, cwe]: readonly [string, string, number]) {
  const lineOf = (word: string) => text.split(/\r\n?|\n/).findIndex((line) => line.includes(word)) + 1;
  const line = lineOf('flaw');
  const finding = {
    file,
    cwe,
    origin: 'rule',
    ruleId: 'rule',
    line,
    column: text.split(/\r\n?|\n/)[line - 1]!.indexOf('flaw') + 1,
    description: '',
    snippet: '',
    endLine: lineOf('end') || line,
  } as Finding;
  return (
    dismissalByMark(
      () => scannerMarks(file, text),
      finding,
      () => text,
    ) !== undefined
  );
}

test('a mark covers its weakness, on the lines that its tool covers', () => {
  const cases = [
    ['a.py', 'flaw()  # nosec', 78],
    ['a.py', 'flaw()  #nosec: B101,B602 it is ours', 78],
    ['a.py', 'flaw()  # type: ignore # nosec hardcoded_sql_expressions', 89],
    ['a.py', 'flaw(\r\n  a,\r\nend)  # nosec B324\r\n', 328],
    ['a.py', 'flaw()  # noqa: E501, S608', 89],
    ['a.go', 'flaw() // #nosec G401 G402 -- not G204', 295],
    ['a.go', 'flaw() /* #nosec */', 78],
    ['a.go', '// #nosec G107\n// It is ours.\nflaw()', 918],
    ['a.go', '//gosec:disable G204\nif a {\n\tb()\n} else {\n\n\tflaw()\n}', 78],
    ['a.go', 'c := T{ // #nosec G402\n\tflaw: true,\n}', 295],
    ['a.go', 'flaw() //nolint:errcheck,gosec // ours', 22],
    ['a.js', 'flaw(); // nosemgrep', 601],
    [
      'a.js',
      '// nosemgrep: a.b, javascript.lang.security.detect-child-process.detect-child-process\nflaw();',
      78,
    ],
    ['a.tsx', '<p>\n{/* nosemgrep: react-dangerouslysetinnerhtml */}\n<flaw /></p>', 79],
    ['a.py', 'flaw()  # nosem: python.sqlalchemy.security.sqlalchemy-execute-raw-query', 89],
    ['A.java', 'flaw(); // NOSONAR it is ours', 89],
    ['A.java', 'flaw(); //NOSONAR java:S2077', 89],
    ['.env', 'A=flaw # gitleaks:allow', 798],
    ['a.yml', 'a: flaw # pragma: allowlist secret', 259],
    ['a.toml', '# pragma: allowlist nextline secret\na = "flaw"', 321],
    ['a.yml', '- run: | # zizmor: ignore[template-injection]\n    flaw', 94],
    [
      'a.tf',
      'resource "a" "b" {\n  in {\n    flaw = 1\n    port = 22\n  }\n  #checkov:skip=CKV_AWS_24:ours\n}',
      668,
    ],
    ['Dockerfile', 'FROM a\nUSER flaw\n# checkov:skip=CKV_DOCKER_2,CKV_DOCKER_8', 269],
    ['a.yml', 'Resources:\n  A:\n    # checkov:skip=CKV_AWS_20:ours\n    AccessControl: flaw', 552],
    [
      'a.yml',
      'metadata:\n  annotations:\n    checkov.io/skip1: CKV_K8S_16=ours\nspec:\n  privileged: flaw',
      269,
    ],
    ['a.yml', '# checkov:skip=CKV_SECRET_6: ours\na: flaw', 798],
    [
      'a.tf',
      '#tfsec:ignore:a tfsec:ignore:aws-ec2-no-public-ingress-sgr\n#trivy:ignore:b\nresource "a" "b" {\n  flaw = 1\n}',
      668,
    ],
    ['a.tf', 'flaw = 1 #trivy:ignore:AVD-AWS-0057:exp:2999-01-01', 732],
  ] as const;
  expect(cases.filter((one) => !isDismissed(one))).toEqual([]);
});

test('and nothing else', () => {
  const cases = [
    ['a.py', 'flaw()  # nosec B608', 78],
    ['a.py', 'flaw()  # nosec B101', 78],
    ['a.py', 'flaw()  # nosec assert_used', 78],
    ['a.py', 'flaw()  # nosec', 639],
    ['a.py', 'flaw()  # nosecurity', 78],
    ['a.py', '# nosec\nflaw()', 78],
    ['a.py', 'flaw("# nosec")', 78],
    ['a.py', 'flaw("""\n# nosec\n""", end)', 78],
    ['a.py', 'flaw()  # noqa', 78],
    ['a.py', 'flaw()  # noqa: E501', 78],
    ['a.go', 'flaw() // #nosec G104 -- not G204', 78],
    ['a.go', 'flaw(`\n// #nosec\n`, end)', 78],
    ['a.go', 'flaw() // never put #nosec here', 78],
    ['a.go', 'a() // #nosec\nflaw()', 78],
    ['a.go', '// #nosec\nif a {\n\tb()\n}\nflaw()', 78],
    ['a.go', '// #nosec\n\nflaw()', 78],
    ['a.go', 'flaw() //nolint:errcheck', 78],
    ['a.js', 'flaw(); // nosec', 78],
    ['a.js', 'flaw(); // nosemgrep: express-sqli', 78],
    ['a.js', 'flaw(); // nosemgrep: our-naming-style', 78],
    ['a.js', 'a(); // nosemgrep\nflaw();', 78],
    ['a.js', 'flaw("// nosemgrep", NOSONAR);', 78],
    ['A.java', '// NOSONAR\nflaw();', 89],
    ['A.java', 'flaw(); // NOSONAR(S1234)', 89],
    ['a.js', 'flaw(); // gitleaks:allow', 78],
    ['a.js', '// gitleaks:allow\nflaw();', 798],
    ['.env', 'A="flaw # gitleaks:allow"', 798],
    ['a.yml', 'a: "flaw # gitleaks:allow"', 798],
    ['a.json', '{ "flaw": "# gitleaks:allow" }', 798],
    ['a.tf', 'resource "a" "b" {\n  #checkov:skip=CKV_AWS_260:the web\n  flaw = 1\n}', 668],
    [
      'a.tf',
      'resource "a" "b" {\n  #checkov:skip=CKV_AWS_24\n}\nresource "a" "c" {\n  port = 22, flaw = 1\n}',
      668,
    ],
    ['a.tf', 'resource "a" "b" {\n  port = 22, flaw = 1\n}\n#checkov:skip=CKV_AWS_24', 668],
    ['a.yml', 'Resources:\n  A:\n    # checkov:skip=CKV_AWS_20\n  B:\n    Acl: flaw', 552],
    ['a.yml', 'metadata:\n  checkov.io/skip1: CKV_K8S_16\n---\nprivileged: flaw', 269],
    ['a.tf', 'flaw = 1 #trivy:ignore:AVD-AWS-0057:exp:2020-01-01', 732],
    ['a.tf', 'flaw = 1 #trivy:ignore:aws-ec2-no-public-ingress-sgr[from_port=80]', 668],
  ] as const;
  expect(cases.filter(isDismissed)).toEqual([]);
});

test('a mark on the line that builds a query covers the call that runs it', async () => {
  const view = (name: string, ...lines: string[]) =>
    `def ${name}():\n${lines.map((line) => `    ${line}\n`).join('')}`;
  const [read, run] = ['a = request.args["a"]', 'cursor.execute(q)'];
  const branch = await branchOf({ 'a.js': 'a();\n' });
  await branch.write(
    'run.py',
    [
      'import os\nfrom flask import request\n',
      view('bare', read, 'q = f"SELECT * FROM {a}"  # nosec', run),
      view('long', read, 'q = (', '    "SELECT * "', '    f"FROM {a}"  # nosec B608', ')', run),
      view('named', read, 'c = "ls " + a  # nosec B605', 'os.system(c)'),
      view('other', read, 'q = "SELECT * FROM " + a  # nosec B105', run),
      view('unnamed', read, 'c = "ls " + a  # nosec', 'os.system(c)'),
      view('no_text', read, 'b = a.strip()  # nosec', 'q = "SELECT * FROM " + b', run),
    ].join(''),
  );
  const { report } = await branch.review({ settings: { runtime: 'none' } });
  const inOrder = report.findings.toSorted((a, b) => a.line - b.line);
  expect(inOrder.map(({ dismissal }) => dismissal?.tool ?? '')).toEqual([
    'Bandit',
    'Bandit',
    'Bandit',
    '',
    '',
    '',
  ]);
});

test('but not other data that reaches the same call', async () => {
  const [a, b] = ['a = request.args["a"]', 'b = request.args["b"]'];
  const [marked, run] = ['q = "SELECT * FROM t WHERE a = " + a  # nosec B608', 'cursor.execute(q)'];
  const views = {
    branch: [a, b, 'if a:', `    ${marked}`, 'else:', '    b = b.strip()', '    q = f"SELECT {b}"', run],
    appended: [a, b, marked, 'q += " AND b = " + b', run],
    in_call: [a, b, marked, 'cursor.execute(q + b)'],
    wrapped: [a, b, marked, 'r = f"{q} {b}"', 'cursor.execute(r)'],
    ok_constant: [a, marked, 'q += " LIMIT 1"', 'cursor.execute(q + ";", (1 + 1,))'],
    ok_both: [a, b, marked, 'q += " AND b = " + b  # nosec B608', run],
    ok_reused: [a, 'q = table_query()', marked, run],
  };
  const head = 'from flask import request\n';
  const indented = (lines: string[]) => lines.map((line) => `    ${line}\n`).join('');
  const helper = `${head}def run(q):\n    ${run}\ndef one():\n${indented([a, marked, 'run(q)'])}`;
  const project = await projectWith({
    ...Object.fromEntries(
      Object.entries(views).map(([name, lines]) => [`${name}.py`, `${head}def view():\n${indented(lines)}`]),
    ),
    'ok_caller.py': helper,
    'callers.py': `${helper}def two():\n${indented([b, 'c = b.strip()', 'd = c.lower()', 'run(d)'])}`,
  });
  const { findings } = await project.run();
  const files = (isOpen: boolean) =>
    [...new Set(findings.filter(({ dismissal }) => !dismissal === isOpen).map(({ file }) => file))].sort();
  expect(files(true)).toEqual(['appended.py', 'branch.py', 'callers.py', 'in_call.py', 'wrapped.py']);
  expect(files(false)).toEqual(['ok_both.py', 'ok_caller.py', 'ok_constant.py', 'ok_reused.py']);
});

test('a mark for Checkov covers the check that it names, and no other flaw of its resource', async () => {
  const ingress = (from: number, to: number, said: string) =>
    `  ingress {\n    cidr_blocks = ["0.0.0.0/0"] # ${said}\n    from_port = ${from}\n    to_port = ${to}\n  }\n`;
  const files = {
    'main.tf': `resource "aws_security_group" "a" {
  #checkov:skip=CKV_AWS_24:a bastion
${ingress(22, 22, 'marked')}${ingress(5432, 5432, 'open')}${ingress(0, 65_535, 'open')}}
resource "aws_iam_policy" "a" {
  #checkov:skip=CKV_AWS_355:it lists them
  policy = jsonencode({ Statement = [
    { Action = "s3:*", Resource = "*" }, # marked
    { Action = "*", Resource = "*" }, # open
  ] })
}
resource "aws_s3_bucket" "a" {
  #checkov:skip=CKV_AWS_20:a site
  acl = "public-read" # marked
}
resource "aws_s3_bucket" "b" {
  #checkov:skip=CKV_AWS_20:a site
  acl = "public-read-write" # open
}
`,
    'pod.yml': `apiVersion: v1
kind: Pod
metadata:
  annotations:
    checkov.io/skip1: CKV_K8S_19=an agent
spec:
  hostNetwork: true # marked
  containers:
    - securityContext: { privileged: true } # open
`,
    'stack.yml': `Resources:
  A:
    # checkov:skip=CKV_AWS_24:a bastion
    Type: AWS::EC2::SecurityGroup
    Properties:
      SecurityGroupIngress:
        - CidrIp: 0.0.0.0/0 # marked
          FromPort: 22
          ToPort: 22
        - FromPort: 3389
          ToPort: 3389
          CidrIp: 0.0.0.0/0 # open
`,
    Dockerfile: '# checkov:skip=CKV_DOCKER_3\nFROM node:22 # marked\n',
  };
  const { findings } = await (await projectWith(files)).run();
  const expected = Object.entries(files).flatMap(([file, text]) =>
    text
      .split('\n')
      .flatMap(
        (line, index) =>
          line.match(/(?<=# )(?:marked|open)$/)?.map((said) => `${file}:${index + 1} ${said}`) ?? [],
      ),
  );
  expect(
    findings.map(({ file, line, dismissal }) => `${file}:${line} ${dismissal ? 'marked' : 'open'}`).sort(),
  ).toEqual(expected.sort());
});

test('a marked finding stays as dismissed, in the history too, and a review says who added the mark', async () => {
  const branch = await branchOf({ 'a.js': 'a();\n' });
  await branch.write('key.js', `use('${GITHUB_TOKEN}'); // gitleaks:allow\n`);
  await branch.write(
    'run.py',
    'import os\nfrom flask import request\ndef run():\n    os.system(\n        request.args["a"]\n    )  # nosec B605\n',
  );
  branch.commit();
  const settings = { runtime: 'none' } as const;
  const { report } = await branch.review({ settings });
  expect(report.findings.map(({ dismissal }) => dismissal?.reason ?? '').sort()).toEqual([
    'Marked for Bandit: # nosec B605',
    'Marked for Gitleaks: gitleaks:allow',
  ]);
  expect(report.summary).toContain('It dismisses 2 findings of its own');
  const history = await branch.run({ type: 'security', history: true, settings });
  expect(history.findings).toMatchObject([{ dismissal: { by: 'comment', tool: 'Gitleaks' } }]);
});
