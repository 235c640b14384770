import { coversFile } from '../../analyses/scope';
import { plural } from '../../base/format';
import type { ImportEdge, SymbolUses } from '../../report/details/architecture';
import { compareText } from '../../report/finding';
import type { ReportOf } from '../../report/report';
import { describeScope } from '../../report/wording';

type Architecture = Pick<ReportOf<'architecture'>, 'scope' | 'outcome'> & {
  details: Pick<ReportOf<'architecture'>['details'], 'imports' | 'depth'>;
};

export interface Dependents {
  /** The imports that lead into the scope from outside it. */
  imports: ImportEdge[];
  /** The answer in a sentence, and what it leaves out. */
  summary: string;
}

export function describeUses({ name, isMember, uses }: SymbolUses, outcome: Architecture['outcome']): string {
  const files = new Set(uses.map(({ file }) => file)).size;
  const sentences = [
    files === 0
      ? `Nothing uses ${name}.`
      : `${plural(uses.length, 'use')} of ${name} in ${plural(files, 'file')}.`,
    isMember && files > 0 && 'A method is found by its name, so some may be another’s.',
    outcome !== 'complete' && 'Some files could not be read, so there may be more.',
  ];
  return sentences.filter(Boolean).join(' ');
}

export function dependentsIn({ scope, outcome, details }: Architecture): Dependents {
  const subject = describeScope(scope);
  const imports = details.imports
    .filter(({ from, to }) => coversFile(scope, to) && !coversFile(scope, from))
    .sort((a, b) => compareText(a.from, b.from) || a.line - b.line);
  const importers = new Set(imports.map(({ from }) => from)).size;
  const { languages } = details.depth;
  const unparsed = languages.filter(({ depth }) => depth === 'text').map(({ name }) => name);

  if (importers === 0 && unparsed.length === languages.length) {
    const kind = unparsed.length > 0 ? `the ${unparsed.join(' and ')} there` : 'files of this kind';
    return { imports, summary: `Pollux cannot tell what depends on ${subject}: it does not parse ${kind}.` };
  }
  const verb = imports.some(({ kind }) => kind === 'same-package') ? 'use' : 'import';
  const sentences = [
    importers === 0
      ? `No other file imports ${subject}.`
      : `${plural(importers, `file ${verb}s`, `files ${verb}`)} ${subject}.`,
    unparsed.length > 0 && `Its ${unparsed.join(' and ')} was not parsed.`,
    outcome !== 'complete' && 'Some files could not be read, so there may be more.',
  ];
  return { imports, summary: sentences.filter(Boolean).join(' ') };
}
