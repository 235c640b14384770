import type { Languages } from '../../code/language';
import { handle, type JobHandler } from '../../platform/workers/serve';
import { solverJob } from './requests';
import { Sessions } from './session';

export function solverHandler(languages: Languages): JobHandler {
  const sessions = new Sessions(languages);
  return handle(solverJob, ({ root, request }) => sessions.answer(root, request));
}
