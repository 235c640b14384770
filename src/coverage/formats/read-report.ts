import { refuseMergeConflict } from '../../base/file-fault';
import type { CoverageFormat } from '../../report/details/coverage';
import { readClover } from './clover';
import { readCobertura } from './cobertura';
import { readCoveragePy } from './coverage-py';
import type { Entry } from './entry';
import { readGoProfile } from './go';
import { readIstanbul } from './istanbul';
import { readJacoco } from './jacoco';
import { readLcov } from './lcov';
import { readOpenCover } from './opencover';
import { readSimpleCov } from './simplecov';
import { statedTime } from './stated-time';

export interface ParsedReport {
  format: CoverageFormat;
  entries: Entry[];
  statedAt: number | undefined;
}

const READERS: Record<CoverageFormat, (text: string) => Entry[]> = {
  lcov: readLcov,
  istanbul: readIstanbul,
  cobertura: readCobertura,
  'coverage.py': readCoveragePy,
  jacoco: readJacoco,
  go: readGoProfile,
  opencover: readOpenCover,
  clover: readClover,
  simplecov: readSimpleCov,
};

const HEAD_LENGTH = 8192;
/** Its version, or a file's hits in a suite or at the top. */
const SIMPLECOV_HEAD =
  /"simplecov_version"|"coverage"\s*:\s*\{\s*"[^"]+\.\w+"\s*:\s*(?:\{\s*"(?:lines|branches)"|\[\s*(?:null|\d|\]))/;
const COMMENT_OR_CONFLICT_LINE = /^(?:#|<{7}|={7}|>{7}).*/gm;

/** Undefined if the text is in no known format. Throws a `FileFault` if it is, but is damaged. */
export function readReport(text: string): ParsedReport | undefined {
  const format = formatOf(text);
  if (!format) {
    return undefined;
  }
  refuseMergeConflict(text);
  return { format, entries: READERS[format](text), statedAt: statedTime(text, format) };
}

/** Never looks at the end, so that a report is recognised even if it is cut off. */
function formatOf(text: string): CoverageFormat | undefined {
  const head = text.slice(0, HEAD_LENGTH).replace(COMMENT_OR_CONFLICT_LINE, '').trimStart();
  if (head.startsWith('{')) {
    if (/"statementMap"\s*:/.test(text)) {
      return 'istanbul';
    }
    if (SIMPLECOV_HEAD.test(head)) {
      return 'simplecov';
    }
    return /"(?:executed_lines|show_contexts)"\s*:/.test(text) ? 'coverage.py' : undefined;
  }
  if (head.startsWith('<')) {
    return xmlFormatOf(head);
  }
  if (/^mode: *(?:set|count|atomic)\b/i.test(head)) {
    return 'go';
  }
  return /^(?:TN|SF):/i.test(head) ? 'lcov' : undefined;
}

/** Sonar's root is `coverage` too, but holds neither packages nor a project. */
function xmlFormatOf(head: string): CoverageFormat | undefined {
  const root = /<([a-z][\w:.-]*)/i.exec(head.replace(/<!--.*?-->/gs, ''))?.[1];
  if (root === 'coverage' && /\bline-rate\s*=|<sources\b|<packages\b/.test(head)) {
    return 'cobertura';
  }
  if (root === 'coverage' && /<project\b/.test(head)) {
    return 'clover';
  }
  if (root === 'CoverageSession') {
    return 'opencover';
  }
  return root === 'report' && /JACOCO|<(?:sessioninfo|package|group)\b/.test(head) ? 'jacoco' : undefined;
}
