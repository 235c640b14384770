import { css } from 'lit';

export const findingStyles = css`
  .card {
    --accent: var(--vscode-textLink-foreground);
  }
  .severity-critical {
    --accent: var(--vscode-editorError-foreground);
  }
  .severity-high {
    --accent: color-mix(in oklch, var(--vscode-editorError-foreground), var(--vscode-editorWarning-foreground));
  }
  .severity-medium {
    --accent: var(--vscode-editorWarning-foreground);
  }
  .severity-low {
    --accent: var(--vscode-editorInfo-foreground);
  }
  .severity-info {
    --accent: var(--muted);
  }
  .severity {
    display: inline-flex;
    align-items: center;
    gap: 6px;
    font-size: 0.92em;
    white-space: nowrap;
  }
  .severity::before {
    content: "";
    width: 8px;
    height: 8px;
    border-radius: 50%;
    background: var(--accent);
  }

  .leads > li {
    display: flex;
    align-items: baseline;
    gap: 12px;
    border-bottom: 1px solid var(--border);
  }
  .leads > li:has(.lead:hover) {
    background: var(--hover);
  }
  .leads .text-button {
    flex: none;
  }
  .lead {
    display: grid;
    flex: 1;
    grid-template-columns: 4.8em minmax(0, 1fr);
    align-items: baseline;
    column-gap: 8px;
    padding: 4px 2px;
  }
  .lead > .path {
    grid-column: 2;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .gaps {
    padding-left: 18px;
  }
  @media (max-width: 460px) {
    .leads > li {
      display: grid;
      gap: 0;
    }
    .leads .text-button {
      padding: 0 0 4px calc(4.8em + 10px);
    }
  }

  #findings,
  .card {
    scroll-margin-top: 32px;
  }
  #findings {
    outline: none;
  }
  .toolbar {
    gap: 8px 14px;
  }
  .chips {
    flex: 1 1 20em;
    gap: 6px;
  }

  .group {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
  }
  .group-title {
    margin-top: 8px;
    font-weight: 600;
  }

  .card {
    padding: 6px 14px 9px 8px;
    border: 1px solid var(--border);
    border-left: 3px solid var(--accent);
    border-radius: var(--radius);
    background: var(--surface);
  }
  .panel {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    padding: 8px 14px 10px;
  }
  li + li > .panel {
    margin-top: 8px;
  }
  /* A word match spans a whole function, which the line numbers mark well enough. */
  .match-local mark {
    border: 0;
    outline: 0;
    background: none;
  }
  .card-facts {
    gap: 0 14px;
    padding-left: 22px;
  }
  .card-body {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
    padding: 10px 0 3px 22px;
  }
  .card-body .row {
    column-gap: 14px;
  }
  .card-body .actions {
    column-gap: 8px;
  }
  .card-reason {
    padding: 6px 0 0 22px;
    overflow-wrap: anywhere;
  }
  .trace {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    margin: 4px 0 0;
    padding-left: 2em;
  }
  .trace > li::marker {
    color: var(--muted);
  }
  .trace .entry {
    font-weight: 600;
  }
  .step-code {
    padding-left: 8px;
    border-left: 2px solid var(--border);
    white-space: pre-wrap;
  }
  .stale {
    color: inherit;
    font-weight: 600;
  }
  .stale .codicon {
    color: var(--vscode-editorWarning-foreground);
  }
  .card:has(.stale) .excerpt {
    border-style: dashed;
    border-color: var(--vscode-editorWarning-foreground);
  }
  @media (max-width: 460px) {
    .card-body {
      padding-left: 4px;
    }
  }
`;
