import { compareFindings } from '../../report/finding';
import { type Analysis, type AnalysisContext, NOTHING_PLANNED, type Survey } from '../analysis';
import { asModelsWords } from '../merge-answers';
import { opinionOf } from './advice';
import { adviceTask } from './advice-task';
import { findingsOf } from './findings';
import { emptyCoverage, measureTests } from './measure';
import { countedSummary } from './summary';

/** With no reports named, it looks for them. */
export function coverageFrom(reports: readonly string[]): Analysis {
  return {
    needsModel: false,
    quotesEvidence: false,
    survey: (context) => survey(context, reports),
    blank: (settings) => ({ type: 'coverage', details: emptyCoverage(settings.coverage.threshold) }),
  };
}

async function survey(context: AnalysisContext, reports: readonly string[]): Promise<Survey> {
  const measured = await measureTests(context, reports);
  const { details, analyzedFiles, unfinished, notices, errors } = measured;
  const findings = await findingsOf(details, measured.masker);
  return {
    analyzedFiles,
    unfinished,
    notices,
    errors,
    plan: async (round) => (round.index === 0 ? adviceTask(context, round, measured) : NOTHING_PLANNED),
    merge: (answers) => {
      const opinion = opinionOf(answers, details);
      return {
        type: 'coverage',
        details: { ...details, advice: opinion.advice },
        summary: [countedSummary(details), asModelsWords(opinion.summary)].filter(Boolean).join('\n\n'),
        findings: [...findings, ...opinion.findings].sort(compareFindings),
        recommendations: opinion.recommendations,
        rejected: opinion.rejected,
      };
    },
  };
}
