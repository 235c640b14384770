import type { Task } from '../analyses/analysis';
import { estimateTokens } from '../analyses/prompts/tokens';
import type { Plan } from '../report/plan';
import type { Masker, Snapshot } from '../workspace/snapshot-types';

export function describePlan(
  tasks: readonly Task[],
  to: Pick<Plan, 'destination' | 'model'>,
  snapshot: Snapshot,
  masker: Masker,
): Plan {
  const described = tasks.map(({ label, files, system, prompt, hint }) => ({
    label,
    files: [...new Set(hint?.quotedFile ? [...files, hint.quotedFile] : files)],
    estimatedTokens: estimateTokens(system, prompt, hint?.text),
  }));
  return {
    ...to,
    tasks: described,
    files: [...new Set(described.flatMap((task) => task.files))].sort(),
    readableFiles: tasks.length > 0 ? masker.paths.length : 0,
    requests: tasks.length,
    estimatedTokens: described.reduce((sum, task) => sum + task.estimatedTokens, 0),
    maskedSecrets: masker.paths.reduce((sum, path) => sum + masker.secretsIn(path).length, 0),
    withheld: snapshot.skipped(),
  };
}
