// What a restore resolved, from `packages.lock.json` or `project.assets.json`.
import * as z from 'zod';
import { parseJson } from '../npm/syntax';

export interface RestoredPackage {
  name: string;
  version: string;
  isProject: boolean;
  /** Names with the ranges that it asks for. */
  dependencies: Record<string, string>;
}

/** One target framework. The keys are names in lower case. */
export interface RestoredTarget {
  packages: Map<string, RestoredPackage>;
  /** The ranges that the project asked for at the time. */
  requested: Map<string, string>;
}

const rangesSchema = z.record(z.string(), z.string()).default({});
const tableOf = <Value>(value: z.ZodType<Value>): z.ZodType<Record<string, Record<string, Value>>> =>
  z.record(z.string(), z.record(z.string(), value));

const lockSchema = z.object({
  dependencies: tableOf(
    z.object({
      type: z.string(),
      requested: z.string().default(''),
      resolved: z.string().default(''),
      dependencies: rangesSchema,
    }),
  ),
});

const assetsSchema = z.object({
  targets: tableOf(z.object({ type: z.string().default('package'), dependencies: rangesSchema })),
  project: z.object({
    restore: z.object({ projectPath: z.string().optional() }).optional(),
    frameworks: z.record(
      z.string(),
      z.object({
        dependencies: z.record(z.string(), z.object({ version: z.string().default('') })).default({}),
      }),
    ),
  }),
});

export function parseLock(text: string): RestoredTarget[] {
  return Object.values(lockSchema.parse(parseJson(text)).dependencies).map((target) => {
    const entries = Object.entries(target);
    return {
      packages: byName(
        entries.map(([name, { type, resolved, dependencies }]) => ({
          name,
          version: resolved,
          isProject: type === 'Project',
          dependencies,
        })),
      ),
      requested: new Map(
        entries
          .filter(([, { type }]) => type === 'Direct')
          .map(([name, each]) => [name.toLowerCase(), each.requested]),
      ),
    };
  });
}

/** `projectName` is that of the project's file, since several can share a folder. */
export function parseAssets(text: string): { projectName: string | undefined; targets: RestoredTarget[] } {
  const { targets, project } = assetsSchema.parse(parseJson(text));
  const frameworks = Object.values(project.frameworks);
  // Old versions name a framework differently in the two places, but keep the order.
  const names = [...new Set(Object.keys(targets).map((target) => target.replace(/\/.*/, '')))];
  return {
    projectName: project.restore?.projectPath?.replace(/.*[/\\]/, ''),
    targets: Object.entries(targets).map(([target, entries]) => {
      const framework = target.replace(/\/.*/, '');
      const { dependencies: asked = {} } =
        project.frameworks[framework] ?? frameworks[names.indexOf(framework)] ?? {};
      return {
        packages: byName(
          Object.entries(entries).map(([id, { type, dependencies }]) => {
            const [name = '', version = ''] = id.split('/');
            return { name, version, isProject: type === 'project', dependencies };
          }),
        ),
        requested: new Map(Object.entries(asked).map(([name, { version }]) => [name.toLowerCase(), version])),
      };
    }),
  };
}

function byName(packages: readonly RestoredPackage[]): Map<string, RestoredPackage> {
  return new Map(packages.map((each) => [each.name.toLowerCase(), each]));
}
