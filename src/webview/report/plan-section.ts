import { html, nothing } from 'lit';
import { formatCount, plural } from '../../base/format';
import { describeCosts } from '../../report/plan-wording';
import { type Content, facts } from '../common/controls';
import { pagedList } from '../common/paging';
import { disclosure, section } from '../common/sections';
import { fileList, skippedList } from './file-lists';
import type { ReportView } from './report-view';

export function planSection(view: ReportView): Content {
  const { plan, outcome } = view.report;
  if (!plan || outcome !== 'planned' || view.isRunning) {
    return nothing;
  }
  const figures = facts([
    ['Destination', plan.destination],
    ['Model', plan.model],
    ...describeCosts(plan),
    ['Secrets masked', formatCount(plan.maskedSecrets)],
    ['The model may read', plural(plan.readableFiles, 'file')],
  ]);
  const tasks = disclosure(view, {
    key: 'plan-tasks',
    title: 'Tasks',
    count: plan.tasks.length,
    body: () =>
      pagedList(
        view,
        'plan-tasks',
        plan.tasks,
        (task) => html`<div class="pair">
        <span>${task.label}</span>
        <span class="muted">${plural(task.files.length, 'file')}, ${task.cached ? 'cached' : `about ${plural(task.estimatedTokens, 'token')}`}</span>
      </div>`,
      ),
  });
  return section(
    'What would be sent',
    html`${figures}<div>${tasks} ${fileList(view, 'Files in the first requests', plan.files)} ${skippedList(view, 'Files withheld', plan.withheld)}</div>`,
  );
}
