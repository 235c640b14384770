import type { TemplateResult } from 'lit';
import type { AnalysisType, ReportOf } from '../../report/report';
import type { ReportView } from '../report/report-view';
import { architectureView } from './architecture-view';
import { askView } from './ask-view';
import { coverageView } from './coverage-view';
import { customView } from './custom-view';
import { dependenciesView } from './dependencies-view';
import { endpointsView } from './endpoints-view';
import { overviewView } from './overview-view';
import { searchView } from './search-view';
import { securityView } from './security-view';
import { teachView } from './teach-view';
import { verifyView } from './verify-view';

/** The middle of a report. The header, banners, recommendations and run details are common to all. */
const VIEWS: { [Type in AnalysisType]: (view: ReportView<ReportOf<Type>>) => TemplateResult } = {
  security: securityView,
  endpoints: endpointsView,
  overview: overviewView,
  architecture: architectureView,
  dependencies: dependenciesView,
  coverage: coverageView,
  search: searchView,
  ask: askView,
  custom: customView,
  verify: verifyView,
  teach: teachView,
};

export function renderAnalysis(view: ReportView): TemplateResult {
  // The compiler cannot see that a report's type picks the view of that very type.
  const render = VIEWS[view.report.type] as (view: ReportView) => TemplateResult;
  return render(view);
}
