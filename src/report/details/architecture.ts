import * as z from 'zod/mini';
import { locationSchema } from '../finding';
import { depthSchema } from './depth';
import { partsSchema } from './parts';

/** `same-package` is a use that the language allows without an import, as Java and Go do. */
const importKindSchema = z.enum(['static', 'dynamic', 'same-package']);

/** One for each pair of files, parsed and never from a model. `line` is in `from`. */
export const importEdgeSchema = z.object({
  from: z.string(),
  to: z.string(),
  line: z.int(),
  kind: importKindSchema,
  /** True if nothing of it is left at run time. */
  typeOnly: z.boolean(),
});
export type ImportEdge = z.infer<typeof importEdgeSchema>;

export const cycleSchema = z.object({
  /** The shortest loop among files that all reach each other. The last imports the first. */
  files: z.array(z.string()),
  /** True if the loop closes only through a type-only import. */
  typeOnly: z.boolean(),
  /** True if it closes only through an import that is made after loading. */
  deferred: z._default(z.boolean(), false),
  /** One for each of `files`, with its masked import statement. */
  steps: z.array(z.object({ from: z.string(), to: z.string(), line: z.int(), code: z.string() })),
  /** All files that reach each other, of which the loop is a part. */
  tangle: z.array(z.string()),
});
export type Cycle = z.infer<typeof cycleSchema>;

/** A call of one of the project's own endpoints, which `to` declares at `toLine`. `line` is in `from`. */
const requestSchema = z.object({
  from: z.string(),
  line: z.int(),
  to: z.string(),
  toLine: z.int(),
  method: z.string(),
  path: z.string(),
});
export type ServedRequest = z.infer<typeof requestSchema>;

/** A function, class or other symbol, at its declaration. The uses of a member are found by its name alone. */
const symbolUsesSchema = z.object({
  name: z.string(),
  file: z.string(),
  line: z.int(),
  isMember: z.boolean(),
  uses: z.array(z.object({ file: z.string(), line: z.int() })),
});
export type SymbolUses = z.infer<typeof symbolUsesSchema>;

export const componentSchema = z.object({
  /** A folder ending in `/`, or empty for the root. A file belongs to the longest one that it starts with. */
  path: z.string(),
  name: z.string(),
  files: z.int(),
  lines: z.int(),
  /** 0 depends on no other component; each further level depends only on lower ones, or on its own in a cycle. */
  level: z.int(),
  /** How many components import it, and how many it imports. */
  fanIn: z.int(),
  fanOut: z.int(),
  /** `fanOut / (fanIn + fanOut)`: 0 is only depended on, 1 only depends. */
  instability: z.number(),
  /** From the model; empty without one. */
  role: z.string(),
  group: z.string(),
});
export type Component = z.infer<typeof componentSchema>;

export const architectureDetailsSchema = z.object({
  /** The parsed files in scope, and the other ends of their imports and requests. `aside` marks tests and examples. */
  files: z.array(z.object({ file: z.string(), lines: z.int(), aside: z.optional(z.boolean()) })),
  imports: z.array(importEdgeSchema),
  parts: partsSchema,
  requests: z._default(z.array(requestSchema), []),
  /** Only if the scope's selection is a name. */
  symbol: z.optional(symbolUsesSchema),
  cycles: z.array(cycleSchema),
  components: z.array(componentSchema),
  /** Between components, by `path`. */
  dependencies: z.array(z.object({ from: z.string(), to: z.string(), imports: z.int() })),
  /** Highest level first. `components` holds paths. */
  layers: z.array(z.object({ level: z.int(), components: z.array(z.string()) })),
  /** Source files that import no local file and that none imports. Tests, entry points and what a framework loads are left out. */
  orphans: z.array(z.string()),
  /** Imports against the layer rules of the project's configuration. Each is a finding too. */
  violations: z.array(
    z.object({ from: z.string(), to: z.string(), line: z.int(), fromLayer: z.string(), toLayer: z.string() }),
  ),
  /** How many layers the configuration defines. With none, no violations means nothing. */
  layerRules: z.int(),
  /** Imports that look local but lead to no file. */
  unresolved: z.array(z.object({ file: z.string(), line: z.int(), specifier: z.string() })),
  /** Most used first. `files` counts importers. */
  externalPackages: z.array(z.object({ name: z.string(), files: z.int() })),
  depth: depthSchema,

  /** The rest is from the model, and empty without one or when switched off. Prose is Markdown. */
  communication: z.array(
    z.object({
      /** Each is a component's path, or the name of an outside system. */
      from: z.string(),
      to: z.string(),
      /** Such as `http`, `queue` or `event`. */
      kind: z.string(),
      description: z.string(),
      /** The checked quote that shows it. */
      evidence: z.object({ ...locationSchema.shape, snippet: z.string() }),
    }),
  ),
  dataFlow: z.string(),
  state: z.string(),
  separation: z.string(),
  patterns: z.array(
    z.object({
      name: z.string(),
      fit: z.enum(['good', 'mixed', 'poor']),
      description: z.string(),
      files: z.array(z.string()),
    }),
  ),
});
export type ArchitectureDetails = z.infer<typeof architectureDetailsSchema>;
