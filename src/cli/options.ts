import { resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import * as z from 'zod';
import { type AnyBuiltIn, BUILT_INS } from '../analyses/registry';
import { RUNTIME_CHOICES } from '../config/settings';
import { CONFIDENCES, SEVERITIES } from '../report/finding';

export const COMMON_FORMATS = ['text', 'json', 'markdown', 'html', 'sarif'] as const;
/** Every analysis takes all of them, so that its refusal can name the command that writes one. */
const FORMATS = [...COMMON_FORMATS, ...BUILT_INS.flatMap(({ cli }) => Object.keys(cli.formats ?? {}))];

export const optionsSchema = z.object({
  root: z.string().default('.'),
  config: z.string().optional(),
  format: z.enum(FORMATS).default('text'),
  output: z.string().optional(),
  failOn: z.enum(SEVERITIES).optional(),
  minConfidence: z.enum(CONFIDENCES).optional(),
  focus: z.string().optional(),
  stdin: z.boolean().optional(),
  lookups: z.boolean().default(false),
  runtime: z.enum(RUNTIME_CHOICES).optional(),
  model: z.string().optional(),
  fallbackModel: z.string().optional(),
  timeout: z.number().optional(),
  tokenBudget: z.number().optional(),
  continue: z.boolean().default(false),
  dryRun: z.boolean().default(false),
  showPrompt: z.boolean().default(false),
  cache: z.boolean().default(true),
  offline: z.boolean().default(false),
  verbose: z.boolean().default(false),
  live: z.boolean().default(false),
});
export type Options = z.infer<typeof optionsSchema>;

const SCOPE = 'What to analyse:';
const OUTPUT = 'Output:';
const MODEL = 'Model (optional, except for ask, verify and run):';
const NETWORK = 'Network:';

export const LOOKUPS_HELP =
  'agree to send package names and versions to osv.dev and deps.dev, to learn of known vulnerabilities and newer versions';
export const OFFLINE_HELP = 'connect to nothing outside this machine';
export const VERBOSE_HELP = 'print the log to stderr';
const RUNTIME_HELP = 'gemini-cli, gemini-api, or openai for any OpenAI-compatible server such as Ollama';

export function withAnalysisOptions(
  command: Command,
  ownFormats: AnyBuiltIn['cli']['formats'] = {},
): Command {
  const own = Object.entries(ownFormats).map(([name, { help }]) => `, ${name} (${help})`);
  const formats = `text (default), json, markdown, html${own.join('')} or sarif (for code scanning in CI)`;
  return command
    .optionsGroup(SCOPE)
    .option('--root <dir>', 'the project’s folder (default: the current folder)')
    .option('--config <file>', 'the project’s settings (default: .pollux/config.json in its folder)')
    .optionsGroup(OUTPUT)
    .addOption(new Option('--format <format>', formats).choices(FORMATS))
    .option('--output <file>', 'write the result to a file instead of stdout')
    .addOption(
      new Option(
        '--fail-on <severity>',
        `exit 1 if a finding is at least this severe: ${SEVERITIES.join(', ')}`,
      ).choices(SEVERITIES),
    )
    .addOption(
      new Option(
        '--min-confidence <level>',
        'the least confidence that trips --fail-on: high, medium (default) or low',
      ).choices(CONFIDENCES),
    )
    .option('--verbose', VERBOSE_HELP)
    .optionsGroup(MODEL)
    .addOption(
      new Option(
        '--runtime <name>',
        `how to reach a model: ${RUNTIME_HELP}. Naming one agrees to send it code, with secrets masked. "none" uses no model, and "auto" (default) asks first`,
      ).choices(RUNTIME_CHOICES),
    )
    .option('--model <name>', 'the model to ask; "pollux doctor" lists them')
    .option('--focus <text>', 'what the model should pay attention to')
    .option('--dry-run', 'show what would be sent, and send nothing')
    .option('--show-prompt', 'print the prompts in full, and send nothing')
    .option('--token-budget <tokens>', 'the most that one run may spend (default: 500000)', positiveNumber)
    .option('--continue', 'go on where the last run of this command ended, with a fresh budget')
    .option('--fallback-model <name>', 'the model to ask when the first one’s quota is gone')
    .option('--timeout <seconds>', 'how long to wait for each answer (default: 300)', positiveNumber)
    .optionsGroup(NETWORK)
    .option('--lookups', LOOKUPS_HELP)
    .option('--offline', OFFLINE_HELP)
    .option('--no-cache', 'neither use nor store cached answers and look-ups');
}

export function withBaselineOptions(command: Command): Command {
  return command
    .option('--root <dir>', 'the project’s folder (default: the current folder)')
    .option('--config <file>', 'the project’s settings (default: .pollux/config.json in its folder)')
    .optionsGroup(NETWORK)
    .addOption(
      new Option('--runtime <name>', `also record a model’s findings: ${RUNTIME_HELP}`).choices(
        RUNTIME_CHOICES,
      ),
    )
    .option('--lookups', LOOKUPS_HELP)
    .option('--offline', OFFLINE_HELP)
    .option('--verbose', VERBOSE_HELP);
}

export function withDoctorOptions(command: Command): Command {
  return command
    .option('--live', 'also give each model a tiny task with tools, which holds no code')
    .addOption(new Option('--runtime <name>', `check only ${RUNTIME_HELP}`).choices(RUNTIME_CHOICES))
    .option('--model <name>', 'the model to try')
    .option('--root <dir>', 'the project whose settings to use (default: the current folder)')
    .addOption(plainFormatOption())
    .option('--output <file>', 'write the result to a file instead of stdout')
    .option('--offline', OFFLINE_HELP)
    .option('--verbose', VERBOSE_HELP);
}

/** For a result that is no report. */
export function plainFormatOption(): Option {
  const formats = ['text', 'json', 'markdown'];
  return new Option('--format <format>', 'text (default), json or markdown').choices(formats);
}

/** The flags and the argument that one analysis alone takes. */
export function withOwnOptions(command: Command, { options }: Pick<AnyBuiltIn, 'options'>): Command {
  command.optionsGroup(SCOPE);
  for (const option of Object.values(options)) {
    if (option.kind === 'question') {
      command.argument('<text>', option.help);
    } else if (option.kind === 'stdin') {
      command
        .option('--stdin', 'wait for piped text, however long it takes')
        .option('--no-stdin', 'do not read piped text');
    } else if (option.kind === 'files') {
      command.option(option.flag, `${option.help}; may be repeated`, collect);
    } else {
      command.option(option.flag, option.help);
    }
  }
  return command;
}

/** Their values, by the descriptor's names. Piped text is not among them, since it has to be waited for. */
export function readOwnOptions(
  command: Command,
  { options }: Pick<AnyBuiltIn, 'options'>,
): Record<string, unknown> {
  const given = (flag: string): unknown => command.getOptionValue(new Option(flag).attributeName());
  const read = (option: (typeof options)[string]): unknown => {
    switch (option.kind) {
      case 'question':
        return command.args[0];
      case 'text':
        return z.string().optional().parse(given(option.flag));
      case 'switch':
        return z.boolean().optional().parse(given(option.flag));
      case 'files':
        return z
          .array(z.string())
          .optional()
          .parse(given(option.flag))
          ?.map((file) => resolve(file));
      case 'stdin':
        return undefined;
    }
  };
  return Object.fromEntries(Object.entries(options).map(([name, option]) => [name, read(option)]));
}

function collect(value: string, earlier: string[] | undefined): string[] {
  return [...(earlier ?? []), value];
}

function positiveNumber(text: string): number {
  const number = Number(text);
  if (!Number.isFinite(number) || number <= 0) {
    throw new InvalidArgumentError('It must be a number above zero.');
  }
  return number;
}
