import * as z from 'zod';
import { defineJob } from '../platform/workers/job';
import { ecosystemSchema, packageSourceSchema } from '../report/details/dependencies';
import { locationSchema } from '../report/finding';
import { localFilesSchema } from '../workspace/local-files';
import {
  type Declaration,
  type Inventory,
  PACKAGE_MANAGERS,
  type PackageNode,
  type PackageProject,
} from './inventory-types';
import { publishedPomSchema } from './jvm/published-pom';
import { environmentSchema } from './machine';

const nodeSchema: z.ZodType<PackageNode> = z.object({
  name: z.string(),
  version: z.string().nullable(),
  source: packageSourceSchema,
  mayComeFrom: z.string().optional(),
  dependencies: z.array(
    z.object({ node: z.int(), range: z.string().optional(), fixedBy: z.string().optional() }),
  ),
  pin: z.object({ by: z.string(), range: z.string(), key: z.string().optional() }).optional(),
  dev: z.boolean().optional(),
  indirect: z.boolean().optional(),
  license: z.string().optional(),
  deprecated: z.string().optional(),
  installedBytes: z.int().optional(),
  importNames: z.array(z.string()).optional(),
  needsNoImport: z.boolean().optional(),
  isBundle: z.boolean().optional(),
});

const declarationSchema: z.ZodType<Declaration> = z.object({
  ...locationSchema.shape,
  node: z.int(),
  name: z.string(),
  range: z.string(),
  kind: z.enum(['production', 'development', 'optional', 'peer', 'build']),
  group: z.string().optional(),
  editIn: z.string().optional(),
});

const projectSchema: z.ZodType<PackageProject> = z.object({
  ecosystem: ecosystemSchema,
  manager: z.enum(PACKAGE_MANAGERS),
  manifests: z.array(z.string()),
  lockfile: z.string().nullable(),
  ownNames: z.array(z.string()),
  license: z.string().nullable(),
  nodes: z.array(nodeSchema),
  declarations: z.array(declarationSchema),
  hasGraph: z.boolean(),
  isComplete: z.boolean(),
  limits: z.array(z.string()),
  wantedPoms: z.array(z.object({ name: z.string(), version: z.string() })).optional(),
});

const inventorySchema: z.ZodType<Inventory> = z.object({
  projects: z.array(projectSchema),
  faults: z.array(z.object({ file: z.string(), cause: z.string() })),
});

export const inventoryJob = defineJob({
  name: 'packages.inventory',
  input: z.object({
    files: localFilesSchema,
    options: z.object({
      installed: z.boolean(),
      mirrors: z.array(z.string()).readonly(),
      publicPackages: z.array(z.string()).readonly(),
      environment: environmentSchema,
      publishedPoms: z.record(z.string(), publishedPomSchema.nullable()).optional(),
    }),
  }),
  output: inventorySchema,
  hasLongLists: true,
});
