// Which file a template's name stands for, and which engine reads it.
import { posix } from 'node:path';
import * as z from 'zod';
import { extensionOf } from '../language';
import { COMMON_EXTENSIONS, pathOfReading, type Reading, type TemplateEngine } from '../templates';
import { AND, type Sources } from './sources';

/** Where frameworks look, unless they are told otherwise. */
const USUAL_FOLDER =
  /(^|\/)(_?views?|_?templates?|partials|_?includes|layouts|pages|jsps?|jinja2|webapp|WEB-INF)\/$/i;

export type EnginesByLanguage = ReadonlyMap<string, readonly TemplateEngine[]>;

export interface TemplateQuery {
  language: string;
  /** The first that fits a file reads it. Default: all of the language's. */
  engines?: readonly string[] | undefined;
  /** The file that names it. */
  from: string;
  /** A template may name another by its way from there. */
  isRelative?: boolean;
  /** The name starts below a folder that is called so. */
  folder?: string | undefined;
  extension?: string | undefined;
}

type Found = Pick<Reading, 'file' | 'language' | 'engine'>;

export class TemplateFiles {
  /** The readings of a file that read the request by themselves. */
  readonly readingRequest: (path: string) => string[];
  private readonly holding: (key: string) => string[];

  constructor(
    private readonly sources: Sources,
    private readonly engines: EnginesByLanguage,
  ) {
    const schema = z.array(z.string());
    this.readingRequest = (file) =>
      [...engines].flatMap(([language, own]) => {
        const engine = own.find(
          (other) =>
            other.readsRequest && this.fits(other, file) && sources.matches(file, other.readsRequest),
        );
        return engine ? pathOfReading({ file, language, engine: engine.name }) : [];
      });
    this.holding = sources.queries.define('templates-with', {
      compute: (key) => {
        const [language = '', text = ''] = key.split(AND);
        const own = engines.get(language) ?? [];
        return extensionsOf(own)
          .flatMap((ending) =>
            sources
              .withExtension(extensionOf(`name${ending}`))
              .filter((path) => path.toLowerCase().endsWith(ending)),
          )
          .filter((path) => sources.text(path)?.text.includes(text));
      },
      schema,
    });
  }

  /** Those whose text has this in it. */
  with(text: string, query: Pick<TemplateQuery, 'language' | 'engines'>): Found[] {
    return this.holding(query.language + AND + text).flatMap((file) => this.read(file, query));
  }

  /** Of the files whose paths end in the name, the likeliest. */
  named(written: string, query: TemplateQuery): Found[] {
    const engines = this.enginesOf(query);
    // A part of a template is named after `::`.
    const name = engines[0]?.pathOf?.(written) ?? written.split('::')[0]?.trim() ?? '';
    const endings = query.extension ? [query.extension] : extensionsOf(engines);
    const [best] = this.candidates(name, endings, query).flatMap((file) => this.read(file, query));
    if (best) {
      return [best];
    }
    // Pages often each define a part of one name, and then nothing says which is meant.
    const defining = engines.flatMap((engine) =>
      engine.defining ? this.with(engine.defining(name), query) : [],
    );
    return new Set(defining.map(({ file }) => file)).size === 1 ? defining.slice(0, 1) : [];
  }

  /** A component is code and template in one file, and is named like those that use it. */
  component(name: string, from: string): string[] {
    return this.candidates(name, [extensionOf(from)], { from }).slice(0, 1);
  }

  /** The likeliest first. */
  private candidates(
    name: string,
    extensions: readonly string[],
    { from, isRelative, folder }: Omit<TemplateQuery, 'language'>,
  ): string[] {
    const tail = `/${posix.normalize(name).replace(/^(\.*\/)+/, '')}`;
    const beside = isRelative || name.startsWith('.') ? posix.join(posix.dirname(from), name) : undefined;
    const ranked = ['', ...extensions].flatMap((ending) =>
      this.sources
        .named(posix.basename(tail) + ending)
        .filter((file) => `/${file}`.endsWith((folder ? `/${folder}` : '') + tail + ending))
        .map((file) => {
          const start = file.slice(0, file.length + 1 - (tail + ending).length);
          const isBeside = file !== from && file === `${beside}${ending}`;
          return {
            file,
            rank: [
              Number(isBeside),
              Number(USUAL_FOLDER.test(start)),
              sharedFolders(from, file),
              -start.split('/').length,
            ],
          };
        }),
    );
    return ranked.sort((a, b) => compareRanks(b.rank, a.rank)).map(({ file }) => file);
  }

  private enginesOf({ language, engines }: Pick<TemplateQuery, 'language' | 'engines'>): TemplateEngine[] {
    const own = this.engines.get(language) ?? [];
    return engines ? engines.flatMap((name) => own.filter((engine) => engine.name === name)) : [...own];
  }

  private read(file: string, query: Pick<TemplateQuery, 'language' | 'engines'>): Found[] {
    const engine = this.enginesOf(query).find((other) => this.fits(other, file));
    return engine ? [{ file, language: query.language, engine: engine.name }] : [];
  }

  private fits({ extensions, sign }: TemplateEngine, file: string): boolean {
    const extension = extensionOf(file);
    return (
      extensions.some((ending) => file.toLowerCase().endsWith(ending)) ||
      (sign !== undefined && COMMON_EXTENSIONS.includes(extension) && this.sources.matches(file, sign))
    );
  }
}

function extensionsOf(engines: readonly TemplateEngine[]): string[] {
  return [...new Set([...engines.flatMap(({ extensions }) => extensions), ...COMMON_EXTENSIONS])];
}

function sharedFolders(a: string, b: string): number {
  const others = b.split('/');
  const differing = a.split('/').findIndex((part, position) => part !== others[position]);
  return differing === -1 ? 0 : differing;
}

function compareRanks(a: readonly number[], b: readonly number[]): number {
  return a.map((value, position) => value - (b[position] ?? 0)).find(Boolean) ?? 0;
}
