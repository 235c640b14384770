import { Command, Option } from 'commander';
import { version } from '../../package.json';
import { type AnyBuiltIn, BUILT_INS, questionOf } from '../analyses/registry';
import { security } from '../analyses/security/descriptor';
import { plural } from '../base/format';
import { dedent } from '../base/text';
import type { Executor } from '../executor/executor';
import {
  LOOKUPS_HELP,
  OFFLINE_HELP,
  optionsSchema,
  plainFormatOption,
  readOwnOptions,
  VERBOSE_HELP,
  withAnalysisOptions,
  withBaselineOptions,
  withDoctorOptions,
  withOwnOptions,
} from './options';

/** No option has a space after its dashes. */
const STARTS_LIKE_A_LIST = /^-+\s/;
const PATHS_HELP = 'files or folders to limit the analysis to';

const EXAMPLES = `
Examples:
  pollux security                  scan this folder; no account is needed
  pollux security --since main     review only your changes
  pollux doctor                    see what it takes to add a model
  pollux ask "how does login work?" --runtime gemini-cli`;

const EXIT_CODES = `
Exit codes:
    0  done
    1  a finding is at least as severe as --fail-on
    2  bad usage or input
    3  not all of the work was done; the report says why
  130  cancelled`;

/** An action loads its code when it runs, so that the help comes at once. */
export function createProgram(): Command {
  const program = new Command('pollux')
    .description(
      'Analyses a codebase on this machine. If you agree, an AI model adds its review, and Pollux checks the code that it quotes.',
    )
    .version(version)
    .addHelpText('after', `${EXAMPLES}\n${EXIT_CODES}`)
    .configureHelp({
      subcommandTerm: (command) => command.name(),
      // The descriptions explain the choices, so a bare list of them would be noise.
      optionDescription: ({ description }) => description,
    })
    .showHelpAfterError('Add --help to see how the command is used.')
    .exitOverride();

  program.commandsGroup('Analyses:');
  for (const analysis of BUILT_INS) {
    addAnalysis(program, analysis);
  }
  addTeamAnalyses(program);

  program.commandsGroup('Set-up and upkeep:');
  withDoctorOptions(
    program.command('doctor').description('check which models can be used, and what the others need'),
  ).action(async (options: unknown) => {
    const { runDoctor } = await import('./commands/doctor-command');
    process.exitCode = await runDoctor(optionsSchema.parse(options));
  });

  addBaseline(program);

  program
    .command('usage')
    .description('show what runs have spent, and today’s quota')
    .addOption(plainFormatOption())
    .option('--output <file>', 'write the result to a file instead of stdout')
    .option('--verbose', VERBOSE_HELP)
    .action(async (options: unknown) => {
      const { runUsage } = await import('./commands/usage-command');
      await runUsage(optionsSchema.parse(options));
    });

  program
    .command('mcp')
    .description('offer the analyses to a coding agent, as a Model Context Protocol server')
    .option('--root <dir>', 'the folder to serve (default: the current folder)')
    .option('--lookups', LOOKUPS_HELP)
    .option('--offline', OFFLINE_HELP)
    .option('--verbose', VERBOSE_HELP)
    .action(async (options: unknown) => {
      const { runMcp } = await import('./mcp/mcp-command');
      await runMcp(optionsSchema.parse(options));
    });

  addChore(
    program,
    'clear-cache',
    'delete cached answers, package look-ups and the code index',
    async (executor) => {
      return `Deleted ${plural(await executor.clearCache(), 'cached answer')}.`;
    },
  );
  addChore(
    program,
    'forget-consent',
    'ask again before this folder’s code or package names are sent',
    async (executor, root) => {
      await executor.forgetConsent(root);
      return `Pollux will ask before it sends code or package names from ${root}.`;
    },
  );
  return program.helpCommand('help [command]', 'show a command’s options');
}

function addAnalysis(program: Command, analysis: AnyBuiltIn): void {
  const { type, cli } = analysis;
  const command = withOwnOptions(program.command(type).description(cli.description), analysis);
  const action = cli.action && new Option(cli.action.flag, cli.action.help);
  if (action) {
    command.addOption(action.helpGroup('Output:'));
  }
  withAnalysisOptions(command.argument('[paths...]', PATHS_HELP), cli.formats).action(async () => {
    const { runAnalysis } = await import('./commands/analysis-command');
    const own = readOwnOptions(command, analysis);
    const paths = command.args.slice(analysis.options.question ? 1 : 0);
    const acts = action && command.getOptionValue(action.attributeName()) === true;
    process.exitCode = await runAnalysis({ type, own, paths, acts }, optionsSchema.parse(command.opts()));
  });
}

function addBaseline(program: Command): void {
  const { history, sarifFiles } = security.options;
  const scan = { options: { history, sarifFiles } };
  const command = withOwnOptions(program.command('baseline'), scan)
    .description('record today’s security findings as known, so that only new ones trip --fail-on')
    .argument('[paths...]', PATHS_HELP);
  withBaselineOptions(command).action(async () => {
    const { runBaseline } = await import('./commands/baseline-command');
    process.exitCode = await runBaseline(
      readOwnOptions(command, scan),
      command.args,
      optionsSchema.parse(command.opts()),
    );
  });
}

function addTeamAnalyses(program: Command): void {
  const command = program
    .command('run')
    .description('run one of the team’s analyses in .pollux/analyses, or list them')
    .argument('[name]', 'the file’s name without ".md"; leave it out for the list')
    .argument('[paths...]', PATHS_HELP);
  withAnalysisOptions(command).action(async () => {
    const { runOrList } = await import('./commands/run-command');
    const [name, ...paths] = command.args;
    process.exitCode = await runOrList(name, paths, optionsSchema.parse(command.opts()));
  });
}

function addChore(
  program: Command,
  name: string,
  description: string,
  chore: (executor: Executor, root: string) => Promise<string>,
): void {
  program
    .command(name)
    .description(description)
    .option('--root <dir>', 'the folder (default: the current folder)')
    .action(async (options: unknown) => {
      const { createExecutor, prepareHost } = await import('./host');
      const { root, log } = await prepareHost(optionsSchema.parse(options));
      process.stdout.write(`${await chore(createExecutor(log), root)}\n`);
    });
}

export function withListAsText(argv: readonly string[]): string[] {
  return questionOf(argv[2] ?? '')?.mayBeList ? argv.map(asText) : [...argv];
}

/** A Markdown list starts with a dash, and would be read as an option. A line break before it changes nothing else. */
function asText(argument: string): string {
  const text = argument.includes('\n') ? dedent(argument) : argument;
  return STARTS_LIKE_A_LIST.test(text) ? `\n${text}` : text;
}
