import { css, unsafeCSS } from 'lit';
import { PLAIN_REPORT_ID } from '../../report/html/page-parts';

/** An exported page has no editor to give it theme variables. */
export const exportedStyles = css`
  #${unsafeCSS(PLAIN_REPORT_ID)} {
    display: none;
  }

  body {
    --vscode-font-family: system-ui, sans-serif;
    --vscode-font-size: 14px;
    --vscode-editor-font-family: ui-monospace, Menlo, Consolas, monospace;
    --vscode-editor-foreground: var(--vscode-foreground);
    --vscode-textLink-activeForeground: var(--vscode-textLink-foreground);
    --vscode-focusBorder: var(--vscode-textLink-foreground);
    --vscode-button-background: #0b62c4;
    --vscode-button-hoverBackground: #0953a6;
    --vscode-button-foreground: #ffffff;
    --vscode-button-secondaryForeground: var(--vscode-foreground);
    --vscode-input-foreground: var(--vscode-foreground);
    --vscode-dropdown-foreground: var(--vscode-foreground);
    --vscode-dropdown-background: var(--vscode-input-background);
    --vscode-editorError-foreground: var(--vscode-charts-red);
    --vscode-editorWarning-foreground: var(--vscode-charts-yellow);
    --vscode-editorInfo-foreground: var(--vscode-charts-blue);
    background: var(--vscode-editor-background);
  }
  body.vscode-light {
    --vscode-foreground: #2b2f36;
    --vscode-editor-background: #ffffff;
    --vscode-textLink-foreground: #0b5cb8;
    --vscode-button-secondaryBackground: #eceef1;
    --vscode-button-secondaryHoverBackground: #dcdfe4;
    --vscode-input-background: #ffffff;
    --vscode-input-placeholderForeground: #686e78;
    --vscode-charts-blue: #1f7ae0;
    --vscode-charts-yellow: #b98200;
    --vscode-charts-red: #d6281e;
    --vscode-charts-green: #2f8438;
    --vscode-charts-purple: #7440a8;
  }
  body.vscode-dark {
    --vscode-foreground: #d4d7dc;
    --vscode-editor-background: #1b1d21;
    --vscode-textLink-foreground: #5fb0fa;
    --vscode-button-secondaryBackground: #2d3036;
    --vscode-button-secondaryHoverBackground: #393d44;
    --vscode-input-background: #26292e;
    --vscode-input-placeholderForeground: #9ba1aa;
    --vscode-charts-blue: #4298fa;
    --vscode-charts-yellow: #d1aa18;
    --vscode-charts-red: #f25a55;
    --vscode-charts-green: #84cf88;
    --vscode-charts-purple: #b588dc;
  }

  .actions:not(:has(*)) {
    display: none;
  }
  .treemap-tile[role="img"] {
    cursor: default;
  }

  @page {
    margin: 15mm;
  }
  @media print {
    pollux-report {
      --vscode-font-size: 12px;
      min-height: 0;
      print-color-adjust: exact;
    }
    pollux-report main {
      max-width: none;
      padding: 0;
    }
    #findings .toolbar,
    #endpoints .toolbar,
    input:placeholder-shown,
    .switch,
    .map-zoom,
    .icon-button,
    .hint {
      display: none;
    }
    .card,
    .tiles,
    .banner,
    pollux-map,
    tr {
      break-inside: avoid;
    }
    .section > header,
    .group-title {
      break-after: avoid;
    }
  }
`;
