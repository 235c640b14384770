// Patterns in Ant's style, in which `*` stays within a step and `**` is any number of steps.
import { fromServletPattern } from '../../../code/deployment';
import { matchesStarred } from '../../rules/patterns';

export type PathSyntax = 'ant' | 'servlet' | 'star' | 'prefix';

/** With `star`, a `*` at the end stands for one step or more. */
export function asAnt(pattern: string, syntax: PathSyntax): string {
  if (syntax === 'prefix') {
    return `${pattern}/**`;
  }
  if (syntax === 'star') {
    return /^\/?\*$/.test(pattern) ? '/**' : pattern.replace(/\*$/, '*/**');
  }
  return syntax === 'servlet' ? fromServletPattern(pattern) : pattern;
}

/** Whether requests for a route's path match one of the patterns. Undefined if a part of either is not known. */
export function matchesAnt(patterns: readonly string[], path: string): boolean | undefined {
  const truths = patterns.map((pattern) => matchesOne(pattern, path));
  return truths.includes(true) || (truths.includes(undefined) ? undefined : false);
}

function matchesOne(pattern: string, path: string): boolean | undefined {
  if (/^\/?\*\*$/.test(pattern)) {
    return true;
  }
  const [wanted = '', known = ''] = [pattern, path].map((text) => text.split('${')[0]?.replace(/^\//, ''));
  if (pattern.includes('${')) {
    return /[*{]/.test(wanted) || known.startsWith(wanted) || wanted.startsWith(known) ? undefined : false;
  }
  const isMatch = matchesSteps(stepsOf(pattern), stepsOf(path));
  return isMatch || (path.includes('${') && wanted.startsWith(known) ? undefined : false);
}

function stepsOf(path: string): string[] {
  return path.split('/').filter((step) => step !== '');
}

function matchesSteps(parts: readonly string[], steps: readonly string[]): boolean {
  let reached = [0];
  for (const part of parts) {
    const [first] = reached;
    reached =
      first !== undefined && /^(\*\*|\{\*\w+\})$/.test(part)
        ? Array.from({ length: steps.length - first + 1 }, (_, more) => first + more)
        : reached.filter((position) => isStep(part, steps[position])).map((position) => position + 1);
  }
  return reached.includes(steps.length);
}

function isStep(part: string, step: string | undefined): boolean {
  const isVariable = /^(\{\w+\}|:\w+)$/.test(part);
  return (
    step !== undefined &&
    (part === step || isVariable || (part.includes('*') && matchesStarred(part.split('*'), step)))
  );
}
