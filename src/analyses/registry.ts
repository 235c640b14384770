import type { AnalysisType } from '../report/report';
import type { Analysis } from './analysis';
import { architecture } from './architecture/architecture';
import { ask } from './ask/ask';
import { overview } from './overview/overview';
import { search } from './search/search';
import { security } from './security/security';

export const ANALYSES: Record<AnalysisType, Analysis> = { security, overview, architecture, search, ask };
