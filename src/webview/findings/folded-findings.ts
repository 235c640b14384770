import { html, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { compareFindings, type Finding } from '../../report/finding';
import type { Content } from '../common/controls';
import { pageOf } from '../common/paging';
import { disclosure } from '../common/sections';
import type { ReportView } from '../report/report-view';
import { type CardKind, findingCard } from './finding-card';

export interface Fold {
  title: string;
  explanation: string;
  findings: readonly Finding[];
  kind: CardKind;
}

/** The findings of a fold that have a card on the page. */
export function drawnIn(view: ReportView, fold: Fold): readonly Finding[] {
  return view.navigation.open[keyOf(fold)] ? pageOf(view, keyOf(fold), sorted(fold)).items : [];
}

export function foldedFindings(view: ReportView, fold: Fold): Content {
  const key = keyOf(fold);
  const body = (): TemplateResult => {
    const page = pageOf(view, key, sorted(fold));
    return html`<div class="group" role="group" aria-label=${fold.title}>
      <p class="muted">${fold.explanation}</p>
      ${repeat(
        page.items,
        (finding) => finding.id,
        (finding) => findingCard(view, finding, fold.kind),
      )}
      ${page.more}
    </div>`;
  };
  return disclosure(view, { key, title: fold.title, count: fold.findings.length, body });
}

function keyOf({ title }: Fold): string {
  return `fold:${title}`;
}

function sorted({ findings }: Fold): Finding[] {
  return findings.toSorted(compareFindings);
}
