import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { answer } from '../../support/answers';
import { promptOf } from '../../support/gemini-stand-in';
import { terminalIn } from '../../support/pollux-cli';
import { json, SHOP, servicesFor } from '../../support/shop-project';

async function shopTerminal(...[files = SHOP, script]: Partial<Parameters<typeof terminalIn>>) {
  const terminal = await terminalIn(files, script);
  const services = await servicesFor();
  const home = terminal.env.POLLUX_HOME;
  await mkdir(home, { recursive: true });
  await writeFile(join(home, 'settings.json'), json({ lookups: services.settings }));
  return { ...terminal, services };
}

test('nothing is looked up without --lookups, and with it both analyses fail on an advisory', async () => {
  const { pollux, services } = await shopTerminal();
  const unasked = await pollux('dependencies', '--runtime', 'none', '--fail-on', 'high');
  expect(unasked).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('not checked') });
  expect(services.requests).toEqual([]);

  const asked = await pollux('dependencies', '--runtime', 'none', '--lookups', '--fail-on', 'high');
  expect(asked).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('npm update stencil') });
  const scan = await pollux('security', '--runtime', 'none', '--lookups', '--fail-on', 'critical');
  expect(scan).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('GHSA-2222-2222-2222') });
});

test('an SBOM that is incomplete is written, and exits with 3', async () => {
  const { pollux } = await terminalIn({ ...SHOP, 'elixir/mix.exs': '' });
  expect(await pollux('dependencies', '--runtime', 'none', '--format', 'cyclonedx')).toMatchObject({
    exitCode: 3,
    stdout: expect.stringContaining('"aggregate": "incomplete"'),
    stderr: expect.stringContaining('Incomplete: Of a kind that Pollux cannot read: elixir/mix.exs.'),
  });
});

test('a policy entry that is no SPDX expression is a usage error', async () => {
  const config = json({ dependencies: { licenses: { deny: ['GPL'] } } });
  const { pollux } = await terminalIn({ ...SHOP, '.pollux/config.json': config });
  expect(await pollux('dependencies', '--runtime', 'none')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('"dependencies.licenses.deny" holds "GPL"'),
  });
});

test('Gemini CLI gets the facts and the usage but no lockfile, and its answer is checked', async () => {
  const upgrades = [
    { package: 'stencil', breakingRisk: 'low', reason: 'One call.', advisories: ['CVE-2099-0001'] },
    { package: 'web-kit', breakingRisk: 'high', reason: '', advisories: ['CVE-2099-9999'] },
  ];
  const { ask, google } = await shopTerminal(SHOP, [{ text: answer([], { details: { upgrades } }) }]);
  const { exitCode, report } = await ask('dependencies', '--lookups');
  expect(exitCode).toBe(0);
  expect(report).toMatchObject({
    details: { advice: { upgrades: [{ breakingRisk: 'low', advisories: ['GHSA-2222-2222-2222'] }] } },
    rejected: [{ title: 'Upgrade web-kit (CVE-2099-9999)', reason: 'not-in-facts' }],
  });
  const prompt = promptOf(google.requests[0]!);
  expect(prompt).toMatch(/GHSA-2222-2222-2222 \(critical\)[\s\S]*a major gap[\s\S]*stencil\.render/);
  expect(prompt).not.toContain('registry.npmjs.org');
});
