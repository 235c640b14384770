import { css } from 'lit';

export const mapStyles = css`
  .explorer {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    scroll-margin-top: 16px;
  }
  .breadcrumb {
    flex: 1 1 12em;
    gap: 0 4px;
  }
  .breadcrumb strong {
    outline: none;
  }
  .legend {
    gap: 2px 16px;
  }
  .legend .hint {
    margin-left: auto;
  }

  pollux-map {
    position: relative;
    display: block;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
  }
  pollux-map > svg {
    display: block;
    width: 100%;
    cursor: grab;
    user-select: none;
  }
  .map-zoom {
    position: absolute;
    top: 6px;
    right: 6px;
    display: grid;
    padding: 2px;
    border: 1px solid var(--border);
    border-radius: 4px;
    background: var(--background);
  }

  .map-node,
  .map-link {
    outline: none;
    cursor: pointer;
  }
  .map-node > rect {
    fill: var(--background);
    stroke: var(--vscode-contrastBorder, color-mix(in srgb, var(--vscode-foreground) 40%, var(--background)));
  }
  .map-node.kind-folder > rect {
    fill: color-mix(in srgb, var(--vscode-charts-blue) 13%, var(--background));
    stroke: var(--vscode-contrastBorder, color-mix(in srgb, var(--vscode-charts-blue) 60%, var(--background)));
  }
  .map-node.kind-more > rect {
    stroke-dasharray: 4 3;
  }
  .map-node:hover > rect {
    stroke: var(--vscode-foreground);
  }
  .map-node[aria-pressed="true"] > rect {
    stroke: var(--vscode-focusBorder);
    stroke-width: 2.5;
  }
  .map-node:focus-visible > rect {
    outline: 1px solid var(--vscode-focusBorder);
    outline-offset: 3px;
  }
  .map-node text {
    fill: var(--vscode-foreground);
    text-anchor: middle;
  }
  .map-node .name {
    font: 12px var(--monospace);
  }
  .map-node .size {
    fill: var(--muted);
    font-size: 10.5px;
  }
  .map-node.faded:not(:hover, :focus-visible) > rect {
    fill: var(--surface);
    stroke: var(--border);
  }
  .map-node.faded:not(:hover, :focus-visible) > :not(rect) {
    opacity: 0.5;
  }

  .map-link {
    --ink: color-mix(in srgb, var(--vscode-foreground) 58%, var(--background));
  }
  .map-link:is(.stressed, :hover, :focus-visible) {
    --ink: var(--vscode-textLink-foreground);
  }
  .map-link.incoming {
    --ink: var(--vscode-charts-green);
  }
  .map-link .map-badge > * {
    scale: 0.85;
  }
  .mark-runtime {
    --mark: var(--vscode-editorWarning-foreground);
  }
  .mark-types {
    --mark: var(--vscode-charts-purple);
  }
  .mark-violation {
    --mark: var(--vscode-editorError-foreground);
  }
  .map-link.faded:not(:hover, :focus-visible) {
    opacity: 0.18;
  }
  .map-link .reach {
    fill: none;
    stroke: transparent;
    stroke-width: 11;
  }
  .map-link:is(:hover, :focus-visible, [aria-pressed="true"]) .reach {
    stroke: color-mix(in srgb, var(--vscode-focusBorder) 28%, transparent);
  }
  .map-link .line {
    fill: none;
    stroke: var(--mark, var(--ink));
  }
  .map-link.dashed .line {
    stroke-dasharray: 5 4;
  }
  .map-link.request .line {
    stroke-dasharray: 0.1 6;
    stroke-linecap: round;
    stroke-width: 3;
  }
  .map-link .head {
    fill: var(--mark, var(--ink));
    stroke: var(--mark, var(--ink));
  }
  .map-badge {
    fill: none;
    stroke: var(--mark);
    stroke-linecap: round;
    stroke-width: 1.3;
  }
  .map-badge circle {
    fill: var(--background);
    stroke-width: 1;
  }

  .map-selection {
    position: sticky;
    bottom: 8px;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    max-height: min(36vh, 300px);
    padding: 0 14px 10px;
    overflow-y: auto;
    border: 1px solid var(--vscode-focusBorder);
    border-radius: var(--radius);
    background: var(--background);
    box-shadow: 0 2px 10px var(--vscode-widget-shadow, transparent);
    /* It may appear under the pointer, and must not catch the second half of a double click. */
    animation: let-clicks-through 0.4s;
  }
  @keyframes let-clicks-through {
    from,
    to {
      pointer-events: none;
    }
  }
  .map-selection > header {
    position: sticky;
    top: 0;
    z-index: 1;
    padding: 8px 0 4px;
    background: var(--background);
  }
  .map-table td {
    vertical-align: middle;
  }
  .row-details {
    padding: 8px 12px 10px 26px;
    background: var(--surface);
  }
  .import {
    padding: 1px 0;
  }

  .treemap {
    width: 100%;
    border-radius: var(--radius);
  }
  .treemap-tile {
    outline: none;
    cursor: pointer;
  }
  .treemap-tile .part {
    fill: color-mix(in srgb, var(--series) 34%, var(--background));
    stroke: color-mix(in srgb, var(--background) 28%, transparent);
  }
  .treemap-tile:hover .part {
    fill: color-mix(in srgb, var(--series) 46%, var(--background));
  }
  .treemap-tile .frame {
    fill: none;
    stroke: var(--vscode-contrastBorder, var(--background));
    stroke-width: 3;
  }
  body[class*="high-contrast"] .treemap-tile:not(:focus-visible) .frame {
    stroke-width: 1;
  }
  .treemap-tile:focus-visible .frame {
    stroke: var(--vscode-focusBorder);
    stroke-width: 5;
  }
  .treemap-tile text {
    fill: var(--vscode-foreground);
    font-size: 11px;
    pointer-events: none;
  }
  .treemap-tile .name {
    font-weight: 600;
  }
`;
