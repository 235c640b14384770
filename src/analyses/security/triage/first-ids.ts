import type { FindingMaker } from '../../../code/findings/make-finding';
import { digest } from '../../../platform/hash';
import type { Finding } from '../../../report/finding';
import { isSecret } from '../../../security/secret-findings';

/** Entries that were written by version 0.1 have such an id. */
export const FIRST_ID = /^[\da-f]{16}$/;

/** Version 0.1 knew fewer providers and forms, and reported their secrets under one of these. */
const GENERAL_RULES = [
  'password',
  'secret',
  'key',
  'token',
  'connection-string',
  'authorization-header',
  'signing-key',
].map((name) => `secret/${name}`);

export interface FirstIdSource {
  maker: FindingMaker;
  masked: string;
  text: string;
  /** The findings of the file, in order. */
  findings: readonly Finding[];
}

/** The code that the first ids counted, and where it starts in the file. */
export function quotedCode(
  finding: Finding,
  { maker, masked }: FirstIdSource,
): { start: number; code: string } {
  const span = maker.spanOf(finding);
  const { start, end } = isSecret(finding) || finding.origin === 'import' ? maker.widen(span) : span;
  return { start, code: masked.slice(start, end) };
}

export function offsetsOf(code: string, text: string): number[] {
  const offsets: number[] = [];
  for (let at = code === '' ? -1 : text.indexOf(code); at !== -1; at = text.indexOf(code, at + 1)) {
    offsets.push(at);
  }
  return offsets;
}

/**
 * The ids that version 0.1 may have given a finding, had its file been `file`: a digest of the rule, the path, the
 * masked code, and how often that code came earlier in the file. That version masked less, so there can be several.
 */
export function firstIdsOf(finding: Finding, file: string, source: FirstIdSource): string[] {
  const { start, code } = quotedCode(finding, source);
  const span = source.maker.spanOf(finding);
  const plain = source.text.slice(start, start + code.length);
  const [from, to] = [span.start - start, span.end - start];
  const lessMasked = isSecret(finding)
    ? plain.slice(0, from) + code.slice(from, to) + plain.slice(to)
    : plain;
  const occurrence = isSecret(finding)
    ? source.findings
        .filter(({ ruleId, snippet }) => ruleId === finding.ruleId && flat(snippet) === flat(finding.snippet))
        .indexOf(finding)
    : offsetsOf(code, source.masked).indexOf(start);

  const team = finding.ruleId?.match(/^team\/(.+)/)?.[1];
  const kind = (team ? undefined : finding.ruleId) ?? finding.cwe ?? finding.category;
  const kinds = new Set([kind, ...(isSecret(finding) ? GENERAL_RULES : [])]);
  const snippets = new Set([finding.snippet, lessMasked.trim()].map(flat));
  return [...kinds].flatMap((one) =>
    [...snippets].map((snippet) => {
      const id = digest(one, file, snippet, occurrence).slice(0, 16);
      return team ? digest(team, id).slice(0, 16) : id;
    }),
  );
}

export function flat(code: string): string {
  return code.replace(/\s+/g, ' ');
}
