import { groupBy } from '../../base/collections';
import { ARCHITECTURE_PARTS, type ArchitecturePart, type Settings } from '../../config/settings';
import { paced, pacedEach, pacedGroupBy } from '../../platform/paced';
import type { ArchitectureDetails, Component } from '../../report/details/architecture';
import { assumeMasked, type MaskedText, masked } from '../../report/masked';
import { estimateTokens } from '../../runtimes/tokens';
import type { FileRoles } from '../../workspace/roles/file-roles';
import { type AnalysisContext, NOTHING_PLANNED, type Planned, type Round } from '../analysis';
import { openingsOf } from '../prompts/source';
import { RECOMMENDATIONS_SHAPE, systemPrompt } from '../prompts/system';
import { TaskBuilder } from '../prompts/task-builder';
import { coversFile } from '../scope';

const TASK_TOKENS = 26_000;
const TOKENS_A_FILE = 1200;
const SHOWN = { dependencies: 8, keyFiles: 3, cycles: 10, violations: 10, packages: 40 };

const SHAPES: Record<Exclude<ArchitecturePart, 'suggestions'>, string> = {
  roles:
    '"components": [{ "path": "a component from the facts", "role": "one sentence", "group": "a name that related components share" }]',
  communication:
    '"communication": [{ "from": "a component", "to": "a component or an outside system", "kind": "http|queue|event|rpc|database|other", "description": "", "file": "path", "line": 12, "snippet": "the code that shows it, verbatim" }]',
  dataFlow: '"dataFlow": "Markdown: how data travels from input to storage and back"',
  state: '"state": "Markdown: where state lives and who may change it"',
  separation: '"separation": "Markdown: where concerns are kept apart, and where they mix"',
  patterns:
    '"patterns": [{ "name": "", "fit": "good|mixed|poor", "description": "why", "files": ["existing paths"] }]',
};

export async function planExplanation(
  context: AnalysisContext,
  round: Round,
  details: ArchitectureDetails,
  roles: FileRoles,
): Promise<Planned> {
  const parts = enabledParts(context.settings);
  const paths = round.masker.paths.filter((path) => coversFile(context.scope, path));
  if (parts.length === 0 || paths.length === 0) {
    return NOTHING_PLANNED;
  }
  const builder = new TaskBuilder(context, round, systemFor(parts));
  const room = builder.room(TASK_TOKENS);
  if (room <= 0) {
    return builder.leaveOut(paths);
  }

  const largestFirst = details.components.toSorted((a, b) => b.lines - a.lines);
  const keyFiles = await keyFilesByComponent(details, roles);
  const facts = describeFacts(details, largestFirst, keyFiles, room / 2);
  const readme = paths.filter((path) => /^readme[^/]*$/i.test(path));
  // Every component's first key file comes before any second one.
  const byRank = [0, 1, 2].flatMap((rank) =>
    largestFirst.flatMap(({ path }) => keyFiles.get(path)?.[rank] ?? []),
  );
  const sourceRoom = room - estimateTokens(facts);
  const source = await paced(() =>
    openingsOf([...readme, ...byRank], round.masker, Math.min(TOKENS_A_FILE, sourceRoom / 3), sourceRoom),
  );
  const instruction = masked`Explain the architecture. The components and their imports were parsed and are right: explain them, and add none.`;
  const toolAdvice = masked`Use imports_of, importers_of and outline to look closer.`;
  return {
    tasks: builder.build([
      {
        label: 'Architecture',
        tier: 'review',
        instruction,
        toolAdvice,
        facts,
        source,
        quotedLists: ['communication'],
      },
    ]),
    leftOut: [],
  };
}

function enabledParts(settings: Settings): ArchitecturePart[] {
  return (Object.keys(ARCHITECTURE_PARTS) as ArchitecturePart[]).filter(
    (part) => settings.architecture.parts[part],
  );
}

function systemFor(parts: readonly ArchitecturePart[]): MaskedText {
  const details = parts.flatMap((part) => (part === 'suggestions' ? [] : SHAPES[part]));
  const fields = [
    '"summary": "Markdown: the architecture in one or two paragraphs"',
    '"findings": []',
    ...(parts.includes('suggestions') ? [RECOMMENDATIONS_SHAPE] : []),
    `"details": { ${details.join(',\n    ')} }`,
  ];
  return systemPrompt(
    'You are a software architect who explains a codebase to its own developers. Be specific, and judge a design by what this project needs.',
    `{ ${fields.join(',\n  ')} }`,
  );
}

/** A component's files, those with the most imports in and out first. */
async function keyFilesByComponent(
  { files, imports, components }: ArchitectureDetails,
  roles: FileRoles,
): Promise<Map<string, string[]>> {
  const degrees = new Map<string, number>();
  await pacedEach(imports, ({ from, to }) => {
    for (const file of [from, to]) {
      degrees.set(file, (degrees.get(file) ?? 0) + 1);
    }
  });
  const longestFirst = components.map(({ path }) => path).sort((a, b) => b.length - a.length);
  const ranked = files
    .filter(({ file, lines }) => lines > 0 && roles.isOwn(file))
    .map(({ file }) => file)
    .sort((a, b) => (degrees.get(b) ?? 0) - (degrees.get(a) ?? 0));
  return pacedGroupBy(ranked, (file) => longestFirst.find((folder) => file.startsWith(folder)) ?? '');
}

/** Built from paths, package names and counts. */
function describeFacts(
  details: ArchitectureDetails,
  components: readonly Component[],
  keyFiles: ReadonlyMap<string, string[]>,
  maxTokens: number,
): MaskedText {
  const dependencies = groupBy(
    details.dependencies.toSorted((a, b) => b.imports - a.imports),
    ({ from }) => from,
  );
  const lines = [
    `Parsed: ${details.files.length} files, ${details.imports.length} imports, ${details.cycles.length} cycles.`,
    `External packages: ${details.externalPackages
      .slice(0, SHOWN.packages)
      .map(({ name }) => name)
      .join(', ')}`,
    ...details.cycles
      .slice(0, SHOWN.cycles)
      .map(({ files, typeOnly }) => `${typeOnly ? 'Type-only cycle' : 'Cycle'}: ${files.join(' -> ')}`),
    ...details.violations
      .slice(0, SHOWN.violations)
      .map(({ from, to }) => `Against the layer rules: ${from} -> ${to}`),
    ...components.map(({ path, files, lines: size, level }) => {
      const imported = (dependencies.get(path) ?? [])
        .slice(0, SHOWN.dependencies)
        .map(({ to, imports }) => `${to || './'} (${imports})`);
      const key = (keyFiles.get(path) ?? []).slice(0, SHOWN.keyFiles).map((file) => file.slice(path.length));
      return `Component ${path || './'}: ${files} files, ${size} lines, level ${level}; imports ${imported.join(', ') || 'none'}; key files ${key.join(', ') || 'none'}`;
    }),
  ];
  let tokens = 0;
  const fitting = lines.filter((line) => {
    tokens += estimateTokens(line);
    return tokens <= maxTokens;
  });
  const rest =
    fitting.length < lines.length ? [`${lines.length - fitting.length} more lines did not fit.`] : [];
  return assumeMasked([...fitting, ...rest].join('\n'));
}
