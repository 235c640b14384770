import { onTestFinished } from 'vitest';
import { settingsSchema } from '../../../src/config/settings';
import type { Report } from '../../../src/report/report';
import { OpenAiRuntime } from '../../../src/runtimes/openai/openai-runtime';
import { type Overrides, projectWith } from '../../support/executor';
import { startOpenAiStandIn } from '../../support/openai-stand-in';

const log = { info() {}, warn() {}, error() {} };

/** A project, the `openai` runtime with its real client, and a stand-in for the server. */
export async function servedProject(
  files: Record<string, string>,
  ...service: Parameters<typeof startOpenAiStandIn>
) {
  const server = await startOpenAiStandIn(...service);
  onTestFinished(() => server.close());
  const project = await projectWith(files);
  const served = (settings = {}) => ({
    runtimes: [new OpenAiRuntime({ baseUrl: server.url, env: {}, log, ...settings, ...settings.openai })],
    settings: settingsSchema.parse({ runtime: 'openai', ...settings }),
  });
  const run = ({ settings, ...overrides }: Overrides = {}) =>
    project.run({ ...overrides, ...served(settings) });

  /** Takes a turn of the conversation about a report, and gives the answer's report. */
  async function say(report: Report, text: string, { settings, ...overrides }: Overrides = {}) {
    const consented = { root: project.root, trusted: true, foreground: true, consent: 'given' } as const;
    const base = { ...consented, ...overrides, ...served(settings) };
    const turn = project.executor().conversations.followUp({ report, text, without: [], base }, () => {});
    return (await turn.result).transcript.turns.at(-1)!.report!;
  }
  return { ...project, url: server.url, requests: server.requests, run, say };
}
