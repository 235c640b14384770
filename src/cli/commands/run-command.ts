import { oneLine, printableJson } from '../../base/printable';
import { definitionPath } from '../../config/team-analyses/definition';
import {
  type DefinitionFault,
  describeFault,
  listTeamAnalyses,
  type TeamAnalyses,
} from '../../config/team-analyses/list-team-analyses';
import { maskText } from '../../workspace/secrets/mask';
import { EXIT } from '../exit-code';
import { prepareHost } from '../host';
import { checkOutput, writeOutput } from '../io/output';
import type { Options } from '../options';
import { runAnalysis } from './analysis-command';

/** Returns the exit code. */
export async function runOrList(
  name: string | undefined,
  paths: string[],
  options: Options,
): Promise<number> {
  const listed = await listTeamAnalyses((await prepareHost(options)).root);
  if (name === undefined) {
    await checkOutput(options.output);
    await writeOutput(formatList(listed, options), options.output);
    return reportFaults(listed.faults);
  }
  const faults = listed.faults.filter(({ file }) => file === definitionPath(name));
  return faults.length > 0
    ? reportFaults(faults)
    : runAnalysis({ type: 'custom', own: { name }, paths }, options);
}

/** A line each, without a prefix, so that terminals and CI can link to the place. */
function reportFaults(faults: readonly DefinitionFault[]): number {
  for (const fault of faults) {
    process.stderr.write(`${oneLine(maskText(describeFault(fault)))}\n`);
  }
  return faults.length > 0 ? EXIT.usage : EXIT.ok;
}

function formatList({ analyses, faults }: TeamAnalyses, { format }: Options): string {
  const rows = analyses.map(({ name, title, description }) => ({
    name,
    title: maskText(title),
    description: maskText(description),
  }));
  if (format === 'json') {
    const shownFaults = faults.map((fault) => ({ ...fault, message: maskText(fault.message) }));
    return printableJson({ analyses: rows, faults: shownFaults });
  }
  if (rows.length === 0 && faults.length === 0) {
    return `There are no analyses. Each is a file such as ${definitionPath('NAME')}.\n`;
  }
  const width = Math.max(0, ...rows.map(({ name }) => name.length));
  return rows
    .map(
      ({ name, title, description }) => `${name.padEnd(width)}  ${title}${description && `: ${description}`}`,
    )
    .map((line) => `${oneLine(line)}\n`)
    .join('');
}
