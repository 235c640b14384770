import { remember } from '../../base/collections';
import { plural } from '../../base/format';
import { LineMap } from '../../base/line-map';
import { sentences } from '../../base/text';
import { LANGUAGES } from '../../languages/registry';
import type { ListedCandidate, TeachDetails } from '../../report/details/teach';
import { compareText, type Location } from '../../report/finding';
import type { SkippedFile } from '../../report/skip';
import { describeEffect } from '../../report/teach-wording';
import { type ProjectRules, ruleFilesOf, rulesOf } from '../../security/rules/team-files';
import {
  type Candidate,
  candidatesOf,
  isWorthShowing,
  keyOf,
  UncoveredImports,
  withGuards,
} from '../../security/teach/candidates';
import { type Accepted, checkProposal, teachableWeaknesses } from '../../security/teach/proposal';
import type { RuleFolder } from '../../security/teach/rule-changes';
import {
  type Analysis,
  type AnalysisContext,
  type CheckedAnswer,
  NOTHING_PLANNED,
  type Survey,
} from '../analysis';
import { byRounds } from '../round-progress';
import { coversFile } from '../scope';
import { ruleErrors, teamRulesOf, unfinishedIn, wantedFiles } from '../security/rule-findings';
import { planLessons, proposalsIn } from './teach-tasks';
import { NOTHING_TRIED, rulesAfter, tryRules } from './try-rules';

/** In each of the two rounds. */
const MAX_CANDIDATES = 100;
const USES_LISTED = 5;

export const teach: Analysis = {
  needsModel: false,
  quotesEvidence: true,
  readsIgnored: true,
  survey,
  blank: () => ({
    type: 'teach',
    details: { candidates: [], unlisted: 0, rules: [], refused: [], changes: [] },
  }),
};

async function survey(context: AnalysisContext): Promise<Survey> {
  const { snapshot, scope } = context;
  const masker = await snapshot.masker(context.progress('Reading files'));
  const files = await ruleFilesOf(snapshot);
  const present = await rulesOf(snapshot, files);
  const folder: RuleFolder = {
    files,
    faulty: new Set(present.faults.map(({ file }) => file)),
    mask: (text) => masker.text(text),
  };
  const weaknesses = teachableWeaknesses(present.rules);
  const unfinished: SkippedFile[] = [];
  const seen = new Map<string, Candidate>();
  const candidates = new Map<string, Candidate>();

  /** Gives those within the bound that are new, or that data now reaches for the first time. */
  async function explore(rules: ProjectRules): Promise<Candidate[]> {
    const found = await findCandidates(context, rules);
    const fresh = found.candidates.filter((candidate) => {
      const earlier = seen.get(keyOf(candidate));
      return !earlier || (earlier.given.length === 0 && candidate.given.length > 0);
    });
    unfinished.push(...found.unfinished);
    for (const [rank, candidate] of fresh.entries()) {
      seen.set(keyOf(candidate), candidate);
      if (rank < MAX_CANDIDATES) {
        candidates.set(keyOf(candidate), candidate);
      }
    }
    return fresh.slice(0, MAX_CANDIDATES);
  }

  const accepted: Accepted[] = [];
  const refused: TeachDetails['refused'] = [];
  const read = new Set<CheckedAnswer>();

  async function check(answers: readonly CheckedAnswer[]): Promise<void> {
    const fresh = answers.filter((answer) => answer.whole && read.size < read.add(answer).size);
    // Tasks finish in any order, and the rule file must not depend on that.
    for (const proposal of fresh.flatMap(proposalsIn).sort((a, b) => compareText(a.call, b.call))) {
      const rule = checkProposal(proposal, [...candidates.values()], weaknesses);
      const fault = typeof rule === 'string' ? rule : await faultBeside(context, rule, accepted, folder);
      if (fault !== undefined) {
        refused.push({
          call: proposal.call || 'An unnamed call',
          role: proposal.role || 'nothing',
          reason: fault,
        });
      } else if (typeof rule !== 'string') {
        accepted.push(rule);
      }
    }
  }

  const first = await explore(present);
  const { paths } = await (await context.local()).snapshot.masker();
  let tried = NOTHING_TRIED;
  return {
    // The effect can name an ignored file, and a conversation withholds only lines about files that are listed here.
    analyzedFiles: paths.filter((path) => coversFile(scope, path) || snapshot.isPrivate(path)),
    unfinished,
    errors: ruleErrors(present.faults),
    plan: async (round) => {
      await check(round.answers);
      // New sources bring data to calls that it did not reach before.
      const goesOn =
        round.index === 1 && accepted.some(({ role }) => role === 'source' || role === 'handler');
      const asked =
        round.index === 0 ? first : goesOn ? await explore(await rulesAfter(context, accepted, folder)) : [];
      const planned =
        asked.length > 0 ? await planLessons(context, round, asked, weaknesses) : NOTHING_PLANNED;
      if (planned.tasks.length === 0) {
        tried = await tryRules(context, accepted, folder);
        unfinished.push(...tried.unfinished);
      }
      return planned;
    },
    merge: (answers) => {
      const { rules, changes, effect } = tried;
      const details = {
        candidates: [...candidates.values()].sort((a, b) => b.score - a.score).map(listed),
        unlisted: seen.size - candidates.size,
        rules,
        refused: [...refused, ...tried.refused],
        changes,
        effect,
      };
      const isSettled = answers.length > 0 && (accepted.length === 0 || tried !== NOTHING_TRIED);
      return {
        type: 'teach',
        details,
        summary: summaryOf(details, isSettled),
        findings: [],
        recommendations: [],
      };
    },
  };
}

/** From the snapshot, which holds no ignored file, since they go to the model. */
async function findCandidates(
  context: AnalysisContext,
  { rules, documents }: ProjectRules,
): Promise<{ candidates: Candidate[]; unfinished: SkippedFile[] }> {
  const { snapshot, code, settings, scope } = context;
  const masker = await snapshot.masker();
  const imports = new UncoveredImports(await code.importGraph(context.progress('Reading imports')), rules);
  const isWanted = wantedFiles(settings, scope, await code.roles());
  const isSubject = (path: string): boolean => isWanted(path) && coversFile(scope, path);
  context.progress('Finding endpoints')(0, 0);
  const { endpoints } = await code.endpoints({
    isWanted,
    team: teamRulesOf(settings),
    rules,
    documents,
    trial: {},
  });
  const found = await code.flows({
    paths: masker.paths.filter(isWanted),
    team: teamRulesOf(settings),
    rules: documents,
    trial: { explore: imports.users.filter(isSubject) },
    progressOf: byRounds(context.progress, 'Looking for calls that no rule describes'),
  });
  const lines = new Map<string, LineMap>();
  const codeAt = ({ file, line, column, endLine, endColumn }: Location): string => {
    const text = masker.file(file) ?? '';
    const map = remember(lines, file, () => new LineMap(text));
    return text.slice(map.offsetOf(line, column), map.offsetOf(endLine, endColumn));
  };
  const sightings = (found.sightings ?? []).filter(
    (seen) => seen.sign === 'alias' || (isSubject(seen.file) && isWorthShowing(seen, codeAt(seen))),
  );
  const isInSettings = ({ language, call }: Candidate): boolean =>
    Object.values(teamRulesOf(settings))
      .flat()
      .some(
        (rule) =>
          LANGUAGES.namesFor(language).includes(rule.language) &&
          `.${call.replace(/\(\)|\?/g, '')}`.endsWith(`.${rule.call}`),
      );
  return {
    candidates: withGuards(
      candidatesOf(sightings, found.flows, imports),
      endpoints.filter(({ at }) => isSubject(at.file)),
      imports,
    ).filter((candidate) => masker.text(candidate.call) === candidate.call && !isInSettings(candidate)),
    unfinished: unfinishedIn(found).filter(({ file }) => isSubject(file)),
  };
}

/** Why a rule cannot join those that were accepted. */
async function faultBeside(
  context: AnalysisContext,
  rule: Accepted,
  accepted: readonly Accepted[],
  folder: RuleFolder,
): Promise<string | undefined> {
  const isTwin = ({ candidate, role, weaknesses }: Accepted): boolean =>
    keyOf(candidate) === keyOf(rule.candidate) &&
    role === rule.role &&
    (role !== 'sink' || weaknesses.some((id) => rule.weaknesses.includes(id)));
  if (accepted.some(isTwin)) {
    return 'Another proposal gives the call this role.';
  }
  const { fault } = await rulesAfter(context, [rule], folder);
  return fault && `It is no valid rule. ${fault}`;
}

function listed({ call, language, library, signs, uses }: Candidate): ListedCandidate {
  const first = uses.slice(0, USES_LISTED).map(({ file, line }) => ({ file, line }));
  return { call, language, library, signs, useCount: uses.length, uses: first };
}

function summaryOf(
  { candidates, unlisted, rules, refused, effect }: TeachDetails,
  isSettled: boolean,
): string {
  const count = candidates.length + unlisted;
  if (count === 0) {
    return 'No call was found that a rule would help with.';
  }
  return sentences(
    `Found ${plural(count, 'call')} that no rule describes.`,
    isSettled && `${plural(rules.length, 'proposed rule')} passed the checks.`,
    effect && describeEffect(effect),
    refused.length > 0 && `Pollux refused ${plural(refused.length, 'proposal')}.`,
  );
}
