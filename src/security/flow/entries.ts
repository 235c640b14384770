// Which functions are solved for their own sake: those of a file that a rule's words are in, and those that use
// a name which turned out to give untrusted data.

import { posix } from 'node:path';
import * as z from 'zod';
import type { Expression } from '../../code/ir/ir';
import { type FileModel, type FunctionModel, fileOf, idOf } from '../../code/model/file-model';
import { propertyOf } from '../../code/model/properties';
import { AND } from '../../code/model/sources';
import { wordsIn } from '../../code/model/words';
import { pathOfReading, RENDER, TEMPLATE } from '../../code/templates';
import type { Environment } from './interpreter/frame';
import { type Giver, giverSchema, type Wake } from './news';
import { triggersOf } from './triggers';

/** A name that no more files than this hold is taken to mean the same in all of them. */
const RARE_FILES = 30;

/** An `inner` one captures a variable, so it is run by the function around it. */
const entriesSchema = z.array(z.object({ id: z.string(), mode: z.enum(['entry', 'value', 'inner']) }));
export type Entry = z.infer<typeof entriesSchema>[number];

function entriesOf(model: FileModel | undefined, isWanted: (code: FunctionModel) => boolean): Entry[] {
  return [...(model?.functions.values() ?? [])]
    .filter((code) => code.definition.body?.length && isWanted(code))
    .map(({ id, form, captures }) => ({
      id,
      mode: captures.length > 0 ? 'inner' : form === 'slice' || form === 'initialiser' ? 'value' : 'entry',
    }));
}

function entryOfReading(path: string): Entry {
  return { id: idOf(path, RENDER), mode: 'entry' };
}

export class Entries {
  /** Empty if no rule can start in the file. */
  readonly of: (path: string) => Entry[];
  readonly giver: (id: string) => Giver;
  private readonly readers: (search: string) => string[];
  private readonly using: (argument: string) => Entry[];

  constructor(private readonly environment: Pick<Environment, 'program' | 'hierarchy' | 'bookFor'>) {
    const { program } = environment;
    const { queries } = program;
    this.of = queries.define('entries', {
      compute: (path) => [
        ...this.findEntries(path),
        ...program.templates.readingRequest(path).map(entryOfReading),
      ],
      schema: entriesSchema,
    });
    this.giver = queries.define('giver', { compute: (id) => this.describeGiver(id), schema: giverSchema });
    this.readers = queries.define('readers', {
      compute: (search) => this.findReaders(search),
      schema: z.array(z.string()),
    });
    this.using = queries.define('using', { compute: (key) => this.findUsers(key), schema: entriesSchema });
  }

  /** Every function of a file, whatever its words. */
  all(path: string): Entry[] {
    return entriesOf(this.environment.program.parse(path).model, () => true);
  }

  /** Where to look for the users of a name. Namesakes share searches, or their number would multiply the work. */
  searchesFor({ language, word, file, classes = [], isMain, isNear }: Wake): string[] {
    if (isNear) {
      return [[language, word, 'own', file].join(AND)];
    }
    const scopes =
      file === undefined
        ? [['project', '']]
        : [
            ['rare', ''],
            [isMain ? 'main' : 'file', file],
            ...(classes.length > 0
              ? classes.map((name) => ['class', name])
              : [['folder', posix.dirname(file)]]),
          ];
    return scopes.map((scope) => [language, word, ...scope].join(AND));
  }

  /** A function that is used all over its package is where the flaw is reported, so its callers are not sought. */
  isFew(search: string): boolean {
    return this.readers(search).length <= RARE_FILES;
  }

  foundBy(search: string, isWanted: (path: string) => boolean): Entry[] {
    const [, word, scope, file] = search.split(AND);
    return this.readers(search)
      .filter(isWanted)
      .flatMap((path) => this.using([path, word, scope === 'main' ? file : ''].join(AND)));
  }

  /** The templates that have what is sent under this channel's name and key as one of their variables. */
  inheriting(
    [name = '', key = '']: readonly (string | undefined)[],
    language: string,
    isWanted: (path: string) => boolean,
  ): Entry[] {
    const { program, bookFor } = this.environment;
    return bookFor(language)
      .templates.filter(({ inherits }) => inherits.includes(name) && /^[\w$]+$/.test(key))
      .flatMap(({ engines, escapedIn }) =>
        program.templates
          .with(key, { language: program.familyOf(language), engines })
          .filter(({ file }) => isWanted(file))
          .map((found) => entryOfReading(pathOfReading({ ...found, escapedIn }))),
      );
  }

  private findEntries(path: string): Entry[] {
    const { program, bookFor } = this.environment;
    const language = program.role(path)?.language;
    if (language === undefined || language === TEMPLATE) {
      return [];
    }
    const triggers = triggersOf(bookFor(language), program.semanticsOf(path));
    const fired = triggers.fired(path, program.wordsOf(path), program.text(path)?.text ?? '');
    const routed = Object.keys(program.role(path)?.routed ?? {});
    const model = fired.length + routed.length > 0 ? program.parse(path).model : undefined;
    const isMarked = model && triggers.marks(fired, model);
    return isMarked
      ? entriesOf(model, (code) => isMarked(code) || routed.includes(code.definition.name))
      : [];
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
    const isIt = (value: Expression): boolean =>
      value.kind === 'function' ? value.definition.id === id : value.kind === 'name' && value.name === word;
    const isAssigned = Object.values(shorthands).some((holder) =>
      model?.declarations
        .get(holder)
        ?.members.some(([path, value]) => Object.hasOwn(shorthands, path) && isIt(value)),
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

  private findReaders(search: string): string[] {
    const { program } = this.environment;
    const [language = '', word = '', scope, place = ''] = search.split(AND);
    if (scope === 'own') {
      return [place];
    }
    if (scope === 'file' || scope === 'main') {
      const importers = program.importersOf(place);
      const indexes = importers.filter((path) => /^(index|__init__|mod)\./.test(posix.basename(path)));
      const near = [...importers, ...indexes.flatMap((path) => program.importersOf(path))];
      return [
        ...new Set([
          place,
          ...(scope === 'main' ? importers : []),
          ...near.filter((path) => program.mentions(path, word)),
        ]),
      ];
    }
    const [longest = ''] = [...wordsIn(word)].sort((a, b) => b.length - a.length);
    const holders = word.startsWith('%') ? [] : this.mentioning(language, longest);
    const naming = new Set(scope === 'class' ? program.mentioning(language, place) : []);
    const isNear = (path: string): boolean =>
      scope === 'folder' ? posix.dirname(path) === place : naming.has(path);
    const isAll = scope === 'project' || (scope === 'rare' && holders.length <= RARE_FILES);
    return holders.filter(
      (path) => (isAll || isNear(path)) && (longest === word || program.mentions(path, word)),
    );
  }

  /** Also the files that write it as a property. */
  private mentioning(language: string, word: string): readonly string[] {
    const { program } = this.environment;
    const property = propertyOf(word);
    const others = property === undefined ? [] : program.mentioning(language, property);
    return [
      ...new Set([
        ...program.mentioning(language, word),
        ...others.filter((path) => program.semanticsOf(path)?.hasProperties),
      ]),
    ];
  }

  /** An importer may have a name of its own for it, and for a file's main export it always has. */
  private findUsers(key: string): Entry[] {
    const { program } = this.environment;
    const [path = '', word = '', mainOf = ''] = key.split(AND);
    const { model } = program.parse(path);
    const links = program.links(path);
    const specifiers = Object.keys(links).filter((specifier) => links[specifier]?.includes(mainOf));
    const aliases = [...(model?.declarations ?? [])].filter(([, { value }]) => {
      const imported = value?.kind === 'member' ? value.object : value;
      const member = value?.kind === 'member' ? value.name : imported?.kind === 'import' && imported.member;
      return imported?.kind === 'import' && (member === word || specifiers.includes(imported.specifier));
    });
    const property = program.semanticsOf(path)?.hasProperties ? propertyOf(word) : undefined;
    const words = [word, property ?? word, ...aliases.map(([name]) => name), ...specifiers];
    return entriesOf(model, (code) => words.some((used) => code.words.has(used)));
  }
}
