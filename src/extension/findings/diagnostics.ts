import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { oneAtATime } from '../../base/async';
import { paced, pacedEach, pacedFilter, pacedGroupBy } from '../../platform/paced';
import { cweUrl, type Finding, isCounted, type Severity } from '../../report/finding';
import { isAdvisory } from '../../report/package-findings';
import { describeConfidence, describeExpiry } from '../../report/wording';
import { toEditorRange, uriOf } from '../editor/documents';
import { plainLine, shortLine } from '../editor/plain-text';
import type { OutputLog } from '../output-log';
import type { FindingBoard } from './finding-board';
import { quickFixesFor } from './quick-fixes';
import type { ShownFinding } from './shown-finding';

const LONGEST_REASON = 300;

const { Error: ERROR, Warning, Information, Hint } = vscode.DiagnosticSeverity;
const LEVELS: Record<Severity, vscode.DiagnosticSeverity> = {
  critical: ERROR,
  high: ERROR,
  medium: Warning,
  low: Information,
  info: Information,
};

const ORIGINS: Record<Finding['origin'], string> = {
  rule: 'rule finding',
  model: 'model finding, quote checked',
  import: 'imported finding',
};

/** Shows the board as squiggles, with quick fixes. What is dismissed, of low confidence or only in history has none. */
export class Diagnostics implements vscode.CodeActionProvider, vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection('pollux');
  private readonly subscriptions: vscode.Disposable;
  private readonly inTurn = oneAtATime();
  private byFile = new Map<string, ShownFinding[]>();

  constructor(
    private readonly board: FindingBoard,
    log: OutputLog,
  ) {
    this.subscriptions = vscode.Disposable.from(
      this.collection,
      board.onDidChange(() => log.background(this.inTurn(() => this.publish()))),
      vscode.languages.registerCodeActionsProvider({ scheme: 'file' }, this, {
        providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
      }),
    );
  }

  provideCodeActions(document: vscode.TextDocument, range: vscode.Range): vscode.CodeAction[] {
    const findings = this.byFile.get(document.uri.toString()) ?? [];
    return findings
      .filter((shown) => toEditorRange(shown.range).intersection(range))
      .flatMap((shown) => quickFixesFor(shown, toDiagnostic(shown), { text: document.getText(), findings }));
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** Only files whose findings differ are set again, so typing in one file costs one update. */
  private async publish(): Promise<void> {
    const before = this.byFile;
    this.byFile = await byFileOf(await paced(() => this.board.findings.filter(hasSquiggle)));
    const changed = await pacedFilter(
      new Set([...before.keys(), ...this.byFile.keys()]),
      (uri) => !lookAlike(before.get(uri) ?? [], this.byFile.get(uri) ?? []),
    );
    // One call a file: the editor drops what one call holds beyond about a thousand diagnostics.
    return pacedEach(changed, (uri) =>
      this.collection.set(vscode.Uri.parse(uri), (this.byFile.get(uri) ?? []).map(toDiagnostic)),
    );
  }
}

/** A URI is slow to make, so each file's is made once. */
function byFileOf(findings: readonly ShownFinding[]): Promise<Map<string, ShownFinding[]>> {
  const uris = new Map<string, string>();
  return pacedGroupBy(findings, ({ folder, file }) => {
    const path = `${folder.uri.fsPath}/${file}`;
    const uri = uris.get(path) ?? uriOf(folder, file).toString();
    uris.set(path, uri);
    return uri;
  });
}

function hasSquiggle({ finding }: ShownFinding): boolean {
  return isCounted(finding) && finding.commit === undefined;
}

function lookAlike(before: readonly ShownFinding[], after: readonly ShownFinding[]): boolean {
  const isAlike = (a: ShownFinding, b?: ShownFinding): boolean =>
    b !== undefined &&
    a.stale === b.stale &&
    isDeepStrictEqual(a.range, b.range) &&
    isDeepStrictEqual(a.trace, b.trace) &&
    (a.finding === b.finding || isDeepStrictEqual(a.finding, b.finding));
  return before.length === after.length && before.every((shown, index) => isAlike(shown, after[index]));
}

/** A diagnostic's message is plain text wherever the editor shows it. */
function messageFor({ finding, stale }: ShownFinding): string {
  const disputed = finding.verdict === 'disputed';
  const facts = [
    finding.severity,
    finding.known && 'known from the baseline',
    describeConfidence(finding),
    ORIGINS[finding.origin],
    disputed && 'disputed by the model',
    finding.dismissalExpired && describeExpiry(finding.dismissalExpired),
  ]
    .filter(Boolean)
    .join(', ');
  const reason =
    disputed && finding.verdictReason ? `: ${shortLine(finding.verdictReason, LONGEST_REASON)}` : '';
  const text = `${plainLine(finding.title)} (${facts})${reason}`;
  return stale ? `Stale, the code has changed: ${text}` : text;
}

function toDiagnostic(shown: ShownFinding): vscode.Diagnostic {
  const { finding, range, stale, folder } = shown;
  const usual = stale || finding.verdict === 'disputed' ? Information : LEVELS[finding.severity];
  const level = finding.known ? Hint : usual;
  const diagnostic = new vscode.Diagnostic(toEditorRange(range), messageFor(shown), level);
  diagnostic.source = 'Pollux';
  diagnostic.code = codeOf(finding);
  diagnostic.relatedInformation = (shown.trace ?? finding.trace)?.map((step, index) => {
    const location = new vscode.Location(uriOf(folder, step.file), toEditorRange(step));
    return new vscode.DiagnosticRelatedInformation(location, `${index + 1}. ${plainLine(step.message)}`);
  });
  return diagnostic;
}

function codeOf(finding: Finding): vscode.Diagnostic['code'] {
  const { cwe, ruleId, references: [page] = [] } = finding;
  if (isAdvisory(finding) && ruleId && page) {
    return { value: ruleId, target: vscode.Uri.parse(page) };
  }
  return cwe === undefined ? ruleId : { value: `CWE-${cwe}`, target: vscode.Uri.parse(cweUrl(cwe)) };
}
