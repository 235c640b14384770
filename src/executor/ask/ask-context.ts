import type { Log } from '../../base/log';
import type { Settings } from '../../config/settings';
import type { Runtime } from '../../runtimes/runtime';
import type { AnswerChecker } from '../check/answer-checker';
import type { RunModels } from '../models/choose-models';
import type { RunAccount } from '../run-account';
import type { ToolContext } from '../tools/tool';
import type { Budget } from './budget';
import type { Quota } from './quota';

/** What the tasks of one run share. */
export interface AskContext {
  runtime: Runtime;
  models: RunModels;
  settings: Settings;
  quota: Quota;
  budget: Budget;
  tools: ToolContext;
  checker: AnswerChecker;
  account: RunAccount;
  log: Log;
  signal: AbortSignal;
  /** Undefined when the wait is over. */
  onWaiting(message: string | undefined): void;
  onReading(files: readonly string[]): void;
}
