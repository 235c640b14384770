// Gives a module's variables their values, from defaults, files of values and the modules that call it.
import { posix } from 'node:path';
import { remember } from '../../../base/collections';
import type { Deadline } from '../../../code/syntax/deadline';
import { parserFor } from '../../../code/syntax/grammars';
import type { Unit } from '../job';
import { readDocuments, withJsonRead } from '../readers/documents';
import { byModule, folderCalled, holdsValues } from '../units';
import {
  entriesOf,
  fieldOf,
  type Reading,
  type Resource,
  rebuilt,
  SyntaxFault,
  unknownAt,
  type Value,
} from '../values';
import { expressionOf, instancesOf } from './blocks';
import { evaluate, type Scope } from './evaluate';
import { type Block, type Body, parseHcl, type Syntax } from './hcl';

type Inputs = [string, Value | undefined][];
type Reader = (path: string, text: string, deadline: Deadline) => Reading;

const LOADED_ALWAYS = /(?:^|\/)terraform\.tfvars|\.auto\.tfvars/;
const MAX_USES = 200;

/** Each file is parsed once, however many units it serves. */
export async function terraformReaders(texts: ReadonlyMap<string, string>): Promise<(unit: Unit) => Reader> {
  const parser = await parserFor('hcl');
  const parsed = new Map<string, ReturnType<typeof parseHcl>>();
  return ({ paths, context }) => {
    const modules = byModule([...paths, ...context]);
    return (path, text, deadline) => {
      if (isJson(path)) {
        return { resources: readDocuments(path, text).flatMap(jsonResources) };
      }
      const bodyOf = (file: string): ReturnType<typeof parseHcl> =>
        remember(parsed, file, () => parseHcl(parser, isJson(file) ? '' : (texts.get(file) ?? ''), deadline));
      const { blocks, gap } = bodyOf(path);
      const declared = blocks.filter((block) => typeOf(block) !== undefined);
      const scopes =
        declared.length > 0 ? new Uses(modules, bodyOf, texts, deadline).of(posix.dirname(path)) : [];
      const resources = scopes
        .slice(0, MAX_USES)
        .flatMap((scope) =>
          declared.flatMap((block) =>
            instancesOf(block, scope).map((value) => ({ type: typeOf(block) ?? '', value })),
          ),
        );
      return { resources, gap: gap ?? (scopes.length > MAX_USES ? 0 : undefined) };
    };
  };
}

function isJson(path: string): boolean {
  return /\.json$/i.test(path);
}

function typeOf({ type, labels: [label] }: Block): string | undefined {
  return type === 'resource'
    ? label
    : type === 'data'
      ? `data.${label}`
      : type === 'module'
        ? type
        : undefined;
}

/** The expressions in Terraform's JSON form are not worked out. */
function jsonResources(document: Value): Resource[] {
  const read = rebuilt(document, (value) =>
    value.kind === 'text'
      ? value.text.startsWith('${')
        ? unknownAt(value)
        : withJsonRead(value)
      : undefined,
  );
  return ['resource', 'data'].flatMap((section) =>
    entriesOf(fieldOf(read, section)).flatMap(([type, named]) =>
      entriesOf(named).map(([, value]) => ({ type: section === 'data' ? `data.${type}` : type, value })),
    ),
  );
}

/** One scope for each way in which a module is used. */
class Uses {
  private readonly known = new Map<string, Scope[]>();

  constructor(
    private readonly modules: ReadonlyMap<string, string[]>,
    private readonly bodyOf: (path: string) => Body,
    private readonly texts: ReadonlyMap<string, string>,
    private readonly deadline: Deadline,
  ) {}

  of(folder: string): Scope[] {
    const known = this.known.get(folder);
    if (known) {
      return known;
    }
    // Modules that call each other end here.
    this.known.set(folder, [this.scopeOf(folder, [])]);
    const calls = [...this.modules].flatMap(([caller]) =>
      this.blocksOf(caller, 'module').flatMap((block) => {
        const source = /^"(\..*)"$/.exec(expressionOf(block, 'source')?.text ?? '')?.[1];
        return source && folderCalled(`${caller}/.tf`, source) === folder ? { caller, block } : [];
      }),
    );
    const inputs = calls.flatMap(({ caller, block }) =>
      this.of(caller).flatMap((scope) => instancesOf(block, scope).map(entriesOf)),
    );
    const scopes = (calls.length > 0 ? inputs : this.valueSets(folder))
      .slice(0, MAX_USES + 1)
      .map((given) => this.scopeOf(folder, given));
    this.known.set(folder, scopes);
    return scopes;
  }

  private blocksOf(folder: string, type: string): Block[] {
    return (this.modules.get(folder) ?? []).flatMap((path) =>
      this.bodyOf(path).blocks.filter((block) => block.type === type),
    );
  }

  /** Each file that must be named with `-var-file` is one more way to deploy. */
  private valueSets(folder: string): Inputs[] {
    const files = (this.modules.get(folder) ?? []).filter(holdsValues);
    const isAlways = (path: string): boolean => LOADED_ALWAYS.test(path) && posix.dirname(path) === folder;
    const always = files
      .filter(isAlways)
      .sort((a, b) => Number(a.includes('.auto.')) - Number(b.includes('.auto.')))
      .flatMap((path) => this.valuesIn(path));
    const chosen = files.filter((path) => !isAlways(path)).map((path) => [...always, ...this.valuesIn(path)]);
    return chosen.length > 0 ? chosen : [always];
  }

  private valuesIn(path: string): Inputs {
    if (!isJson(path)) {
      const scope = this.scopeOf('', []);
      return this.bodyOf(path).attributes.map(({ name, expression }) => [name, evaluate(expression, scope)]);
    }
    try {
      return readDocuments(path, this.texts.get(path) ?? '').flatMap(entriesOf);
    } catch (error) {
      // The file's own check names the fault.
      if (error instanceof SyntaxFault) {
        return [];
      }
      throw error;
    }
  }

  private scopeOf(folder: string, inputs: Inputs): Scope {
    const values = new Map(inputs.map(([name, value]) => [`var.${name}`, value]));
    const expressions = new Map<string, Syntax | undefined>([
      ...this.blocksOf(folder, 'variable').map(
        (block) => [`var.${block.labels[0]}`, expressionOf(block, 'default')] as const,
      ),
      ...this.blocksOf(folder, 'locals')
        .flatMap(({ attributes }) => attributes)
        .map(({ name, expression }) => [`local.${name}`, expression] as const),
    ]);
    const scope: Scope = {
      bindings: new Map(),
      deadline: this.deadline,
      lookUp(root, name, at) {
        const key = `${root}.${name}`;
        if (!values.has(key)) {
          // So it stays if nothing defines it, or it defines itself.
          values.set(key, unknownAt(at));
          if (expressions.get(key)) {
            values.set(key, evaluate(expressions.get(key), scope));
          }
        }
        return values.get(key);
      },
    };
    return scope;
  }
}
