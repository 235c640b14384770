import type { AnalysisType } from '../../report/report';
import type { Backend } from '../backend';
import { MendableError } from '../editor/offers';
import { exportReport, exportSarif } from '../reports/export-report';
import type { ReportPanels } from '../reports/report-panels';
import { type ReportSession, sessionKey } from '../reports/report-session';
import type { ReportSessions } from '../reports/report-sessions';
import type { CommandHandlers } from './declarations';
import { workspaceTargets } from './targets';

type ExportCommand = 'pollux.exportReport' | 'pollux.exportSarif';

interface Parts {
  backend: Backend;
  sessions: ReportSessions;
  panels: ReportPanels;
}

/** Commands that save the report in view, or else the newest one. */
export function exportCommands({ backend, sessions, panels }: Parts): Pick<CommandHandlers, ExportCommand> {
  async function newest(wanted?: AnalysisType): Promise<ReportSession | undefined> {
    const [target] = await workspaceTargets({ offerAll: false });
    if (!target) {
      return undefined;
    }
    const entries = await (await backend.executor()).history.list(target.folder.uri.fsPath);
    const [entry] = entries
      .filter(({ type }) => wanted === undefined || type === wanted)
      .sort((a, b) => Date.parse(b.startedAt) - Date.parse(a.startedAt));
    if (!entry) {
      const kind = wanted ? `${wanted} report` : 'report';
      throw new MendableError(`There is no ${kind} to export. Run a scan first.`, {
        title: 'Scan Security',
        command: 'pollux.security',
      });
    }
    return sessions.open(sessionKey(target.folder, entry.id));
  }

  return {
    'pollux.exportReport': async () => whileHeld(panels.showing[0] ?? (await newest()), exportReport),
    'pollux.exportSarif': async () => {
      const showing = panels.showing.find(({ job }) => ['security', 'custom'].includes(job.type));
      await whileHeld(showing ?? (await newest('security')), exportSarif);
    },
  };
}

async function whileHeld(
  session: ReportSession | undefined,
  use: (session: ReportSession) => Promise<void>,
): Promise<void> {
  if (session) {
    const held = session.hold();
    await use(session).finally(() => held.dispose());
  }
}
