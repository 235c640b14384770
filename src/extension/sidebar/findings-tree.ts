import { posix } from 'node:path';
import * as vscode from 'vscode';
import { groupBy } from '../../base/collections';
import { formatCount, plural } from '../../base/format';
import { capitalise } from '../../base/text';
import { paced, pacedGroupBy, pacedMap } from '../../platform/paced';
import { needsNoSignIn, SEVERITIES, type Severity } from '../../report/finding';
import { compareUrgency, fixFirst, type Lead } from '../../report/fix-first';
import { describeOthers } from '../../report/security-wording';
import { describeConfidence } from '../../report/wording';
import { openFolders, uriOf } from '../editor/documents';
import { plainLine } from '../editor/plain-text';
import type { FindingBoard } from '../findings/finding-board';
import { canBeDismissed, canBeEdited, isSecurity, keyOf, type ShownFinding } from '../findings/shown-finding';
import { inPages } from './pages';

const ICONS: Record<Severity, [icon: string, colour: string]> = {
  critical: ['flame', 'problemsErrorIcon.foreground'],
  high: ['error', 'problemsErrorIcon.foreground'],
  medium: ['warning', 'problemsWarningIcon.foreground'],
  low: ['info', 'problemsInfoIcon.foreground'],
  info: ['circle-outline', 'descriptionForeground'],
};

/** Findings that need no action are folded away, below the rest. */
const ASIDE_ICONS = { 'low confidence': 'question', disputed: 'comment-discussion', dismissed: 'eye-closed' };

type Group = Severity | keyof typeof ASIDE_ICONS;
const GROUPS: readonly Group[] = [...SEVERITIES, 'low confidence', 'disputed', 'dismissed'];

/** With more findings than this, files start closed: the editor fetches every open row after each change. */
const MOST_OPEN_ROWS = 300;

/** When more rows than this may have changed, comparing them costs more than showing them again. */
const MOST_COMPARED = 1000;

/** Fewer findings are all in sight, and "Fix first" would only repeat them. */
const LEAST_FOR_FIX_FIRST = 10;

type Rows = vscode.TreeItem[] | Promise<vscode.TreeItem[]>;

class GroupRow extends vscode.TreeItem {
  constructor(
    label: string,
    isOpen: boolean,
    readonly children: () => Rows,
  ) {
    const { Expanded, Collapsed } = vscode.TreeItemCollapsibleState;
    super(label, isOpen ? Expanded : Collapsed);
  }
}

export class FindingRow extends vscode.TreeItem {
  readonly key: string;

  /** With `lead`, it is a row of "Fix first", which stands under no file. */
  constructor(shown: ShownFinding, lead?: Lead) {
    const { finding, file, range, stale } = shown;
    super(plainLine(finding.title));
    const line = lead ? `${posix.basename(file)}:${range.line}` : `line ${range.line}`;
    const reason = finding.dismissal?.reason ?? (finding.verdict === 'disputed' && finding.verdictReason);
    const place = finding.commit ? `in commit ${finding.commit.slice(0, 7)}` : line;
    // The group says it for a low one.
    const confidence = finding.confidence === 'medium' && describeConfidence(finding);
    const reach = needsNoSignIn(finding) && 'no sign-in needed';
    this.key = keyOf(shown);
    this.id = lead ? `first:${this.key}` : this.key;
    this.description = [
      place,
      reach,
      confidence,
      stale && 'stale',
      reason && plainLine(reason),
      lead && describeOthers(lead),
    ]
      .filter(Boolean)
      .join(', ');
    // A string, not Markdown: these words come from a model.
    this.tooltip = [plainLine(finding.title), reason, finding.description].filter(Boolean).join('\n\n');
    this.iconPath = stale ? new vscode.ThemeIcon('history') : iconOf(finding.severity);
    this.contextValue = abilitiesOf(shown);
    this.command = { title: 'Open', command: 'pollux.openFinding', arguments: [this.key] };
  }
}

/** What to fix first, and then the board by severity and file, in the report's order. */
export class FindingsTree implements vscode.TreeDataProvider<vscode.TreeItem>, vscode.Disposable {
  private readonly emitter = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.emitter.event;
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly board: FindingBoard) {
    const view = vscode.window.createTreeView('pollux.findings', {
      treeDataProvider: this,
      showCollapseAll: true,
    });
    let listed: readonly ShownFinding[] = [];
    let folders = 0;
    const listener = board.onDidChange(() => {
      // While the tree is refreshed, a click on a row's button reaches its command without the row.
      const isUnchanged = folders === openFolders().length && haveSameRows(listed, board.findings);
      listed = board.findings;
      folders = openFolders().length;
      if (isUnchanged) {
        return;
      }
      const count = board.findings.filter((shown) => !isAside(groupOf(shown))).length;
      view.badge = count > 0 ? { value: count, tooltip: plural(count, 'finding') } : undefined;
      this.emitter.fire(undefined);
    });
    this.subscriptions = vscode.Disposable.from(view, listener, this.emitter);
  }

  getTreeItem(row: vscode.TreeItem): vscode.TreeItem {
    return row;
  }

  getChildren(row?: vscode.TreeItem): Rows {
    if (row) {
      return row instanceof GroupRow ? row.children() : [];
    }
    const all = this.board.findings;
    const byGroup = groupBy(all, groupOf);
    const groups = GROUPS.flatMap((group) => {
      const findings = byGroup.get(group);
      return findings ? [groupRow(group, findings, all.length <= MOST_OPEN_ROWS)] : [];
    });
    return [...fixFirstRow(all.filter(isSecurity)), ...groups];
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}

function haveSameRows(before: readonly ShownFinding[], after: readonly ShownFinding[]): boolean {
  let compared = 0;
  const isSame = (a: ShownFinding, b: ShownFinding): boolean => {
    // Most are the very finding that was listed, where it was.
    if (
      a.finding === b.finding &&
      a.range === b.range &&
      a.stale === b.stale &&
      a.session === b.session &&
      a.file === b.file
    ) {
      return true;
    }
    const content = contentOf(b);
    compared += 1;
    return compared <= MOST_COMPARED && contentOf(a).every((part, index) => part === content[index]);
  };
  return (
    before.length === after.length &&
    before.every((shown, index) => {
      const other = after[index];
      return other !== undefined && isSame(shown, other);
    })
  );
}

/** All that a finding's row and its place in the tree depend on. */
function contentOf(shown: ShownFinding): unknown[] {
  const { finding, file, range, stale } = shown;
  const texts = [finding.title, finding.description, finding.dismissal?.reason, finding.verdictReason];
  return [
    keyOf(shown),
    file,
    range.line,
    stale,
    finding.severity,
    finding.confidence,
    finding.known,
    finding.endpoints?.[0]?.access,
    groupOf(shown),
    abilitiesOf(shown),
    ...texts,
  ];
}

function groupOf({ finding }: ShownFinding): Group {
  if (finding.dismissal) {
    return 'dismissed';
  }
  if (finding.confidence === 'low') {
    return 'low confidence';
  }
  return finding.verdict === 'disputed' ? 'disputed' : finding.severity;
}

function isAside(group: Group): group is keyof typeof ASIDE_ICONS {
  return group in ASIDE_ICONS;
}

/** The words that the manifest's menus look for. */
function abilitiesOf(shown: ShownFinding): string {
  const { finding, session } = shown;
  const isOpen = canBeDismissed(shown) && !finding.dismissal;
  return [
    session && 'reported',
    isOpen && 'open',
    isOpen && canBeEdited(shown) && !finding.commit && 'fixable',
    finding.dismissal && 'dismissed',
  ]
    .filter(Boolean)
    .join(' ');
}

function fixFirstRow(findings: readonly ShownFinding[]): GroupRow[] {
  const leads = findings.length < LEAST_FOR_FIX_FIRST ? [] : fixFirst(findings.map(({ finding }) => finding));
  const rows = leads.flatMap((lead) => {
    const shown = findings.find(({ finding }) => finding === lead.finding);
    return shown ? new FindingRow(shown, lead) : [];
  });
  const row = new GroupRow('Fix first', true, () => rows);
  row.id = 'first';
  row.iconPath = new vscode.ThemeIcon('target');
  return rows.length > 0 ? [row] : [];
}

/** A file stands where its most urgent finding does. */
function groupRow(group: Group, findings: readonly ShownFinding[], areFilesOpen: boolean): GroupRow {
  const files = async (): Promise<GroupRow[]> => {
    const byFile = await pacedGroupBy(
      findings,
      ({ folder, file }) => `${group}:${folder.uri.fsPath}/${file}`,
    );
    const ranked = await pacedMap(byFile, ([id, inFile]) => ({
      id,
      inFile,
      first: inFile.reduce((a, b) => (compareShown(a, b) <= 0 ? a : b)),
    }));
    await paced(() => ranked.sort((a, b) => compareShown(a.first, b.first)));
    return inPages(
      ranked,
      ({ id, inFile }) => fileRow(id, inFile, areFilesOpen),
      (count, page, children) => moreRow(`${group}:page ${page}`, count, children),
    );
  };
  const row = new GroupRow(capitalise(group), !isAside(group), files);
  row.id = group;
  row.description = formatCount(findings.length);
  row.iconPath = isAside(group) ? new vscode.ThemeIcon(ASIDE_ICONS[group]) : iconOf(group);
  return row;
}

function moreRow(id: string, count: number, children: () => Rows): GroupRow {
  const row = new GroupRow(plural(count, 'more file'), false, children);
  row.id = id;
  row.iconPath = new vscode.ThemeIcon('ellipsis');
  return row;
}

function fileRow(id: string, findings: [ShownFinding, ...ShownFinding[]], isOpen: boolean): GroupRow {
  const [{ file, folder }] = findings;
  const row = new GroupRow(posix.basename(file), isOpen, () =>
    findings.toSorted(compareShown).map((shown) => new FindingRow(shown)),
  );
  const parent = posix.dirname(openFolders().length > 1 ? `${folder.name}/${file}` : file);
  row.id = id;
  row.description = parent === '.' ? undefined : parent;
  row.resourceUri = uriOf(folder, file);
  row.iconPath = vscode.ThemeIcon.File;
  return row;
}

function compareShown(a: ShownFinding, b: ShownFinding): number {
  return compareUrgency(a.finding, b.finding);
}

function iconOf(severity: Severity): vscode.ThemeIcon {
  const [icon, colour] = ICONS[severity];
  return new vscode.ThemeIcon(icon, new vscode.ThemeColor(colour));
}
