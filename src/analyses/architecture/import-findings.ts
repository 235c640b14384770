import { posix } from 'node:path';
import { plural } from '../../base/format';
import { LineMap } from '../../base/line-map';
import { type Claim, findingAt } from '../../code/findings/make-finding';
import type { Loop, LoopStrength } from '../../code/graph/loops';
import type { ResolvedImport } from '../../code/imports/import-graph-types';
import { paced } from '../../platform/paced';
import type { Cycle } from '../../report/details/architecture';
import type { Finding } from '../../report/finding';
import { type MaskedText, sliceMasked } from '../../report/masked';
import type { Masker, Snapshot } from '../../workspace/snapshot-types';
import type { Violation } from './layer-rules';

const FILES_IN_TITLE = 4;
const MAX_STATEMENT_LENGTH = 400;

const LOOP_CLAIMS: Record<LoopStrength, Pick<Claim, 'severity' | 'title'> & { effect: string }> = {
  'load-time': {
    severity: 'low',
    title: 'Import cycle',
    effect: 'None of these files can be understood, tested or loaded without the others.',
  },
  deferred: {
    severity: 'info',
    title: 'Import cycle through a deferred import',
    effect:
      'The loop closes only after loading, so it is no danger at start-up, but it ties the files together.',
  },
  'type-only': {
    severity: 'info',
    title: 'Type-only import cycle',
    effect: 'The loop closes only through types, so nothing of it is left at run time.',
  },
};

export async function describeLoop(
  { strength, steps, tangle }: Loop<ResolvedImport>,
  snapshot: Snapshot,
  masker: Masker,
): Promise<{ cycle: Cycle; findings: Finding[] }> {
  const quoted = await Promise.all(
    steps.map(async (edge) => ({ edge, code: await statementOf(edge, snapshot, masker) })),
  );
  const files = steps.map(({ from }) => from);
  const { effect, ...claim } = LOOP_CLAIMS[strength];
  const route = [...files, ...files.slice(0, 1)].map((file) => `\`${file}\``).join(' → ');
  const wider =
    tangle.length > files.length
      ? ` It is the shortest loop among ${plural(tangle.length, 'file')} that all reach each other.`
      : '';
  return {
    cycle: {
      files,
      typeOnly: strength === 'type-only',
      deferred: strength === 'deferred',
      steps: quoted.map(({ edge, code }) => ({ from: edge.from, to: edge.to, line: edge.line, code })),
      tangle,
    },
    findings: quoted.slice(0, 1).map(({ edge, code }) =>
      importFinding(edge, code, {
        ...claim,
        ruleId: 'architecture/cycle',
        title: `${claim.title}: ${files
          .slice(0, FILES_IN_TITLE)
          .map((file) => posix.basename(file))
          .join(' → ')}`,
        description: `${route}\n\n${effect}${wider}`,
        remediation: 'Move what the files share into a file of its own, or pass it in from the caller.',
      }),
    ),
  };
}

export async function violationFinding(
  { edge, fromLayer, toLayer }: Violation,
  snapshot: Snapshot,
  masker: Masker,
): Promise<Finding> {
  return importFinding(edge, await statementOf(edge, snapshot, masker), {
    ruleId: 'architecture/layer',
    severity: 'medium',
    title: `Layer "${fromLayer}" may not import "${toLayer}"`,
    description: `This file imports \`${edge.to}\`, which the project’s layer rules forbid.`,
    remediation: 'Move the shared code to a lower layer, or have the upper layer pass it in.',
  });
}

function importFinding(
  edge: ResolvedImport,
  code: MaskedText,
  claim: Omit<Claim, 'origin' | 'category'>,
): Finding {
  const { from: file, line, column, endLine, endColumn } = edge;
  const location = { file, line, column, endLine, endColumn };
  // One statement can import several files, so the target tells them apart.
  return findingAt({ ...claim, origin: 'rule', category: 'architecture' }, location, code, edge.to);
}

/** Only the statement is quoted, since its file may not have been searched for secrets. */
async function statementOf(edge: ResolvedImport, snapshot: Snapshot, masker: Masker): Promise<MaskedText> {
  const text = (await snapshot.read(edge.from))?.text ?? '';
  return paced(() => {
    const lines = new LineMap(text);
    const statement = text.slice(
      lines.offsetOf(edge.line, edge.column),
      lines.offsetOf(edge.endLine, edge.endColumn),
    );
    return sliceMasked(masker.text(statement.replace(/\r\n?/g, '\n')), 0, MAX_STATEMENT_LENGTH);
  });
}
