import type { AnalysisType } from '../report/report';
import type { Analysis } from './analysis';
import { ask } from './ask/ask';
import { overview } from './overview/overview';
import { security } from './security/security';

export const ANALYSES: Record<AnalysisType, Analysis> = { security, overview, ask };
