import { html, nothing, type TemplateResult } from 'lit';
import type { ArchitectureDetails } from '../../report/details/architecture';
import { codeBlock } from '../code/code-view';
import { languageOf } from '../code/highlight';
import { type Content, modelTag, tag } from '../common/controls';
import { fileLinks, locationLink } from '../common/links';
import { markdown } from '../common/markdown';
import { pagedList } from '../common/paging';
import { section } from '../common/sections';
import { quoteCheckedTag } from '../findings/labels';
import { componentName } from '../map/fold-graph';
import type { ArchitectureView } from '../map/map-section';
import { modelProse } from '../report/summary-section';

type Channel = ArchitectureDetails['communication'][number];
type Pattern = ArchitectureDetails['patterns'][number];

const FIRST_ITEMS = 8;
const FIT_ICONS: Record<Pattern['fit'], string> = { good: 'pass', mixed: 'warning', poor: 'error' };

/** What the model says about the architecture. None of it is drawn on the map. */
export function modelSections(view: ArchitectureView): Content[] {
  const { communication, dataFlow, state, separation, patterns } = view.report.details;
  const list = <Item>(title: string, items: Item[], render: (item: Item) => TemplateResult): Content =>
    items.length > 0
      ? section(title, pagedList(view, title, items, render, FIRST_ITEMS), modelTag())
      : nothing;
  return [
    list('Communication', communication, renderChannel),
    modelProse('Data flow', dataFlow),
    modelProse('State', state),
    modelProse('Separation of concerns', separation),
    list('Patterns', patterns, renderPattern),
  ];
}

function renderChannel({ from, to, kind, description, evidence }: Channel): TemplateResult {
  return html`<div class="card panel">
    <div class="row">
      <h3>${componentName(from)} → ${componentName(to)}</h3>
      <span class="count">${kind}</span> ${locationLink(evidence)}
      ${quoteCheckedTag()}
    </div>
    ${markdown(description)} ${codeBlock(evidence.snippet, languageOf(evidence.file))}
  </div>`;
}

function renderPattern({ name, fit, description, files }: Pattern): TemplateResult {
  return html`<div class="item">
    <div class="row"><h3>${name}</h3>${tag(`${fit} fit`, 'How well it suits this code', FIT_ICONS[fit])}</div>
    ${markdown(description)} ${fileLinks(files)}
  </div>`;
}
