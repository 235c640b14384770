// A project's code, as queries: whoever asks about a part of it is computed again when that part changes.
import type { ModuleDefinition, Span } from '../ir/ir';
import { TEMPLATE } from '../templates';
import { bindFile } from './bind';
import { cyclesOf } from './cycles';
import {
  type ClassModel,
  type Declaration,
  type FileModel,
  type FunctionModel,
  fileOf,
  type Signature,
  type SourceText,
} from './file-model';
import { type Fingerprint, fingerprintOf } from './fingerprint';
import type { Queries } from './queries';
import type { FileHeader, Semantics } from './semantics';
import { AND, ofTwo, Sources } from './sources';
import { type EnginesByLanguage, TemplateFiles } from './template-files';
import { signatureOf } from './walk';

export interface Lowered {
  /** Missing if the file could not be parsed in time. */
  module?: ModuleDefinition;
  /** `partly` has syntax that the parser could not follow, and `cut` is nested too deeply or too slow to parse. */
  parsed: 'wholly' | 'partly' | 'cut';
}

export interface Frontend {
  readonly engines: EnginesByLanguage;
  familyOf(language: string): string;
  semantics(language: string): Semantics;
  lower(source: SourceText): Lowered;
}

export interface FunctionCode extends FunctionModel {
  file: string;
  fingerprint: Fingerprint;
}

type Ask<T> = (argument: string) => T;

/** Of a view's argument, the part after the file. */
export function second(argument: string): string {
  return argument.split(AND)[1] ?? '';
}

export class Program extends Sources {
  /** Asking for it ties the asker to the file's whole text. */
  readonly parse: Ask<{ model?: FileModel; parsed: Lowered['parsed'] }>;
  readonly function: Ask<FunctionCode | undefined>;
  /** True if the file is nested too deeply, or was too slow to parse. */
  readonly isCut: Ask<boolean>;
  readonly signature: Ask<Signature | undefined>;
  readonly class: Ask<ClassModel | undefined>;
  readonly declaration: (path: string, name: string) => Declaration | undefined;
  readonly templates: TemplateFiles;
  private readonly headers: Ask<FileHeader | undefined>;
  private readonly assigning: Ask<boolean | undefined>;

  constructor(
    queries: Queries,
    private readonly frontend: Frontend,
  ) {
    super(queries, (language) => frontend.familyOf(language));
    this.templates = new TemplateFiles(this, frontend.engines);
    this.parse = queries.define('parse', {
      compute: (path) => this.modelOf(path),
      isBulky: true,
      describe: ({ hash, parsed }) => hash + parsed,
    });
    this.function = queries.define('function', {
      compute: (id) => {
        const model = this.parse(fileOf(id)).model?.functions.get(id);
        return model && { ...model, file: fileOf(id), fingerprint: fingerprintOf(model) };
      },
      isBulky: true,
      describe: (code) => code?.fingerprint.takeText() ?? '',
    });
    this.isCut = queries.define('cut', { compute: (path) => this.parse(path).parsed === 'cut' });
    this.signature = this.view(
      'signature',
      (file, id) => {
        const model = file.functions.get(id);
        return model && { ...signatureOf(model), cycle: cyclesOf(file).get(id) };
      },
      fileOf,
    );
    this.class = this.view('class', ({ classes }, id) => classes.get(id), fileOf);
    this.declaration = ofTwo(
      this.view('declaration', ({ declarations }, key) => declarations.get(second(key))),
    );
    this.assigning = this.view('assigns', ({ assigned }, key) => assigned.has(second(key)));
    this.headers = this.view('header', ({ packageName, wildcards = [], exports }) => ({
      packageName,
      wildcards,
      hasExports: exports.size > 0,
    }));
  }

  /** A query for a part of a file's model. The file is the first part of its argument. */
  view<T extends object | string | boolean>(
    kind: string,
    pick: (model: FileModel, argument: string) => T | undefined,
    pathOf = (argument: string): string => argument.split(AND)[0] ?? '',
  ): Ask<T | undefined> {
    return this.queries.define(kind, {
      compute: (argument) => {
        const { model } = this.parse(pathOf(argument));
        return model && pick(model, argument);
      },
      isBulky: true,
      describe: (value) => (typeof value === 'object' ? fingerprintOf([value]).takeText() : String(value)),
    });
  }

  semanticsOf(path: string): Semantics | undefined {
    const role = this.role(path);
    return role && role.language !== TEMPLATE ? this.frontend.semantics(role.language) : undefined;
  }

  header(path: string): FileHeader {
    return this.headers(path) ?? { wildcards: [], hasExports: false };
  }

  /** True if the file assigns a member of this name, or one of its functions such a variable of the top level. */
  assigns(path: string, name: string): boolean {
    return this.assigning(path + AND + name) ?? false;
  }

  /** A place in a function, in terms that outlast edits elsewhere. */
  siteOf(
    { id, fingerprint: { positions } }: Pick<FunctionCode, 'id' | 'fingerprint'>,
    { start, end }: Span,
  ): string {
    return `${id}@${positions.get(start) ?? 0}-${positions.get(end) ?? positions.get(start) ?? 0}`;
  }

  locate(site: string): Span & { file: string } {
    const cut = site.lastIndexOf('@');
    const id = site.slice(0, cut);
    const offsets = [...(this.function(id)?.fingerprint.positions.keys() ?? [])];
    const [start = 0, end = 0] = site
      .slice(cut + 1)
      .split('-')
      .map((position) => offsets[Number(position)]);
    return { file: fileOf(id), start, end };
  }

  private modelOf(path: string): { hash: string; model?: FileModel; parsed: Lowered['parsed'] } {
    const [source, semantics, hash = ''] = [this.text(path), this.semanticsOf(path), this.hash(path)];
    if (!source || !semantics) {
      return { hash, parsed: 'wholly' };
    }
    const { module, parsed } = this.frontend.lower(source);
    return { hash, model: module && bindFile(source, module, semantics), parsed };
  }
}
