import * as vscode from 'vscode';
import { preferGit } from '../workspace/find-git';
import { AutoRuns } from './auto/auto-runs';
import { Backend } from './backend';
import { analysisCommands } from './commands/analysis-commands';
import type { CommandHandlers } from './commands/declarations';
import { exportCommands } from './commands/export-commands';
import { findingCommands } from './commands/finding-commands';
import { promptCommands } from './commands/prompt-commands';
import { reportCommands } from './commands/report-commands';
import { runCommands } from './commands/run-commands';
import { setupCommands } from './commands/setup-commands';
import { Conversations } from './conversation/conversations';
import { CoverageGutter } from './coverage/coverage-gutter';
import { customCommands } from './custom/custom-commands';
import { DefinitionDiagnostics } from './custom/definition-diagnostics';
import { EditorContextTracker } from './editor/editor-context-tracker';
import { FileWatcher } from './editor/file-watcher';
import { gitPaths } from './editor/git-path';
import { ReadOnlyTexts } from './editor/read-only-texts';
import { endpointCommands } from './endpoints/endpoint-commands';
import { EndpointLenses } from './endpoints/endpoint-lenses';
import { Diagnostics } from './findings/diagnostics';
import { FindingBoard } from './findings/finding-board';
import { FixPreviews } from './fixes/fix-previews';
import { FixSuggestions } from './fixes/fix-suggestions';
import { LiveChecks } from './live/live-checks';
import { offerMcpServers } from './mcp/mcp-servers';
import { OutputLog } from './output-log';
import type { ReportControls } from './reports/report-panel';
import { REPORT_VIEW_TYPE, ReportPanels } from './reports/report-panels';
import { ReportSessions } from './reports/report-sessions';
import { UsagePanel } from './reports/usage-panel';
import { RunController } from './runs/run-controller';
import { StatusBar } from './runs/status-bar';
import { FindingsTree } from './sidebar/findings-tree';
import { HistoryTree } from './sidebar/history-tree';
import { OverviewView } from './sidebar/overview-view';
import { DismissalStore } from './triage/dismissal-store';
import { Triage } from './triage/triage';
import { WebviewLoader } from './webviews/webview-loader';

let activeBackend: Backend | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const own = <T extends vscode.Disposable>(part: T): T => {
    context.subscriptions.push(part);
    return part;
  };

  preferGit(gitPaths);
  const log = own(new OutputLog(context.extension.id));
  const backend = new Backend(context, log);
  activeBackend = backend;
  const editors = own(new EditorContextTracker());
  const watcher = own(new FileWatcher());
  const dismissals = own(new DismissalStore(watcher, log));
  const sessions = new ReportSessions(backend, watcher, dismissals, log);
  const runs = own(new RunController(backend, sessions, editors, log));
  const live = own(new LiveChecks({ backend, watcher, dismissals, log }));
  const board = own(new FindingBoard(context.workspaceState, sessions, live, log));
  const triage = new Triage(dismissals);
  const previews = own(new FixPreviews());
  const fixes = new FixSuggestions(backend, runs, previews);
  const gutter = own(new CoverageGutter(log));
  const afterTurn = (): void => history.refresh();
  const conversations = new Conversations({ backend, runs, editors, previews, log, afterTurn });
  const controls: ReportControls = {
    start: (job) => runs.start(job),
    cancel: (session) => runs.cancel(session),
    dismiss: (shown) => triage.dismiss(shown),
    restore: (shown) => triage.restore(shown),
    suggestFix: (shown) => fixes.suggest(shown),
    quickFix: (shown) => fixes.quickFix(shown),
    showCoverage: (session) => gutter.show(session),
    converse: (session, panel) => conversations.link(session, panel),
  };
  const loader = new WebviewLoader(context.extensionUri, log);
  const panels = new ReportPanels(sessions, loader, controls, log);
  const usage = own(new UsagePanel(backend, loader, log));
  const overview = own(new OverviewView(backend, runs, watcher, loader, log));
  const history = own(new HistoryTree(backend, sessions, dismissals, log));
  own(new FindingsTree(board));
  own(new Diagnostics(board, log));
  own(new EndpointLenses(live));
  own(new DefinitionDiagnostics(watcher, log));
  own(new AutoRuns(backend, runs, log));
  own(new StatusBar(runs.activities, backend, log));
  own(offerMcpServers(context.asAbsolutePath('dist/cli.js'), log));
  own(vscode.window.registerWebviewPanelSerializer(REPORT_VIEW_TYPE, panels));

  runs.onDidWantReport((session) => panels.show(session, { preserveFocus: true }));
  runs.onDidStart((session) => log.background(board.add(session)));
  runs.onDidEnd((session) => {
    log.background(board.settle(session));
    history.refresh();
    gutter.offer(session);
    if (session.job.type === 'security') {
      // Live findings replace a report's, so they must not be the older of the two.
      live.refresh();
    }
    if (session.job.type === 'overview' && session.job.scope.paths.length === 0) {
      overview.refresh();
    }
  });

  const refreshSidebar = (): void => {
    overview.refresh();
    history.refresh();
  };
  const handlers: CommandHandlers = {
    ...customCommands(runs, context.extensionUri),
    ...runCommands({ backend, runs, editors, log }),
    ...promptCommands(backend, runs, editors, own(new ReadOnlyTexts())),
    ...endpointCommands(backend, log),
    ...setupCommands(backend, log),
    ...exportCommands({ backend, sessions, panels }),
    ...findingCommands({ board, panels, triage, fixes, previews }),
    ...reportCommands({ backend, board, live, panels, refreshSidebar }),
    'pollux.showLog': () => log.show(),
    'pollux.showUsage': () => usage.show(),
  };
  for (const [id, handle] of Object.entries({ ...analysisCommands(runs, editors, log), ...handlers })) {
    own(vscode.commands.registerCommand(id, (...args: unknown[]) => log.guard(() => handle(...args))));
  }

  log.background(board.restore());
}

export async function deactivate(): Promise<void> {
  await activeBackend?.shutDown();
}
