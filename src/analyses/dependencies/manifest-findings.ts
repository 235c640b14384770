import { remember } from '../../base/collections';
import { type Claim, FindingMaker, findingAt } from '../../code/findings/make-finding';
import { digest } from '../../platform/hash';
import type { Finding, Location } from '../../report/finding';
import { masked } from '../../report/masked';
import { DEPENDENCIES_CATEGORY } from '../../report/package-findings';
import type { Masker } from '../../workspace/snapshot-types';
import { entranceOf, type Use } from './package-tree';
import { filesOf } from './projects';

export type PackageClaim = Omit<Claim, 'origin' | 'category'> & { ruleId: string };

/** Places findings about packages. An id leaves out lines and versions, so a dismissal survives an edit. */
export class ManifestFindings {
  private readonly makers = new Map<string, FindingMaker>();

  constructor(private readonly masker: Masker) {}

  /** On the line that asks for the package, or for the direct dependency that brings it in. */
  about(use: Use, claim: PackageClaim): Finding {
    const entrance = use.declarations.length > 0 ? use : entranceOf(use);
    return this.at(placeOf(entrance), claim, [use.node.name, entrance.node.name]);
  }

  /** `subject` tells apart the findings of one rule in one file. */
  at(place: Location, claim: PackageClaim, subject: readonly string[]): Finding {
    const { file, line, column, endLine, endColumn } = place;
    const location = { file, line, column, endLine, endColumn };
    const whole: Claim = {
      ...claim,
      origin: 'rule',
      category: DEPENDENCIES_CATEGORY,
      title: this.masker.text(claim.title),
      description: this.masker.text(claim.description),
      remediation: this.masker.text(claim.remediation),
    };
    const id = digest(claim.ruleId, file, subject).slice(0, 16);
    const text = this.masker.file(file);
    if (text === undefined) {
      return { ...findingAt(whole, location, masked``, 0), id };
    }
    const maker = remember(this.makers, file, () => new FindingMaker(file, text));
    const span = { start: maker.lines.offsetOf(line, column), end: maker.lines.offsetOf(endLine, endColumn) };
    const finding = findingAt(whole, location, maker.snippetOf(maker.widen(span)), 0);
    return { ...finding, id, excerpt: maker.excerptOf(location) };
  }
}

/** The start of the project's first file, for a package that no manifest names. */
export function placeOf({ declarations, project }: Use): Location {
  const declaration = declarations.find(({ kind }) => kind !== 'development') ?? declarations[0];
  return declaration ?? { file: filesOf(project)[0] ?? '', line: 1, column: 1, endLine: 1, endColumn: 1 };
}

/** As Markdown code. */
export function code(text: string): string {
  return `\`${text.replace(/\s+/g, ' ').replaceAll('`', "'")}\``;
}

/** Someone else's words, on one line and without markup. */
export function plainText(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>#|]/g, '\\$&');
}

/** A sentence on why the package is here. Empty for a direct dependency, or if the files do not say. */
export function describeWay({ chain, node }: Use): string {
  const names = [...chain.map((use) => use.node.name), node.name];
  return chain.length === 0 ? '' : `It comes in through ${names.map(code).join(' → ')}.`;
}
