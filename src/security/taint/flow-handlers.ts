import { handle, type JobHandler } from '../../platform/workers/serve';
import { withUnixLineEnds } from '../../workspace/text';
import { analyseProjectJob, reviseFileJob, updateProjectJob } from './flow-jobs';
import { FlowSession } from './flow-session';

const SLICE_MS = 250;
const sessions = new Map<string, FlowSession>();

export const flowHandlers: readonly JobHandler[] = [
  handle(updateProjectJob, async ({ root, team, changed, removed }) => {
    if (team) {
      sessions.set(root, new FlowSession(team));
    }
    await sessions.get(root)?.update(changed, removed);
    return sessions.has(root);
  }),
  handle(analyseProjectJob, ({ root, paths }) => {
    const session = sessions.get(root);
    if (!session) {
      throw new Error('The taint engine was restarted during the analysis. Run it again.');
    }
    return session.analyse(paths, performance.now() + SLICE_MS);
  }),
  handle(
    reviseFileJob,
    async ({ root, path, text }) =>
      (await sessions.get(root)?.revise(path, withUnixLineEnds(text))) ?? 'unknown-file',
  ),
];
