import * as z from 'zod';
import { formatCount } from '../../base/format';
import type { ImportEdge } from '../../report/details/architecture';
import type { ReportOf } from '../../report/report';
import { type AgentTool, describeDepth, listed, pathSchema, type Result, type Section } from '../agent-tool';
import type { NoOptions } from '../descriptor';
import { coversFile } from '../scope';

const NOT_PARSED =
  'Imports: not known. This path holds no file in a language that is parsed. Only importers in those ' +
  'languages are listed. Use search_code for others.';

const args = z.object({
  path: pathSchema.min(1).describe('A file or folder, relative to the project root.'),
});

export const getImports: AgentTool<'architecture', NoOptions, z.infer<typeof args>> = {
  name: 'get_imports',
  title: 'Imports and importers',
  description:
    'List what a file or folder imports, which files import it, and its import cycles. Aliases and ' +
    'workspace packages are resolved. Use it to see what a change affects. For JavaScript, TypeScript, ' +
    'Python, Java, Kotlin, C#, PHP, Ruby, Go and Rust.',
  args,
  options: () => ({}),
  present,
};

function present({ details, scope }: ReportOf<'architecture'>): Result {
  const isInside = (file: string): boolean => coversFile(scope, file);
  const outgoing = details.imports.filter(({ from }) => isInside(from));
  const incoming = details.imports.filter(({ from, to }) => isInside(to) && !isInside(from));
  const importers = counted('Imported by', incoming.map(describeEdge));
  if (!details.depth.languages.some(({ depth }) => depth === 'syntax')) {
    return { standing: [NOT_PARSED], sections: [importers] };
  }
  return {
    standing: describeDepth(details.depth, 'their imports are not known'),
    sections: [
      importers,
      counted('Imports', outgoing.map(describeEdge)),
      listed(
        'Calls of the project’s own endpoints',
        details.requests.map(
          ({ from, line, method, path, to }) => `${from}:${line} → ${method} ${path} (${to})`,
        ),
      ),
      listed(
        'Outside packages',
        details.externalPackages.map(({ name }) => name),
      ),
      listed(
        'Imports that lead to no file',
        details.unresolved.map(({ file, line, specifier }) => `${file}:${line} → ${specifier}`),
      ),
      listed(
        'Cycles',
        details.cycles.map(
          ({ files, typeOnly, deferred }) =>
            `${[...files, files[0]].join(' → ')}${typeOnly ? ' (types only)' : ''}${deferred ? ' (deferred)' : ''}`,
        ),
      ),
      listed(
        'Against the layer rules',
        details.violations.map(
          ({ from, line, to, fromLayer, toLayer }) =>
            `${from}:${line} → ${to} (${fromLayer} may not import ${toLayer})`,
        ),
      ),
    ],
  };
}

/** An empty list is an answer too. */
function counted(title: string, items: readonly string[]): Section {
  return listed(`${title} (${formatCount(items.length)})`, items.length > 0 ? items : ['No project file.']);
}

function describeEdge({ from, line, to, kind, typeOnly }: ImportEdge): string {
  const traits = [kind !== 'static' && kind, typeOnly && 'types only'].filter(Boolean).join(', ');
  return `${from}:${line} → ${to}${traits && ` (${traits})`}`;
}
