import { css } from 'lit';

export const endpointStyles = css`
  .access {
    display: inline-flex;
    align-items: center;
    gap: 5px;
    font-size: 0.92em;
  }
  .access .codicon[class*="codicon-"] {
    color: var(--tone);
    font-size: 14px;
  }
  .access-public {
    --tone: var(--vscode-editorWarning-foreground);
    font-weight: 600;
  }
  .access-unknown {
    --tone: var(--muted);
  }
  .access-authenticated {
    --tone: var(--vscode-charts-green);
  }
  .access-role {
    --tone: var(--vscode-charts-blue);
  }
  .flagged {
    --tone: var(--vscode-editorError-foreground);
  }
  .tile[aria-pressed="true"] {
    border-color: var(--vscode-focusBorder);
    box-shadow: inset 0 0 0 1px var(--vscode-focusBorder);
  }

  #endpoints input {
    flex-basis: 26em;
  }
  .method {
    flex: none;
    min-width: 4.2em;
    font-weight: 600;
  }
  .endpoint-line {
    padding: 2px 0;
  }
  .endpoint-line .grow {
    flex-basis: auto;
  }

  .endpoint-group {
    border-bottom: 1px solid var(--border);
  }
  .endpoint-group > :is(.list, .more) {
    margin: 0 0 6px 18px;
  }
  .endpoint-head {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 6px;
    width: 100%;
    padding: 3px 6px 3px 0;
  }
  .endpoint-group > .endpoint-head {
    padding-block: 5px;
  }
  .endpoint-head:hover {
    background: var(--hover);
  }
  .endpoint-head .route {
    flex: 1 1 9em;
  }
  .endpoint-head .access {
    margin-left: 8px;
  }
  .endpoint .access:last-child {
    min-width: 6.5em;
  }

  .endpoint-body {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    margin: 2px 0 8px 22px;
    padding: 8px 12px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
  }
  .endpoint-body .list-button {
    border-top: 1px solid var(--border);
    border-bottom: 0;
  }
  .way {
    padding: 0;
    list-style: none;
  }
  .way > li {
    position: relative;
    display: grid;
    grid-template-columns: 16px 4.8em minmax(0, 1fr) fit-content(45%);
    align-items: baseline;
    gap: 0 8px;
    padding: 4px 0;
  }
  .way .small {
    margin-left: 6px;
  }
  .way .codicon {
    align-self: start;
    margin-top: 2px;
  }
  .way > li:not(:last-child)::before {
    content: "";
    position: absolute;
    top: 24px;
    bottom: -4px;
    left: 7px;
    border-left: 2px solid var(--border);
  }
  @media (max-width: 560px) {
    .endpoint-body {
      margin-left: 0;
    }
    .way > li > :last-child {
      grid-column: 3;
    }
  }
`;
