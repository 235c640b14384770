import { RE2JS, RE2JSException } from 're2js';
import { builtInRules } from './built-in';
import { type CompiledRules, compileRules, type RuleDocument } from './compile-rules';
import type { Rules } from './rule-types';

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

export function compileTeamRules(documents: readonly RuleDocument[]): CompiledRules {
  const { weaknesses, kinds, builtIn } = builtInRules();
  return compileRules(documents, {
    languages: Object.keys(builtIn),
    weaknesses: Object.keys(weaknesses),
    kinds: Object.keys(kinds),
    regExp: linearRegExp,
  });
}

/** The built-in rules and a team's. Call it in the thread that uses them, with files that have no faults. */
export function rulesWith(documents: readonly RuleDocument[]): Rules {
  const { weaknesses, kinds, builtIn } = builtInRules();
  const team = compileTeamRules(documents);
  const [fault] = team.faults;
  if (fault) {
    throw new Error(`${fault.path}: ${fault.field.map(String).join('.')} ${fault.message}.`);
  }
  return {
    weaknesses: { ...weaknesses, ...team.weaknesses },
    kinds: { ...kinds, ...team.kinds },
    builtIn,
    team: team.sets,
  };
}
