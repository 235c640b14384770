import { type Selection, select } from 'd3-selection';
import { type D3ZoomEvent, type ZoomTransform, zoom, zoomIdentity } from 'd3-zoom';
import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { memoise } from '../../base/collections';
import { type Content, iconButton } from '../common/controls';
import { layoutGraph } from './layout-graph';
import { drawMap } from './map-drawing';
import { changeMap, type MapView } from './map-view';

type ZoomEvent = D3ZoomEvent<SVGSVGElement, unknown>;

const LOWEST = 180;
const TALLEST = 900;
const ZOOM_STEP = 1.4;
const PAN_STEP = 60;
const PAN_KEYS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [PAN_STEP, 0],
  ArrowRight: [-PAN_STEP, 0],
  ArrowUp: [0, PAN_STEP],
  ArrowDown: [0, -PAN_STEP],
};

const layoutOf = memoise(layoutGraph);

/** The drawing, with zoom and pan. Its view box is the whole graph, so no zoom at all is a fit. */
export class MapCanvas extends LitElement {
  static override properties = { view: { attribute: false } };
  declare view: MapView | undefined;

  private canvas: Selection<SVGSVGElement, unknown, null, undefined> | undefined;
  private isDragging = false;
  private shownTrail = '';
  private readonly zoomer = zoom<SVGSVGElement, unknown>()
    .scaleExtent([0.5, 8])
    .clickDistance(4)
    // A plain wheel scrolls the page. A pinch arrives as a wheel with Ctrl.
    .filter((event: MouseEvent) => (event.type === 'wheel' ? event.ctrlKey || event.metaKey : !event.button))
    .wheelDelta((event: WheelEvent) => Math.max(-0.3, Math.min(0.3, -event.deltaY * 0.02)))
    .on('start', () => this.setDragging(true))
    .on('zoom', ({ transform }: ZoomEvent) =>
      this.canvas?.select('g').attr('transform', transform.toString()),
    )
    .on('end', ({ transform }: ZoomEvent) => this.save(transform));

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override render(): Content {
    return this.view ? this.renderCanvas(this.view) : nothing;
  }

  protected override updated(): void {
    const element = this.querySelector('svg');
    const trail = JSON.stringify(this.view?.navigation.map.trail);
    // A gesture is left alone, unless it would carry its zoom over to another level.
    if (!element || (this.isDragging && trail === this.shownTrail)) {
      return;
    }
    this.shownTrail = trail;
    this.canvas ??= select(element).call(this.zoomer).on('dblclick.zoom', null);
    this.moveTo(this.savedZoom);
  }

  private renderCanvas(view: MapView): TemplateResult {
    const layout = layoutOf(view.graph);
    const height = Math.max(LOWEST, layout.height);
    return html`<svg
        role="group"
        aria-label="Architecture map"
        height=${Math.min(TALLEST, height)}
        viewBox="0 ${(layout.height - height) / 2} ${layout.width} ${height}"
        @click=${(event: Event) => event.target === event.currentTarget && changeMap(view, { selected: undefined })}
        @keydown=${(event: KeyboardEvent) => this.pan(event)}
      >
        <g>${drawMap(view, layout)}</g>
      </svg>
      <div class="map-zoom">
        ${iconButton('Zoom In', 'zoom-in', () => this.scaleBy(ZOOM_STEP))}
        ${iconButton('Zoom Out', 'zoom-out', () => this.scaleBy(1 / ZOOM_STEP))}
        ${iconButton('Fit', 'screen-full', () => this.moveTo(zoomIdentity))}
      </div>`;
  }

  private get savedZoom(): ZoomTransform {
    const saved = this.view?.navigation.map.zoom;
    return saved ? zoomIdentity.translate(saved.x, saved.y).scale(saved.k) : zoomIdentity;
  }

  private setDragging(isDragging: boolean): void {
    this.isDragging = isDragging;
  }

  private save(transform: ZoomTransform): void {
    this.setDragging(false);
    if (this.view && transform.toString() !== this.savedZoom.toString()) {
      changeMap(this.view, { zoom: { x: transform.x, y: transform.y, k: transform.k } });
    }
  }

  private moveTo(transform: ZoomTransform): void {
    this.canvas?.call((canvas) => this.zoomer.transform(canvas, transform));
  }

  private scaleBy(factor: number): void {
    this.canvas?.call((canvas) => this.zoomer.scaleBy(canvas, factor));
  }

  private pan(event: KeyboardEvent): void {
    const step = PAN_KEYS[event.key];
    // A fitted map has nothing to pan to, and leaves the arrow keys to the page.
    if (step && this.savedZoom.k > 1) {
      event.preventDefault();
      this.canvas?.call((canvas) => this.zoomer.translateBy(canvas, ...step));
    }
  }
}
