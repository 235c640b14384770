// Which functions are solved for their own sake: those of a file that a rule's words are in, and those that use
// a name which turned out to give untrusted data.
import { posix } from 'node:path';
import * as z from 'zod';
import { type FileModel, type FunctionModel, fileOf } from '../../code/model/file-model';
import { AND } from '../../code/model/sources';
import { wordsIn } from '../../code/model/words';
import type { Environment } from './interpreter/frame';
import { type Giver, giverSchema, type Wake } from './news';
import type { RuleBook } from './rule-book';
import { Triggers } from './triggers';

/** A name that no more files than this hold is taken to mean the same in all of them. */
const RARE_FILES = 30;

const TRIGGERS = new WeakMap<RuleBook, Triggers>();

const entriesSchema = z.array(z.object({ id: z.string(), mode: z.enum(['entry', 'value']) }));
export type Entry = z.infer<typeof entriesSchema>[number];

/** One that captures a variable is run by the function around it. */
function entriesOf(model: FileModel | undefined, isWanted: (code: FunctionModel) => boolean): Entry[] {
  return [...(model?.functions.values() ?? [])]
    .filter((code) => code.captures.length === 0 && code.definition.body?.length && isWanted(code))
    .map(({ id, form }) => ({ id, mode: form === 'slice' || form === 'initialiser' ? 'value' : 'entry' }));
}

export class Entries {
  /** Empty if no rule can start in the file. */
  readonly of: (path: string) => Entry[];
  readonly giver: (id: string) => Giver;
  private readonly readers: (wake: string) => string[];
  private readonly using: (argument: string) => Entry[];

  constructor(private readonly environment: Pick<Environment, 'program' | 'hierarchy' | 'bookFor'>) {
    const { program } = environment;
    const { queries } = program;
    this.of = queries.define('entries', {
      compute: (path) => this.findEntries(path),
      schema: entriesSchema,
    });
    this.giver = queries.define('giver', { compute: (id) => this.describeGiver(id), schema: giverSchema });
    this.readers = queries.define('readers', {
      compute: (wake) => this.findReaders(JSON.parse(wake) as Wake),
      schema: z.array(z.string()),
    });
    this.using = queries.define('using', {
      compute: (argument) => {
        const [path = '', wake = ''] = argument.split(AND);
        return this.findUsers(path, JSON.parse(wake) as Wake);
      },
      schema: entriesSchema,
    });
  }

  wokenBy(wake: Wake, isWanted: (path: string) => boolean): Entry[] {
    const key = JSON.stringify(wake);
    return this.readers(key)
      .filter(isWanted)
      .flatMap((path) => this.using(path + AND + key));
  }

  private findEntries(path: string): Entry[] {
    const { program, bookFor } = this.environment;
    const language = program.role(path)?.language;
    if (language === undefined) {
      return [];
    }
    const book = bookFor(language);
    const triggers = TRIGGERS.get(book) ?? new Triggers(book, program.semanticsOf(path)?.implicitPackages);
    TRIGGERS.set(book, triggers);
    const fired = triggers.fired(path, program.wordsOf(path));
    const model = fired.length > 0 ? program.parse(path).model : undefined;
    return model ? entriesOf(model, triggers.marks(fired, model)) : [];
  }

  private describeGiver(id: string): Giver {
    const { program, hierarchy } = this.environment;
    const file = fileOf(id);
    const { model } = program.parse(file);
    const code = model?.functions.get(id);
    const { name = '', role } = code?.definition ?? {};
    const classes =
      code?.owner === undefined
        ? []
        : hierarchy.lineage(code.owner).classes.flatMap((base) => program.class(base)?.name ?? []);
    const word = role === 'constructor' || name === '%fields' ? (classes[0] ?? '') : (code?.gives ?? name);
    const around = [...(model?.functions.values() ?? [])].findLast(
      (outer) => outer.captures.length === 0 && id.startsWith(`${outer.id}/`),
    );
    const { mainExport = '', shorthands = {} } = program.semanticsOf(file) ?? {};
    const mains = [model?.exports.get(mainExport), ...Object.entries(shorthands).flat()];
    const isAssigned = Object.values(shorthands).some((holder) =>
      model?.declarations
        .get(holder)
        ?.members.some(
          ([path, value]) => Object.hasOwn(shorthands, path) && value.kind === 'name' && value.name === word,
        ),
    );
    const isMain = mains.includes(word) || isAssigned || (word === mainExport && word !== '');
    return {
      keys: classes.length > 0 ? [id, name] : [id],
      wake: {
        language: program.role(file)?.language ?? '',
        word,
        file,
        classes: classes.length > 0 ? classes : undefined,
        isMain: isMain || undefined,
      },
      around: around?.id,
    };
  }

  private findReaders({ language, word, file, classes = [], isMain }: Wake): string[] {
    const { program } = this.environment;
    const [longest = ''] = [...wordsIn(word)].sort((a, b) => b.length - a.length);
    const holders = word.startsWith('%')
      ? []
      : program
          .mentioning(language, longest)
          .filter((path) => longest === word || program.mentions(path, word));
    const importers = file === undefined ? [] : program.importersOf(file);
    const isNear = (path: string): boolean =>
      file === undefined ||
      posix.dirname(path) === posix.dirname(file) ||
      importers.includes(path) ||
      classes.some((name) => program.mentions(path, name)) ||
      Object.values(program.links(path)).some((linked) =>
        linked.some(
          (other) => importers.includes(other) && /^(index|__init__|mod)\./.test(posix.basename(other)),
        ),
      );
    return [
      ...new Set([
        ...(holders.length <= RARE_FILES ? holders : holders.filter(isNear)),
        ...(isMain ? importers : []),
        ...(file === undefined ? [] : [file]),
      ]),
    ];
  }

  /** An importer may have a name of its own for it. */
  private findUsers(path: string, { word, file, isMain }: Wake): Entry[] {
    const { program } = this.environment;
    const { model } = program.parse(path);
    const links = program.links(path);
    const specifiers = Object.keys(links).filter(
      (specifier) => file !== undefined && links[specifier]?.includes(file),
    );
    const aliases = [...(model?.declarations ?? [])].filter(([, { value }]) => {
      const imported = value?.kind === 'member' ? value.object : value;
      const member = value?.kind === 'member' ? value.name : imported?.kind === 'import' && imported.member;
      return (
        imported?.kind === 'import' &&
        (member === word || (isMain && specifiers.includes(imported.specifier)))
      );
    });
    const words = [word, ...aliases.map(([name]) => name), ...(isMain ? specifiers : [])];
    return entriesOf(model, (code) => words.some((used) => code.words.has(used)));
  }
}
