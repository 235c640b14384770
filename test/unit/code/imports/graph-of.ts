import { snapshotWithImports } from '../../../support/snapshot-with-imports';

/** Parses and resolves a project on disk. An object stands for a JSON file. */
export async function graphOf(files: Record<string, string | object>, signal = new AbortController().signal) {
  const texts = Object.entries(files).map(([path, content]) => [
    path,
    typeof content === 'string' ? content : JSON.stringify(content),
  ]);
  const { graph } = await snapshotWithImports(Object.fromEntries(texts), signal);
  return {
    edges: graph.edges,
    /** In the order of the import lines. */
    targetsOf: (file: string) =>
      graph.edges
        .filter(({ from }) => from === file)
        .sort((a, b) => a.line - b.line)
        .map(({ to }) => to),
    external: graph.external.map(({ name }) => name),
    unresolved: graph.unresolved.map(({ specifier }) => specifier),
  };
}

export const importing = (...specifiers: string[]) =>
  specifiers.map((name) => `import '${name}';`).join('\n');

export const empty = (...paths: string[]) => Object.fromEntries(paths.map((path) => [path, '']));
