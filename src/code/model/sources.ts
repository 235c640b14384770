// A project's files, as inputs of queries. Their texts come only when something has to be computed from them.
import { posix } from 'node:path';
import * as z from 'zod';
import { remember } from '../../base/collections';
import { EXPOSURES } from '../published';
import { readingAt, TEMPLATE } from '../templates';
import type { SourceText } from './file-model';
import type { Queries } from './queries';
import { holdsBare, WordIndex, wordsIn } from './words';

/** Joins the parts of a query's argument. */
export const AND = '\0';
const MAX_JOINED = 5000;

/** A query of two arguments. Joining them anew for each asking would cost more than the look-up. */
export function ofTwo<T>(ask: (argument: string) => T): (first: string, second: string) => T {
  let keys = new Map<string, Map<string, string>>();
  return (first, second) => {
    keys = keys.size > MAX_JOINED ? new Map() : keys;
    const own = keys.get(first) ?? remember(keys, first, () => new Map());
    return ask(own.get(second) ?? remember(own, second, () => first + AND + second));
  };
}

export const projectFileSchema = z.object({
  path: z.string(),
  language: z.string(),
  hash: z.string(),
  /** For each import that leads into the project, its files. */
  links: z.record(z.string(), z.array(z.string()).readonly()),
  /** False for tests and examples, whose classes stand in for none of the application's. */
  isOwn: z.boolean(),
  /** Present if it is part of a published package. */
  exposure: z.enum(EXPOSURES).optional(),
  /** See `RoutedInputs`. */
  routed: z.record(z.string(), z.array(z.string())).optional(),
});
export type ProjectFile = z.infer<typeof projectFileSchema>;

export const savedWordsSchema = z.object({
  /** Each file's path and hash. */
  files: z.array(z.tuple([z.string(), z.string()])),
  /** For the words that were asked for: the positions of the files that hold them. */
  words: z.array(z.tuple([z.string(), z.array(z.int())])),
});
export type SavedWords = z.infer<typeof savedWordsSchema>;

/** Ends a computation, which can be made again once the texts are given. */
export class TextsNeeded extends Error {
  override readonly name = 'TextsNeeded';

  constructor(readonly paths: readonly string[]) {
    super(`The text of ${paths.length} files is needed.`);
  }
}

export class Sources {
  /** Asking for it ties the asker to the file's whole text. */
  readonly hash: (path: string) => string | undefined;
  readonly role: (
    path: string,
  ) => Pick<ProjectFile, 'language' | 'isOwn' | 'exposure' | 'routed'> | undefined;
  readonly links: (path: string) => ProjectFile['links'];
  private readonly files = new Map<string, ProjectFile>();
  private readonly texts = new Map<string, SourceText>();
  /** A file that is as it was saved is indexed only when a new word is asked for. */
  private readonly indexed = new Set<string>();
  private readonly indexes = new Map<string, WordIndex>();
  /** The files of each folder, of each file name, and that import each file. */
  private readonly places = new Map<string, Set<string>>();
  /** For each word that has been asked for, in this process or the last: the files that held it. */
  private readonly asked = new Map<string, readonly string[]>();
  private savedHashes = new Map<string, string>();
  private readonly placed: (key: string) => string[];
  private readonly mentioned: (key: string) => string[];
  readonly mentions: (path: string, word: string) => boolean;
  private readonly match: (key: string) => boolean;
  private readonly bareMention: (key: string) => boolean;

  /** The languages of one family share their words, as they do their names. */
  constructor(
    readonly queries: Queries,
    readonly familyOf: (language: string) => string,
  ) {
    const { files } = this;
    this.hash = queries.define('hash', {
      compute: (path) => {
        const reading = readingAt(path);
        return reading ? (reading.constant ?? this.hash(reading.file)) : files.get(path)?.hash;
      },
    });
    this.role = queries.define('role', {
      compute: (path) => {
        const reading = readingAt(path);
        if (reading) {
          const real = this.role(reading.file);
          return real && { language: reading.language, isOwn: real.isOwn };
        }
        const found = files.get(path);
        return (
          found && {
            language: found.language,
            isOwn: found.isOwn,
            exposure: found.exposure,
            routed: found.routed,
          }
        );
      },
    });
    this.links = queries.define('links', {
      compute: (path) => {
        const reading = readingAt(path);
        return reading ? this.links(reading.file) : (files.get(path)?.links ?? {});
      },
    });
    this.placed = queries.define('place', { compute: (key) => [...(this.places.get(key) ?? [])].sort() });
    this.mentioned = queries.define('word', { compute: (key) => this.filesWith(key) });
    this.mentions = ofTwo(
      queries.define('mention', {
        compute: (key) => {
          const [path = '', word = ''] = key.split(AND);
          return this.text(path)?.text.includes(word) ?? false;
        },
        schema: z.boolean(),
      }),
    );
    this.match = queries.define('match', {
      compute: (key) => {
        const [path = '', source = ''] = key.split(AND);
        return new RegExp(source).test(this.text(path)?.text ?? '');
      },
      schema: z.boolean(),
    });
    this.bareMention = queries.define('bare-mention', {
      compute: (key) => {
        const [path = '', word = ''] = key.split(AND);
        return holdsBare(this.text(path)?.text ?? '', word);
      },
      schema: z.boolean(),
    });
  }

  /** Returns the files whose texts must be given before anything is asked: those that no saved result knows. */
  update(changed: readonly ProjectFile[], removed: readonly string[]): string[] {
    for (const path of removed) {
      this.replace(path, undefined);
    }
    for (const file of changed) {
      this.replace(file.path, file);
    }
    return changed
      .filter(({ path, hash }) => !this.texts.has(path) && this.savedHashes.get(path) !== hash)
      .map(({ path }) => path);
  }

  give(source: SourceText): void {
    const { path, text } = source;
    const language = this.files.get(path)?.language;
    if (language === undefined || this.texts.has(path)) {
      return;
    }
    this.texts.set(path, source);
    if (this.savedHashes.get(path) !== this.files.get(path)?.hash) {
      this.index(language, source);
      this.invalidateWords(language, this.isAsked ? text : '');
    }
  }

  /** Undefined for a file that is not there. */
  text(path: string): SourceText | undefined {
    const reading = readingAt(path);
    if (reading) {
      const real = reading.constant === undefined ? this.text(reading.file) : { text: reading.constant };
      return real && { ...real, path };
    }
    const source = this.texts.get(path);
    if (this.hash(path) !== undefined && !source) {
      throw new TextsNeeded([path]);
    }
    return source;
  }

  wordsOf(path: string): ReadonlySet<string> {
    return this.indexOf(this.role(path)?.language ?? '').wordsOf(path, this.text(path)?.text ?? '');
  }

  /** Like words, it only says whether the file is worth parsing. */
  matches(path: string, { source }: RegExp): boolean {
    return this.match(path + AND + source);
  }

  /** False if the word is only ever a member after a dot, so that the file cannot declare it. */
  mayDeclare(path: string, word: string): boolean {
    return this.bareMention(path + AND + word);
  }

  mentioning(language: string, word: string): readonly string[] {
    return this.mentioned(this.familyOf(language) + AND + word);
  }

  inFolder(folder: string): readonly string[] {
    return this.placed(`folder ${folder}`);
  }

  named(fileName: string): readonly string[] {
    return this.placed(`name ${fileName}`);
  }

  withExtension(extension: string): readonly string[] {
    return this.placed(`extension ${extension}`);
  }

  importersOf(path: string): readonly string[] {
    return this.placed(`import ${path}`);
  }

  /** The files whose texts have not been given. */
  get absent(): string[] {
    return [...this.files.keys()].filter((path) => !this.texts.has(path));
  }

  saveWords(): SavedWords {
    const positions = new Map([...this.files.keys()].map((path, position) => [path, position]));
    const words = [...this.asked.keys()].map((key): [string, number[]] => [
      key,
      this.filesWith(key).map((path) => positions.get(path) ?? 0),
    ]);
    return { files: [...this.files.values()].map(({ path, hash }) => [path, hash]), words };
  }

  restoreWords({ files, words }: SavedWords): void {
    this.savedHashes = new Map(files);
    for (const [key, positions] of words) {
      this.asked.set(
        key,
        positions.flatMap((position) => files[position]?.[0] ?? []),
      );
    }
  }

  private isAsked = false;

  /** For the files that are not indexed, what was saved still holds. */
  private filesWith(key: string): string[] {
    const [language = '', word = ''] = key.split(AND);
    const isLeft = (path: string): boolean =>
      !this.indexed.has(path) && this.familyOf(this.files.get(path)?.language ?? '') === language;
    const saved = this.asked.get(key)?.filter(isLeft);
    const left = saved || this.indexed.size === this.files.size ? [] : [...this.files.keys()].filter(isLeft);
    const needed = left.filter((path) => !this.texts.has(path));
    if (needed.length > 0) {
      throw new TextsNeeded(needed);
    }
    for (const source of left.flatMap((path) => this.texts.get(path) ?? [])) {
      this.index(language, source);
    }
    this.isAsked = true;
    this.asked.set(key, saved ?? []);
    return [...(saved ?? []), ...this.indexOf(language).filesWith(word)].sort();
  }

  private index(language: string, { path, text }: SourceText): void {
    this.indexed.add(path);
    this.indexOf(language).replace(path, undefined, text);
  }

  private indexOf(language: string): WordIndex {
    return remember(this.indexes, this.familyOf(language), () => new WordIndex());
  }

  private invalidateWords(language: string, text: string): void {
    const family = this.familyOf(language);
    for (const word of wordsIn(text)) {
      this.queries.invalidate('word', family + AND + word);
    }
  }

  private replace(path: string, next: ProjectFile | undefined): void {
    const { queries, files } = this;
    const before = files.get(path);
    if (next) {
      files.set(path, next);
    } else {
      files.delete(path);
    }
    for (const kind of before?.hash === next?.hash ? ['role', 'links'] : ['hash', 'role', 'links']) {
      queries.invalidate(kind, path);
    }
    const [old, now] = [placesOf(before), placesOf(next)];
    for (const key of [...old, ...now].filter((place) => old.has(place) !== now.has(place))) {
      remember(this.places, key, () => new Set())[now.has(key) ? 'add' : 'delete'](path);
      queries.invalidate('place', key);
    }
    if (before && before.hash !== next?.hash) {
      this.forgetText(before);
    } else if (!before && this.isAsked) {
      // The saved words have lost it while it was away.
      this.savedHashes.delete(path);
    }
  }

  private forgetText({ path, language }: ProjectFile): void {
    const text = this.texts.get(path)?.text;
    this.texts.delete(path);
    this.savedHashes.delete(path);
    this.indexOf(language).replace(path, this.indexed.delete(path) ? text : undefined, undefined);
    this.invalidateWords(language, text ?? '');
    for (const key of text === undefined ? this.asked.keys() : []) {
      this.queries.invalidate('word', key);
    }
  }
}

function placesOf(file: ProjectFile | undefined): Set<string> {
  const imported = Object.values(file?.links ?? {}).flatMap((paths) => paths.map((path) => `import ${path}`));
  return new Set(
    file && [
      // A folder of templates is no package.
      ...(file.language === TEMPLATE ? [] : [`folder ${posix.dirname(file.path)}`]),
      `name ${posix.basename(file.path)}`,
      `extension ${posix.extname(file.path).toLowerCase()}`,
      ...imported,
    ],
  );
}
