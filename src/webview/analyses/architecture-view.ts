import { html, type TemplateResult } from 'lit';
import { modelSections } from '../architecture/model-sections';
import { cyclesSection, otherFindings, violationsSection } from '../architecture/problem-sections';
import { componentsSection, layersSection, looseEndsSection } from '../architecture/structure-sections';
import { type ArchitectureView, mapSection } from '../map/map-section';
import { depthSection } from '../report/depth-section';
import { summarySection } from '../report/summary-section';

export function architectureView(view: ArchitectureView): TemplateResult {
  return html`${mapSection(view)} ${summarySection(view)} ${cyclesSection(view)} ${violationsSection(view)}
  ${otherFindings(view)} ${layersSection(view)} ${componentsSection(view)} ${modelSections(view)}
  ${looseEndsSection(view)} ${depthSection(view, view.report.details.depth)}`;
}
