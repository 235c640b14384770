import { DeadlineError } from '../../platform/workers/job';
import { handle, type JobHandler } from '../../platform/workers/serve';
import { withUnixLineEnds } from '../../workspace/text';
import type { Languages } from '../language';
import { withTree } from '../syntax/parse';
import { factsToJson } from './fact-json';
import type { FactReaders } from './fact-readers';
import type { FileFacts } from './file-facts';
import { type Extracted, type IndexRequest, indexJob } from './index-job';

type File = IndexRequest['files'][number];

const NO_FACTS: FileFacts = {
  imports: { statements: [] },
  symbols: [],
  calls: [],
  spans: { comments: [], strings: [] },
  tests: { cases: [], helpers: [] },
};

export function indexHandler(languages: Languages): JobHandler {
  return handle(indexJob, async ({ files, deadlineMs, skim }) => {
    const results: Extracted[] = [];
    for (const file of files) {
      results.push(await (skim ? skimFile : extract)(languages, file, deadlineMs));
    }
    return results;
  });
}

async function skimFile(languages: Languages, file: File, deadlineMs: number): Promise<Extracted> {
  const skimmer = await languages.of(file.path, file.text)?.skimmer?.();
  const text = withUnixLineEnds(file.text);
  const imports = skimmer?.imports?.(file.path, text);
  if (imports) {
    return { hasErrors: false, facts: [factsToJson('imports', imports)], head: 'enough' };
  }
  const head = skimmer?.head?.(file.path, text);
  // The language of a script can rest on text that its head lacks.
  if (head !== undefined && languages.of(file.path, head)) {
    const result = await extract(languages, { ...file, text: head }, deadlineMs);
    if ('unfinished' in result) {
      return result;
    }
    if (!result.hasErrors) {
      return { ...result, head: 'enough' };
    }
  }
  const whole = await extract(languages, file, deadlineMs);
  return 'unfinished' in whole ? whole : { ...whole, head: 'not-enough' };
}

async function extract(
  languages: Languages,
  { path, text, kinds }: File,
  deadlineMs: number,
): Promise<Extracted> {
  const language = languages.of(path, text);
  const readers: FactReaders = {
    ...(await language?.facts?.()),
    tests: kinds.includes('tests') ? await language?.tests?.() : undefined,
  };
  try {
    return await withTree(
      languages,
      path,
      text,
      (parsed) => ({
        hasErrors: parsed.hasErrors,
        facts: kinds.map((kind) => factsToJson(kind, readers[kind]?.(parsed) ?? NO_FACTS[kind])),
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
