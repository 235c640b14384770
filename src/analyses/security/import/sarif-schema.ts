import * as z from 'zod';
import { lenientList } from '../../lenient';

/** Scanners bend the standard, so a field of the wrong shape counts as absent. */
function maybe<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return schema.optional().catch(undefined);
}

const text = maybe(z.string());
const number = z.union([z.number(), z.string().regex(/\d/).transform(Number)]).pipe(z.number());
const index = maybe(number.pipe(z.int().nonnegative()));
const position = maybe(number.pipe(z.int().positive()));

const messageSchema = z.object({ text, markdown: text, id: text, arguments: lenientList(z.string()) });
export type SarifMessage = z.infer<typeof messageSchema>;

const artifactSchema = z.object({ uri: text, uriBaseId: text, index });
export type SarifArtifact = z.infer<typeof artifactSchema>;

const regionSchema = z.object({
  startLine: position,
  startColumn: position,
  endLine: position,
  endColumn: position,
  charOffset: index,
  charLength: index,
});
export type SarifRegion = z.infer<typeof regionSchema>;

const locationSchema = z.object({
  physicalLocation: maybe(z.object({ artifactLocation: artifactSchema, region: maybe(regionSchema) })),
  message: maybe(messageSchema),
});
export type SarifLocation = z.infer<typeof locationSchema>;

const level = maybe(
  z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(['error', 'warning', 'note', 'none'])),
);
const referenceSchema = z.object({ id: text, index, toolComponent: maybe(z.object({ name: text, index })) });
const propertiesSchema = z.object({
  tags: lenientList(z.string()),
  cwe: maybe(z.union([z.string(), z.number(), z.array(z.string())])),
  'security-severity': maybe(number),
});

const ruleSchema = z.object({
  id: text,
  name: text,
  shortDescription: maybe(messageSchema),
  help: maybe(messageSchema),
  messageStrings: maybe(z.record(z.string(), messageSchema)),
  defaultConfiguration: maybe(z.object({ level })),
  relationships: lenientList(z.object({ target: referenceSchema })),
  properties: maybe(propertiesSchema),
});
export type SarifRule = z.infer<typeof ruleSchema>;

const threadFlowSchema = z.object({ locations: lenientList(z.object({ location: locationSchema })) });

const resultSchema = z.object({
  ruleId: text,
  ruleIndex: index,
  rule: maybe(referenceSchema),
  kind: text,
  level,
  baselineState: text,
  message: maybe(messageSchema),
  locations: lenientList(locationSchema),
  codeFlows: lenientList(z.object({ threadFlows: lenientList(threadFlowSchema) })),
  suppressions: lenientList(z.object({ status: text, justification: text })),
  partialFingerprints: maybe(z.record(z.string(), z.unknown())),
  taxa: lenientList(referenceSchema),
  properties: maybe(propertiesSchema),
});
export type SarifResult = z.infer<typeof resultSchema>;

/** Results refer to rules and artifacts by index, so a malformed one keeps its place. */
const componentSchema = z.object({ name: text, rules: z.array(maybe(ruleSchema)).catch([]) });

const runSchema = z.object({
  tool: z.object({ driver: componentSchema, extensions: z.array(maybe(componentSchema)).catch([]) }),
  invocations: lenientList(z.object({ executionSuccessful: z.boolean() })),
  originalUriBaseIds: maybe(z.record(z.string(), artifactSchema)),
  artifacts: z.array(maybe(z.object({ location: artifactSchema }))).catch([]),
  columnKind: text,
  results: z.array(maybe(resultSchema)).nullish(),
});
export type SarifRun = z.infer<typeof runSchema>;

export const sarifLogSchema = z.object({ runs: z.array(runSchema) });
