import type { Backend } from '../backend';
import type { EditorContextTracker } from '../editor/editor-context-tracker';
import type { OutputLog } from '../output-log';
import { pickDependent } from '../pickers/dependents-picker';
import { pickSearchMatch } from '../pickers/search-picker';
import type { ReportSession } from '../reports/report-session';
import type { RunController } from '../runs/run-controller';
import type { CommandHandlers } from './command-ids';
import { fileTargets, folderTargets, type Target, workspaceTargets } from './targets';

type LookupCommand = 'pollux.search' | 'pollux.search.folder' | 'pollux.dependents';

interface Parts {
  backend: Backend;
  runs: RunController;
  editors: EditorContextTracker;
  log: OutputLog;
}

/** Commands that answer in a quick pick. Only one can be open, so several targets take turns. */
export function lookupCommands({ backend, runs, editors, log }: Parts): Pick<CommandHandlers, LookupCommand> {
  async function showMatches(session: ReportSession): Promise<void> {
    if (!(await pickSearchMatch(session, log))) {
      // Nobody is left to see the model's answer.
      runs.cancel(session);
    }
  }

  async function search(targets: readonly Target[]): Promise<void> {
    for (const target of targets) {
      await runs.start({ type: 'search', ...target }, showMatches);
    }
  }

  return {
    'pollux.search': async () => search(await workspaceTargets({ offerAll: false })),
    'pollux.search.folder': async (...args) => search(await folderTargets(args)),
    'pollux.dependents': async (...args) => {
      for (const target of fileTargets(args, editors.current)) {
        await pickDependent(target, backend, log);
      }
    },
  };
}
