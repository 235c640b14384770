import { nothing } from 'lit';
import type { Content } from '../common/controls';
import { markdown } from '../common/markdown';
import { section } from '../common/sections';
import type { ReportView } from './report-view';

/** Left out during a run, when it would sum up only a part of the work. */
export function summarySection({ report, isRunning }: ReportView): Content {
  return isRunning || report.summary.trim() === '' ? nothing : section('Summary', markdown(report.summary));
}
