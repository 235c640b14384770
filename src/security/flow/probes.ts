// Which public functions of a published package are solved with untrusted arguments. All of them would cost too
// much, so the search runs backwards: from the functions with a sink's words, to those that call them.
import * as z from 'zod';
import { type FileModel, type FunctionModel, fileOf } from '../../code/model/file-model';
import type { Facts } from './facts';
import type { Environment } from './interpreter/frame';
import { leadingTo } from './near-sinks';
import { ARGUMENT } from './rule-book';
import { triggersOf } from './triggers';

/** Such a function keeps its arguments for the others of its file. */
const STORES_ARGUMENTS = /^(set|init|config|with|[A-Z])/;

/** In statements. */
const LONG_CONSTRUCTOR = 15;

const probesSchema = z.object({
  /** The functions whose arguments are untrusted. */
  ids: z.array(z.string()),
  /** Those that can be solved by themselves, and that are or hold one of them. */
  entries: z.array(z.string()),
});
type FileProbes = z.infer<typeof probesSchema>;
const NONE: FileProbes = { ids: [], entries: [] };

export class Probes {
  readonly of: (path: string) => FileProbes;
  /** `around` is a function that holds one. */
  readonly role: (id: string) => 'probed' | 'around' | undefined;

  constructor(
    private readonly environment: Pick<Environment, 'program' | 'bookFor'>,
    private readonly facts: Facts,
  ) {
    const { queries } = environment.program;
    this.of = queries.define('probes', { compute: (path) => this.find(path), schema: probesSchema });
    this.role = queries.define('probed', {
      compute: (id) => {
        const { ids } = this.of(fileOf(id));
        return ids.includes(id)
          ? 'probed'
          : ids.some((inner) => inner.startsWith(`${id}/`))
            ? 'around'
            : undefined;
      },
    });
  }

  private find(path: string): FileProbes {
    const { program, bookFor } = this.environment;
    const { language = '', exposure } = program.role(path) ?? {};
    const semantics = exposure && program.semanticsOf(path);
    if (!semantics?.publicFunctions) {
      return NONE;
    }
    const triggers = triggersOf(bookFor(language), semantics, ARGUMENT);
    const fired = triggers.fired(path, program.wordsOf(path), program.text(path)?.text ?? '');
    const callers = this.facts.callersOfTakers(path);
    const model = fired.length + callers.length > 0 ? program.parse(path).model : undefined;
    if (!model) {
      return NONE;
    }
    const isMarked = triggers.marks(fired, model);
    const open = semantics.publicFunctions(model);
    const isOffered = ({ id, definition: { body, parameters }, unused }: FunctionModel): boolean =>
      open.has(id) && Boolean(body?.length) && parameters.length > unused.length;
    // The callers of one that is probed are news of the next round, if its arguments do reach a sink.
    const leading = leadingTo(
      model,
      (code) => callers.includes(code.id) || isMarked(code),
      (code) => exposure === 'inner' && isOffered(code),
    );
    const probed = [...model.functions.values()].filter((code) => {
      const { name, role, body } = code.definition;
      const stores = role === 'constructor' || (STORES_ARGUMENTS.test(name) && model.assigned.size > 0);
      // A long constructor wires an application up, and would lead into all of it.
      const wiresUp =
        semantics.hasDenseLibraries && role === 'constructor' && (body?.length ?? 0) > LONG_CONSTRUCTOR;
      const isWorthIt = wiresUp ? isMarked(code) : leading.has(code) || (stores && leading.size > 0);
      return isWorthIt && isOffered(code);
    });
    // What is stored may reach a sink in a function that is given nothing.
    const readers = probed.some((code) => !leading.has(code)) ? [...leading].filter(({ self }) => self) : [];
    return {
      ids: probed.map(({ id }) => id),
      entries: [...new Set([...probed, ...readers].map((code) => outermost(model, code).id))],
    };
  }
}

/** A function that captures a variable is run by the one around it, and in the end by the file's top level. */
function outermost({ functions }: FileModel, start: FunctionModel): FunctionModel {
  let code = start;
  for (let { id } = start; code.captures.length > 0 && id.includes('/', id.lastIndexOf('|')); ) {
    id = id.slice(0, id.lastIndexOf('/'));
    code = functions.get(id) ?? code;
  }
  return code.captures.length > 0 ? ([...functions.values()][0] ?? code) : code;
}
