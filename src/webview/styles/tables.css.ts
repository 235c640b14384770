import { css } from 'lit';

export const tableStyles = css`
  .data-table {
    overflow-x: auto;
  }
  .data-table .number {
    width: 1%;
    padding-left: 20px;
  }
  .data-table td:not(.number) {
    overflow-wrap: break-word;
  }
  .data-table td :is(.path, code) {
    overflow-wrap: anywhere;
  }
  .data-table td:first-child:has(.path, code) {
    min-width: min(16em, 40vw);
  }
  .data-table .more {
    padding: 0;
    white-space: nowrap;
  }
  .data-table :focus-visible {
    outline-offset: -1px;
  }
  .section > input {
    max-width: 26em;
  }
  .sort {
    display: inline-flex;
    align-items: center;
    gap: 3px;
  }
  .sort:hover,
  [aria-sort] .sort {
    color: var(--vscode-foreground);
  }
  .sort .codicon[class*="codicon-"] {
    font-size: 12px;
  }
  .unbroken {
    white-space: nowrap;
  }

  .layers > div {
    display: grid;
    grid-template-columns: 5em minmax(0, 1fr);
    align-items: baseline;
    padding: 4px 12px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
  }
  .layers > div + div {
    margin-top: 3px;
  }
  .layers dd {
    gap: 0 18px;
  }
  .layers .more {
    padding: 0;
  }
  .steps {
    padding-left: 26px;
  }
  .steps ::marker {
    color: var(--muted);
  }
`;
