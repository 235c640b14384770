// Which endpoints a request can come through to reach a flaw.
import { distinctBy, remember } from '../../base/collections';
import { pacedEach } from '../../platform/paced';
import { ACCESS_LEVELS } from '../../report/details/endpoints';
import type { EndpointRef, Location } from '../../report/finding';
import { assess } from '../confidence';
import { adviceOf, type Flaw } from '../flaws';
import type { Flow } from '../flow/requests';
import type { Rules } from '../rules/rule-types';
import type { EndpointFacts } from './facts';
import { compareRoutes } from './order';

/** A function that some endpoints run. */
interface Run {
  at: Location;
  by: Set<EndpointFacts>;
  /** Those of them whose handler it is. */
  serves: EndpointFacts[];
}

export class Reach {
  private constructor(private readonly byFile: ReadonlyMap<string, ReadonlyMap<string, Run>>) {}

  static async of(endpoints: readonly EndpointFacts[]): Promise<Reach> {
    return new Reach(await runsOf(endpoints));
  }

  /** A way that is in doubt does not count for a flaw that is not. */
  ofFlaw({ ways, confidence, place }: Flaw, rules: Rules): EndpointRef[] | undefined {
    const reaching = ways.flatMap((flow) =>
      (flow.origins ?? []).flatMap((origin) => {
        const own = assess({ ...flow, doubts: origin.doubts }, rules, adviceOf(flow, rules));
        return confidence === 'low' || own.confidence !== 'low' ? this.through(origin, flow) : [];
      }),
    );
    return ways.some(({ steps }) => steps.length > 0) ? refsTo(reaching) : this.ofPlace(place);
  }

  /** For a finding without a flow. Only in a handler is it sure that a request gets there. */
  ofPlace(place: Location): EndpointRef[] | undefined {
    return refsTo(this.runAt(place)?.serves ?? []);
  }

  private through({ source, within }: NonNullable<Flow['origins']>[number], flow: Flow): EndpointFacts[] {
    const [reader, caller] = [this.runAt(source), this.runAt(within)];
    if (!reader || !caller) {
      // To share the helper that reads the data is not enough.
      return caller ? [...caller.by] : (reader?.serves ?? []);
    }
    const both = [...caller.by].filter((endpoint) => reader.by.has(endpoint));
    // With none that runs both, one request leaves the data and another uses it. It enters with the first.
    return both.length > 0 ? this.narrowed(both, [flow]) : this.narrowed([...reader.by], flow.steps);
  }

  /** A place that none of them is known to run says nothing, since calls are followed only so deep. */
  private narrowed(endpoints: EndpointFacts[], places: readonly Location[]): EndpointFacts[] {
    return places.reduce((left, place) => {
      const run = left.length > 1 ? this.runAt(place) : undefined;
      const running = left.filter((endpoint) => run?.by.has(endpoint));
      return running.length > 0 ? running : left;
    }, endpoints);
  }

  /** The innermost around the place, so a callback counts as the function that it is written in. */
  private runAt(place: Location): Run | undefined {
    let found: Run | undefined;
    for (const run of this.byFile.get(place.file)?.values() ?? []) {
      if (startsBy(run.at, place) && place.line <= run.at.endLine && (!found || startsBy(found.at, run.at))) {
        found = run;
      }
    }
    return found;
  }
}

function startsBy(a: Location, b: Location): boolean {
  return a.line < b.line || (a.line === b.line && a.column <= b.column);
}

async function runsOf(endpoints: readonly EndpointFacts[]): Promise<Map<string, Map<string, Run>>> {
  const byFile = new Map<string, Map<string, Run>>();
  const runOf = (at: Location): Run => {
    const runs = remember(byFile, at.file, () => new Map<string, Run>());
    return remember(runs, `${at.line} ${at.column}`, () => ({ at, by: new Set(), serves: [] }));
  };
  await pacedEach(endpoints, (endpoint) => {
    const { handler, functions } = endpoint;
    for (const { at } of handler ? [handler, ...functions] : functions) {
      runOf(at).by.add(endpoint);
    }
    if (handler) {
      runOf(handler.at).serves.push(endpoint);
    }
  });
  return byFile;
}

/** The most open come first. Undefined for none. */
export function refsTo(endpoints: readonly EndpointFacts[]): EndpointRef[] | undefined {
  const refs = distinctBy(
    endpoints.map(({ method, path, access, at: { file, line } }) => ({ method, path, access, file, line })),
    (ref) => JSON.stringify(ref),
  ).sort((a, b) => ACCESS_LEVELS.indexOf(a.access) - ACCESS_LEVELS.indexOf(b.access) || compareRoutes(a, b));
  return refs.length > 0 ? refs : undefined;
}
