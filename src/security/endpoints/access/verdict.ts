// What one step demands and does, as plain data that can be saved.
import * as z from 'zod';
import { distinctBy } from '../../../base/collections';
import { savedMapSchema } from '../facts';
import type { Trail } from '../walk/trail';
import { undescribedIn } from './undescribed';

const { guards, inputs, tables, sinks, templates, undescribed } =
  savedMapSchema.shape.endpoints.element.shape.behaviour.unwrap().shape;

/** See `Trail`. */
const effectsSchema = z.object({
  passes: z.boolean(),
  denies: z.boolean(),
  doubt: z.string().optional(),
  wrapper: undescribed.element.optional(),
  readsPath: z.boolean(),
  mayCheckOwner: z.boolean(),
  asksPolicy: z.boolean(),
  isThinned: z.boolean(),
  onlyRedirects: z.boolean(),
  users: z.array(z.union([z.string(), z.int()])),
  inputs,
  tables,
  sinks,
  templates,
  models: z.array(z.string()),
  functions: z.array(z.tuple([z.string(), z.int()])),
});
export type Effects = z.infer<typeof effectsSchema>;

const verdictSchema = z.object({
  grants: z.enum(['public', 'authenticated', 'role']).optional(),
  roles: z.array(z.string()).readonly(),
  /** Why it may demand more than is said. */
  doubt: z.string().optional(),
  /** It finds the route in a table of those that need no sign-in. */
  isExempt: z.boolean().optional(),
  /** Of the run for anyone, which has all that it can do. */
  trail: effectsSchema.optional(),
  /** Where it turned the strictest caller away. */
  check: guards.element.omit({ grants: true }).optional(),
  /** A bound was reached in what it needs set up. */
  isCut: z.boolean().optional(),
});
export type Verdict = z.infer<typeof verdictSchema>;

/** It holds while these files' shares of the state have this hash. */
export const savedVerdictSchema = z.object({
  verdict: verdictSchema,
  files: z.array(z.string()),
  hash: z.string(),
});
export type SavedVerdict = z.infer<typeof savedVerdictSchema>;

/** `site` is where the step is attached. */
export function effectsOf(trail: Trail, site: string): Effects {
  const { passes, denies, doubt, wrapper, readsPath, mayCheckOwner, asksPolicy, isThinned } = trail;
  return {
    passes,
    denies,
    doubt,
    wrapper: wrapper && undescribedIn({ value: wrapper, site }),
    readsPath,
    mayCheckOwner,
    asksPolicy,
    isThinned,
    onlyRedirects: trail.redirects && !trail.doesMore,
    users: [...trail.users],
    inputs: distinctBy(trail.inputs, (input) => `${input.in} ${input.name}`),
    tables: distinctBy(
      trail.tables
        .filter(({ table }) => table !== '')
        .map(({ table, does, conditions, at }) => ({ table, does, conditions, at })),
      (use) => JSON.stringify(use),
    ),
    sinks: distinctBy(trail.sinks, ({ weakness, at }) => weakness + at),
    templates: [...trail.templates],
    models: [...trail.models],
    functions: [...trail.functions],
  };
}
