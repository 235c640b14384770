// The comments by which a team has told another scanner that a flaw is accepted.
import { firstOf, remember } from '../../../base/collections';
import { LineMap } from '../../../base/line-map';
import { shorten } from '../../../base/text';
import { Regions, withoutComments } from '../../../code/syntax/regions';
import type { Dismissal, Finding, Location } from '../../../report/finding';
import { isAdvisory } from '../../../report/package-findings';
import { LATER_USE } from '../../../security/flow-findings';
import { languageOf } from '../../../workspace/languages';
import { areSiblings } from '../same-flaw';
import { checkovCovers, checkovCwes } from './checkov-checks';
import { hasExpired } from './expiry';
import { type MarkedCode, otherDataJoins } from './joining-data';
import {
  BANDIT,
  cwesByWords,
  cwesOfRule,
  GOSEC,
  type RuleTable,
  SONAR,
  TRIVY,
  ZIZMOR,
} from './scanner-rules';

const KEYWORDS =
  /nose[cm]|gosec|nosonar|noqa|gitleaks:|trufflehog:|ggignore|list[ -](?:nextline[ -])?secret|zizmor:|checkov[:.]|tfsec:|trivy:/i;
const MAX_MARK_LENGTH = 300;
const SECRET_CWE = 798;
const QUERY_CWE = 89;
const PYTHON = /\.py[iw]?$/;
const GO = /\.go$/;
const TERRAFORM = /\.tf$/;

interface Notation {
  tool: string;
  files?: RegExp;
  /** Its match starts in the comment. The group `rules` is what may name rules. */
  pattern: RegExp;
  /** The CWEs that it covers. Undefined means all. */
  cwes(rules: string): readonly number[] | undefined;
  /** For a tool with several rules for one CWE: whether those that it names are about this finding. */
  narrows?(rules: string, finding: Finding, codeLines: readonly string[]): boolean;
  /** What it covers when it follows code, and when it is alone on its line. A block is a line and what is nested in it. */
  beside?: 'line' | 'block' | 'resource';
  above?: 'line' | 'block';
  /** It is a setting, and no comment. */
  isData?: boolean;
  /** It holds on any line of a finding, and not only on the first. */
  isOnAnyLine?: boolean;
}

/** Without an id, a mark is about what its tool can find. */
function byTable(table: RuleTable, id: RegExp): (rules: string) => number[] {
  return (rules) =>
    rules.match(id)?.flatMap((rule) => cwesOfRule(table, rule)) ?? table.flatMap(([cwes]) => cwes);
}

const BANDIT_ID =
  /\bB\d{3}\b|\b[a-z\d]+(?:_[a-z\d]+)+\b|\b(?:ciphers|eval|hashlib|marshal|md5|pickle|random)\b/gi;
const OF_GOSEC = {
  tool: 'gosec',
  files: GO,
  cwes: byTable(GOSEC, /\bG\d{3}\b/g),
  isOnAnyLine: true,
} as const;
const OF_SECRETS = { cwes: () => [SECRET_CWE], beside: 'line', isOnAnyLine: true } as const;

const OF_CHECKOV = {
  tool: 'Checkov',
  cwes: (rules: string) => rules.split(/[ ,]+/).flatMap(checkovCwes),
  narrows: (rules: string, finding: Finding, codeLines: readonly string[]) =>
    rules.split(/[ ,]+/).some((id) => checkovCovers(id, finding, codeLines)),
  beside: 'resource',
} as const;

/** One that holds only for some values or workspaces covers nothing. */
function cwesOfTrivy(rules: string): readonly number[] | undefined {
  const [, id = '', until] = /^(?:avd-)?([\w*-]+)(?::exp:(\d{4}-\d\d-\d\d))?$/i.exec(rules) ?? [];
  if (hasExpired(until)) {
    return [];
  }
  return id === '*' ? TRIVY.flatMap(([cwes]) => cwes) : cwesOfRule(TRIVY, id);
}

const NOTATIONS: readonly Notation[] = [
  {
    tool: 'Bandit',
    files: PYTHON,
    pattern: /#[ \t]*nosec\b(?<rules>[^#\r\n]*)/g,
    cwes: byTable(BANDIT, BANDIT_ID),
    beside: 'line',
    isOnAnyLine: true,
  },
  {
    // It has Bandit's rules, with an S for the B. A bare `noqa` is seldom about security.
    tool: 'Ruff',
    files: PYTHON,
    pattern: /#[ \t]*noqa:(?<rules>(?:[ ,]*[A-Z]+\d+)+)/g,
    cwes: (rules) => rules.match(/\bS\d{3}\b/g)?.flatMap((id) => cwesOfRule(BANDIT, `B${id.slice(1)}`)) ?? [],
    beside: 'line',
    isOnAnyLine: true,
  },
  {
    ...OF_GOSEC,
    pattern: /(?:#(?<=(?:\/[/*]|^)[ \t]*#)nosec|\/\/gosec:disable)\b(?<rules>(?:(?!--).)*)/gm,
    beside: 'block',
    above: 'block',
  },
  { ...OF_GOSEC, pattern: /\/\/ ?nolint: ?(?:[\w-]+, ?)*gosec\b/g, beside: 'line', above: 'block' },
  {
    tool: 'Semgrep',
    pattern: /\bnosem(?:grep)?(?![\w-])(?:[:=][ \t]*(?<rules>[\w.-]+(?:[ \t]*,[ \t]*[\w.-]+)*))?/gi,
    cwes: (rules) => rules.match(/[\w.-]+/g)?.flatMap(cwesByWords),
    beside: 'line',
    above: 'line',
  },
  {
    tool: 'Sonar',
    pattern: /\bNOSONAR\b(?<rules>.*)/g,
    cwes: (rules) => rules.match(/\bS\d{3,4}\b/g)?.flatMap((id) => cwesOfRule(SONAR, id)),
    beside: 'line',
  },
  {
    tool: 'zizmor',
    files: /\.ya?ml$/,
    pattern: /# zizmor: ignore\[(?<rules>[\w, -]+)\]/g,
    cwes: (rules) => rules.split(/[ ,]+/).flatMap((id) => cwesOfRule(ZIZMOR, id)),
    beside: 'block',
    isOnAnyLine: true,
  },
  { ...OF_CHECKOV, pattern: /\bcheckov:skip= ?(?<rules>\w+(?:, ?\w+)*)/g },
  {
    ...OF_CHECKOV,
    pattern: /^[ \t]+checkov\.io\/skip\d*: +["']?(?<rules>\w+)/gm,
    files: /\.ya?ml$/,
    isData: true,
  },
  { ...OF_SECRETS, tool: 'Checkov', pattern: /\bcheckov:skip= ?CKV_SECRET_\d/g, above: 'line' },
  {
    tool: 'Trivy',
    files: /\.(?:tf|ya?ml)$/,
    pattern: /\b(?:tfsec|trivy):ignore:(?<rules>\S+)/g,
    cwes: cwesOfTrivy,
    beside: 'block',
    above: 'block',
    isOnAnyLine: true,
  },
  { ...OF_SECRETS, tool: 'Gitleaks', pattern: /\bgitleaks:allow\b/g },
  { ...OF_SECRETS, tool: 'TruffleHog', pattern: /\btrufflehog:ignore\b/g },
  { ...OF_SECRETS, tool: 'ggshield', pattern: /\bggignore\b/g },
  { ...OF_SECRETS, tool: 'detect-secrets', pattern: /\bpragma: ?(?:allow|white)list[ -]secret/g },
  {
    tool: 'detect-secrets',
    pattern: /\bpragma: ?allowlist[ -]nextline[ -]secret/g,
    cwes: OF_SECRETS.cwes,
    above: 'line',
  },
];

export type TextOf = (path: string) => string | undefined;
type MarksIn = (file: string) => readonly ScannerMark[];

interface Lines {
  firstLine: number;
  lastLine: number;
}

export interface ScannerMark extends Lines {
  notation: Notation;
  /** From the mark to the end of its comment's line. */
  text: string;
  rules: string;
  /** Its first line of code holds a string. */
  hasText: boolean;
  /** Its file, without comments. */
  codeLines: readonly string[];
}

export function mayHoldScannerMarks(text: string): boolean {
  return KEYWORDS.test(text);
}

export function scannerMarks(path: string, text: string): ScannerMark[] {
  const matches = (mayHoldScannerMarks(text) ? NOTATIONS : [])
    .filter(({ files }) => files?.test(path) ?? true)
    .flatMap((notation) => [...text.matchAll(notation.pattern)].map((match) => ({ notation, match })));
  if (matches.length === 0) {
    return [];
  }
  const lines = new LineMap(text);
  const regions = new Regions(path, text);
  const code = withoutComments(path, text);
  const codeLines = code.split(/\r\n?|\n/);
  const isData = languageOf(path).kind !== 'code';
  return matches.flatMap(({ notation, match: { index, groups } }) => {
    const line = lines.lineAt(index);
    const before = text.slice(lines.startOf(line), index + 1);
    // The lexer leaves alone what follows a setting's value, and a script in a YAML block.
    const isInComment = notation.isData || code[index] === ' ' || (isData && /(?:^|\s)#/.test(before));
    const isAlone =
      (isData && /^\s*#/.test(before)) || /^(?:\{\s*\})?$/.test(codeLines[line - 1]?.trim() ?? '');
    const isAbove = isAlone && notation.above !== undefined;
    const reach = isAbove ? notation.above : notation.beside;
    if (!reach || !isInComment || regions.at(index).kind === 'string') {
      return [];
    }
    let firstLine = isAbove ? line + 1 : line;
    // Go gives a whole group of comments to the code below it.
    const isComment = (at: number): boolean =>
      codeLines[at - 1]?.trim() === '' && text.slice(lines.startOf(at), lines.endOf(at)).trim() !== '';
    while (isAbove && reach === 'block' && isComment(firstLine)) {
      firstLine += 1;
    }
    const block = { firstLine, lastLine: reach === 'block' ? endOfBlock(codeLines, firstLine) : firstLine };
    return {
      notation,
      text: shorten(
        text
          .slice(index, lines.endOf(line))
          .replace(/(?:\*\/|-->).*/, '')
          .trim(),
        MAX_MARK_LENGTH,
      ),
      rules: groups?.rules ?? '',
      codeLines,
      hasText: /['"`]/.test(codeLines[firstLine - 1] ?? ''),
      ...(reach === 'resource' ? resourceAround(path, codeLines, line) : block),
    };
  });
}

/** Go and YAML show by indentation what is nested. */
function endOfBlock(codeLines: readonly string[], firstLine: number): number {
  const depthOf = (line: number): number => codeLines[line - 1]?.search(/\S/) ?? -1;
  const depth = depthOf(firstLine);
  let last = firstLine;
  for (let line = firstLine + 1; depth >= 0 && line <= codeLines.length; line++) {
    const goesOn = depthOf(line) === depth && /^\s*[)}]/.test(codeLines[line - 1] ?? '');
    if (depthOf(line) > depth || goesOn) {
      last = line;
    } else if (depthOf(line) >= 0) {
      break;
    }
  }
  return last;
}

/** A block of Terraform, a resource of CloudFormation, or else a document. Outside of these, only the line. */
function resourceAround(path: string, codeLines: readonly string[], line: number): Lines {
  const lineWhere = (isWanted: (text: string) => boolean): number =>
    codeLines.slice(0, line).findLastIndex(isWanted) + 1;
  const top = lineWhere((text) => /^\w/.test(text));
  const blockAt = (firstLine: number): Lines => {
    const lastLine = endOfBlock(codeLines, firstLine);
    const isInside = firstLine > 0 && (line <= lastLine || !TERRAFORM.test(path));
    return isInside ? { firstLine, lastLine } : { firstLine: line, lastLine: line };
  };
  if (TERRAFORM.test(path)) {
    return blockAt(top);
  }
  if (codeLines.some((text) => text.startsWith('Resources:'))) {
    const depth = codeLines
      .slice(top)
      .find((text) => text.trim() !== '')
      ?.search(/\S/);
    return blockAt(
      codeLines[top - 1]?.startsWith('Resources:') ? lineWhere((text) => text.search(/\S/) === depth) : 0,
    );
  }
  const isBreak = (text: string): boolean => text.startsWith('---');
  const end = codeLines.findIndex((text, index) => index >= line && isBreak(text));
  return { firstLine: lineWhere(isBreak) + 1, lastLine: end === -1 ? codeLines.length : end };
}

/**
 * Scanners that follow no data report a query where it is built, so that is where teams have marked it. Such a mark
 * accepts only the data that passes it.
 */
function markOnWay(marksIn: MarksIn, finding: Finding, textOf: TextOf): ScannerMark | undefined {
  const trace = finding.origin === 'rule' ? (finding.trace ?? []) : [];
  const steps = trace.filter(({ message }) => message !== LATER_USE);
  // A mark that names no rule may be about anything else on such a line.
  const isMeant = (mark: ScannerMark): boolean =>
    isAboutWeakness(mark, finding) &&
    (namesRules(mark) || (mark.hasText && areSiblings(finding.cwe, QUERY_CWE)));
  const codes = new Map<string, MarkedCode>();
  const codeOf = (file: string): MarkedCode =>
    remember(codes, file, () => ({
      lines: marksIn(file)[0]?.codeLines ?? withoutComments(file, textOf(file) ?? '').split(/\r\n?|\n/),
      isMarked: (line) =>
        marksIn(file).some((mark) => isOnLines(mark, { line, endLine: line }) && isMeant(mark)),
    }));
  return firstOf([...steps.slice(0, -1).entries()], ([position, step]) => {
    const mark = marksIn(step.file).find((one) => isOnLines(one, step) && isMeant(one));
    return mark && !step.bypassed && !otherDataJoins(steps, position, codeOf) ? mark : undefined;
  });
}

function namesRules({ notation, rules }: ScannerMark): boolean {
  return notation.cwes(rules)?.join() !== notation.cwes('')?.join();
}

export function dismissalByMark(marksIn: MarksIn, finding: Finding, textOf: TextOf): Dismissal | undefined {
  const mark =
    marksIn(finding.file).find((one) => isOnLines(one, finding) && isAboutWeakness(one, finding)) ??
    markOnWay(marksIn, finding, textOf);
  return (
    mark && {
      by: 'comment',
      tool: mark.notation.tool,
      reason: `Marked for ${mark.notation.tool}: ${mark.text}`,
    }
  );
}

/** For a finding of an earlier commit, of which only its own lines are at hand. */
export function marksInSnippet({ file, line, snippet }: Finding): ScannerMark[] {
  return scannerMarks(file, '\n'.repeat(line - 1) + snippet);
}

function isOnLines(
  { notation, firstLine, lastLine }: ScannerMark,
  { line, endLine }: Pick<Location, 'line' | 'endLine'>,
): boolean {
  return line <= lastLine && firstLine <= (notation.isOnAnyLine ? endLine : line);
}

function isAboutWeakness({ notation, rules, codeLines }: ScannerMark, finding: Finding): boolean {
  const { origin, ruleId = '', cwe } = finding;
  const isNamed = origin === 'import' && rules.split(/[\s,:]+/).some((id) => ruleId.endsWith(`/${id}`));
  const isCovered = notation.cwes(rules)?.some((marked) => areSiblings(marked, cwe)) ?? true;
  return (
    !isAdvisory(finding) &&
    (isNamed || (isCovered && (notation.narrows?.(rules, finding, codeLines) ?? true)))
  );
}
