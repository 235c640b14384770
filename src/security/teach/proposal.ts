// A model's proposal, checked against what the engine saw, and the entry of a rule file that it stands for.
import { firstFew } from '../../base/text';
import { GRANTS, ROLES, type Role } from '../../report/details/teach';
import type { Location } from '../../report/finding';
import type { Rules } from '../rules/rule-types';
import { type Candidate, isNamedByVariable } from './candidates';

/** No encoding suits more places than this. */
const MAX_SANITIZED = 4;
const MAX_NAMED = 12;

export interface Proposal {
  call: string;
  role: string;
  weaknesses: string[];
  operands: string[];
  /** For a validator: it throws, in place of returning false. */
  throws: boolean;
  /** For a guard. Missing if the model said anything else. */
  grants?: (typeof GRANTS)[number];
  reason: string;
  /** Where its quote was found. */
  place: Location | undefined;
}

export interface Accepted extends Proposal {
  role: Role;
  place: Location;
  candidate: Candidate;
}

export interface RuleEntry {
  section: string;
  fields: Record<string, unknown>;
}

/** Those that untrusted input causes by reaching a call. */
export function teachableWeaknesses({ weaknesses, builtIn, team }: Rules): string[] {
  const sinks = [...Object.values(builtIn), ...Object.values(team)].flatMap((set) => set?.sinks ?? []);
  const called = new Set(sinks.flatMap((sink) => ('call' in sink ? sink.weakness : [])));
  return Object.keys(weaknesses).filter((id) => called.has(id) && weaknesses[id]?.from.includes('input'));
}

/** A text is the reason for refusing it. */
export function checkProposal(
  proposal: Proposal,
  candidates: readonly Candidate[],
  weaknesses: readonly string[],
): Accepted | string {
  const { call, place } = proposal;
  const named = candidates.filter((candidate) => candidate.call === call);
  const role = ROLES.find((known) => known === proposal.role);
  if (named.length === 0) {
    return 'The call is not among those that were asked about.';
  }
  if (!role) {
    return `The role is none of ${ROLES.join(', ')}.`;
  }
  if (!place) {
    return 'The code that it quotes is not in the file.';
  }
  const candidate = named.find(({ uses, definition }) =>
    [...uses, ...(definition ? [definition] : [])].some((use) => overlaps(use, place)),
  );
  if (!candidate) {
    return `The call is not at the quoted place, ${place.file}:${place.line}.`;
  }
  const accepted = {
    ...proposal,
    role,
    place,
    candidate,
    grants: role === 'guard' ? proposal.grants : undefined,
    weaknesses: namesNoWeakness(role) ? [] : [...new Set(proposal.weaknesses)].sort(),
    operands:
      role === 'source' || role === 'sanitizer' || role === 'guard'
        ? []
        : [...new Set(proposal.operands)].sort(),
  };
  return (
    faultOfRole(accepted) ??
    faultOfBreadth(accepted) ??
    faultOfWeaknesses(accepted, weaknesses) ??
    faultOfOperands(accepted) ??
    accepted
  );
}

export function overlaps(a: Location, b: Location): boolean {
  return a.file === b.file && a.line <= b.endLine && b.line <= a.endLine;
}

export function makesSafe({ role }: Pick<Accepted, 'role'>): boolean {
  return role === 'sanitizer' || role === 'validator';
}

function namesNoWeakness(role: Role): boolean {
  return role === 'source' || role === 'handler' || role === 'guard';
}

function faultOfRole({ role, grants, candidate: { signs } }: Accepted): string | undefined {
  if (role === 'guard' && !signs.includes('middleware')) {
    return 'It leaves the access of no endpoint unknown.';
  }
  if (role === 'guard') {
    return grants ? undefined : `What it grants is none of ${GRANTS.join(', ')}.`;
  }
  if (role === 'handler') {
    return signs.includes('handler') || signs.includes('decorator') ? undefined : 'It is handed no function.';
  }
  return signs.every((sign) => sign === 'decorator') ? 'It is only used as a decorator.' : undefined;
}

/** A wrong rule of these roles hides flaws without a trace, so they are held to more. */
function faultOfBreadth(rule: Accepted): string | undefined {
  if (!makesSafe(rule)) {
    return undefined;
  }
  if (isNamedByVariable(rule)) {
    return 'It is too broad: it would trust any object that a variable of this name holds.';
  }
  if (rule.weaknesses.some((id) => id === 'all' || id === '*')) {
    return 'It is too broad: it must name the weaknesses that it rules out.';
  }
  return rule.role === 'sanitizer' && rule.weaknesses.length > MAX_SANITIZED
    ? `It is too broad: a sanitizer may name at most ${MAX_SANITIZED} weaknesses.`
    : undefined;
}

function faultOfWeaknesses({ role, weaknesses }: Accepted, known: readonly string[]): string | undefined {
  const unknown = weaknesses.find((id) => !known.includes(id));
  if (unknown !== undefined) {
    return `Pollux follows input to no weakness “${unknown}”.`;
  }
  return weaknesses.length === 0 && !namesNoWeakness(role) ? 'It names no weakness.' : undefined;
}

function faultOfOperands({ role, operands, candidate }: Accepted): string | undefined {
  const isHandler = role === 'handler';
  const noun = isHandler ? 'parameter' : 'argument';
  const known = isHandler ? candidate.parameters.map((_, position) => `${position}`) : candidate.operands;
  const unknown = operands.find((operand) => !known.includes(operand));
  if (unknown !== undefined) {
    return `No use has the ${noun} “${unknown}”. Known ${noun}s: ${firstFew(known, MAX_NAMED) || 'none'}.`;
  }
  const needsOne =
    role === 'sink' || role === 'validator' || (isHandler && candidate.signs.includes('handler'));
  return needsOne && operands.length === 0 ? `It names no ${noun}.` : undefined;
}

export function entriesOf({
  call,
  role,
  weaknesses,
  operands,
  throws,
  grants,
  candidate,
}: Accepted): RuleEntry[] {
  const operand = operands.join('|');
  switch (role) {
    case 'source':
      return [{ section: 'sources', fields: { call } }];
    case 'guard':
      return [{ section: 'guards', fields: { call, grants } }];
    case 'sink':
      return weaknesses.map((weakness) => ({ section: 'sinks', fields: { call, weakness, operand } }));
    case 'sanitizer':
      return [{ section: 'models', fields: { call, sanitizes: weaknesses } }];
    case 'validator': {
      const validates = { operand, for: weaknesses, ...(throws && { orThrows: true }) };
      return [{ section: 'models', fields: { call, validates } }];
    }
    case 'handler':
      return handlerEntries(candidate, operands.map(Number));
  }
}

function handlerEntries({ call, signs }: Candidate, positions: readonly number[]): RuleEntry[] {
  if (signs.includes('handler')) {
    const callback = Array.from({ length: Math.max(...positions) + 1 }, (_, position) =>
      positions.includes(position) ? 'input' : '',
    );
    return [{ section: 'models', fields: { call, callback } }];
  }
  return (positions.length > 0 ? positions.map((position) => ({ position })) : [{}]).map((which) => ({
    section: 'parameters',
    fields: { functionAnnotation: call, ...which },
  }));
}
