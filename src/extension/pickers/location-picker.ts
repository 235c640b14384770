import * as vscode from 'vscode';
import type { Location } from '../../report/finding';
import type { Folder } from '../editor/documents';
import { openInEditor } from '../editor/navigation';
import { plainLine, plainRow } from '../editor/plain-text';
import type { OutputLog } from '../output-log';
import { EditorPreview } from './editor-preview';

/** All of its text is shown as it is written. */
export interface Row {
  icon: string;
  label: string;
  description?: string;
  detail?: string;
  /** A row without one is an action, and the filter does not hide it. */
  location?: Location;
}

interface Item extends vscode.QuickPickItem {
  row: Row;
}

/** A quick pick of places in the code, which previews the active one and opens the chosen one. */
export class LocationPicker {
  private readonly pick = vscode.window.createQuickPick<Item>();
  private readonly preview: EditorPreview;
  private movedTo: Row | undefined;
  private isSetAside = false;
  private isClosed = false;
  private settle: (choice: Row | undefined) => void = () => undefined;
  /** Resolves with the chosen row, if any, once the editor is restored or has gone to its location. */
  readonly closed: Promise<Row | undefined>;

  /** `titleAction` is a button in the title bar. */
  constructor(
    private readonly folder: Folder,
    title: string,
    log: OutputLog,
    titleAction?: Row,
  ) {
    this.preview = new EditorPreview(folder);
    this.closed = new Promise<Row | undefined>((resolve) => {
      this.settle = resolve;
    }).then((choice) => this.leave(choice));

    const { pick } = this;
    pick.title = plainLine(title);
    pick.busy = true;
    pick.ignoreFocusOut = true;
    pick.matchOnDescription = true;
    pick.matchOnDetail = true;
    pick.buttons = titleAction
      ? [{ iconPath: new vscode.ThemeIcon(titleAction.icon), tooltip: titleAction.label }]
      : [];
    pick.onDidChangeActive(([item]) => {
      this.movedTo = item === pick.items[0] ? undefined : item?.row;
      if (item?.row.location && !this.isClosed) {
        log.background(this.preview.show(item.row.location));
      }
    });
    pick.onDidAccept(() => pick.selectedItems[0] && this.close(pick.selectedItems[0].row));
    pick.onDidTriggerButton(() => this.close(titleAction));
    pick.onDidHide(() => !this.isSetAside && this.close());
    pick.show();
  }

  setStatus(text: string, { busy }: { busy: boolean }): void {
    this.pick.placeholder = plainLine(text);
    this.pick.busy = busy;
  }

  /** A user who has moved down the list stays on their row, wherever it goes. */
  setRows(rows: readonly Row[]): void {
    const { pick, movedTo } = this;
    pick.items = rows.map(toItem);
    const kept = pick.items.find(({ row }) => movedTo && isSamePlace(row, movedTo));
    if (kept) {
      pick.activeItems = [kept];
    }
  }

  /** Takes over the filtering: all that `find` gives for the typed text is shown. */
  findRows(find: (typed: string) => readonly Row[]): void {
    const { pick } = this;
    const show = (): void => {
      pick.items = find(pick.value).map((row) => ({ ...toItem(row), alwaysShow: true }));
    };
    if (!this.isClosed) {
      pick.onDidChangeValue(show);
      show();
    }
  }

  /** Makes room for a dialog or another quick pick, which would otherwise end this one. */
  setAside(aside: boolean): void {
    if (aside === this.isSetAside || this.isClosed) {
      return;
    }
    this.isSetAside = aside;
    if (aside) {
      this.pick.hide();
    } else {
      this.pick.show();
    }
  }

  close(choice?: Row): void {
    if (!this.isClosed) {
      this.isClosed = true;
      this.settle(choice);
      this.pick.dispose();
    }
  }

  private async leave(choice: Row | undefined): Promise<Row | undefined> {
    await this.preview.restore();
    if (choice?.location) {
      const { file, line, column } = choice.location;
      await openInEditor(this.folder, file, { line, column, endLine: line, endColumn: column });
    }
    return choice;
  }
}

function toItem(row: Row): Item {
  const { icon, location, ...texts } = row;
  return { ...plainRow(texts), row, iconPath: new vscode.ThemeIcon(icon), alwaysShow: !location };
}

/** By name, as a model's match starts at its quote and a local one at its function. */
function isSamePlace(a: Row, b: Row): boolean {
  return a.label === b.label && a.location?.file === b.location?.file;
}
