import * as z from 'zod';
import { testFileSchema } from '../tests/test-file';
import {
  callSchema,
  codeSymbolSchema,
  type FactKind,
  type FileFacts,
  type ImportFacts,
  importFactsSchema,
  importStatementSchema,
  spansSchema,
} from './file-facts';

const field = importStatementSchema.shape;
const rowSchema = z.tuple([
  field.specifier,
  field.kind,
  field.typeOnly,
  field.names,
  field.deferred,
  field.line,
  field.column,
  field.endLine,
  field.endColumn,
]);
/** Every analysis reads all imports, so they are kept as rows, which are less than half as long as objects. */
const importRowsSchema = importFactsSchema.extend({ statements: z.array(rowSchema) });
type ImportRows = z.infer<typeof importRowsSchema>;

/** Compiled, since a large repository has hundreds of thousands of facts, and only when first needed. */
function reader<T>(schema: z.ZodType<T>): (data: unknown) => T {
  let compiled: z.ZodType<T> | undefined;
  return (data) => {
    compiled ??= z.compile(schema);
    return compiled.parse(data);
  };
}

const readImportRows = reader(importRowsSchema);

const CODECS: {
  [Kind in FactKind]: { write(facts: FileFacts[Kind]): unknown; read(data: unknown): FileFacts[Kind] };
} = {
  imports: { write: toRows, read: (data) => fromRows(readImportRows(data)) },
  symbols: { write: (facts) => facts, read: reader(z.array(codeSymbolSchema)) },
  calls: { write: (facts) => facts, read: reader(z.array(callSchema)) },
  spans: { write: (facts) => facts, read: reader(spansSchema) },
  tests: { write: (facts) => facts, read: reader(testFileSchema) },
};

export function factsToJson<Kind extends FactKind>(kind: Kind, facts: FileFacts[Kind]): string {
  return JSON.stringify(CODECS[kind].write(facts));
}

/** Throws if the JSON is damaged. */
export function factsFromJson<Kind extends FactKind>(kind: Kind, json: string): FileFacts[Kind] {
  return CODECS[kind].read(JSON.parse(json));
}

function toRows(facts: ImportFacts): ImportRows {
  const statements = facts.statements.map(
    (it): z.infer<typeof rowSchema> => [
      it.specifier,
      it.kind,
      it.typeOnly,
      it.names,
      it.deferred,
      it.line,
      it.column,
      it.endLine,
      it.endColumn,
    ],
  );
  return { ...facts, statements };
}

function fromRows(facts: ImportRows): ImportFacts {
  // By position, since destructuring an array is slow in code that has not been optimised yet.
  const statements = facts.statements.map((row) => ({
    specifier: row[0],
    kind: row[1],
    typeOnly: row[2],
    names: row[3],
    deferred: row[4],
    line: row[5],
    column: row[6],
    endLine: row[7],
    endColumn: row[8],
  }));
  return { ...facts, statements };
}
