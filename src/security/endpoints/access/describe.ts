// Puts together who can call one route, and what it does.
import { distinctBy } from '../../../base/collections';
import type { Access } from '../../../report/details/endpoints';
import type { Machine } from '../evaluator/machine';
import { type FunctionValue, nameInId, nameOf } from '../evaluator/values';
import type { SavedBehaviour } from '../facts';
import { wholeOf } from '../places';
import { isAround } from '../routing/deployed-routes';
import { variablesIn } from '../routing/paths';
import { codeOf } from '../walk/request';
import { Trail } from '../walk/trail';
import type { Chain } from './chain';
import type { Judge } from './judge';
import type { Ruling } from './policy-verdicts';
import type { PlainStep } from './steps';
import { type Undescribed, undescribedIn } from './undescribed';
import { type Effects, effectsOf, type Verdict } from './verdict';

type Guard = SavedBehaviour['guards'][number];

/** What one link of a route's chain adds. */
interface Link extends Verdict {
  guard: Pick<Guard, 'name' | 'at' | 'kind'>;
  undescribed?: Undescribed;
  /** For a guard that was run: see `codeOf`. */
  code?: string;
}

interface Served {
  handler?: FunctionValue;
  trail?: Effects;
}

export class Describer {
  constructor(
    private readonly machine: Machine,
    private readonly judge: Judge,
    /** The ways of guarding that the project uses, and that are not read. */
    private readonly unread: readonly string[],
  ) {}

  describe(chain: Chain): SavedBehaviour {
    const { route, rulings } = chain;
    const policies = rulings.flatMap(configured);
    const links: Link[] = [];
    const { handler, trail = effectsOf(new Trail(), '') } = this.follow(chain, links, policies);
    const isWhole = chain.isWhole && !links.some(({ isCut }) => isCut);
    // A mark that says so lifts the guards of the whole application, and those of its class.
    const lifted = links.findLastIndex(({ grants }) => grants === 'public');
    // An option of the route lifts the same option of its routers.
    const liftable =
      links[lifted]?.guard.kind === 'configuration' ? /^configuration$/ : /^(global|annotation)$/;
    const kept =
      route.framework.publicLiftsAll && lifted >= 0
        ? links.filter(({ guard }) => !/^(global|annotation|configuration)$/.test(guard.kind))
        : links.filter(({ guard }, position) => position > lifted || !liftable.test(guard.kind));
    const all = [...policies, ...kept];
    const guards = all.flatMap(({ guard, grants }): Guard[] =>
      grants && grants !== 'public' ? [{ ...guard, grants }] : [],
    );
    const unread =
      rulings.length > 0 || lifted >= 0
        ? undefined
        : this.machine.book.frameworks
            .filter((one) => one === route.framework || (one.container && isAround(one, route.framework)))
            .flatMap(({ unreadGuards }) => unreadGuards)
            .find((word) => this.unread.includes(word));
    const doubt =
      (unread === undefined ? undefined : `The project uses ${unread}, whose configuration is not read`) ??
      all.find((link) => link.doubt)?.doubt ??
      route.handler.doubt ??
      (route.isDetached ? 'It was not found where its router is mounted' : undefined) ??
      (isWhole ? undefined : 'Its code could not be read to the end');
    const access: Access = guards.some(({ grants }) => grants === 'role')
      ? 'role'
      : guards.length > 0
        ? 'authenticated'
        : doubt
          ? 'unknown'
          : 'public';
    const trails = kept.flatMap((link) =>
      link.trail && link.trail !== trail && (link.grants ?? link.doubt) ? link.trail : [],
    );
    const variables = variablesIn(route.path);
    const functions = [...trails, trail].flatMap((one) =>
      one.functions.map(([id, depth]) => ({
        name: nameInId(id),
        at: wholeOf(id),
        depth,
        isGuard: one !== trail,
      })),
    );
    return {
      access,
      doubt: access === 'role' ? undefined : doubt,
      undescribed: kept.flatMap((link) => link.undescribed ?? []),
      isMarkedPublic:
        lifted >= 0 ||
        policies.some(({ grants }) => grants === 'public') ||
        links.some(({ isExempt }) => isExempt),
      roles: [...new Set(all.flatMap(({ roles }) => roles))],
      guards: guards.filter(
        ({ name, at }, position) =>
          guards.findIndex((other) => other.name === name && other.at === at) === position,
      ),
      handler: handler && { name: nameInId(handler.id) || (handler.label ?? ''), at: wholeOf(handler.id) },
      inputs: distinctBy(
        [
          ...variables.map((name) => ({ name, in: 'path' as const })),
          ...trail.inputs.filter((input) => input.in === 'body' || !variables.includes(input.name)),
        ],
        (input) => `${input.in} ${input.name}`,
      ),
      tables: trail.tables,
      sinks: trail.sinks,
      templates: trail.templates,
      models: trail.models.map((id) => ({ name: nameInId(id), file: id.slice(0, id.lastIndexOf('|')) })),
      functions: distinctBy(functions, ({ at }) => at),
      mayCheckOwner:
        trail.mayCheckOwner ||
        kept.some((link) => link.trail?.asksPolicy) ||
        kept.some((link) => link.guard.kind === 'check' && link.trail?.mayCheckOwner) ||
        trails.some((one) => one.mayCheckOwner && one.inputs.some((input) => variables.includes(input.name))),
      onlyRedirects: trail.onlyRedirects && trail.tables.length + trail.templates.length === 0,
      isCut: !isWhole || trail.isThinned,
    };
  }

  private follow({ route, stages, last }: Chain, links: Link[], policies: readonly Link[]): Served {
    for (const { request, isUnsure, carried, verdict: given } of stages) {
      const { step, marks } = request;
      const verdict = given ?? this.judge.verdictOn(request);
      if (carried && verdict.trail && !verdict.trail.passes) {
        const { path, method, handler } = route;
        const serving = { ...step, calling: handler.calling };
        return this.serve({ path, method, marks, step: serving, handler: carried }, links, policies);
      }
      links.push({
        ...linkOf({ ...step, isUnsure: step.isUnsure || isUnsure }, verdict),
        undescribed: verdict.doubt ? undescribedIn(step) : undefined,
        code: verdict.grants && verdict.trail ? codeOf(step.value) : undefined,
      });
    }
    return last ? this.serve(last, links, policies) : {};
  }

  private serve(request: NonNullable<Chain['last']>, links: Link[], policies: readonly Link[]): Served {
    const { step, handler } = request;
    const isSignedIn =
      policies.some(({ grants }) => grants !== undefined && grants !== 'public') ||
      (links.some(({ grants }) => grants !== undefined) && !links.some(({ grants }) => grants === 'public'));
    const guards = isSignedIn ? links.flatMap(({ code }) => code ?? []) : [];
    const users = links.flatMap(({ trail }) => trail?.users ?? []);
    const verdict = this.judge.verdictOn({ ...request, isSignedIn, guards, users });
    const guard = verdict.check ?? ({ name: nameOf(handler), at: step.site, kind: 'check' } as const);
    // A handler that turns some of its users away may be checking whose record it is.
    const trail =
      isSignedIn && verdict.trail?.denies ? { ...verdict.trail, mayCheckOwner: true } : verdict.trail;
    links.push({
      ...verdict,
      trail,
      guard,
      undescribed: trail?.wrapper,
      doubt:
        (isSignedIn || links.some(({ isExempt }) => isExempt)) && verdict.trail?.doubt === undefined
          ? undefined
          : verdict.doubt,
    });
    return { handler, trail };
  }
}

function configured({ policy, isUnclear }: Ruling): Link[] {
  if (!policy) {
    return [];
  }
  const { name, site, grants, roles } = policy;
  const guard = { name, at: site, kind: 'configuration' } as const;
  return [
    isUnclear || grants === 'unknown'
      ? { guard, roles: [], doubt: `It could not be told what ${name} means for it` }
      : { guard, grants, roles: grants === 'role' ? roles : [] },
  ];
}

function linkOf({ value, mark, known, kind, site, isUnsure }: PlainStep, verdict: Verdict): Link {
  const name = mark?.call.name || nameOf(value) || known?.call.name || 'middleware';
  const guard = { name, kind, at: value.kind === 'function' && !mark ? wholeOf(value.id) : site };
  return isUnsure && verdict.grants
    ? { ...verdict, guard, grants: undefined, roles: [], doubt: `${name} may or may not run before it` }
    : { ...verdict, guard };
}
