import { oneLine } from '../base/printable';
import type { ArchitectureDetails, Component } from './details/architecture';

/** Mermaid refuses a diagram with more, unless it is configured otherwise. */
const MAX_EDGES = 500;

/** The components and the parsed imports and requests between them. In a project of one component, its files. */
export function toMermaid(details: ArchitectureDetails): string {
  const byFile = details.components.length <= 1;
  const nodes = byFile
    ? details.files.map(({ file }) => ({ path: file, name: file, group: '' }))
    : details.components;
  const all = byFile
    ? details.imports.map(({ from, to }) => ({ from, to, imports: 1 }))
    : details.dependencies;
  const edges =
    all.length > MAX_EDGES ? all.toSorted((a, b) => b.imports - a.imports).slice(0, MAX_EDGES) : all;
  const ids = new Map(nodes.map(({ path }, index) => [path, `n${index}`]));
  const declare = ({ path, name }: Pick<Component, 'path' | 'name'>): string =>
    `${ids.get(path)}[${label(name)}]`;

  const lines = [...new Set(nodes.map(({ group }) => group))].flatMap((group, index) => {
    const members = nodes.filter((node) => node.group === group).map(declare);
    return group.trim() === ''
      ? members
      : [`subgraph g${index}[${label(group)}]`, ...members.map(indent), 'end'];
  });
  for (const { from, to, imports } of edges) {
    lines.push(`${ids.get(from)} -->${byFile ? '' : `|${imports}|`} ${ids.get(to)}`);
  }
  const longestFirst = [...ids.keys()].sort((a, b) => b.length - a.length);
  const idOf = (file: string): string | undefined =>
    ids.get(longestFirst.find((path) => file.startsWith(path)) ?? file);
  const calls = details.requests
    .map(({ from, to }) => [idOf(from), idOf(to)])
    .filter(([from, to]) => from && to && from !== to)
    .map(([from, to]) => `${from} -.->|HTTP| ${to}`);
  lines.push(...[...new Set(calls)].slice(0, MAX_EDGES - edges.length));
  if (edges.length < all.length) {
    lines.push(`%% Only the ${edges.length} strongest of ${all.length} dependencies are drawn.`);
  }
  return `${['flowchart TD', ...lines.map(indent)].join('\n')}\n`;
}

function indent(line: string): string {
  return `  ${line}`;
}

/** Anything that Mermaid could read as syntax or HTML becomes a numbered entity. */
function label(text: string): string {
  return `"${oneLine(text).replace(/[^\p{L}\p{N} ./_-]/gu, (character) => `#${character.codePointAt(0)};`)}"`;
}
