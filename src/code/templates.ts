// Templates. What a file's text means depends on who renders it, so a template is not in a language by itself.
// A *reading* is one template as one engine sees it. It has a path of its own, and is a file to the code model.
import type { ModuleDefinition } from './ir/ir';
import type { Lazy } from './language';

/** Stands for the language of a file that only a template engine can read. */
export const TEMPLATE = 'template';
/** A reading's one function. Its one parameter holds the template's variables. */
export const RENDER = '%render';
/** Any engine may be given a file with one of these. */
export const COMMON_EXTENSIONS = ['.html', '.htm', '.xhtml', '.tpl', '.tmpl'];

export interface TemplateEngine {
  /** As rules spell it. */
  readonly name: string;
  /** Besides the common ones. */
  readonly extensions: readonly string[];
  /** Tells its templates among files with a common extension. Without it, it reads none of those. */
  readonly sign?: RegExp;
  /** What a template holds if it reads the request by itself. */
  readonly readsRequest?: RegExp;
  /** What a file holds if it defines a template under this name. */
  readonly defining?: (name: string) => string;
  /** The end of a template's path, where its name is written otherwise. */
  readonly pathOf?: (name: string) => string;
  readonly reader: Lazy<TemplateReader>;
}

export interface TemplateSource {
  readonly file: string;
  readonly engine: string;
  readonly text: string;
  /** False where the engine's automatic escaping is turned off. */
  readonly escapes: boolean;
  /** It is a text in code. Then what it leaves unescaped is in its result, and may or may not reach a page. */
  readonly isConstant: boolean;
  /** Lowers code of the language that such a file name stands for. */
  lower(fileName: string, code: string): ModuleDefinition | undefined;
}

export type TemplateReader = (source: TemplateSource) => ModuleDefinition;

export interface Reading {
  /** For a constant template, the file that renders it. */
  file: string;
  language: string;
  engine: string;
  /** The extensions of the files that are escaped, if not all are. */
  escapedIn?: readonly string[] | undefined;
  constant?: string | undefined;
}

const PART = '\u0001';
const ALL = '*';

export function pathOfReading({ file, language, engine, escapedIn, constant }: Reading): string {
  const text = constant === undefined ? [] : [Buffer.from(constant).toString('base64url')];
  return [file, language, engine, escapedIn?.join() ?? ALL, ...text].join(PART);
}

/** Undefined for the path of a real file. */
export function readingAt(path: string): Reading | undefined {
  if (!path.includes(PART)) {
    return undefined;
  }
  const [file = '', language = '', engine = '', escaped = '', text] = path.split(PART);
  return {
    file,
    language,
    engine,
    escapedIn: escaped === ALL ? undefined : escaped.split(',').filter(Boolean),
    constant: text === undefined ? undefined : Buffer.from(text, 'base64url').toString(),
  };
}

export function realFileOf(path: string): string {
  return readingAt(path)?.file ?? path;
}
