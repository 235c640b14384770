// Provides language models to the editor. They play the steps in `script.json`, and fail as Copilot's do.
const { appendFileSync, readFileSync, rmSync } = require('node:fs');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const vscode = require('vscode');

const file = (name) => path.join(__dirname, name);
const read = (name) => readFileSync(file(name), 'utf8');
const model = (id, maxInputTokens, toolCalling) => ({
  id,
  name: id.toUpperCase(),
  family: id,
  version: '1',
  maxInputTokens,
  maxOutputTokens: 4096,
  capabilities: { toolCalling },
});
const MODELS = {
  acme: [model('large', 128_000, true), model('plain text', 32_000, false)],
  other: [model('small', 64_000, true)],
  copilot: [],
};
const modelsChanged = new vscode.EventEmitter();
/** Each digit is a token, as in many tokenizers. */
const tokensIn = (text) => Math.ceil(text.replace(/\d/g, '1234').length / 4);
const FAILURES = {
  'rate-limit': () => Object.assign(new Error('Please wait.'), { name: 'ChatRateLimited' }),
  'daily-quota': () => vscode.LanguageModelError.Blocked('No more.'),
  forbidden: () => vscode.LanguageModelError.NoPermissions('No.'),
  'no-model': () => vscode.LanguageModelError.NotFound('Gone.'),
};

async function play(step, turn, progress) {
  if (step.hang) {
    // It ignores the cancellation token, as a provider may.
    await new Promise(() => undefined);
  }
  if (step.fail || step.blocked) {
    throw step.fail ? FAILURES[step.fail]() : new Error('Response got filtered.');
  }
  const { text = '', calls = [] } = step;
  for (const piece of [text.slice(0, text.length / 2), text.slice(text.length / 2)]) {
    progress.report(new vscode.LanguageModelTextPart(piece));
  }
  for (const [index, { name, args = {} }] of calls.entries()) {
    progress.report(new vscode.LanguageModelToolCallPart(`call_${turn}_${index}`, name, args));
  }
  if (step.finish === 'MAX_TOKENS') {
    // The editor drops text that comes in the same breath as an error. Let it flush, and wait for a round trip.
    await sleep(100);
    await vscode.commands.getCommands();
    throw new Error('Response too long.');
  }
}

function provider(vendor) {
  return {
    provideLanguageModelChatInformation: () => MODELS[vendor],
    onDidChangeLanguageModelChatInformation: modelsChanged.event,
    provideTokenCount: async (_model, text) => tokensIn(text),
    provideLanguageModelChatResponse({ id }, messages, { tools = [] }, progress) {
      const steps = JSON.parse(read('script.json'));
      const turn = read('requests.jsonl').split('\n').length - 1;
      const request = {
        model: `${vendor}/${id}`,
        tools: tools.map(({ name }) => name),
        messages: messages.map(({ role, content }) => ({ role, content })),
      };
      appendFileSync(file('requests.jsonl'), `${JSON.stringify(request)}\n`);
      return play(steps[Math.min(turn, steps.length - 1)], turn, progress);
    },
  };
}

/**
 * Beside Pollux's settings, the file may hold `env` for the extension host, and the ids of `copilot`'s models.
 * Deleting it tells the test that they are in force.
 */
async function configure() {
  const { env, copilot, ...settings } = JSON.parse(read('settings.json'));
  Object.assign(process.env, env);
  if (copilot) {
    MODELS.copilot = copilot.map((id) => model(id, 12_000, true));
    modelsChanged.fire();
  }
  for (const [key, value] of Object.entries(settings)) {
    await vscode.workspace.getConfiguration('pollux').update(key, value, true);
  }
  rmSync(file('settings.json'));
}

exports.activate = ({ subscriptions }) => {
  subscriptions.push(
    vscode.commands.registerCommand('testModels.configure', configure),
    ...Object.keys(MODELS).map((vendor) =>
      vscode.lm.registerLanguageModelChatProvider(vendor, provider(vendor)),
    ),
  );
};
