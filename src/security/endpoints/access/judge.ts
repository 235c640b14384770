// Says what one step demands, by running it for three callers: anyone, one who is not signed in, and one without a role.
import { remember } from '../../../base/collections';
import type { AskPart } from '../../../code/model/queries';
import { type Machine, type Observer, withinStack } from '../evaluator/machine';
import { shown, valuesAt } from '../evaluator/operands';
import { SAFE_METHOD } from '../evaluator/standard';
import { nameOf, type Value } from '../evaluator/values';
import { type Request, runRequest } from '../walk/request';
import type { Trail } from '../walk/trail';
import { SOUNDS_LIKE_GUARD } from '../walk/walk';
import { type GuardMatch, isEnabled, type PlainStep } from './steps';
import { effectsOf, type SavedVerdict, type Verdict } from './verdict';

export class Judge {
  private readonly verdicts = new Map<unknown, { step: PlainStep; verdict: Verdict }[]>();

  constructor(
    private readonly machine: Machine,
    private readonly late: Observer,
    private readonly saved: AskPart<SavedVerdict>,
  ) {}

  /** From the first call on, nothing else may run code: see `SharedState`. */
  verdictOn(request: Request): Verdict {
    const { step, handler } = request;
    const { value } = step;
    if (handler) {
      return this.recall(request);
    }
    const earlier = remember(this.verdicts, value.kind === 'function' ? value.id : value, () => []);
    const same = earlier.find(
      (other) =>
        other.step.calling === step.calling &&
        other.step.inner === step.inner &&
        isSame(other.step.value, value),
    );
    const verdict = same?.verdict ?? this.recall(request);
    if (!same && !verdict.trail?.readsPath) {
      earlier.unshift({ step, verdict });
      earlier.length = Math.min(earlier.length, MAX_REMEMBERED);
    }
    return verdict;
  }

  private recall(request: Request): Verdict {
    const { machine } = this;
    const { state } = machine;
    const compute = (): SavedVerdict => {
      const { value, files } = machine.trial(request, this.late, () => this.bounded(request));
      return { verdict: value, files, hash: state.hashOfShares(files) };
    };
    return this.saved(state.hashOf(request), compute, ({ files, hash }) => state.hashOfShares(files) === hash)
      .verdict;
  }

  private bounded(request: Request): Verdict {
    let verdict: Verdict = { roles: [] };
    const isWhole = withinStack(() => {
      const { trail, ...found } = this.tryCallers(request);
      verdict = { ...found, trail: effectsOf(trail, request.step.site) };
    });
    return isWhole && this.machine.setupFuel.left > 0 ? verdict : { ...verdict, isCut: true };
  }

  private tryCallers(request: Request): Omit<Verdict, 'trail'> & { trail: Trail } {
    const { step, handler } = request;
    const trail = runRequest(this.machine, request, 'anyone');
    const name = nameOf(step.value) || (handler ? 'The handler' : 'A middleware');
    const mayDeny = `${name} turns some callers away, but not surely all who are not signed in`;
    // Whoever gives a password is about to sign in.
    const isSignIn =
      trail.signsIn || (handler && trail.inputs.some((input) => /passw(or)?d/i.test(input.name)));
    const doubt = isSignIn
      ? undefined
      : (trail.doubt ?? (trail.denies && (trail.passes || !handler) ? mayDeny : undefined));
    if (!(trail.passes || trail.isDiverted) || !(trail.identityRead || trail.roleRead)) {
      return {
        roles: [],
        trail,
        isExempt: trail.isExempt,
        doubt: doubt ?? (trail.denies && trail.identityRead ? mayDeny : undefined),
      };
    }
    // To be sent elsewhere is to be refused, unless nobody gets any other answer.
    const isRefused = ({ passes, denies, deniesInTry, isCut, isDiverted }: Trail): boolean =>
      !passes && !isCut && (isDiverted ? trail.passes : denies || deniesInTry || !handler);
    const anonymous = request.isSignedIn ? undefined : runRequest(this.machine, request, 'anonymous');
    if (anonymous?.passes && anonymous.isExempt && !handler) {
      return { roles: [], trail, isExempt: true };
    }
    if (anonymous && !isRefused(anonymous)) {
      const isKeptOut = trail.entersHandler && !anonymous.entersHandler;
      const isUnclear =
        isKeptOut ||
        !(anonymous.passes || anonymous.isDiverted) ||
        anonymous.denies ||
        (handler && anonymous.usesAbsentUser);
      const unclear = anonymous.denies ? mayDeny : `${name} expects a user, but no guard was found`;
      return {
        roles: [],
        trail,
        doubt: isSignIn ? undefined : (anonymous.doubt ?? (isUnclear ? unclear : undefined)),
      };
    }
    const member = trail.roleRead ? runRequest(this.machine, request, 'member') : undefined;
    return member && isRefused(member)
      ? { grants: 'role', roles: [...member.roles], trail, check: member.roleRead }
      : {
          grants: anonymous && 'authenticated',
          roles: [],
          doubt: anonymous ? undefined : trail.doubt,
          trail,
          check: anonymous?.identityRead,
        };
  }
}

const MAX_REMEMBERED = 8;

function isSame(a: Value, b: Value): boolean {
  return (
    a === b || (a.kind === 'function' && b.kind === 'function' && a.scope === b.scope && a.self === b.self)
  );
}

/** For a step that a rule describes, or that cannot be run. */
export function verdictWithoutWalk(
  machine: Machine,
  { known, mark }: PlainStep,
  method: string,
): Verdict | undefined {
  if (known || !mark) {
    return known && !('asks' in known.rule) ? ruled(machine, known, method) : undefined;
  }
  const { name } = mark.call;
  const mayGuard = SOUNDS_LIKE_GUARD.test(name) && !/^Api[A-Z]/.test(name);
  return { roles: [], doubt: mayGuard ? `No rule describes ${name}` : undefined };
}

function ruled(machine: Machine, { rule, call }: GuardMatch, method: string): Verdict {
  if ('sets' in rule) {
    return { roles: [], isExempt: rule.opens };
  }
  if (!('grants' in rule)) {
    return { roles: [], doubt: `${call.name} is nested too deeply` };
  }
  if (rule.grants === 'unknown') {
    return { roles: [], doubt: `It could not be told whom ${call.name} lets in` };
  }
  if (!isEnabled(machine, rule)) {
    return { roles: [], doubt: `Nothing was found that turns ${call.name} on` };
  }
  if (rule.writesOnly && (method === 'ANY' || SAFE_METHOD.test(method))) {
    return { roles: [], doubt: method === 'ANY' ? 'Only requests that write are guarded' : undefined };
  }
  return {
    grants: rule.grants === 'nothing' ? undefined : rule.grants,
    roles: rolesIn(valuesAt(call, rule.roles)),
  };
}

/** An expression such as `hasRole('admin')` names its roles in quotes. */
function rolesIn(values: readonly Value[]): string[] {
  return values.flatMap(shown).flatMap((text) => text.match(/(?<=[(,]\s*')[^']+/g) ?? text);
}
