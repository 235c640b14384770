import picomatch from 'picomatch';

/** Tells whether a folder, given without a trailing `/`, is a workspace member. */
export function memberMatcher(globs: readonly string[] = []): (folder: string) => boolean {
  const matcherOf = (chosen: string[]): ((folder: string) => boolean) => {
    const plain = chosen.map((glob) => glob.replaceAll('\\', '/').replace(/^!?(?:\.?\/)?|\/+$/g, ''));
    // Matching the manifest lets `packages/**` cover `packages` itself, as the tools do.
    const matches = picomatch(
      plain.map((glob) => `${glob}/package.json`),
      { dot: true },
    );
    return (folder) => matches(`${folder}/package.json`);
  };
  const isListed = matcherOf(globs.filter((glob) => !glob.startsWith('!')));
  const isLeftOut = matcherOf(globs.filter((glob) => glob.startsWith('!')));
  return (folder) => isListed(folder) && !isLeftOut(folder);
}
