import { Command } from 'commander';
import { version } from '../../package.json';
import { ANALYSES } from '../analyses/registry';
import { plural } from '../base/format';
import type { Executor } from '../executor/executor';
import type { BuiltInType } from '../report/report';
import { runAnalysis } from './commands/analysis-command';
import { runDoctor } from './commands/doctor-command';
import { addRunCommand } from './commands/run-command';
import { createExecutor, prepareHost } from './host';
import {
  LOOKUPS_HELP,
  OFFLINE_HELP,
  optionsSchema,
  plainFormatOption,
  VERBOSE_HELP,
  withAnalysisOptions,
  withAskOptions,
  withCoverageOptions,
  withDoctorOptions,
  withSecurityOptions,
} from './options';

const DESCRIPTIONS: Record<BuiltInType, string> = {
  security: 'find security flaws and secrets',
  overview: 'describe the project, and where to start reading',
  architecture: 'map the imports, and find cycles among them',
  dependencies: 'list packages, with known vulnerabilities, upgrades and licences',
  coverage: 'read coverage reports, and rank what is untested by risk',
  search: 'find the code that does something',
  ask: 'answer a question, with quoted code as evidence (needs a model)',
  verify: 'check a claim or a list of requirements against the code (needs a model)',
};

const TEXTS: Partial<Record<BuiltInType, string>> = {
  search: 'what the code does, in quotes, such as "rate-limit logins"',
  ask: 'the question, in quotes; @path attaches a file or folder',
  verify: 'a claim in quotes, such as "reset links expire", or a Markdown list of them',
};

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
  for (const type of Object.keys(ANALYSES) as BuiltInType[]) {
    addAnalysis(program, type);
  }
  addRunCommand(program);

  program.commandsGroup('Set-up and upkeep:');
  withDoctorOptions(
    program.command('doctor').description('check which models can be used, and what the others need'),
  ).action(async (options: unknown) => {
    process.exitCode = await runDoctor(optionsSchema.parse(options));
  });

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

function addAnalysis(program: Command, type: BuiltInType): void {
  const { takesQuestion } = ANALYSES[type];
  const command = program.command(type).description(DESCRIPTIONS[type]);
  if (type === 'security') {
    withSecurityOptions(command);
  }
  if (type === 'coverage') {
    withCoverageOptions(command);
  }
  if (type === 'ask') {
    withAskOptions(command);
  }
  if (takesQuestion) {
    command.argument('<text>', TEXTS[type]);
  }
  withAnalysisOptions(command.argument('[paths...]', 'files or folders to limit the analysis to')).action(
    async () => {
      const question = takesQuestion ? command.args[0] : undefined;
      const paths = command.args.slice(takesQuestion ? 1 : 0);
      process.exitCode = await runAnalysis({ type, question, paths }, optionsSchema.parse(command.opts()));
    },
  );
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
      const { root, log } = await prepareHost(optionsSchema.parse(options));
      process.stdout.write(`${await chore(createExecutor(log), root)}\n`);
    });
}
