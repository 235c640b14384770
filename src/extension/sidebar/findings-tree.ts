import { posix } from 'node:path';
import * as vscode from 'vscode';
import { compareText, SEVERITIES, type Severity } from '../../report/finding';
import { formatCount, plural } from '../../report/wording';
import { openFolders, uriOf } from '../editor/documents';
import { capitalise, oneLine } from '../editor/plain-text';
import type { FindingBoard, ShownFinding } from '../findings/finding-board';

const ICONS: Record<Severity, [icon: string, colour: string]> = {
  critical: ['flame', 'problemsErrorIcon.foreground'],
  high: ['error', 'problemsErrorIcon.foreground'],
  medium: ['warning', 'problemsWarningIcon.foreground'],
  low: ['info', 'problemsInfoIcon.foreground'],
  info: ['circle-outline', 'descriptionForeground'],
};

class GroupRow extends vscode.TreeItem {
  constructor(
    label: string,
    readonly children: vscode.TreeItem[],
  ) {
    super(label, vscode.TreeItemCollapsibleState.Expanded);
  }
}

export class FindingRow extends vscode.TreeItem {
  constructor(readonly shown: ShownFinding) {
    const { finding, range, stale, session } = shown;
    super(oneLine(finding.title));
    this.id = `${finding.id}@${session.job.folder.uri.fsPath}`;
    this.description = stale ? `line ${range.line}, stale` : `line ${range.line}`;
    // A string, not Markdown: these words come from a model.
    this.tooltip = `${oneLine(finding.title)}\n\n${finding.description}`;
    this.iconPath = stale ? new vscode.ThemeIcon('history') : iconOf(finding.severity);
    this.contextValue = 'finding';
    this.command = { title: 'Open', command: 'pollux.openFinding', arguments: [session.key, finding.id] };
  }
}

/** The board by severity, then by file. */
export class FindingsTree implements vscode.TreeDataProvider<vscode.TreeItem>, vscode.Disposable {
  private readonly emitter = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.emitter.event;
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly board: FindingBoard) {
    const view = vscode.window.createTreeView('pollux.findings', {
      treeDataProvider: this,
      showCollapseAll: true,
    });
    const listener = board.onDidChange(() => {
      const count = board.findings.length;
      view.badge = { value: count, tooltip: plural(count, 'finding') };
      this.emitter.fire(undefined);
    });
    this.subscriptions = vscode.Disposable.from(view, listener, this.emitter);
  }

  getTreeItem(row: vscode.TreeItem): vscode.TreeItem {
    return row;
  }

  getChildren(row?: vscode.TreeItem): vscode.TreeItem[] {
    if (row) {
      return row instanceof GroupRow ? row.children : [];
    }
    const all = this.board.findings.sort(
      (a, b) => compareText(a.file, b.file) || a.range.line - b.range.line,
    );
    return SEVERITIES.flatMap((severity) => {
      const findings = all.filter(({ finding }) => finding.severity === severity);
      return findings.length > 0 ? [severityRow(severity, findings)] : [];
    });
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}

function severityRow(severity: Severity, findings: readonly ShownFinding[]): GroupRow {
  const files = new Map<string, GroupRow>();
  for (const shown of findings) {
    const id = `${severity}:${uriOf(shown.session.job.folder, shown.file).fsPath}`;
    const file = files.get(id) ?? fileRow(id, shown);
    file.children.push(new FindingRow(shown));
    files.set(id, file);
  }
  const row = new GroupRow(capitalise(severity), [...files.values()]);
  row.id = severity;
  row.description = formatCount(findings.length);
  row.iconPath = iconOf(severity);
  return row;
}

function fileRow(id: string, { file, session }: ShownFinding): GroupRow {
  const { folder } = session.job;
  const row = new GroupRow(posix.basename(file), []);
  const parent = posix.dirname(openFolders().length > 1 ? `${folder.name}/${file}` : file);
  row.id = id;
  row.description = parent === '.' ? undefined : parent;
  row.resourceUri = uriOf(folder, file);
  row.iconPath = vscode.ThemeIcon.File;
  return row;
}

function iconOf(severity: Severity): vscode.ThemeIcon {
  const [icon, colour] = ICONS[severity];
  return new vscode.ThemeIcon(icon, new vscode.ThemeColor(colour));
}
