import { name } from '../../../code/ir/build';
import type { Expression, Span, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import type { SourceText } from '../../../code/model/file-model';
import { ANY_NAMESPACE, kindOf, lastName, type NameKind, Names } from '../names';

const GLOBAL_VARIABLES = /\bglobal\s+(\$[^;]{1,400});|\$GLOBALS\[\s*['"](\w+)/g;

const DECLARATION = /^(?:class|interface|trait|enum)_declaration$/;

/** What holds for a whole file: its declarations, and the name that it has for each thing that it uses. */
export class FileScope {
  readonly names = new Names();
  /** The text outside PHP's tags, in order. The grammar puts it wherever it happens to be. */
  readonly inlineTexts: SyntaxNode[] = [];
  /** The variables that some function of the file shares with the top level, without their `$`. */
  readonly globals: ReadonlySet<string>;
  /** The class that `Route::controller` has last named. */
  controller: SyntaxNode | undefined;
  /** Where the statements start that follow `<?=`. */
  private readonly echoed = new Set<number>();
  private readonly ownNames = new Set<string>();
  private readonly declared = new Map<string, Statement>();
  /** For each of the file's names, the specifier that it stands for. */
  private readonly meanings = new Map<string, string>();

  constructor(
    root: SyntaxNode,
    readonly source: SourceText,
  ) {
    this.collect(root);
    this.globals = new Set(
      [...source.text.matchAll(GLOBAL_VARIABLES)].flatMap(
        ([, list, key = '']) => (list ?? key).match(/\w+/g) ?? [],
      ),
    );
  }

  get declarations(): Statement[] {
    return [...this.declared.values()];
  }

  get hasMarkup(): boolean {
    return this.inlineTexts.some(({ text }) => text.includes('<'));
  }

  isEchoed({ start }: Span): boolean {
    return this.echoed.has(start);
  }

  /** Of several declarations of one name, as in the branches of a condition, each is kept, and the first is meant. */
  declare(at: Span, identifier: string, value: Expression): void {
    const known = this.declared.get(identifier);
    const isTaken = known?.kind === 'declare' && known.value?.kind !== 'import';
    const own = isTaken ? `${identifier}~${this.declared.size}` : identifier;
    this.declared.set(own, {
      kind: 'declare',
      at: { start: at.start, end: at.end },
      name: own,
      value,
      lazy: true,
    });
  }

  declareOwn(kind: NameKind, at: SyntaxNode, value: Expression): void {
    this.declare(at, this.nameFor(this.names.own(kind, at.text)), value);
  }

  /** A class, a function or a constant as the code writes it. */
  reference(kind: NameKind, at: Span, written: string): Expression {
    return this.imported(at, this.names.resolve(kind, written));
  }

  /** A class that a route names in a string, without its namespace. */
  controllerNamed(at: Span, written: string): Expression {
    return this.imported(at, ANY_NAMESPACE + written.replace(/^\\/, ''));
  }

  imported(at: Span, specifier: string): Expression {
    const identifier = this.nameFor(specifier);
    const isFree = kindOf(specifier) !== 'class' && !specifier.includes('\\');
    if (!isFree && !this.declared.has(identifier)) {
      this.declare(at, identifier, { kind: 'import', start: at.start, end: at.end, specifier });
    }
    return name(at, identifier);
  }

  /** Its last name, unless that already means something else. */
  private nameFor(specifier: string): string {
    const short = lastName(specifier);
    // Other files find a class by its name, so what it extends under an alias must not take that.
    const known =
      this.meanings.get(short) ?? (this.ownNames.has(short) ? this.names.own('class', short) : specifier);
    this.meanings.set(short, known);
    const isSame = known === specifier || (kindOf(known) === kindOf(specifier) && kindOf(known) !== 'class');
    return isSame ? short : `\\${specifier}`;
  }

  private collect(node: SyntaxNode): void {
    if (DECLARATION.test(node.type)) {
      this.ownNames.add(node.field('name')?.text ?? '');
    } else if (node.type === 'text') {
      this.inlineTexts.push(node);
    } else if (node.type === 'php_tag' && node.text === '<?=') {
      const gap = /(?:\s|\/\*.*?\*\/)*/y;
      gap.lastIndex = node.end;
      gap.test(this.source.text);
      this.echoed.add(gap.lastIndex);
    }
    for (const child of node.children) {
      this.collect(child);
    }
  }
}
