import type { OverviewDetails } from '../../report/details/overview';

export type Purpose = OverviewDetails['commands'][number]['purpose'];

/** A command, and the offset of what shows that it exists. */
export type Found = [purpose: Purpose, command: string, offset: number];

export interface BuildFile {
  /** Masked. */
  text: string;
  /** True if a file of that name lies beside it. */
  hasBeside: (name: string) => boolean;
  /** Of these names, the one that lies beside it or in the nearest folder above. */
  nearest: (names: readonly string[]) => string | undefined;
  /** Those below it, relative to its folder. */
  entryPoints: readonly string[];
}

/** In the order in which a newcomer needs them. */
const FIRST_WORDS: Record<Purpose, RegExp> = {
  install: /^(setup|bootstrap|deps)$/,
  build: /^(build|compile)$/,
  run: /^(start|dev|serve|run)$/,
  test: /^(tests?|e2e)$/,
  lint: /^(lint|check|typecheck|format|fmt|vet)$/,
};
export const PURPOSES = Object.keys(FIRST_WORDS) as Purpose[];
const MAX_A_PURPOSE = 3;

/** Scripts or targets whose names tell their purpose. Plain names come before variants such as `test:api`. */
export function namedTasks(
  tasks: readonly { name: string; offset: number }[],
  commandFor: (name: string) => string,
): Found[] {
  // The command is there to be pasted into a shell.
  const plain = tasks
    .filter(({ name }) => /^[\w:.-]+$/.test(name))
    .map((task) => ({ ...task, words: task.name.split(/[:._-]/) }))
    .sort((a, b) => a.words.length - b.words.length);
  return PURPOSES.flatMap((purpose) =>
    plain
      .filter(({ words }) => FIRST_WORDS[purpose].test(words[0] ?? ''))
      .slice(0, MAX_A_PURPOSE)
      .map(({ name, offset }): Found => [purpose, commandFor(name), offset]),
  );
}

/** The command, if the text shows the sign of it. */
export function ifShown(text: string, sign: RegExp, purpose: Purpose, command: string): Found[] {
  const offset = text.search(sign);
  return offset === -1 ? [] : [[purpose, command, offset]];
}
