import * as vscode from 'vscode';
import { formatCount } from '../../base/format';
import type { Backend } from '../backend';
import { describeProgress, withoutIcons } from '../editor/plain-text';
import type { OutputLog } from '../output-log';
import type { Activities, Activity } from './activities';

const QUOTA_REFRESH_MS = 2000;

/** While anything runs: its progress, a button to cancel, and the queue and quota in the tooltip. */
export class StatusBar implements vscode.Disposable {
  private readonly progress = vscode.window.createStatusBarItem(
    'progress',
    vscode.StatusBarAlignment.Left,
    2,
  );
  private readonly cancel = vscode.window.createStatusBarItem('cancel', vscode.StatusBarAlignment.Left, 1);
  private readonly subscriptions: vscode.Disposable;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly activities: Activities,
    private readonly backend: Backend,
    private readonly log: OutputLog,
  ) {
    this.progress.name = 'Pollux Progress';
    this.cancel.name = 'Pollux Cancel';
    this.cancel.text = '$(stop-circle) Cancel';
    this.cancel.tooltip = 'Cancel the Pollux analysis';
    this.cancel.accessibilityInformation = { label: this.cancel.tooltip, role: 'button' };
    this.cancel.command = 'pollux.cancel';
    this.subscriptions = vscode.Disposable.from(
      this.progress,
      this.cancel,
      activities.onDidChange((change) => (change === 'list' ? this.listChanged() : this.showProgress())),
    );
  }

  dispose(): void {
    clearInterval(this.timer);
    this.subscriptions.dispose();
  }

  private listChanged(): void {
    const [activity] = this.activities.all;
    this.log.background(
      vscode.commands.executeCommand('setContext', 'pollux.running', activity !== undefined),
    );
    clearInterval(this.timer);
    if (!activity) {
      this.progress.hide();
      this.cancel.hide();
      return;
    }
    this.progress.command = {
      title: 'Open Report',
      command: 'pollux.openReport',
      arguments: [activity.reportKey],
    };
    this.showProgress();
    this.progress.show();
    this.cancel.show();
    this.log.background(this.showQuota(activity));
    this.timer = setInterval(() => this.log.background(this.showQuota(activity)), QUOTA_REFRESH_MS);
  }

  private showProgress(): void {
    const [activity, ...others] = this.activities.all;
    const progress = activity?.progress();
    if (progress) {
      const icon = progress.phase === 'waiting' ? '$(watch)' : '$(loading~spin)';
      const more = others.length > 0 ? ` (+${others.length})` : '';
      this.progress.text = `${icon} Pollux: ${withoutIcons(describeProgress(progress))}${more}`;
    }
  }

  private async showQuota({ title, folder }: Activity): Promise<void> {
    const { settings } = await this.backend.settings(folder);
    const { running, queued, quotaLeft } = await (await this.backend.executor()).status(settings);
    this.progress.tooltip = [
      `${title}: ${folder.name}. Click to open the report.`,
      `${running} running, ${queued} queued`,
      `Requests left: ${formatCount(quotaLeft.minute)} this minute, ${formatCount(quotaLeft.day)} today`,
    ].join('\n');
  }
}
