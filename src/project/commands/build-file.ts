import type { OverviewDetails } from '../../report/details/overview';

export type Purpose = OverviewDetails['commands'][number]['purpose'];

/** A command, and the offset of what shows that it exists. */
export type Found = [purpose: Purpose, command: string, offset: number];

export interface BuildFile {
  /** Without its folder. */
  name: string;
  /** Masked. */
  text: string;
  /** True if a file of that name lies beside it. */
  hasBeside: (name: string) => boolean;
  /** Of these names, the one that lies beside it or in the nearest folder above. */
  nearest: (names: readonly string[]) => string | undefined;
  /** The masked text of a file beside or below it. Empty if there is none. */
  textOf: (path: string) => string;
  /** The files beside and below it whose paths match. All paths are relative to its folder. */
  below: (pattern: RegExp) => string[];
  /** The programs among those. */
  entryPoints: readonly string[];
  /** Whether the project's README or its notes for contributors hold these words. */
  isDocumented: (words: string) => boolean;
}

export interface CommandReader {
  name: RegExp;
  /** A file like this builds those of its kind below it, whose commands are then left out. */
  gathers?(file: BuildFile): boolean;
  /** Those below still give their commands for these purposes, if it has none itself. */
  lacks?: Purpose[];
  read(file: BuildFile): Found[];
}

export interface Task {
  name: string;
  offset: number;
  description?: string;
}

/** In the order in which a newcomer needs them. */
const WORDS: Record<Purpose, RegExp> = {
  install: /^(setup|bootstrap|deps)$/,
  build: /^(build|compile)$/,
  run: /^(start|dev|serve|server|run)$/,
  test: /^(tests?|e2e)$/,
  lint: /^(lint|check|typecheck|format|fmt|vet)$/,
};
export const PURPOSES = Object.keys(WORDS) as Purpose[];
const MAX_A_PURPOSE = 3;
/** `dev:clean` does not run the project. */
const CHORE = /^(clean|gen|generate|migrate|seed|reset|stop|down|db|infra|services|env|docs|licenses)$/;
const STARTS_SERVER = /^(runs?|starts?) (the |a )?[\w -]*\b(server|app|application)$/i;

/** Scripts or targets whose names tell their purpose. Plain names come before variants such as `test:api`. */
export function namedTasks(
  tasks: readonly Task[],
  commandFor: (name: string) => string,
  { isDocumented }: Pick<BuildFile, 'isDocumented'>,
): Found[] {
  const plain = tasks
    // The command is there to be pasted into a shell.
    .filter(({ name }) => isPlain(name))
    .map((task) => ({ ...task, words: task.name.split(/[:._-]/) }))
    .filter(({ words }) => !words.some((word) => CHORE.test(word)))
    .sort((a, b) => a.words.length - b.words.length);
  return PURPOSES.flatMap((purpose) => {
    const fitting = plain.filter((task) => purposeOf(task) === purpose);
    // Beside `build`, `build-icons` is one of its steps, and `build:watch` another way to run it.
    const isStep = ({ name, words }: (typeof plain)[number]): boolean =>
      fitting[0]?.words.length === 1 && words.length > 1 && !/^\w+:(?!watch|fix|cov)\w+$/.test(name);
    return fitting
      .filter((task) => !isStep(task) || isDocumented(commandFor(task.name)))
      .slice(0, MAX_A_PURPOSE)
      .map(({ name, offset }): Found => [purpose, commandFor(name), offset]);
  });
}

/** By the first word, or by the second after a part's name, as in `api:test`. */
function purposeOf({ name, words, description = '' }: Task & { words: string[] }): Purpose | undefined {
  const named = (word = ''): Purpose | undefined => PURPOSES.find((purpose) => WORDS[purpose].test(word));
  const byName = /^run[_-]tests?$/.test(name)
    ? 'test'
    : (named(words[0]) ?? named(/^\w+:(\w+)$/.exec(name)?.[1]));
  return byName ?? (STARTS_SERVER.test(description) ? 'run' : undefined);
}

/** Whether a name or a path can go into a command as it is. */
export function isPlain(word: string): boolean {
  return /^[\w.][\w:./-]*$/.test(word);
}

/** The command, if the text shows the sign of it. */
export function ifShown(text: string, sign: RegExp, purpose: Purpose, command: string): Found[] {
  const offset = text.search(sign);
  return offset === -1 ? [] : [[purpose, command, offset]];
}

export function when(holds: boolean, purpose: Purpose, command: string): Found[] {
  return holds ? [[purpose, command, 0]] : [];
}
