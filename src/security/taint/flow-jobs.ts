import * as z from 'zod';
import { teamRulesSchema } from '../../config/team-rules';
import { defineJob } from '../../platform/workers/job';
import { locationSchema } from '../../report/finding';

const stepSchema = z.object({
  ...locationSchema.shape,
  action: z.enum(['source', 'assigned', 'passed', 'returned', 'stored']),
  subject: z.string(),
});
export type FlowStep = z.infer<typeof stepSchema>;

const flowSchema = z.object({
  rule: z.string(),
  ...locationSchema.shape,
  /** From the source on, without the sink. Empty for a weakness that needs no flow. */
  steps: z.array(stepSchema),
});
export type Flow = z.infer<typeof flowSchema>;

const flowsSchema = z.object({
  /** One for each rule, sink and starting file, with the shortest trace. */
  flows: z.array(flowSchema),
  bounded: z.array(z.object({ file: z.string(), line: z.int(), name: z.string() })),
  /** Files that could not be parsed in time, or are nested too deeply. */
  unparsed: z.array(z.string()),
  /** Files with syntax that the parser could not follow. */
  partlyParsed: z.array(z.string()),
});
export type Flows = z.infer<typeof flowsSchema>;

/** Tells the worker's copy of a project what has changed. Returns false if it has no copy to change. */
export const updateProjectJob = defineJob({
  name: 'update-taint-project',
  input: z.object({
    root: z.string(),
    /** Starts a new copy. */
    team: teamRulesSchema.optional(),
    changed: z.array(
      z.object({
        path: z.string(),
        text: z.string(),
        links: z.record(z.string(), z.array(z.string())),
        isOwn: z.boolean(),
      }),
    ),
    removed: z.array(z.string()),
  }),
  output: z.boolean(),
});

/** Works for a short while, so that progress shows and a cancel is heard. Finished work is kept. */
export const analyseProjectJob = defineJob({
  name: 'analyse-taint-project',
  input: z.object({ root: z.string(), paths: z.array(z.string()).readonly() }),
  output: z.union([flowsSchema, z.object({ filesDone: z.int() })]),
});

/** Analyses an edited file again, and the files whose flows ended in it. A file with syntax errors is left as it was. */
export const reviseFileJob = defineJob({
  name: 'revise-taint-file',
  input: z.object({ root: z.string(), path: z.string(), text: z.string() }),
  output: z.union([flowsSchema, z.enum(['broken', 'unknown-file'])]),
});
