import { html, nothing, type TemplateResult } from 'lit';
import { plural } from '../../base/format';
import type { Cycle } from '../../report/details/architecture';
import { inlineCode } from '../code/code-view';
import { type Content, tag } from '../common/controls';
import { dataTable } from '../common/data-table';
import { fileLink, importedName, lineLink } from '../common/links';
import { pagedList } from '../common/paging';
import { count, disclosure, section } from '../common/sections';
import { findingsExcept } from '../findings/other-findings';
import { type ArchitectureView, showCycleOnMap } from '../map/map-section';

const FIRST_CYCLES = 4;

export function cyclesSection(view: ArchitectureView): Content {
  const { cycles, files } = view.report.details;
  if (files.length === 0) {
    return nothing;
  }
  if (cycles.length === 0) {
    return section('Cycles', html`<p class="muted">None among the imports that were resolved.</p>`);
  }
  const runtimeFirst = cycles.toSorted(
    (a, b) => Number(a.typeOnly) - Number(b.typeOnly) || Number(a.deferred) - Number(b.deferred),
  );
  const typeOnly = cycles.filter((cycle) => cycle.typeOnly).length;
  return section(
    'Cycles',
    pagedList(view, 'cycles', runtimeFirst, (cycle) => renderCycle(view, cycle), FIRST_CYCLES),
    html`${count(cycles.length)} ${typeOnly > 0 ? html`<span class="muted">${typeOnly} type-only</span>` : nothing}`,
  );
}

function renderCycle(
  view: ArchitectureView,
  { files, steps, tangle, typeOnly, deferred }: Cycle,
): TemplateResult {
  const names = [...files, ...files.slice(0, 1)].map((file) => file.slice(file.lastIndexOf('/') + 1));
  const key = `tangle:${typeOnly}:${files[0]}`;
  const others = disclosure(view, {
    key,
    title: `The shortest loop among ${plural(tangle.length, 'file')} that all reach each other`,
    body: () => pagedList(view, key, tangle, (file) => fileLink(file)),
  });
  return html`<div class="card panel ${typeOnly || deferred ? 'severity-info' : 'severity-medium'}">
    <div class="row">
      <h3 class="grow">${names.join(' → ')}</h3>
      ${typeOnly ? tag('type-only', 'The loop does not exist at run time', 'symbol-interface') : nothing}
      ${deferred ? tag('deferred', 'The loop closes only after loading, so it is no danger at start-up', 'watch') : nothing}
      <button class="text-button" @click=${() => showCycleOnMap(view, files)}>Show on Map</button>
    </div>
    ${pagedList(
      view,
      `steps:${key}`,
      steps,
      ({ from, line, code }) =>
        html`<div class="pair">${lineLink({ file: from, line }, { quote: code.split('\n')[0] })}${inlineCode(code, from)}</div>`,
    )}
    ${tangle.length > files.length ? others : nothing}
  </div>`;
}

export function violationsSection(view: ArchitectureView): Content {
  const { violations, layerRules, files } = view.report.details;
  if (files.length === 0) {
    return nothing;
  }
  if (violations.length === 0) {
    const text =
      layerRules === 0
        ? html`Not checked. Define layers in <span class="path">.pollux/config.json</span> to have imports held to them.`
        : `No import breaks the rules of the ${plural(layerRules, 'layer')}.`;
    return section('Layer violations', html`<p class="muted">${text}</p>`);
  }
  const table = dataTable(view, {
    key: 'violations',
    label: 'Layer violations',
    rows: violations,
    textOf: ({ from, to, fromLayer, toLayer }) => `${from} ${to} ${fromLayer} ${toLayer}`,
    columns: [
      {
        title: 'Import',
        cell: ({ from, to, line }) => lineLink({ file: from, line }, { quote: importedName(to) }),
      },
      { title: 'Of', cell: ({ to }) => fileLink(to) },
      { title: 'Rule', cell: ({ fromLayer, toLayer }) => `${fromLayer} may not import ${toLayer}` },
    ],
  });
  return section('Layer violations', table, count(violations.length));
}

/** Cycles and violations are findings too, but are shown above.  */
export function otherFindings(view: ArchitectureView): Content {
  const { cycles, violations } = view.report.details;
  const shown = new Set(
    [...cycles.flatMap(({ steps }) => steps), ...violations].map(({ from, line }) => `${from}:${line}`),
  );
  return findingsExcept(view, ({ origin, file, line }) => origin === 'rule' && shown.has(`${file}:${line}`));
}
