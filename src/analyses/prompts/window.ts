import { replyTokens } from '../../runtimes/tokens';
import type { ModelLimits } from '../analysis';

/** The tools' declarations, and the advice on using them. */
const TOOL_TOKENS = 1400;
/** The marks around each turn, and the request to repair an answer. */
const SPARE_TOKENS = 120;

export function toolTokens({ supportsTools }: ModelLimits): number {
  return supportsTools ? TOOL_TOKENS : 0;
}

/** The most that a task's own texts may hold. */
export function taskLimit(model: ModelLimits): number {
  return model.contextWindow - replyTokens(model.contextWindow) - toolTokens(model) - SPARE_TOKENS;
}

/** What a plan aims at. With tools, half of the window is kept for their results and the answer. */
export function taskTarget(model: ModelLimits): number {
  return model.supportsTools ? model.contextWindow / 2 - TOOL_TOKENS : taskLimit(model);
}
