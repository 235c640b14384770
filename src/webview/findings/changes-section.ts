import { html, nothing, type TemplateResult } from 'lit';
import { formatCount } from '../../base/format';
import type { ChangedEndpoint } from '../../report/details/endpoints';
import type { SecurityDetails } from '../../report/details/security';
import { describeWeakening } from '../../report/endpoint-wording';
import { isCounted } from '../../report/finding';
import type { Report } from '../../report/report';
import type { Content } from '../common/controls';
import { fileLink } from '../common/links';
import { pagedList } from '../common/paging';
import { disclosure, section } from '../common/sections';
import { endpointLine } from '../endpoints/labels';
import type { ReportView } from '../report/report-view';
import { shortCommit } from './labels';

type Changes = NonNullable<SecurityDetails['changes']>;

/** Only a review of changes has any. */
export function changesOf(report: Report): Changes | undefined {
  return report.type === 'security' ? report.details.changes : undefined;
}

export function changesSection(view: ReportView): Content {
  const changes = changesOf(view.report);
  if (!changes) {
    return nothing;
  }
  const { since, mergeBase, files } = changes;
  const list = disclosure(view, {
    key: 'changes',
    title: 'Changed files',
    count: files.length,
    body: () => pagedList(view, 'changes', files, changedFile),
  });
  return section(
    'Changes',
    html`<p>
        Compared with <code>${since}</code> from the merge base, <code>${shortCommit(mergeBase)}</code>.
        ${files.length === 0 ? 'No file has changed.' : tally(view, changes)}
      </p>
      ${endpointChanges(view, changes)} ${list}`,
  );
}

function endpointChanges(view: ReportView, { endpoints }: Changes): Content[] {
  const part = <One extends ChangedEndpoint>(
    title: string,
    all: readonly One[],
    row: (one: One) => TemplateResult,
  ): Content =>
    disclosure(view, {
      key: title,
      title,
      count: all.length,
      startsOpen: true,
      body: () => pagedList(view, title, all, row),
    });
  return endpoints
    ? [
        part('Endpoints that lost a guard or became public', endpoints.weakened, (one) =>
          endpointLine(one, false, describeWeakening(one)),
        ),
        part('Endpoints added', endpoints.added, (one) => endpointLine(one, false, one.guards.join(', '))),
        part('Endpoints removed', endpoints.removed, (one) => endpointLine(one, true)),
      ]
    : [];
}

function tally({ report, isRunning }: ReportView, { resolved, unknown }: Changes): string {
  const standing = report.findings.filter(isCounted);
  const countOf = (kind: string): number => standing.filter(({ change }) => change === kind).length;
  const counts = {
    new: countOf('new'),
    persisting: countOf('persisting'),
    resolved: resolved.length,
    unknown: countOf('unknown') + unknown.length,
  };
  const parts = Object.entries(counts)
    .filter(([name, number]) => number > 0 || name === 'new')
    .map(([name, number]) => `${formatCount(number)} ${name}`);
  return `Findings${isRunning ? ' so far' : ''}: ${parts.join(', ')}.`;
}

function changedFile({ file, status }: Changes['files'][number]): TemplateResult {
  return html`<div class="row">
    ${status === 'deleted' ? html`<span class="path">${file}</span>` : fileLink(file)}
    <span class="muted">${status}</span>
  </div>`;
}
