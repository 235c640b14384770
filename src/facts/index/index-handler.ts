import { DeadlineError } from '../../workspace/workers/job';
import { handle, type JobHandler } from '../../workspace/workers/serve';
import { withTree } from '../syntax/parse';
import type { SyntaxLanguage } from './file-facts';
import { type Extracted, type IndexRequest, indexJob } from './index-job';
import { go } from './languages/go';
import { java } from './languages/java';
import { javascript } from './languages/javascript';
import type { LanguageModule } from './languages/language-module';
import { python } from './languages/python';

export const LANGUAGE_MODULES: Record<SyntaxLanguage, LanguageModule> = { javascript, python, java, go };

export const indexHandler: JobHandler = handle(indexJob, async ({ files, deadlineMs }) => {
  const results: Extracted[] = [];
  for (const file of files) {
    results.push(await extract(file, deadlineMs));
  }
  return results;
});

async function extract(
  { path, text, kinds }: IndexRequest['files'][number],
  deadlineMs: number,
): Promise<Extracted> {
  try {
    return await withTree(
      path,
      text,
      (parsed) => ({
        hasErrors: parsed.hasErrors,
        facts: kinds.map((kind) => JSON.stringify(LANGUAGE_MODULES[parsed.language][kind](parsed))),
      }),
      deadlineMs,
    );
  } catch (error) {
    if (error instanceof DeadlineError) {
      return { unfinished: error.message };
    }
    throw error;
  }
}
