import { formatCount, plural } from '../../base/format';
import { sentences } from '../../base/text';
import type { FaultKind, HttpFault } from '../../platform/http/http-fault';
import type { LookupState } from '../../report/details/dependencies';
import type { Problem } from '../../report/report';
import { maskText } from '../../workspace/secrets/mask';
import type { Endpoint } from './endpoints';
import type { Gathered, Sources } from './gather';

const LATER = 'Try again later.';
const CHECK_ADDRESS = 'Check the proxy, and the address in the lookups settings.';
const REMEDIES: Record<FaultKind, string> = {
  unreachable: 'Check the network and the proxy, or pass --offline on the command line.',
  dropped: LATER,
  timeout: LATER,
  'rate-limited': LATER,
  'server-error': LATER,
  refused: CHECK_ADDRESS,
  'bad-reply': CHECK_ADDRESS,
};

export function failureOf({ label }: Endpoint, fault: HttpFault | undefined): Problem {
  return {
    code: 'lookup-failed',
    message: maskText(`${label} ${fault?.message ?? 'left packages unanswered'}.`),
    remedy: fault ? REMEDIES[fault.kind] : LATER,
  };
}

/** `checked` only if every answer is whole and fresh. Otherwise `why` opens the reason. */
export function stateOf(
  gathered: readonly Gathered<unknown>[],
  isFresh: Sources['isFresh'],
  why: Pick<Problem, 'message' | 'remedy'>,
): Omit<LookupState, 'leftOut'> {
  const replies = gathered.filter((reply) => reply !== undefined);
  const answered = replies.length;
  if (answered === 0) {
    return { state: 'not-checked', answered, reason: sentences(why.message, why.remedy) };
  }
  const asOf = new Date(
    replies.reduce((oldest, { fetchedAt }) => Math.min(oldest, fetchedAt), Infinity),
  ).toISOString();
  const stale = replies.filter((reply) => !isFresh(reply)).length;
  const incomplete = replies.filter(({ isWhole }) => !isWhole).length;
  const gaps = sentences(
    answered < gathered.length &&
      `There is no answer for ${formatCount(gathered.length - answered)} of ${plural(gathered.length, 'package')}.`,
    stale > 0 &&
      `Cached replies from as early as ${asOf.slice(0, 10)} were used for ${plural(stale, 'package')}.`,
    incomplete > 0 && `Details are missing or out of date for ${plural(incomplete, 'package')}.`,
  );
  return gaps === ''
    ? { state: 'checked', answered, asOf }
    : { state: 'partly', answered, asOf, reason: sentences(why.message, gaps, why.remedy) };
}
