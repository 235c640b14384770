import { withoutComments } from '../../code/syntax/regions';
import { pacedEach, pacedFlatMap } from '../../platform/paced';
import type { Finding } from '../../report/finding';
import { languageOf } from '../../workspace/languages';
import type { FileRoles } from '../../workspace/roles/file-roles';
import type { Masker } from '../../workspace/snapshot-types';
import { type Piece, pathsOf } from '../prompts/source';
import { tokensOf } from '../prompts/split';

/** A configuration or unknown file larger than this is almost always data. */
const MAX_NON_CODE_LENGTH = 24_000;
const STYLES = /\.(css|scss|sass|less|styl)$/i;
const TRANSLATION_FORMAT = /\.(resx|xlf|xliff|arb|strings)$|(^|\/)messages(_\w+)?\.properties$/i;
const TRANSLATION_FOLDER = /(^|\/)(i18n|l10n|intl|lang|langs|languages|locales?|messages|translations?)\//i;
/** Code that does something has one of these. A table of texts has them only inside its strings. */
const LOGIC = /\b(function|class|def|func|fn|if|import \{)\b|\) *=>|\w\(/;
const STRINGS = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;
const MAX_LOGIC_SHARE = 0.05;

const RISKY_PATH =
  /auth|login|session|passw|token|crypt|admin|upload|payment|route|controller|handler|middleware|api|server|security/i;

/** Rough signs that outside input arrives here, or that something dangerous is done. */
const INPUT_OR_RISK = [
  /\b(req|request|ctx)\.(body|query|params|args|form|headers|cookies|GET|POST)\b|getParameter\(|FormValue\(|\$_(GET|POST)/,
  /\.(get|post|put|patch|delete|route|HandleFunc)\(\s*['"`]\/|@(Get|Post|Put|Delete|Request)(Mapping)?\(/i,
  /\b(exec|execSync|spawn|system|popen|eval|Command|ProcessBuilder)\(|\bsubprocess\./,
  /\b(SELECT|INSERT|UPDATE|DELETE)\b.{0,80}\b(FROM|INTO|SET)\b|\$where/,
  /innerHTML|dangerouslySetInnerHTML|bypassSecurityTrust|\bredirect\(|sendFile\(|pickle\.|readObject\(/,
];
const RISKY_CODE = [
  ...INPUT_OR_RISK,
  /\b(jwt|bcrypt|createHash|createCipher|hashlib|MessageDigest|cors|cookie)/i,
];

/** Whether a model's security review of this file is worth its tokens. */
export function isWorthReviewing(path: string, text: string, roles: FileRoles): boolean {
  const { kind } = languageOf(path);
  if (
    kind === 'prose' ||
    kind === 'data' ||
    !roles.isOwn(path) ||
    STYLES.test(path) ||
    isTranslation(path, text)
  ) {
    return false;
  }
  return kind === 'code' || text.length <= MAX_NON_CODE_LENGTH;
}

function isTranslation(path: string, text: string): boolean {
  if (!TRANSLATION_FOLDER.test(path) || languageOf(path).kind !== 'code') {
    return TRANSLATION_FORMAT.test(path) || TRANSLATION_FOLDER.test(path);
  }
  const lines = withoutComments(path, text).split('\n');
  const bare = lines.map((line) => line.replace(STRINGS, '""'));
  const texts = bare.filter((line) => /(:|=>)\s*""/.test(line)).length;
  return texts > 0 && bare.filter((line) => LOGIC.test(line)).length <= texts * MAX_LOGIC_SHARE;
}

export function takesInputOrRisk(text: string): boolean {
  return INPUT_OR_RISK.some((pattern) => pattern.test(text));
}

export async function filesOnTraces(findings: readonly Finding[]): Promise<Set<string>> {
  return new Set(await pacedFlatMap(findings, ({ trace = [] }) => trace.map(({ file }) => file)));
}

/** A batch's risk is that of its average token. */
export async function riskiestFirst(
  batches: Piece[][],
  masker: Masker,
  known: readonly Finding[],
): Promise<{ source: Piece[]; risk: number }[]> {
  const onTraces = await filesOnTraces(known);
  const risks = new Map<string, number>();
  await pacedEach(pathsOf(batches.flat()), (path) => {
    risks.set(path, riskOf(path, masker.file(path) ?? '', onTraces.has(path)));
  });
  const scored = batches.map((batch) => {
    const weighted = batch.map((piece) => piece.tokens * (risks.get(piece.path) ?? 0));
    return { source: batch, risk: weighted.reduce((sum, risk) => sum + risk, 0) / tokensOf(batch) };
  });
  return scored.sort((a, b) => b.risk - a.risk);
}

/** Only orders the review, and is never shown. Where a rule traced one flaw, others are likely. */
function riskOf(path: string, text: string, isOnTrace: boolean): number {
  const signs = RISKY_CODE.filter((pattern) => pattern.test(text)).length;
  const weight = languageOf(path).kind === 'code' ? 1 : 0.25;
  return weight * (1 + (RISKY_PATH.test(path) ? 2 : 0) + 3 * signs + (isOnTrace ? 9 : 0));
}
