export interface Process {
  name: string;
  command: string;
  /** The Procfile. */
  file: string;
}

export const PROCFILE = /(^|\/)Procfile$/;
/** `release` runs once for each deployment. */
const PROCESS = /^(?!release:)([\w-]+):[ \t]*(\S.*)/gm;

/** What Procfiles keep running. */
export function processesIn(
  paths: readonly string[],
  textOf: (path: string) => string | undefined,
): Process[] {
  return paths
    .filter((path) => PROCFILE.test(path))
    .flatMap((file) =>
      [...(textOf(file) ?? '').matchAll(PROCESS)].map(([, name = '', command = '']) => ({
        name,
        command,
        file,
      })),
    );
}
