import * as vscode from 'vscode';
import { oneAtATime } from '../../base/async';
import type { Location } from '../../report/finding';
import { confinedPath } from '../editor/confined-path';
import { type Folder, toEditorRange } from '../editor/documents';
import { columnForCode } from '../editor/navigation';

/** Shows code while the focus stays elsewhere, and can put the editor back as it was. */
export class EditorPreview {
  private readonly column = columnForCode();
  private readonly covered = vscode.window.visibleTextEditors.find(
    ({ viewColumn }) => viewColumn === this.column,
  );
  private readonly coveredTop = this.covered?.visibleRanges[0]?.start.line ?? 0;
  private readonly coveredWasPreview = tabsOf(this.covered).some(({ isPreview }) => isPreview);
  private readonly openBefore = new Set(vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.map(nameOf)));
  private readonly highlight = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor('editor.rangeHighlightBackground'),
    overviewRulerColor: new vscode.ThemeColor('editorOverviewRuler.rangeHighlightForeground'),
  });
  private shown: vscode.TextEditor | undefined;
  private wanted: Location | undefined;
  private readonly inTurn = oneAtATime();

  constructor(private readonly folder: Folder) {}

  /** With an arrow key held down, only the last location is opened. */
  show(location: Location): Promise<void> {
    this.wanted = location;
    return this.inTurn(async () => {
      if (this.wanted !== location) {
        return;
      }
      const uri = vscode.Uri.file(await confinedPath(this.folder.uri.fsPath, location.file));
      const options = { viewColumn: this.column, preview: true, preserveFocus: true };
      const editor = await vscode.window.showTextDocument(uri, options);
      // A highlight, as a selection would move the cursor of a file that the user has open.
      const range = toEditorRange(location);
      editor.setDecorations(this.highlight, [range]);
      editor.revealRange(
        range.with({ end: range.start }),
        vscode.TextEditorRevealType.InCenterIfOutsideViewport,
      );
      await this.replaceShown(editor);
    });
  }

  /** Closes what was opened only for a look, and brings back what it covered. */
  restore(): Promise<void> {
    this.wanted = undefined;
    return this.inTurn(async () => {
      this.highlight.dispose();
      if (!this.shown) {
        return;
      }
      const editor =
        this.covered &&
        (await vscode.window.showTextDocument(this.covered.document.uri, {
          viewColumn: this.column,
          preview: this.coveredWasPreview,
          preserveFocus: true,
        }));
      if (editor && editor.visibleRanges[0]?.start.line !== this.coveredTop) {
        const top = new vscode.Range(this.coveredTop, 0, this.coveredTop, 0);
        editor.revealRange(top, vscode.TextEditorRevealType.AtTop);
      }
      await this.replaceShown(editor);
    });
  }

  /** The editor replaces a preview tab by itself, unless the user has turned preview tabs off. */
  private async replaceShown(next: vscode.TextEditor | undefined): Promise<void> {
    const previous = this.shown;
    this.shown = next;
    if (previous?.document !== next?.document) {
      const ours = tabsOf(previous).filter((tab) => !tab.isDirty && !this.openBefore.has(nameOf(tab)));
      await vscode.window.tabGroups.close(ours, true);
    }
  }
}

function nameOf({ group, input }: vscode.Tab): string | undefined {
  return input instanceof vscode.TabInputText ? `${group.viewColumn} ${input.uri.toString()}` : undefined;
}

function tabsOf(editor: vscode.TextEditor | undefined): vscode.Tab[] {
  const name = `${editor?.viewColumn} ${editor?.document.uri.toString()}`;
  return vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.filter((tab) => nameOf(tab) === name));
}
