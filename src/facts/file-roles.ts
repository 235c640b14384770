const TEST_FOLDER =
  /(^|\/)(tests?|__tests__|specs?|e2e|cypress|fixtures?|__fixtures__|testdata|__mocks__)\//i;
const TEST_FILE =
  /[._-](test|spec|cy)(-d)?\.\w+$|(^|\/)(test_[^/]*|conftest|tests)\.py$|[a-z]Tests?\.(java|kt|cs)$/;
const DOCS_FOLDER = /(^|\/)(docs?|documentation|examples?|samples?)\//i;
/** Below this, folders are package names: `com/example` is no example. */
const JVM_SOURCE_ROOT = /(?<=(^|\/)(main|src)\/)(java|kotlin|scala|com|org)\/.*\//;

export function isTestPath(path: string): boolean {
  return TEST_FOLDER.test(path.replace(JVM_SOURCE_ROOT, '')) || TEST_FILE.test(path);
}

/** Code that does not ship: tests, documentation and examples. */
export function isTestOrDocsPath(path: string): boolean {
  return isTestPath(path) || DOCS_FOLDER.test(path.replace(JVM_SOURCE_ROOT, ''));
}
