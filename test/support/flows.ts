import { posix } from 'node:path';
import { expect } from 'vitest';
import type { PublishedProject } from '../../src/code/published';
import { TEMPLATE } from '../../src/code/templates';
import { teamRulesSchema } from '../../src/config/team-rules';
import { LANGUAGES } from '../../src/languages/registry';
import { digest } from '../../src/platform/hash';
import { assumeMasked } from '../../src/report/masked';
import { type FlowProject, FlowScanner, type ScannerOptions } from '../../src/security/flow/scanner';
import { Sessions } from '../../src/security/flow/session';
import { flowFindings } from '../../src/security/flow-findings';
import type { RuleDocument } from '../../src/security/rules/compile-rules';
import { FileRoles } from '../../src/workspace/roles/file-roles';
import { snapshotWithImports } from './snapshot-with-imports';

type Files = Record<string, string>;

/** A scanner whose solvers run in this thread, on files that are resolved as the product resolves them. */
export function testScanner({
  solvers = 1,
  ...options
}: Partial<ScannerOptions> & { solvers?: number } = {}) {
  const threads = Array.from({ length: solvers }, () => {
    const sessions = new Sessions(LANGUAGES);
    return (request: Parameters<Sessions['answer']>[1], copy = '/project') => sessions.answer(copy, request);
  });
  const scanner = new FlowScanner({ threads, log: console, filesASolver: 1, ...options });
  const scan = async (files: Files, team: object = {}, rules: RuleDocument[] = []) => {
    const paths = Object.keys(files);
    return scanner.scan(await projectOf(files), { paths, team: teamRulesSchema.parse(team), rules });
  };
  return { scanner, scan };
}

/** `like` is an earlier project with the same imports, which then need not be resolved again. */
export async function projectOf(files: Files, like?: FlowProject): Promise<FlowProject> {
  const paths = Object.keys(files);
  const view = paths.length > 1 && !like ? await snapshotWithImports(files) : undefined;
  const roles = await FileRoles.from(paths, LANGUAGES.roleSigns);
  const [exposures, routes] = [new Map(), new Map()];
  for (const language of view ? LANGUAGES.all : []) {
    const project: PublishedProject = {
      paths: paths.filter((path) => LANGUAGES.of(path, files[path]) === language && roles.isOwn(path)),
      read: async (isWanted) => paths.filter(isWanted).map((path) => ({ path, text: files[path]! })),
      linksOf: (path) => view!.graph.linksOf(path),
    };
    for (const [path, exposure] of (await (await language.published?.())?.(project)) ?? []) {
      exposures.set(path, exposure);
    }
    for (const [path, inputs] of (await (await language.routed?.())?.(project)) ?? []) {
      routes.set(path, inputs);
    }
  }
  return {
    files: paths.flatMap((path) => {
      const language = LANGUAGES.of(path, files[path]);
      const links = view?.graph.linksOf(path) ?? like?.files.find((file) => file.path === path)?.links ?? {};
      return language?.lower || LANGUAGES.mayBeTemplate(path)
        ? {
            path,
            language: language?.name ?? TEMPLATE,
            hash: digest(files[path]),
            links,
            isOwn: roles.isOwn(path),
            routed: routes.get(path),
            exposure: exposures.get(path) ?? like?.files.find((file) => file.path === path)?.exposure,
          }
        : [];
    }),
    read: async (wanted: readonly string[]) => wanted.map((path) => ({ path, text: files[path]! })),
  };
}

export function flowsIn(files: Files, team?: object, rules?: RuleDocument[]) {
  return testScanner().scan(files, team, rules);
}

export async function findingsIn(files: Files) {
  return flowFindings((await flowsIn(files)).flows, (path) => assumeMasked(files[path]!));
}

/** As `expectFlows`, but for findings, each marked with its confidence: `// ! sql-injection:low`. */
export async function expectFindings(files: Files) {
  const found = (await findingsIn(files)).map(
    ({ file, line, ruleId, confidence }) => `${file}:${line} ${ruleId}:${confidence}`,
  );
  expect(found.sort()).toEqual(marksIn(files).sort());
}

function marksIn(files: Files) {
  return Object.entries(files).flatMap(([path, text]) =>
    text.split('\n').flatMap((line, index) => {
      const marked =
        line
          .match(/(?:\/\/|#) ! ([\w :-]+)$/)?.[1]
          ?.trim()
          .split(' ') ?? [];
      return marked.map((rule) => `${posix.normalize(path)}:${index + 1} ${rule}`);
    }),
  );
}

/**
 * Every line with a comment such as `// ! sql-injection` must have exactly those findings, and no other line any.
 * So one example holds true and false cases together.
 */
export async function expectFlows(files: Files, team?: object, rules?: RuleDocument[]) {
  const { flows, bounded } = await flowsIn(files, team, rules);
  const found = new Set(flows.map(({ file, line, rule }) => `${file}:${line} ${rule}`));
  expect([...found].sort()).toEqual(marksIn(files).sort());
  expect(bounded).toEqual([]);
}
