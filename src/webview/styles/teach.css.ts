import { css } from 'lit';

export const teachStyles = css`
  .taught {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 4px;
  }
  .diff {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    padding: 6px 0;
  }
  .diff > .line-text {
    padding: 0 10px;
    border-left: 2px solid transparent;
  }
  .diff > .inserted {
    border-color: var(--vscode-charts-green);
    background: var(--vscode-diffEditor-insertedLineBackground, transparent);
  }
`;
