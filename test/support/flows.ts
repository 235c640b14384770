import { posix } from 'node:path';
import { expect } from 'vitest';
import { teamRulesSchema } from '../../src/config/team-rules';
import { FlowSession } from '../../src/security/taint/flow-session';
import { FileRoles } from '../../src/workspace/roles/file-roles';
import { snapshotWithImports } from './snapshot-with-imports';

/** Runs the taint engine in this thread, on files that are resolved as the product resolves them. */
export async function flowsIn(files: Record<string, string>, team: object = {}) {
  const paths = Object.keys(files);
  const hasNeighbours = paths.length > 1;
  const view = hasNeighbours ? await snapshotWithImports(files) : undefined;
  const roles = new FileRoles(paths);
  const session = new FlowSession(teamRulesSchema.parse(team));
  await session.update(
    paths.map((path) => ({
      path,
      text: files[path]!,
      links: view?.graph.linksOf(path) ?? {},
      isOwn: roles.isOwn(path),
    })),
    [],
  );
  const result = session.analyse(paths);
  if (!('flows' in result)) {
    throw new Error('The analysis stopped early.');
  }
  return result;
}

/**
 * Every line with a comment such as `// ! sql-injection` must have exactly those findings, and no other line any.
 * So one example holds true and false cases together.
 */
export async function expectFlows(files: Record<string, string>, team?: object) {
  const expected = Object.entries(files).flatMap(([path, text]) =>
    text.split('\n').flatMap((line, index) => {
      const rules =
        line
          .match(/(?:\/\/|#) ! ([\w -]+)$/)?.[1]
          ?.trim()
          .split(' ') ?? [];
      return rules.map((rule) => `${posix.normalize(path)}:${index + 1} ${rule}`);
    }),
  );
  const { flows, bounded } = await flowsIn(files, team);
  const found = new Set(flows.map(({ file, line, rule }) => `${file}:${line} ${rule}`));
  expect([...found].sort()).toEqual(expected.sort());
  expect(bounded).toEqual([]);
}
