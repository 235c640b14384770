// For data of a kind that stays near: which functions and fields of a file lie on its way to a sink.
import type { FileModel, FunctionModel } from '../../code/model/file-model';
import { fileOf } from '../../code/model/file-model';
import { AND, ofTwo } from '../../code/model/sources';
import type { Facts } from './facts';
import type { Environment } from './interpreter/frame';
import { ARGUMENT } from './rule-book';
import { triggersOf } from './triggers';

interface Ways {
  ids: string[];
  /** The names that are used by a function with a sink, by what it calls, and by its callers. */
  words: string[];
}

export class NearSinks {
  /** True if the function holds the words of a sink for that kind, or names one of its file that leads there. */
  readonly leads: (id: string, kind: string) => boolean;
  /** True if a field or a variable of this name may be read beside a sink for a package's arguments. */
  readonly isRead: (path: string, name: string) => boolean;

  constructor(
    private readonly environment: Pick<Environment, 'program' | 'bookFor'>,
    private readonly facts: Facts,
  ) {
    const { queries } = environment.program;
    const define = <T>(
      name: string,
      compute: (first: string, second: string) => T,
    ): ((first: string, second: string) => T) =>
      ofTwo(
        queries.define(name, {
          compute: (key) => {
            const [first = '', second = ''] = key.split(AND);
            return compute(first, second);
          },
        }),
      );
    const ways = define('ways', (path, kind) => this.find(path, kind));
    this.leads = define('leads', (id, kind) => ways(fileOf(id), kind).ids.includes(id));
    this.isRead = define('read-near', (path, name) => ways(path, ARGUMENT).words.includes(name));
  }

  private find(path: string, kind: string): Ways {
    const { program, bookFor } = this.environment;
    const { model } = program.parse(path);
    const triggers = triggersOf(bookFor(program.role(path)?.language ?? ''), program.semanticsOf(path), kind);
    const fired = triggers.fired(path, program.wordsOf(path), program.text(path)?.text ?? '');
    const callers = kind === ARGUMENT ? this.facts.callersOfTakers(path) : [];
    if (!model || fired.length + callers.length === 0) {
      return { ids: [], words: [] };
    }
    const isMarked = triggers.marks(fired, model);
    const all = [...model.functions.values()];
    const ends = all.filter((code) => callers.includes(code.id) || isMarked(code));
    const isNamedBy = ({ definition: { name } }: FunctionModel, { words }: FunctionModel): boolean =>
      words.has(name);
    const isOnWay = (code: FunctionModel): boolean =>
      code.form === 'function' &&
      ends.some((end) => end === code || isNamedBy(code, end) || isNamedBy(end, code));
    const words = new Set(kind === ARGUMENT ? all.filter(isOnWay).flatMap((code) => [...code.words]) : []);
    return {
      ids: [...leadingTo(model, (code) => ends.includes(code))].map(({ id }) => id),
      words: [...words],
    };
  }
}

/** The functions that pass the test, and those of the file that use their names, up to one that `isEnd`. */
export function leadingTo(
  { functions }: FileModel,
  isStart: (code: FunctionModel) => boolean,
  isEnd: (code: FunctionModel) => boolean = () => false,
): Set<FunctionModel> {
  const all = [...functions.values()].filter(({ form }) => form === 'function');
  const found = new Set(all.filter(isStart));
  const names = new Set(['']);
  for (const code of found) {
    const { definition } = code;
    if (!isEnd(code) && names.size < names.add(definition.name).size) {
      for (const caller of all.filter(({ words }) => words.has(definition.name))) {
        found.add(caller);
      }
    }
  }
  return found;
}
