import * as vscode from 'vscode';
import { BUILT_INS, requestOf } from '../../analyses/registry';
import type { Settings } from '../../config/settings';
import type { Backend } from '../backend';
import { type Folder, openFolders } from '../editor/documents';
import type { OutputLog } from '../output-log';
import type { Job } from '../reports/report-session';
import type { RunController } from '../runs/run-controller';

type Trigger = keyof Pick<Settings['autoRun'], 'onOpen' | 'onSave' | 'onBranchChange'>;

/** "Save All" and a checkout touch many files, one after another. */
const SETTLE_MS = 2000;

/** Starts the analyses that the user chose for an event, one at a time and without showing them. */
export class AutoRuns implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable;
  private readonly waiting = new Map<string, NodeJS.Timeout>();
  private branchWatchers: vscode.Disposable[] = [];
  private queue: Promise<void> = Promise.resolve();
  private isDisposed = false;

  constructor(
    private readonly backend: Backend,
    private readonly runs: RunController,
    private readonly log: OutputLog,
  ) {
    const { workspace } = vscode;
    this.subscriptions = vscode.Disposable.from(
      workspace.onDidSaveTextDocument(({ uri }) => this.notice('onSave', workspace.getWorkspaceFolder(uri))),
      workspace.onDidChangeWorkspaceFolders(({ added }) => this.open(added)),
      workspace.onDidGrantWorkspaceTrust(() => this.open(openFolders())),
      workspace.onDidChangeConfiguration((change) => {
        if (change.affectsConfiguration('pollux.autoRun.onBranchChange')) {
          this.watchBranches();
        }
      }),
    );
    this.open(openFolders());
  }

  dispose(): void {
    this.isDisposed = true;
    this.waiting.forEach(clearTimeout);
    vscode.Disposable.from(this.subscriptions, ...this.branchWatchers).dispose();
  }

  private open(folders: readonly Folder[]): void {
    this.watchBranches();
    for (const folder of folders) {
      this.notice('onOpen', folder);
    }
  }

  private watchBranches(): void {
    vscode.Disposable.from(...this.branchWatchers).dispose();
    const folders = isChosen('onBranchChange') ? openFolders() : [];
    this.branchWatchers = folders.map((folder) =>
      watchBranch(folder, () => this.notice('onBranchChange', folder), this.log),
    );
  }

  private notice(trigger: Trigger, folder: Folder | undefined): void {
    if (!folder || !isChosen(trigger)) {
      return;
    }
    const key = `${trigger} ${folder.uri.toString()}`;
    clearTimeout(this.waiting.get(key));
    const enqueue = (): void => {
      this.waiting.delete(key);
      this.queue = this.queue
        .then(() => this.runAll(trigger, folder))
        .catch((error: unknown) => {
          this.log.record(error);
        });
    };
    this.waiting.set(key, setTimeout(enqueue, SETTLE_MS));
  }

  private async runAll(trigger: Trigger, folder: Folder): Promise<void> {
    const { settings } = await this.backend.settings(folder);
    for (const name of settings.autoRun[trigger]) {
      const obstacle = this.isDisposed
        ? 'The editor is closing.'
        : await this.runs.startUnasked(await jobFor(name, folder));
      if (obstacle) {
        this.log.info(`No automatic run of ${name} in ${folder.name}. ${obstacle}`);
      }
    }
  }
}

/** Asked of the editor itself, so that nothing is loaded while automatic runs are off. */
function isChosen(trigger: Trigger): boolean {
  const names = vscode.workspace.getConfiguration('pollux.autoRun').get<unknown>(trigger);
  return vscode.workspace.isTrusted && Array.isArray(names) && names.length > 0;
}

/** A team's analysis comes before a built-in one of its name. */
async function jobFor(name: string, folder: Folder): Promise<Job> {
  const { listTeamAnalyses } = await import('../../config/team-analyses/list-team-analyses');
  const isTeams = (await listTeamAnalyses(folder.uri.fsPath)).analyses.some((own) => own.name === name);
  const builtIn = BUILT_INS.find(({ type, options }) => type === name && !options.question);
  const request = builtIn && !isTeams ? requestOf(builtIn.type) : ({ type: 'custom', name } as const);
  return { ...request, folder, scope: { paths: [] } };
}

/** Watches git's `HEAD` file, which lies outside the folder in a worktree or a subfolder of a repository. */
function watchBranch(folder: Folder, onChange: () => void, log: OutputLog): vscode.Disposable {
  let watcher: vscode.FileSystemWatcher | undefined;
  let isDisposed = false;
  const start = async (): Promise<void> => {
    const { runGit } = await import('../../workspace/git');
    const found = await runGit(folder.uri.fsPath, ['rev-parse', '--absolute-git-dir'], {
      mayStartProcesses: true,
    });
    if (found?.exitCode === 0 && !isDisposed) {
      watcher = vscode.workspace.createFileSystemWatcher(
        new vscode.RelativePattern(vscode.Uri.file(found.stdout.trim()), 'HEAD'),
      );
      // Git replaces the file, which may be reported as either.
      watcher.onDidChange(onChange);
      watcher.onDidCreate(onChange);
    }
  };
  log.background(start());
  return new vscode.Disposable(() => {
    isDisposed = true;
    watcher?.dispose();
  });
}
