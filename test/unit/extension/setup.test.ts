// What Check Setup says and offers, and which of the editor's models a run may take.
import { expect, onTestFinished, test, vi } from 'vitest';
import type { LanguageModelChat } from 'vscode';
import { settingsSchema } from '../../../src/config/settings';
import { checkSetup } from '../../../src/executor/models/check-setup';
import { EditorRuntime } from '../../../src/extension/models/editor-runtime';
import { describeSetup, setupButtons } from '../../../src/extension/models/setup-text';
import { createRuntimes } from '../../../src/runtimes/create-runtimes';
import { projectWith } from '../../support/executor';
import { startOpenAiStandIn } from '../../support/openai-stand-in';
import { CONTRACT_FILES, CONTRACT_QUESTION } from '../../support/runtime-contract';
import { tempFolder } from '../../support/temp-folder';

const log = { info: () => undefined, warn: () => undefined, error: () => undefined };

test('Check Setup names a model that the server does not list, and a live check settles it', async () => {
  const server = await startOpenAiStandIn([{ fail: 'no-model' }]);
  onTestFinished(() => server.close());
  const settings = settingsSchema.parse({
    runtime: 'openai',
    model: 'smal',
    openai: { baseUrl: server.url },
  });
  const host = { home: await tempFolder(), untrustedFolders: [], log };
  const dialog = async (live: boolean) => {
    const runtimes = createRuntimes(settings, host).filter(({ name }) => name === 'openai');
    const checks = await checkSetup(runtimes, settings, { live, listModels: 'in-use' });
    const { lead, headline, detail } = describeSetup(checks, settings.runtime);
    return { text: `${headline} ${detail}`, buttons: setupButtons(lead, live) };
  };
  expect(await dialog(false)).toEqual({
    text: expect.stringMatching(/server is not ready.*“smal” is not among the models/s),
    buttons: ['Run Live Check', 'Choose Model', 'Open Settings'],
  });
  expect(await dialog(true)).toEqual({
    text: expect.stringContaining('The server does not have this model'),
    buttons: ['Choose Model', 'Open Settings'],
  });
});

test.each([
  ['acme/large', 'other/small', 'different providers'],
  ['acme/gone', '', 'offers no model named “acme/gone”'],
  ['', '', 'No model is chosen'],
])('with the model %j and the fallback %j nothing is sent: %s', async (model, fallbackModel, message) => {
  const offered = ['acme/large', 'other/small', 'copilot/dear'].map((name) => {
    const [vendor, id] = name.split('/');
    return { vendor, id, family: id, maxInputTokens: 64_000 } as LanguageModelChat;
  });
  const editor = { list: async () => offered, send: vi.fn() };
  const { run } = await projectWith(CONTRACT_FILES);
  const report = await run({
    question: CONTRACT_QUESTION,
    settings: { runtime: 'vscode', model, fallbackModel },
    runtimes: [new EditorRuntime({ editor, model, otherModels: [fallbackModel], log })],
  });
  expect(report.errors[0]?.message).toContain(message);
  expect(editor.send).not.toHaveBeenCalled();
});
