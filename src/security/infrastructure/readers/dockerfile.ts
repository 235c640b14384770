import {
  DockerfileParser,
  From,
  type Instruction,
  Keyword,
  ModifiableInstruction,
  PropertyInstruction,
  Run,
} from 'dockerfile-ast';
import { LineMap } from '../../../base/line-map';
import type { Span } from '../../../code/findings/identity';
import { parseJsonc } from '../../../platform/jsonc';
import { listAt, mapAt, type Reading, type Resource, textAt, unknownAt, type Value } from '../values';
import { commandsOf } from './scripts';

interface Stage {
  /** The outside image that it comes from. */
  from: Value;
  user?: Value;
  entrypoint?: Value;
  variables: Map<string, string>;
  /** Its instructions, after those of the stages that it is built on. */
  layers: Instruction[];
}

type Range = ReturnType<Instruction['getRange']>;

const KEYWORDS: readonly string[] = Object.values(Keyword);
const MAX_VARIABLE_LENGTH = 2000;

/** Gives `dockerfile.RUN` and the like for each instruction, and `dockerfile.image` for what the last stage makes. */
export function readDockerfile(_path: string, text: string): Reading {
  const lines = new LineMap(text);
  const spanOf = ({ start, end }: Range): Span => ({
    start: lines.offsetOf(start.line + 1, start.character + 1),
    end: lines.offsetOf(end.line + 1, end.character + 1),
  });
  const instructions = DockerfileParser.parse(text).getInstructions();
  const globals = new Map<string, string>();
  const stages = new Map<string, Stage>();
  const read: { instruction: Instruction; span: Span; fields: [string, Value | undefined][] }[] = [];
  let stage: Stage | undefined;

  for (const instruction of instructions) {
    const span = spanOf(instruction.getRange());
    const keyword = instruction.getKeyword();
    const variables = instruction instanceof From ? globals : (stage?.variables ?? globals);
    const expand = (written: string): string => expanded(written, variables);
    const flags = instruction instanceof ModifiableInstruction ? instruction.getFlags() : [];
    const words = [
      ...flags.map((flag) => `--${flag.getName()}=${flag.getValue() ?? ''}`),
      ...instruction.getArguments().map((word) => word.getValue()),
    ].map((word) => textAt(span, expand(word)));
    const whole = textAt(span, expand(instruction.getArgumentsContent() ?? '').trim());
    const script = instruction instanceof Run ? scriptOf(instruction, text, spanOf) : undefined;
    read.push({
      instruction,
      span,
      fields: [
        ['text', script ?? whole],
        ['words', listAt(span, words)],
        ['commands', commandsOf(script, text, expand)],
      ],
    });
    if (instruction instanceof From) {
      const image = expand(instruction.getImage() ?? '');
      const base = stages.get(image.toLowerCase()) ?? {
        from: textAt(span, image),
        variables: [],
        layers: [],
      };
      stage = { ...base, variables: new Map(base.variables), layers: [...base.layers] };
      stages.set(instruction.getBuildStage()?.toLowerCase() ?? '', stage);
    } else if (instruction instanceof PropertyInstruction && keyword !== 'LABEL') {
      for (const property of instruction.getProperties()) {
        const value = property.getValue() ?? globals.get(property.getName());
        if (value !== undefined) {
          variables.set(property.getName(), expand(value).slice(0, MAX_VARIABLE_LENGTH));
        }
      }
    } else if (stage && keyword === 'USER') {
      stage.user = whole.kind === 'text' && whole.text.startsWith('$') ? unknownAt(span) : whole;
    } else if (stage && keyword === 'ENTRYPOINT') {
      stage.entrypoint = whole;
    }
    stage?.layers.push(instruction);
  }

  const shipped = new Set(stage?.layers);
  const resources = read.map(
    ({ instruction, span, fields }): Resource => ({
      type: `dockerfile.${instruction.getKeyword()}`,
      value: mapAt(span, [...fields, ['shipped', textAt(span, shipped.has(instruction))]]),
    }),
  );
  if (stage) {
    const { from, user, entrypoint } = stage;
    resources.push({
      type: 'dockerfile.image',
      value: mapAt(from, Object.entries({ from, user, entrypoint })),
    });
  }
  return {
    resources,
    gap: read.find(({ instruction }) => !KEYWORDS.includes(instruction.getKeyword()))?.span.start,
  };
}

/** With its here-documents, and without the comment lines that Docker drops. */
function scriptOf(run: Run, text: string, spanOf: (range: Range) => Span): Value {
  const { start, end } = spanOf(run.getRange());
  const span = { start: spanOf(run.getArgumentsRange() ?? run.getRange()).start, end: Math.max(start, end) };
  // The parser's own reading of the JSON form loses the spaces within a word.
  const { value: words, error } = parseJsonc(
    run.getOpeningBracket() ? (run.getArgumentsContent() ?? '') : '',
  );
  if (Array.isArray(words) && !error) {
    return textAt(span, words.join(' '));
  }
  const written = text.slice(span.start, span.end).replace(/^[ \t]*(?:#.*)?\n/gm, '');
  return textAt(span, written.replace(/[\\`][ \t]*\n/g, '\\\n'));
}

function expanded(text: string, variables: ReadonlyMap<string, string>): string {
  return text.replace(
    /\$(?:(\w+)|\{(\w+)(?::?-([^}]{0,500}))?\})/g,
    (written, bare?: string, braced?: string, fallback?: string) =>
      variables.get(bare ?? braced ?? '') ?? fallback ?? written,
  );
}
