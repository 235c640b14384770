import * as z from 'zod';
import { SEVERITIES } from '../report/finding';
import { group, setting } from './setting';
import { teamRulesSchema } from './team-rules';

export const RUNTIME_CHOICES = ['auto', 'none', 'gemini-cli', 'gemini-api', 'vscode', 'openai'] as const;

const RUNTIME_DESCRIPTIONS: Record<(typeof RUNTIME_CHOICES)[number], string> = {
  auto: 'Use the first model that is set up, and otherwise analyse on this machine only.',
  none: 'Never use a model.',
  'gemini-cli': 'Gemini CLI, with its own sign-in or an API key.',
  'gemini-api': 'Google’s Gemini API, with an API key. There is nothing to install.',
  vscode: 'A model that the editor offers, such as those of a GitHub Copilot subscription.',
  openai: 'An OpenAI-compatible server, such as Ollama or llama.cpp on this machine.',
};

export const SECURITY_PARTS = {
  owasp: 'OWASP Top 10',
  secrets: 'Secrets',
  validation: 'Input validation',
  encoding: 'Output encoding',
  authentication: 'Authentication and authorization',
  cryptography: 'Cryptography',
  errorDisclosure: 'Error disclosure',
  configuration: 'Configuration',
} as const;
export type SecurityPart = keyof typeof SECURITY_PARTS;

export const ARCHITECTURE_PARTS = {
  roles: 'Each component’s role',
  communication: 'How components communicate',
  dataFlow: 'Data flow',
  state: 'State handling',
  separation: 'Separation of concerns',
  patterns: 'Design patterns and their fit',
  suggestions: 'Suggestions',
} as const;
export type ArchitecturePart = keyof typeof ARCHITECTURE_PARTS;

const MAX_PROMPT_LENGTH = 20_000;
// A name that starts with a dash would read as a flag on a command line.
const MODEL_NAME = /^(\w[\w.:/@-]*)?$/;
const MODEL_FIELD = {
  type: 'string',
  pattern: MODEL_NAME.source,
  patternErrorMessage: 'This is not a model name.',
};
// The editor's settings page has no field for a union of types, so it is told of a simpler one.
const ADDRESS_FIELD = {
  type: 'string',
  pattern: '^(https?://.+)?$',
  patternErrorMessage: 'The address must start with http:// or https://.',
};

const on = z.boolean().default(true);
const off = z.boolean().default(false);
const positiveInt = z.int().min(1);
const words = z.array(z.string().min(1)).default([]);
const paragraph = z.string().max(1500).default('');
const endpoint = z.union([z.literal(''), z.url({ protocol: /^https?$/ })]).default('');
const mirror = z
  .string()
  .regex(
    /^(https?:\/\/)?[\w.-]+(:\d+)?(\/[^\s*]*)?$/i,
    'is not a host, such as npm.example.com or example.com/pypi',
  );
const modelName = z.string().regex(MODEL_NAME, 'is not a model name').default('');

const layerSchema = z.object({
  name: z.string().min(1),
  paths: z
    .array(z.string().min(1))
    .min(1)
    .describe('Globs or folders. A file belongs to the first layer that matches.'),
  mayImport: z
    .array(z.string())
    .optional()
    .describe('Names of other layers. Default: all that are listed after this one.'),
});
export type LayerRule = z.infer<typeof layerSchema>;

const layersSchema = z.array(layerSchema).superRefine((layers, context) => {
  const names = layers.map(({ name }) => name);
  for (const [index, { name, mayImport = [] }] of layers.entries()) {
    if (names.indexOf(name) !== index) {
      context.addIssue({ code: 'custom', path: [index, 'name'], message: `"${name}" is used twice` });
    }
    for (const unknown of mayImport.filter((other) => !names.includes(other))) {
      context.addIssue({
        code: 'custom',
        path: [index, 'mayImport'],
        message: `no layer is named "${unknown}"`,
      });
    }
  }
});

const model = {
  runtime: setting(z.enum(RUNTIME_CHOICES).default('auto'), {
    setBy: 'user',
    description:
      'How Pollux reaches an AI model. **Pollux: Choose Model** sets this up step by step. Pollux asks before it first sends a folder’s code.',
    docs: '../guide/models.md',
    editor: {
      type: 'string',
      enum: RUNTIME_CHOICES,
      enumDescriptions: RUNTIME_CHOICES.map((name) => RUNTIME_DESCRIPTIONS[name]),
    },
  }),
  model: setting(modelName, {
    setBy: 'user',
    description: 'The model to ask. Leave empty for the default of the service in `#pollux.runtime#`.',
    editor: MODEL_FIELD,
  }),
  lightModel: setting(modelName, {
    setBy: 'user',
    description:
      'A faster model for light tasks, such as widening a search. Leave empty to use `#pollux.model#`, or the service’s default if that is empty too.',
    editor: MODEL_FIELD,
  }),
  fallbackModel: setting(modelName, {
    setBy: 'user',
    description: 'A second model to use once the first one’s quota is gone. Leave empty for none.',
    editor: MODEL_FIELD,
  }),
  contextWindow: setting(z.union([z.literal(0), z.int().min(2048)]).default(0), {
    setBy: 'workspace',
    description:
      'How much text the model can take in at once, in tokens of three or four characters: 2048 or more. Leave at 0 to use what the service reports.',
    editor: { type: 'integer', minimum: 0 },
  }),
  temperature: setting(z.number().min(0).max(2).nullable().default(null), {
    setBy: 'workspace',
    description: 'From 0 to 2. Lower values give more repeatable answers. `null` leaves it to the model.',
    editor: { type: ['number', 'null'], minimum: 0, maximum: 2 },
  }),
  geminiCli: group({
    path: setting(z.string().default(''), {
      setBy: 'user',
      description:
        'The path of the `gemini` program. Leave empty to look on `PATH` and in the usual install folders.',
      docs: '../guide/models.md#gemini-cli',
    }),
    baseUrl: setting(endpoint, {
      setBy: 'user',
      description:
        'The address that Gemini CLI uses for the Gemini API, such as your company’s gateway. Your code and your key go there. Leave empty for Google’s.',
      editor: ADDRESS_FIELD,
    }),
  }),
  geminiApi: group({
    baseUrl: setting(endpoint, {
      setBy: 'user',
      description:
        'The address to use when `#pollux.runtime#` is `gemini-api`, such as your company’s gateway. Your code and your key go there. Leave empty for the environment variable `GOOGLE_GEMINI_BASE_URL`, or else Google’s.',
      docs: '../guide/models.md#gemini-api',
      editor: ADDRESS_FIELD,
    }),
  }),
  openai: group({
    baseUrl: setting(endpoint, {
      setBy: 'user',
      description:
        'The address of an OpenAI-compatible server, such as `http://localhost:11434/v1` for Ollama. Your code goes there. Leave empty for the environment variable `OPENAI_BASE_URL`.',
      docs: '../guide/models.md#an-openai-compatible-server',
      editor: ADDRESS_FIELD,
    }),
    tools: setting(on, {
      setBy: 'workspace',
      description:
        'Let an OpenAI-compatible server’s model ask to read further files, through tool calls. Turn it off for a model that cannot use tools.',
    }),
  }),
  editorContext: setting(on, {
    setBy: 'workspace',
    description: 'Tell the model which files are open, where the cursor is and what is selected.',
  }),
};

const files = {
  exclude: setting(words, {
    setBy: 'project',
    description:
      'Files to leave out, as patterns such as `vendor/**` or `*.snap`. They add to `.gitignore`, `.geminiignore` and the editor’s `#files.exclude#`. One without a `/` matches at any depth. Excluded files never reach a model.',
  }),
  maxFileBytes: setting(positiveInt.max(64 * 1024 * 1024).default(1024 * 1024), {
    setBy: 'project',
    description: 'Files larger than this many bytes are skipped, and listed in the report.',
  }),
};

const security = {
  endpoints: group({
    codeLens: setting(on, {
      setBy: 'workspace',
      description:
        'Say above each handler who can call it. It comes from the checks of `#pollux.security.asYouType#`, and is off when they are.',
      docs: '../guide/endpoints.md#in-the-editor',
    }),
  }),
  security: group({
    asYouType: setting(on, {
      setBy: 'workspace',
      description:
        'Check open files with the rules as you type. No model is asked, and nothing leaves this machine.',
    }),
    judge: setting(on, {
      setBy: 'workspace',
      description: 'After a scan, have the model look for the strongest reason why each finding is wrong.',
    }),
    includeTests: setting(off, {
      setBy: 'project',
      description:
        'Also report unsafe uses of input, such as SQL injection, in tests, documentation and examples.',
    }),
    rules: setting(z.record(z.string(), z.enum(['off', ...SEVERITIES])).default({}), {
      setBy: 'project',
      description:
        'Switch a rule off, or give it another severity. The item is the rule’s id, which each finding shows, such as `weak-hash`.',
      docs: 'security-rules.md#the-rules',
    }),
    severityThreshold: setting(z.enum(SEVERITIES).default('info'), {
      setBy: 'project',
      description: 'The least severe findings to report.',
    }),
    parts: group({
      owasp: setting(on, {
        setBy: 'project',
        description: 'Look for the OWASP Top 10, the most common risks in web applications.',
      }),
      secrets: setting(on, {
        setBy: 'project',
        description: 'Look for secrets in code and configuration. Secrets are masked even when this is off.',
      }),
      validation: setting(on, { setBy: 'project', description: 'Look for missing input validation.' }),
      encoding: setting(on, {
        setBy: 'project',
        description: 'Look for output that is not escaped, as in cross-site scripting.',
      }),
      authentication: setting(on, {
        setBy: 'project',
        description: 'Look for faults in authentication and authorization.',
      }),
      cryptography: setting(on, { setBy: 'project', description: 'Look for weak cryptography.' }),
      errorDisclosure: setting(on, {
        setBy: 'project',
        description: 'Look for errors that disclose too much.',
      }),
      configuration: setting(on, {
        setBy: 'project',
        description: 'Look for unsafe configuration: headers, CORS, cookies and TLS.',
      }),
    }),
    profile: group({
      roles: setting(paragraph, {
        setBy: 'project',
        description:
          'Who uses the application, and what each may do. It replaces what Pollux works out for the model.',
        docs: '../guide/steer.md#the-applications-profile',
      }),
      tenancy: setting(paragraph, {
        setBy: 'project',
        description: 'Whose data must be kept apart from whose, and by what.',
      }),
      assets: setting(paragraph, {
        setBy: 'project',
        description: 'The data and actions that most need protection.',
      }),
    }),
    sources: setting(teamRulesSchema.shape.sources, {
      setBy: 'project',
      description: 'Where untrusted input enters the project’s own code.',
      docs: '../guide/teach.md#by-hand',
      editor: false,
    }),
    sinks: setting(teamRulesSchema.shape.sinks, {
      setBy: 'project',
      description: 'Calls that must not get untrusted input.',
      editor: false,
    }),
    sanitizers: setting(teamRulesSchema.shape.sanitizers, {
      setBy: 'project',
      description: 'Calls that make untrusted input safe.',
      editor: false,
    }),
  }),
};

const architecture = {
  architecture: group({
    parts: group({
      roles: setting(on, {
        setBy: 'project',
        description: 'Have the model describe each component’s role.',
        docs: '../guide/explore.md#the-map',
      }),
      communication: setting(on, {
        setBy: 'project',
        description: 'Have the model tell how components communicate: HTTP, queues and events.',
      }),
      dataFlow: setting(on, { setBy: 'project', description: 'Have the model describe the data flow.' }),
      state: setting(on, { setBy: 'project', description: 'Have the model describe how state is handled.' }),
      separation: setting(on, {
        setBy: 'project',
        description: 'Have the model judge the separation of concerns.',
      }),
      patterns: setting(on, {
        setBy: 'project',
        description: 'Have the model name design patterns and judge their fit.',
      }),
      suggestions: setting(on, { setBy: 'project', description: 'Have the model suggest improvements.' }),
    }),
    layers: setting(layersSchema.default([]), {
      setBy: 'project',
      description: 'The project’s layers, top first. Imports must run downward.',
      docs: '../guide/explore.md#layer-rules',
      editor: false,
    }),
  }),
};

const dependencies = {
  dependencies: group({
    checks: group({
      advisories: setting(on, {
        setBy: 'project',
        description: 'Look for known vulnerabilities in packages, also when scanning security.',
        docs: '../guide/dependencies.md#findings',
      }),
      outdated: setting(on, {
        setBy: 'project',
        description: 'Look for newer versions and deprecated packages.',
      }),
      licenses: setting(on, {
        setBy: 'project',
        description: 'Group packages by licence, and apply the licence policy.',
      }),
      transitive: setting(on, {
        setBy: 'project',
        description: 'Include packages that other packages bring in.',
      }),
    }),
    licenses: group({
      allow: setting(words, {
        setBy: 'project',
        description:
          'Licences to allow, by their [SPDX name](https://spdx.org/licenses), such as `MIT`. If there are any, every other licence is reported.',
        docs: '../guide/dependencies.md#licences',
      }),
      deny: setting(words, {
        setBy: 'project',
        description:
          'Licences to report, by their [SPDX name](https://spdx.org/licenses), such as `AGPL-3.0-only`.',
      }),
    }),
    privatePackages: setting(words, {
      setBy: 'project',
      description: 'Packages whose names never go to OSV or deps.dev, as patterns such as `@acme/*`.',
      docs: '../guide/dependencies.md#behind-a-companys-registry',
    }),
  }),
  lookups: group({
    enabled: setting(on, {
      setBy: 'user',
      description:
        'Offer to look up known vulnerabilities and newer versions. This sends package names and versions to the public databases OSV and deps.dev. Pollux asks first, once for each folder.',
      docs: 'privacy.md#package-look-ups',
    }),
    osvUrl: setting(endpoint, {
      setBy: 'user',
      description: 'The address of a mirror of the OSV API. Leave empty for the public service.',
      editor: ADDRESS_FIELD,
    }),
    depsDevUrl: setting(endpoint, {
      setBy: 'user',
      description: 'The address of a mirror of the deps.dev API. Leave empty for the public service.',
      editor: ADDRESS_FIELD,
    }),
    publicMirrors: setting(z.array(mirror).default([]), {
      setBy: 'user',
      description:
        'Registries that only mirror a public one, such as `npm.example.com` or `example.com/pypi-proxy`. Their packages count as public, so their names are looked up.',
      docs: '../guide/dependencies.md#behind-a-companys-registry',
      editor: { type: 'array', items: { type: 'string' } },
    }),
    publicPackages: setting(words, {
      setBy: 'user',
      description:
        'Packages that are looked up although they may come from a private registry, as patterns such as `github.com/spf13`. `#pollux.dependencies.privatePackages#` wins.',
    }),
  }),
};

const coverage = {
  coverage: group({
    threshold: setting(z.number().min(0).max(100).default(80), {
      setBy: 'project',
      description: 'The share of lines, in percent, that tests should cover.',
      docs: '../guide/coverage.md#findings',
    }),
    branches: setting(on, {
      setBy: 'project',
      description: 'Also show branch coverage, where the report has it.',
    }),
    testFolders: setting(words, {
      setBy: 'project',
      description: 'Folders or patterns that hold tests, beside those that are recognised by name.',
    }),
  }),
};

const agents = {
  mcp: group({
    enabled: setting(on, {
      setBy: 'workspace',
      description:
        'Offer Pollux’s read-only analyses to the editor’s AI agents, as a Model Context Protocol (MCP) server. It needs VS Code 1.101 or newer and a trusted workspace.',
      docs: '../guide/agents.md#in-the-editor',
    }),
  }),
};

const limits = {
  timeoutSeconds: setting(z.number().positive().max(86_400).default(300), {
    setBy: 'workspace',
    description:
      'How many seconds to wait for the model to answer one part of an analysis. Waiting for the quota does not count.',
  }),
  tokenBudget: setting(positiveInt.default(500_000), {
    setBy: 'workspace',
    description:
      'The most tokens that one run may send. A token is three or four characters. Files past the budget are listed, and the report is partial if they matter.',
    docs: '../guide/cost.md#the-budget',
  }),
  quota: group({
    perMinute: setting(positiveInt.default(60), {
      setBy: 'user',
      description: 'The most model requests in a minute. Further requests wait.',
    }),
    perDay: setting(positiveInt.default(1000), {
      setBy: 'user',
      description: 'The most model requests in a day, for the editor and the command line together.',
    }),
  }),
  cache: group({
    enabled: setting(on, {
      setBy: 'workspace',
      description: 'Reuse a model’s answer while the code that it saw is unchanged.',
    }),
    ttlHours: setting(z.number().positive().default(168), {
      setBy: 'user',
      description: 'How many hours an answer is reused.',
    }),
    maxMegabytes: setting(z.number().positive().default(100), {
      setBy: 'user',
      description: 'The most megabytes that the cache may take. The answers used least recently go first.',
    }),
  }),
};

const prompts = {
  memory: group({
    overview: setting(off, {
      setBy: 'workspace',
      description: 'Give the model the latest overview that a model wrote of this folder.',
      docs: '../guide/steer.md#notes',
    }),
    dismissals: setting(off, {
      setBy: 'workspace',
      description: 'Tell the model why your team dismissed findings in the files that it reviews.',
    }),
  }),
  systemPrompt: setting(z.string().max(MAX_PROMPT_LENGTH).default(''), {
    setBy: 'user',
    description:
      'Your own instructions to the model, in place of Pollux’s description of its role and method. The safety rules and the format of the answer stay. **Pollux: Show Prompt** shows the result.',
    docs: '../guide/steer.md#your-own-system-prompt',
    editor: { type: 'string', maxLength: MAX_PROMPT_LENGTH, editPresentation: 'multilineText' },
  }),
};

const automaticRuns = {
  autoRun: group({
    onOpen: setting(words, {
      setBy: 'user',
      description:
        'Analyses to run when the editor opens a folder: any that takes no question, such as `security` or `dependencies`, or the name of a team’s analysis. They run only in folders whose code you have agreed to send.',
      docs: '../guide/scan.md#run-automatically',
      namesAnalyses: true,
    }),
    onSave: setting(words, {
      setBy: 'user',
      description: 'Analyses to run after a file is saved, named as in `#pollux.autoRun.onOpen#`.',
      namesAnalyses: true,
    }),
    onBranchChange: setting(words, {
      setBy: 'user',
      description: 'Analyses to run after a change of git branch, named as in `#pollux.autoRun.onOpen#`.',
      namesAnalyses: true,
    }),
    changedFiles: setting(positiveInt.default(3), {
      setBy: 'user',
      description:
        'How many files must have changed since an analysis last ran. A tenth of the files that it read is always enough.',
    }),
    pauseMinutes: setting(z.number().min(0).default(10), {
      setBy: 'user',
      description: 'The fewest minutes between an analysis and its next automatic run.',
    }),
  }),
};

/** By title, as the editor's settings page and the manual list them. */
export const SETTING_SECTIONS = {
  Model: model,
  Files: files,
  Security: security,
  Architecture: architecture,
  Dependencies: dependencies,
  Coverage: coverage,
  'AI Agents': agents,
  'Limits and Cache': limits,
  Prompts: prompts,
  'Automatic Runs': automaticRuns,
};

/** Every setting with its default. In the editor the same names follow `pollux.`. */
export const settingsSchema = z.object({
  ...model,
  ...files,
  ...security,
  ...architecture,
  ...dependencies,
  ...coverage,
  ...agents,
  ...limits,
  ...prompts,
  ...automaticRuns,
});
export type Settings = z.infer<typeof settingsSchema>;
