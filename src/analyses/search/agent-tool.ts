import * as z from 'zod';
import type { Block } from '../../report/document/blocks';
import type { ReportOf } from '../../report/report';
import { type AgentTool, optionalPath, type Result, sectionsOf, summaryOf } from '../agent-tool';
import type { QuestionOptions } from '../descriptor';

const args = z.object({
  query: z.string().trim().min(1).max(2000).describe('Such as "rate limit login".'),
  path: optionalPath,
});

export const searchCode: AgentTool<'search', QuestionOptions, z.infer<typeof args>> = {
  name: 'search_code',
  title: 'Search the code',
  description:
    'Find the functions and classes that do something, best match first, with their code. It ranks by ' +
    'words and parts of identifiers, so use words that the code would contain. It takes no regular expression.',
  args,
  options: ({ query }) => ({ question: query }),
  present,
};

function present(report: ReportOf<'search'>): Result {
  const matches = report.details.matches.flatMap(({ file, line, endLine, symbol, excerpt }): Block[] => [
    { kind: 'heading', level: 3, text: `${file}:${line}-${endLine} ${symbol ?? ''}`.trimEnd() },
    { kind: 'code', text: excerpt.text, firstLine: excerpt.line },
  ]);
  return { standing: [], sections: sectionsOf([summaryOf(report), ...matches]) };
}
