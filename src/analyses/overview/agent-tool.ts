import * as z from 'zod';
import { overviewBlocks } from '../../report/document/overview-blocks';
import type { ReportOf } from '../../report/report';
import {
  type AgentTool,
  describeDepth,
  optionalPath,
  type Result,
  sectionsOf,
  summaryOf,
} from '../agent-tool';
import type { NoOptions } from '../descriptor';

const args = z.object({ path: optionalPath });

export const getOverview: AgentTool<'overview', NoOptions, z.infer<typeof args>> = {
  name: 'get_overview',
  title: 'Project overview',
  description:
    'Describe the project or a folder: languages, stack, entry points, build and test commands, central ' +
    'files, HTTP routes and environment variables. For one file, its symbols. Start here in unfamiliar code.',
  args,
  options: () => ({}),
  present,
};

function present(report: ReportOf<'overview'>): Result {
  return {
    standing: describeDepth(report.details.depth, 'their symbols, routes and imports are not known'),
    sections: sectionsOf([summaryOf(report), ...overviewBlocks(report.details)]),
  };
}
