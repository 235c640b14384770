import { RE2JS, RE2JSException } from 're2js';
import { distinctBy, groupBy } from '../../base/collections';
import type { ProjectFile } from '../../config/project-files';
import { builtInRules } from './built-in';
import { type CompiledRules, compileRules, type FieldFault, type RuleDocument } from './compile-rules';
import type { Rules } from './rule-types';
import { locateFaults, parseRuleFile, type RuleFault } from './rule-yaml';

/** JavaScript's own matcher can take years over a short text, and a team's rules come with the repository. */
class LinearRegExp extends RegExp {
  constructor(private readonly linear: RE2JS) {
    // What is done to it other than through `exec` matches nothing.
    super('(?!)');
  }

  /** `test` calls this. */
  override exec(text: string): RegExpExecArray | null {
    const matcher = this.linear.matcher(text);
    if (!matcher.find()) {
      return null;
    }
    const match: [string] = [matcher.group() ?? ''];
    return Object.assign(match, { index: matcher.start(), input: text });
  }
}

const MAX_PROGRAM_SIZE = 2000;
const MAX_FAULTS_A_FILE = 20;

function linearRegExp(source: string, flags: string): RegExp {
  const options =
    (flags.includes('i') ? RE2JS.CASE_INSENSITIVE : 0) | (flags.includes('s') ? RE2JS.DOTALL : 0);
  let linear: RE2JS;
  try {
    linear = RE2JS.compile(source, options);
  } catch (error) {
    if (!(error instanceof RE2JSException)) {
      throw error;
    }
    throw new Error(`${error.message}. The syntax is RE2's, without look-around or back-references`, {
      cause: error,
    });
  }
  if (linear.programSize() > MAX_PROGRAM_SIZE) {
    throw new Error('the regular expression is too large');
  }
  return new LinearRegExp(linear);
}

function compileTeamRules(documents: readonly RuleDocument[]): CompiledRules {
  const { weaknesses, kinds, builtIn } = builtInRules();
  return compileRules(documents, {
    languages: Object.keys(builtIn),
    weaknesses: Object.keys(weaknesses),
    kinds: Object.keys(kinds),
    routers: Object.values(builtIn)
      .flatMap(({ endpoints }) => endpoints.frameworks)
      .flatMap(({ routers }) => routers.map(({ name }) => name)),
    regExp: linearRegExp,
  });
}

/** The files that can be applied, and what is wrong with the others. */
export function checkRuleFiles(
  files: readonly ProjectFile[],
  isPrivate: (path: string) => boolean,
): { documents: RuleDocument[]; faults: RuleFault[] } {
  const texts = new Map(files.map((file) => [file.path, 'text' in file ? file.text : '']));
  const parsed = files.map((file) =>
    'text' in file
      ? parseRuleFile(file.path, file.text)
      : { file: file.path, line: 1, message: file.unreadable },
  );
  const faults = parsed.filter((file) => 'message' in file);
  let documents = parsed.filter((file) => 'data' in file);
  // A file that is left out takes its names and weaknesses with it, which others may need.
  for (;;) {
    const found = [
      ...documents.filter(({ path }) => isPrivate(path)).flatMap(wordsIn),
      ...compileTeamRules(documents).faults,
    ];
    const byFile = groupBy(found, ({ path }) => path);
    if (byFile.size === 0) {
      return { documents, faults };
    }
    for (const [path, some] of byFile) {
      const located = locateFaults(some.slice(0, MAX_FAULTS_A_FILE), texts.get(path) ?? '');
      faults.push(...distinctBy(located, ({ message }) => message));
    }
    documents = documents.filter(({ path }) => !byFile.has(path));
  }
}

/** Nothing of an ignored file may reach a model, and these sections would, in findings. */
function wordsIn({ path, data }: RuleDocument): FieldFault[] {
  return ['weaknesses', 'kinds', 'infrastructure']
    .filter((section) => section in data)
    .map((section) => ({
      path,
      field: [section],
      message: 'must be in a file that is not ignored or excluded, since findings quote it',
    }));
}

/** The built-in rules and a team's. Call it in the thread that uses them, with files that have no faults. */
export function rulesWith(documents: readonly RuleDocument[]): Rules {
  const { weaknesses, kinds, infrastructure, builtIn } = builtInRules();
  const team = compileTeamRules(documents);
  const [fault] = team.faults;
  if (fault) {
    throw new Error(`${fault.path}: ${fault.field.map(String).join('.')} ${fault.message}.`);
  }
  return {
    weaknesses: { ...weaknesses, ...team.weaknesses },
    kinds: { ...kinds, ...team.kinds },
    infrastructure: [...infrastructure, ...team.infrastructure],
    builtIn,
    team: team.sets,
  };
}
