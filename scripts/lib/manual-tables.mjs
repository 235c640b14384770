// The manual's tables of what src/ declares. This imports TypeScript, so it runs only through a bundler.
import { createProgram } from '../../src/cli/program';
import { settingsIn, withoutLinks } from '../../src/config/setting';
import { SETTING_SECTIONS } from '../../src/config/settings';

const GENERATED_PART = /(<!-- Written by "npm run generate".*\n)[\s\S]*?(<!-- End of what is generated)/;

export function withGeneratedPart(path, page, tables) {
  if (!GENERATED_PART.test(page)) {
    throw new Error(`${path} has lost the comments around its tables.`);
  }
  return page.replace(GENERATED_PART, (_, start, end) => `${start}\n${tables.join('\n\n')}\n\n${end}`);
}

export function settingsTables() {
  return Object.entries(SETTING_SECTIONS).map(([title, shape]) =>
    table(`### ${title}`, ['Setting', 'Default', 'Set by', 'Meaning'], settingsIn(shape).map(settingRow)),
  );
}

function settingRow({ name, schema, setBy, description, docs }) {
  const values = schema.unwrap().options?.filter((value) => typeof value === 'string') ?? [];
  const meaning = [
    withoutLinks(description),
    values.length > 0 && `One of ${values.map(code).join(', ')}.`,
    docs && `[More](${docs})`,
  ];
  return [
    code(name),
    code(JSON.stringify(schema.parse(undefined))),
    setBy,
    meaning.filter(Boolean).join(' '),
  ];
}

export function commandLineTables() {
  const { commands } = createProgram();
  const analyses = commands.filter((command) => command.helpGroup() === commands[0].helpGroup());
  const flagsOf = ({ options }) => options.map(({ long }) => long);
  const shared = flagsOf(analyses[0]).filter((flag) => analyses.every((one) => flagsOf(one).includes(flag)));

  const commandRows = commands.map((command) => [
    code(`${command.name()} ${command.usage().replace('[options]', '').trim()}`.trim()),
    sentence(command.description()),
    flagsOf(command)
      .filter((flag) => !(analyses.includes(command) && shared.includes(flag)))
      .map(code)
      .join(', '),
  ]);

  // Commands word a flag's help for themselves. The first is the most general.
  const options = commands.flatMap((command) => command.options);
  const distinct = options.filter((option) => option === options.find(({ long }) => long === option.long));
  const flagRows = (isShared) =>
    distinct
      .filter(({ long }) => shared.includes(long) === isShared)
      .map(({ long, flags, description, argChoices }) => [
        code(flags),
        long === '--format'
          ? `[One of](reports.md) ${argChoices.map(code).join(', ')}`
          : sentence(description),
      ]);

  return [
    table('## Commands', ['Command', 'What it does', 'Its own flags'], commandRows),
    table('## Flags of every analysis', ['Flag', 'Meaning'], flagRows(true)),
    table('## Other flags', ['Flag', 'Meaning'], flagRows(false)),
  ];
}

function table(heading, columns, rows) {
  const lines = [columns, columns.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  return [`${heading}\n`, ...lines].join('\n');
}

function code(text) {
  return `\`${text}\``;
}

function sentence(text) {
  return text[0].toUpperCase() + text.slice(1);
}
