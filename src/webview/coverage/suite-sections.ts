import { html, nothing, type TemplateResult } from 'lit';
import { formatCount } from '../../base/format';
import type { CoverageDetails, TestSuite } from '../../report/details/coverage';
import { type Content, facts, modelTag, tag } from '../common/controls';
import { locationLink } from '../common/links';
import { markdown } from '../common/markdown';
import { pagedList } from '../common/paging';
import { disclosure, section } from '../common/sections';
import { fileList } from '../report/file-lists';
import type { CoverageView } from './measure-sections';

type Quality = CoverageDetails['advice']['quality'][number];

const ASPECTS: Record<Quality['aspect'], string> = {
  naming: 'Naming',
  assertions: 'Assertions',
  mocks: 'Mocks',
  isolation: 'Isolation',
};
const RATING_ICONS: Record<Quality['rating'], string> = { good: 'pass', fair: 'warning', poor: 'error' };
const PLACES_NAMED = 6;

export function qualitySection(view: CoverageView): Content {
  const { quality } = view.report.details.advice;
  const renderAspect = ({ aspect, rating, remark }: Quality): TemplateResult => html`<div class="item">
    <div class="row"><h3>${ASPECTS[aspect]}</h3>${tag(rating, "The model's rating", RATING_ICONS[rating])}</div>
    ${markdown(remark)}
  </div>`;
  return quality.length > 0
    ? section('Test quality', pagedList(view, 'quality', quality, renderAspect), modelTag())
    : nothing;
}

export function suiteSection(view: CoverageView): TemplateResult {
  const { tests } = view.report.details;
  return section(
    'Test suite',
    html`${tests.files === 0 ? html`<p>No test files were found.</p>` : suiteFacts(tests)}
      <div>
        ${testList(view, 'Skipped tests', tests.skipped)}
        ${testList(view, 'Tests that assert nothing', tests.withoutAssertion)}
        ${fileList(view, 'Files that no test imports', tests.notImported)}
      </div>`,
  );
}

function suiteFacts({ frameworks, files, cases, kinds, layout }: TestSuite): TemplateResult {
  const places = layout.slice(0, PLACES_NAMED).map((entry) => `${entry.place} (${formatCount(entry.files)})`);
  const otherPlaces =
    layout.length > PLACES_NAMED ? [`${formatCount(layout.length - PLACES_NAMED)} more`] : [];
  const rows: [string, string][] = [
    ['Frameworks', frameworks.join(', ')],
    // Tests are counted only in parsed languages.
    ['Tests', cases > 0 ? formatCount(cases) : ''],
    ['Test files', formatCount(files)],
    ['Files by kind', kinds.map((entry) => `${entry.kind} (${formatCount(entry.files)})`).join(', ')],
    ['Files by place', [...places, ...otherPlaces].join(', ')],
  ];
  return facts(rows.filter(([, value]) => value !== ''));
}

function testList(view: CoverageView, title: string, tests: TestSuite['skipped']): Content {
  const renderTest = (test: TestSuite['skipped'][number]): TemplateResult =>
    html`<div class="pair"><span>${test.name}</span><span>${locationLink(test, { quote: test.name })}</span></div>`;
  return disclosure(view, {
    key: title,
    title,
    count: tests.length,
    body: () => pagedList(view, title, tests, renderTest),
  });
}
