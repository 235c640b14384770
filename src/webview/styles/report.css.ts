import { css } from 'lit';

export const reportStyles = css`
  pollux-report,
  pollux-usage {
    --background: var(--vscode-editor-background);
  }
  pollux-report main,
  pollux-usage main {
    display: flex;
    flex-direction: column;
    gap: 12px;
    max-width: 980px;
    margin: 0 auto;
    padding: 24px clamp(12px, 4vw, 32px) 56px;
  }

  .report-header {
    display: flex;
    flex-wrap: wrap;
    align-items: flex-start;
    justify-content: space-between;
    gap: 10px 24px;
    margin-bottom: 4px;
  }
  .project {
    margin-left: 4px;
    color: var(--muted);
    font-weight: normal;
  }

  .section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 8px;
    margin-top: 18px;
  }
  .columns {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(320px, 100%), 1fr));
    gap: 12px 40px;
  }
  .columns:not(:has(*)) {
    display: none;
  }
  .overview header {
    padding-bottom: 4px;
    border-bottom: 1px solid var(--border);
  }
  .section + .tiles {
    margin-top: 16px;
  }
  .empty {
    padding: 16px;
    border: 1px dashed var(--border);
    border-radius: var(--radius);
    color: var(--muted);
    text-align: center;
  }
  .item {
    display: grid;
    gap: 1px;
  }
  .item .row {
    align-items: baseline;
  }
  .item h3 .path {
    font-weight: normal;
  }
  li + li > .item {
    margin-top: 10px;
  }
  .pair {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(240px, 100%), 1fr));
    align-items: baseline;
    gap: 0 20px;
    padding: 2px 0;
  }

  .facts {
    display: flex;
    flex-wrap: wrap;
    gap: 8px 32px;
  }
  .detail .facts {
    max-width: calc(100vw - 40px);
    padding: 0 0 4px 22px;
  }
  .facts dt {
    color: var(--muted);
    font-size: 0.92em;
  }

  .tiles {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(84px, 1fr));
    gap: 8px;
  }
  .tile {
    display: grid;
    padding: 8px 12px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
  }
  .tile:hover {
    background: var(--hover);
  }
  .tile:disabled {
    background: none;
    color: var(--muted);
  }
  .tile-count {
    font-size: 1.8em;
    font-weight: 600;
    line-height: 1.25;
    white-space: nowrap;
  }
  .tile:disabled .tile-count {
    font-weight: normal;
  }

  .coverage {
    display: grid;
    grid-template-columns: max-content 1fr;
    align-items: start;
    gap: 4px 20px;
  }
  .coverage dt {
    gap: 6px;
  }
  .coverage dd {
    color: var(--muted);
  }
  .profile dt {
    font-weight: 600;
  }
  .profile dd {
    color: inherit;
  }
  .coverage .codicon-warning {
    color: var(--vscode-editorWarning-foreground);
  }
  @media (max-width: 460px) {
    .coverage {
      grid-template-columns: 1fr;
    }
    .coverage dd {
      padding-left: 22px;
    }
  }

  .question {
    padding-left: 12px;
    border-left: 3px solid var(--vscode-textLink-foreground);
    font-size: 1.15em;
    white-space: pre-wrap;
  }
`;
