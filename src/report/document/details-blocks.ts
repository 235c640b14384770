import type { CustomDetails, Delegation } from '../details/custom';
import type { Report } from '../report';
import { architectureBlocks } from './architecture-blocks';
import { type Block, list, section } from './blocks';
import { coverageBlocks } from './coverage-blocks';
import { dependenciesBlocks } from './dependencies-blocks';
import { endpointsBlocks } from './endpoints-blocks';
import { overviewBlocks } from './overview-blocks';
import { searchBlocks } from './search-blocks';
import { reviewBlocks, scanOpening } from './security-blocks';
import { teachBlocks } from './teach-blocks';
import { verifyBlocks } from './verify-blocks';

/** The part of a document that is particular to its analysis. */
export function detailsBlocks(report: Report): Block[] {
  switch (report.type) {
    case 'security':
      return report.details.changes ? reviewBlocks(report) : scanOpening(report);
    case 'endpoints':
      return endpointsBlocks(report);
    case 'overview':
      return overviewBlocks(report.details);
    case 'architecture':
      return architectureBlocks(report.details);
    case 'dependencies':
      return dependenciesBlocks(report);
    case 'coverage':
      return coverageBlocks(report);
    case 'search':
      return searchBlocks(report.details);
    case 'verify':
      return verifyBlocks(report.details);
    case 'teach':
      return teachBlocks(report.details);
    case 'custom':
      return customBlocks(report.details);
    case 'ask':
      return [];
  }
}

function customBlocks({ delegations }: CustomDetails): Block[] {
  return section('Delegated questions', ...delegations.flatMap(delegationBlocks));
}

function delegationBlocks({ title, question, answer, evidence }: Delegation): Block[] {
  return [
    { kind: 'heading', level: 3, text: `${title}: ${question}` },
    answer === null
      ? { kind: 'text', text: 'The question was not answered.', tone: 'warning' }
      : { kind: 'markdown', text: answer },
    list(evidence.map((quote) => `${quote.title} (${quote.file}:${quote.line}, quote checked)`)),
  ];
}
