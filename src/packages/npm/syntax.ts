import { FAILSAFE_SCHEMA, loadAll, YAMLException } from 'js-yaml';
import * as z from 'zod';
import { FileFault, refuseMergeConflict } from '../../base/file-fault';
import { parseJsonc } from '../../platform/jsonc';

/** Package names with a range or a reference each. */
export const rangesSchema = z.record(z.string(), z.string()).optional();

/** YAML's key without a value stands for an empty one. */
export function orBlank<Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return z
    .preprocess((value) => (value === '' || value === null ? undefined : value), schema.optional())
    .optional();
}

export function refuseBlank(text: string): void {
  if (text.trim() === '') {
    throw new FileFault('it is empty');
  }
}

/** For formats without a closing mark, a missing entry is how a cut shows. */
export function missingEntry(name: string): FileFault {
  return new FileFault(`it is cut off or was edited by hand: it needs ${name}, but has no entry for it`);
}

/** Comments and trailing commas are allowed. Strict JSON, which parses many times faster, is tried first. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    refuseBlank(text);
    refuseMergeConflict(text);
    const { value, error } = parseJsonc(text);
    if (error === undefined) {
      return value;
    }
    const isCutOff = error.startsWith('close b') || (/^\s*\{/.test(text) && !text.trimEnd().endsWith('}'));
    throw new FileFault(isCutOff ? `it ends too early (${error})` : `it is not valid JSON (${error})`);
  }
}

/** Every document of the file. All scalars stay text, or version `1.10` would become 1.1. */
export function parseYaml(text: string): unknown[] {
  refuseMergeConflict(text);
  try {
    return loadAll(text, { schema: FAILSAFE_SCHEMA });
  } catch (error) {
    if (!(error instanceof YAMLException)) {
      throw error;
    }
    throw syntaxFault('YAML', text, (error.mark?.line ?? 0) + 1);
  }
}

/** It quotes nothing, because the line may hold a registry's token. */
export function syntaxFault(format: string, text: string, line: number): FileFault {
  const lastLine = text.trimEnd().split('\n').length;
  return new FileFault(
    line >= lastLine ? `it ends too early, at line ${lastLine}` : `it is not valid ${format} at line ${line}`,
  );
}
