import type { SyntaxLanguage } from '../../code/index/file-facts';
import { type Parsed, withTree } from '../../code/syntax/parse';
import { goTests } from '../../languages/go/tests';
import { javaTests } from '../../languages/java/tests';
import { javascriptTests } from '../../languages/javascript/tests';
import { pythonTests } from '../../languages/python/tests';
import { handle, type JobHandler } from '../../platform/workers/serve';
import { readTestsJob, type TestFile } from './test-job';

const READERS: Record<SyntaxLanguage, (parsed: Parsed) => TestFile> = {
  javascript: javascriptTests,
  python: pythonTests,
  java: javaTests,
  go: goTests,
};

export const testHandlers: JobHandler[] = [
  handle(readTestsJob, ({ path, text }) =>
    withTree(path, text, (parsed) => READERS[parsed.language](parsed)),
  ),
];
