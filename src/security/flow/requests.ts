// What the host and a solver's thread say to each other.
import * as z from 'zod';
import { projectFileSchema } from '../../code/model/sources';
import { teamRulesSchema } from '../../config/team-rules';
import { defineJob } from '../../platform/workers/job';
import { SIGNS } from '../../report/details/teach';
import { locationSchema } from '../../report/finding';
import { remarkSchema } from '../checks/check';
import { depthSchema, endpointMapSchema, seedsSchema } from '../endpoints/facts';
import { ruleDocumentSchema } from '../rules/compile-rules';
import { DOUBTS } from './heap/doubts';
import { newsSchema } from './news';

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
  doubts: z.array(z.enum(DOUBTS)),
  /** A key of a rule set's `advice`. */
  advice: z.string().optional(),
  /** What a check says in its place. */
  remark: remarkSchema.optional(),
  /** Where the text was built, if that is not in the function that holds the sink. */
  builtAt: z.optional(locationSchema),
  /** Each way that it stands for: where the data is read, and the start of the function whose call takes it to the sink. */
  origins: z
    .array(z.object({ source: locationSchema, within: locationSchema, doubts: z.array(z.enum(DOUBTS)) }))
    .optional(),
});
export type Flow = z.infer<typeof flowSchema>;

export const functionSchema = z.object({ file: z.string(), line: z.int(), name: z.string() });

const sightingSchema = z.object({
  /** As a rule would name the call. */
  name: z.string(),
  /** `applied` is a team's rule at work. An `alias` is a variable's name for a call that has a better one. */
  sign: z.enum([...SIGNS, 'applied', 'alias']),
  ...locationSchema.shape,
  operands: z.array(z.string()),
  /** The operands that hold untrusted data. */
  given: z.array(z.string()),
  /** Those of the function that it is handed, or that it decorates. */
  parameters: z.array(z.string()),
  /** For one of the project's own functions. */
  definition: z.optional(locationSchema),
});
export type Sighting = z.infer<typeof sightingSchema>;

/** A scan by solvers of its own, which saves nothing. With `explore`, every function of those files is solved too. */
const trialSchema = z.object({ explore: z.array(z.string()).readonly().optional() });
export type Trial = z.infer<typeof trialSchema>;

const flowsSchema = z.object({
  /** One for each rule, sink, starting file, kind of data, set of doubts and place of building, with the shortest trace. */
  flows: z.array(flowSchema),
  bounded: z.array(functionSchema),
  /** Functions whose data, or whose callers, were followed only in part. */
  thinned: z.array(functionSchema),
  /** Files that could not be parsed in time, or are nested too deeply. */
  unparsed: z.array(z.string()),
  /** Files with syntax that the parser could not follow. */
  partlyParsed: z.array(z.string()),
  /** The functions that this run had to solve, as it found no summary of them that still holds. */
  solved: z.array(z.string()),
  /** Only from a trial. */
  sightings: z.array(sightingSchema).optional(),
});
export type Flows = z.infer<typeof flowsSchema>;

const sourceSchema = z.object({ path: z.string(), text: z.string(), masked: z.string().optional() });

const requestSchema = z.discriminatedUnion('type', [
  /** Starts anew, from what was saved under this name, if anything was. */
  z.object({
    type: z.literal('open'),
    team: teamRulesSchema,
    rules: z.array(ruleDocumentSchema).readonly(),
    saved: z.object({ cacheFolder: z.string(), name: z.string() }).optional(),
    trial: trialSchema.optional(),
  }),
  z.object({ type: z.literal('close') }),
  z.object({ type: z.literal('update'), changed: z.array(projectFileSchema), removed: z.array(z.string()) }),
  z.object({ type: z.literal('texts'), sources: z.array(sourceSchema) }),
  /** Asks whether a buffer has syntax errors that its file did not have. */
  z.object({ type: z.literal('try'), source: sourceSchema }),
  z.object({ type: z.literal('begin'), paths: z.array(z.string()) }),
  z.object({ type: z.literal('learn'), news: newsSchema }),
  /** Works for a short while, so that progress shows and a cancel is heard. */
  z.object({ type: z.literal('advance') }),
  z.object({ type: z.literal('finish') }),
  z.object({ type: z.literal('endpoints'), seeds: seedsSchema, depth: depthSchema }),
  z.object({ type: z.literal('save') }),
  z.object({ type: z.literal('next-page') }),
]);
export type SolverRequest = z.infer<typeof requestSchema>;

const replySchema = z.object({
  /** The thread was restarted, and has lost the project. */
  isClosed: z.boolean().optional(),
  /** Give these texts, and ask again. */
  needs: z.array(z.string()).readonly().optional(),
  isBroken: z.boolean().optional(),
  /** How much of the round is done, while it is not over. */
  share: z.number().optional(),
  news: newsSchema.optional(),
  flows: flowsSchema.optional(),
  endpoints: endpointMapSchema.optional(),
  warnings: z.array(z.string()).optional(),
  /** A part of a long reply. Ask for the next. */
  page: z.object({ flows: z.array(flowSchema), endpoints: endpointMapSchema.shape.endpoints }).optional(),
});
export type SolverReply = z.infer<typeof replySchema>;

export const solverJob = defineJob({
  name: 'flow.solve',
  // Messages are large, and most runs of the other analyses send none.
  input: z.lazy(() => z.compile(z.object({ root: z.string(), request: requestSchema }))),
  // Compiling it in one step would hold up the host for as long as a great many replies do.
  output: replySchema,
});
