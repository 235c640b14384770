import { remember } from '../../base/collections';
import { LineMap } from '../../base/line-map';
import { withoutComments } from '../../code/syntax/regions';
import type { VerifyEvidence } from '../../report/details/verify';
import type { Location } from '../../report/finding';
import type { FileRoles } from '../../workspace/roles/file-roles';
import type { Masker } from '../../workspace/snapshot-types';

const PROSE_FILE =
  /\.(mdx?|markdown|rst|adoc|asciidoc|txt|org|tex|feature)$|(^|\/)(readme|changelog|changes|licen[cs]e|notice|todo)$/i;
const TEXT_READ_BY_TOOLS = /(^|\/)(requirements[\w.-]*|constraints|CMakeLists|robots)\.txt$/;
/** Only at the root: deeper down, `docs` is as likely a feature of the product. */
const DOCS_FOLDER = /^(docs?|documentation)\//i;
const ABOUT_TESTS = /\btest(s|ed|ing)?\b/i;
const WORDS = /[\p{L}\p{N}]+/gu;
const LIST_MARKER = /^\s*(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\])?/;
const CODE_PUNCTUATION = /\w\(|[={;]/;

export function isDocumentation(path: string): boolean {
  return DOCS_FOLDER.test(path) || (PROSE_FILE.test(path) && !TEXT_READ_BY_TOOLS.test(path));
}

/** Tells code from what only talks about code. */
export class EvidenceKinds {
  private readonly claimLines: ReadonlySet<string>;
  private readonly files = new Map<string, { code: string; lines: LineMap }>();

  constructor(
    private readonly masker: Masker,
    private readonly roles: FileRoles,
    claim: string,
  ) {
    this.claimLines = new Set(claim.split(/[\r\n]+/).map(wordsOf));
  }

  kindOf(quote: Location, requirement: string): VerifyEvidence['kind'] {
    if (isDocumentation(quote.file)) {
      return 'documentation';
    }
    const { code, lines } = this.open(quote.file);
    const start = lines.offsetOf(quote.line, quote.column);
    if (wordsOf(code.slice(start, lines.offsetOf(quote.endLine, quote.endColumn))) === '') {
      return 'comment';
    }
    if (this.repeatsClaim(code.slice(lines.startOf(quote.line), lines.endOf(quote.endLine)))) {
      return 'documentation';
    }
    return this.roles.isTest(quote.file) && !ABOUT_TESTS.test(requirement) ? 'test' : 'code';
  }

  /** A spec may be kept in any kind of file. */
  private repeatsClaim(text: string): boolean {
    const lines = text.split(/[\r\n]+/).filter((line) => wordsOf(line) !== '');
    return lines.every((line) => !CODE_PUNCTUATION.test(line) && this.claimLines.has(wordsOf(line)));
  }

  private open(path: string): { code: string; lines: LineMap } {
    return remember(this.files, path, () => {
      const text = this.masker.file(path) ?? '';
      return { code: withoutComments(path, text), lines: new LineMap(text) };
    });
  }
}

function wordsOf(text: string): string {
  return (text.replace(LIST_MARKER, '').toLowerCase().match(WORDS) ?? []).join(' ');
}
