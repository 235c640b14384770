import { go } from '../../languages/go/facts';
import { java } from '../../languages/java/facts';
import { javascript } from '../../languages/javascript/facts';
import { javascriptHead } from '../../languages/javascript/head';
import { plainImports } from '../../languages/javascript/plain';
import { python } from '../../languages/python/facts';
import { DeadlineError } from '../../platform/workers/job';
import { handle, type JobHandler } from '../../platform/workers/serve';
import { withUnixLineEnds } from '../../workspace/text';
import { withTree } from '../syntax/parse';
import { grammarOf, syntaxLanguageOf } from '../syntax/syntax-language';
import { factsToJson } from './fact-json';
import type { SyntaxLanguage } from './file-facts';
import { type Extracted, type IndexRequest, indexJob } from './index-job';
import type { LanguageModule } from './language-module';

export const LANGUAGE_MODULES: Record<SyntaxLanguage, LanguageModule> = { javascript, python, java, go };

export const indexHandler: JobHandler = handle(indexJob, async ({ files, deadlineMs, skim }) => {
  const results: Extracted[] = [];
  for (const file of files) {
    results.push(await (skim ? skimFile(file, deadlineMs) : extract(file, deadlineMs)));
  }
  return results;
});

async function skimFile(file: IndexRequest['files'][number], deadlineMs: number): Promise<Extracted> {
  const isScript = syntaxLanguageOf(file.path) === 'javascript' && grammarOf(file.path) !== 'component';
  const mayHoldJsx = grammarOf(file.path) !== 'typescript';
  const plain = isScript ? plainImports(withUnixLineEnds(file.text), mayHoldJsx) : undefined;
  if (plain) {
    return { hasErrors: false, facts: [factsToJson('imports', plain)], head: 'enough' };
  }
  const head = isScript ? javascriptHead(file.text) : undefined;
  if (head !== undefined) {
    const result = await extract({ ...file, text: head }, deadlineMs);
    if ('unfinished' in result) {
      return result;
    }
    if (!result.hasErrors) {
      return { ...result, head: 'enough' };
    }
  }
  const whole = await extract(file, deadlineMs);
  return 'unfinished' in whole ? whole : { ...whole, head: 'not-enough' };
}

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
        facts: kinds.map((kind) => factsToJson(kind, LANGUAGE_MODULES[parsed.language][kind](parsed))),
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
