import { posix } from 'node:path';
import { groupBy } from '../base/collections';
import { LineMap } from '../base/line-map';
import { withoutComments } from '../code/syntax/regions';
import { pacedEach, pacedFlatMap } from '../platform/paced';
import type { DataModel } from '../report/details/overview';
import { compareText } from '../report/finding';
import { COLLECTION_SIGN, MODEL_SIGNS, type ModelSign } from './data-model-table';

type TextOf = (path: string) => string | undefined;

interface Declared extends DataModel {
  isAbstract: boolean;
  /** The names of the classes that it extends. */
  parents: string[];
}

/** A migration may declare a model as it once was. */
const MIGRATION = /(^|\/)(migrations?|migrate|alembic)\//i;
const TABLE_NAME = String.raw`(?:[\w"\x60[\]]+\.)?["\x60[]?(\w+)["\x60\]]?`;
const TABLE_CHANGE = new RegExp(
  String.raw`\b(create|drop|alter)\s+table\s+(?:if\s+(?:not\s+)?exists\s+)?${TABLE_NAME}(?:\s+rename\s+to\s+${TABLE_NAME})?`,
  'gi',
);
const NUMBERED = /^[vV]?\d|\/\d[^/]*\/(migration|up)\.sql$/;

/** The classes that a library stores, or else the tables of the SQL files, or else the collections in use. */
export async function findDataModels(paths: readonly string[], textOf: TextOf): Promise<DataModel[]> {
  const current = paths.filter((path) => !MIGRATION.test(path));
  const models: DataModel[] = [];
  for (const sign of MODEL_SIGNS) {
    models.push(...(await modelsBy(sign, current, textOf)));
  }
  const stored = models.length > 0 ? models : await tablesIn(paths, textOf);
  const found = stored.length > 0 ? stored : await modelsBy(COLLECTION_SIGN, current, textOf);
  return [...groupBy(found, ({ kind, name }) => `${kind} ${name}`).values()]
    .map(([{ name, kind, file, line }]) => ({ name, kind, file, line }))
    .sort((a, b) => compareText(a.name, b.name));
}

async function modelsBy(sign: ModelSign, paths: readonly string[], textOf: TextOf): Promise<DataModel[]> {
  const { path, mentions, declares, subclass, kind, isAbstract } = sign;
  const read = (pattern: RegExp, wanted?: RegExp): Promise<Declared[]> =>
    pacedFlatMap(paths, (file) => {
      const whole = path.test(file) ? (textOf(file) ?? '') : '';
      if (whole === '' || wanted?.test(whole) === false || whole.search(pattern) === -1) {
        return [];
      }
      const text = withoutComments(file, whole);
      const lines = new LineMap(text);
      // Doctrine's older annotations are comments.
      const matches = [...(kind === 'Doctrine' ? whole : text).matchAll(pattern)];
      return matches.map(({ 0: all, 1: name = '', 2: parents = '', index }) => ({
        name,
        kind,
        file,
        line: lines.lineAt(index + all.search(new RegExp(String.raw`\b${name}\b`))),
        isAbstract: isAbstract?.test(text.slice(index)) ?? false,
        parents: parents.match(/\w+/g) ?? [],
      }));
    });
  const models = new Set(await read(declares, mentions));
  const classes = subclass && models.size > 0 ? await read(subclass) : [];
  const children = groupBy(
    classes.flatMap((child) => child.parents.map((parent) => ({ parent, child }))),
    ({ parent }) => parent,
  );
  for (const { name } of models) {
    children.get(name)?.forEach(({ child }) => void models.add(child));
  }
  return [...models].filter((model) => !model.isAbstract);
}

/** From the files that hold a whole schema, or else from the numbered changes in their order. */
async function tablesIn(paths: readonly string[], textOf: TextOf): Promise<DataModel[]> {
  const scripts = paths.filter(
    (path) => /(?<![._]down)\.sql$/i.test(path) && /create\s+table/i.test(textOf(path) ?? ''),
  );
  const whole = scripts.filter((path) => !NUMBERED.test(posix.basename(path)) && !NUMBERED.test(`/${path}`));
  const changes = paths.filter((path) => /(?<![._/]down)\.sql$/i.test(path));
  const tables = new Map<string, DataModel>();
  const inOrder = (whole.length > 0 ? whole : changes).toSorted(
    new Intl.Collator('en', { numeric: true }).compare,
  );
  await pacedEach(inOrder, (file) => {
    // What follows such a mark undoes the change.
    const [forward = ''] = (textOf(file) ?? '').split(/^--\s*(?:\+\w+ |migrate:)down\b/im);
    const text = withoutComments(file, forward);
    const lines = new LineMap(text);
    for (const { 1: verb = '', 2: name = '', 3: renamed, index } of text.matchAll(TABLE_CHANGE)) {
      const made = /^create/i.test(verb) ? name : renamed;
      if (/^drop/i.test(verb) || renamed) {
        tables.delete(name.toLowerCase());
      }
      if (made) {
        tables.set(made.toLowerCase(), { name: made, kind: 'SQL table', file, line: lines.lineAt(index) });
      }
    }
  });
  return [...tables.values()];
}
