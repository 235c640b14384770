// What files other than code say about how a project's applications are served.
import * as z from 'zod';

const texts = z.array(z.string());

/** A path for actions that have none of their own. Each `[token]` in it is filled, and those in `only` must be so. */
const conventionSchema = z.object({
  file: z.string(),
  format: z.string(),
  path: z.string(),
  only: z.record(z.string(), z.string()),
});
export type Convention = z.infer<typeof conventionSchema>;

export const deploymentSchema = z.object({
  /** A file belongs to those whose folders share most steps with it. `settings` are the ones that may be paths. */
  applications: z.array(z.object({ folder: z.string(), settings: z.record(z.string(), z.string()) })),
  /** Classes that a descriptor gives paths. A library's has no `classFile`. */
  mappings: z.array(
    z.object({
      format: z.string(),
      file: z.string(),
      className: z.string(),
      classFile: z.string().optional(),
      function: z.string().optional(),
      method: z.string().optional(),
      paths: texts,
    }),
  ),
  /** Access by Ant-style path. Of those of one file that match, the first holds. */
  constraints: z.array(
    z.object({
      file: z.string(),
      name: z.string(),
      path: z.string(),
      methods: texts.optional(),
      grants: z.enum(['public', 'authenticated', 'role', 'unknown']),
      roles: texts,
    }),
  ),
  conventions: z.array(conventionSchema).optional(),
  faults: z.array(z.object({ file: z.string(), reason: z.string() })),
  /** Files that may name a library which guards with no code. */
  manifests: texts,
});
export type Deployment = z.infer<typeof deploymentSchema>;

export type ReadDeployment = (
  paths: readonly string[],
  textOf: (path: string) => string | undefined,
  /** With those that are in no language. */
  allPaths: readonly string[],
) => Promise<Deployment>;

/** A servlet's `/a/*` and `*.do`, in Ant's style. */
export function fromServletPattern(pattern: string): string {
  return pattern.startsWith('*.') ? `/**/${pattern}` : pattern.replace(/\/\*$/, '/**');
}

/** Fills each `${key}` and `${key:default}` that can be filled. */
export function withSettings(text: string, settings: Readonly<Record<string, string>>): string {
  return text.replace(
    /\$\{([^{}:]+)(?::([^{}]*))?\}/g,
    (whole, key: string, fallback: string | undefined) => settings[settingKey(key)] ?? fallback ?? whole,
  );
}

/** `contextPath` and `context_path` are `context-path`. A dot in front keeps it from being a member of every object. */
export function settingKey(written: string): string {
  return `.${written.trim().replace(/[-_]/g, '').toLowerCase()}`;
}
