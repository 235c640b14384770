import * as z from 'zod';
import { SEVERITIES } from '../report/finding';
import { teamRulesSchema } from './team-rules';

export const RUNTIME_CHOICES = ['auto', 'none', 'gemini-cli', 'gemini-api', 'vscode', 'openai'] as const;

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

const on = z.boolean().default(true);
const off = z.boolean().default(false);
const positiveInt = z.int().positive();
const words = z.array(z.string().min(1)).default([]);
const endpoint = z.union([z.literal(''), z.url({ protocol: /^https?$/ })]).default('');
const mirror = z
  .string()
  .regex(
    /^(https?:\/\/)?[\w.-]+(:\d+)?(\/[^\s*]*)?$/i,
    'is not a host, such as npm.example.com or example.com/pypi',
  );
// A name that starts with a dash would read as a flag on a command line.
const modelName = z.string().regex(/^(\w[\w.:/@-]*)?$/, 'is not a model name');

export const ruleSettingsSchema = z.record(z.string(), z.enum(['off', ...SEVERITIES]));

const securitySchema = z.object({
  /** By rule id. */
  rules: ruleSettingsSchema.default({}),
  /** Also report flows in tests, documentation and examples. */
  includeTests: z.boolean().default(false),
  /** Have the model look for the strongest reason why each finding is wrong. */
  judge: on,
  /** Refresh rule findings in the editor while typing. */
  asYouType: on,
  // Meant for the project's configuration, so the editor offers no settings for them.
  ...teamRulesSchema.shape,
  severityThreshold: z.enum(SEVERITIES).default('info'),
  parts: z
    .object({
      owasp: on,
      secrets: on,
      validation: on,
      encoding: on,
      authentication: on,
      cryptography: on,
      errorDisclosure: on,
      configuration: on,
    })
    .prefault({}),
});

export const layerSchema = z.object({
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

const architectureSchema = z.object({
  parts: z
    .object({
      roles: on,
      communication: on,
      dataFlow: on,
      state: on,
      separation: on,
      patterns: on,
      suggestions: on,
    })
    .prefault({}),
  /** Top first. Meant for the project's configuration, so the editor offers no setting for it. */
  layers: z.array(layerSchema).default([]),
});

const dependenciesSchema = z.object({
  checks: z.object({ advisories: on, outdated: on, licenses: on, transitive: on }).prefault({}),
  /** SPDX expressions. With an `allow` list, every other licence is reported. */
  licenses: z.object({ allow: words, deny: words }).prefault({}),
  /** Globs of package names that are never looked up. */
  privatePackages: words,
});

const coverageSchema = z.object({
  /** In percent. */
  threshold: z.number().min(0).max(100).default(80),
  branches: on,
  /** Folders or globs that hold tests, beside those that are recognised by name. */
  testFolders: words,
});

/** Every setting with its default. In the editor the same names follow `pollux.`. */
export const settingsSchema = z.object({
  runtime: z.enum(RUNTIME_CHOICES).default('auto'),
  /** Empty means the runtime's default. */
  model: modelName.default(''),
  /** For light tasks, such as widening a search. Empty means `model`, or else the runtime's choice. */
  lightModel: modelName.default(''),
  /** In tokens. 0 leaves it to the runtime. */
  contextWindow: z.union([z.literal(0), z.int().min(2048)]).default(0),
  fallbackModel: modelName.default(''),
  /** Null leaves it to the model. */
  temperature: z.number().min(0).max(2).nullable().default(null),
  geminiCli: z
    .object({
      path: z.string().default(''),
      baseUrl: endpoint,
    })
    .prefault({}),
  geminiApi: z.object({ baseUrl: endpoint }).prefault({}),
  /** `tools` is for a model that takes tool declarations and cannot use them. */
  openai: z.object({ baseUrl: endpoint, tools: on }).prefault({}),
  timeoutSeconds: z.number().positive().max(86_400).default(300),
  tokenBudget: positiveInt.default(500_000),
  quota: z.object({ perMinute: positiveInt.default(60), perDay: positiveInt.default(1000) }).prefault({}),
  cache: z
    .object({
      enabled: on,
      ttlHours: z.number().positive().default(168),
      maxMegabytes: z.number().positive().default(100),
    })
    .prefault({}),
  editorContext: on,
  /** Replaces the role and the method in every system prompt. */
  systemPrompt: z.string().max(20_000).default(''),
  memory: z.object({ overview: off, dismissals: off }).prefault({}),
  /** Names of analyses. Only the editor runs them. */
  autoRun: z
    .object({
      onOpen: words,
      onSave: words,
      onBranchChange: words,
      changedFiles: positiveInt.default(3),
      pauseMinutes: z.number().min(0).default(10),
    })
    .prefault({}),
  exclude: words,
  maxFileBytes: positiveInt.max(64 * 1024 * 1024).default(1024 * 1024),
  security: securitySchema.prefault({}),
  architecture: architectureSchema.prefault({}),
  dependencies: dependenciesSchema.prefault({}),
  coverage: coverageSchema.prefault({}),
  /** Offer `pollux mcp` to the editor's agents. */
  mcp: z.object({ enabled: on }).prefault({}),
  /** Empty addresses mean the public services. */
  lookups: z
    .object({
      enabled: on,
      osvUrl: endpoint,
      depsDevUrl: endpoint,
      publicMirrors: z.array(mirror).default([]),
      publicPackages: words,
    })
    .prefault({}),
});
export type Settings = z.infer<typeof settingsSchema>;
