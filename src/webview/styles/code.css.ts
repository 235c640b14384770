import { css } from 'lit';

/** A webview is not told the theme's token colours, so these follow VS Code's default themes. */
export const codeStyles = css`
  body {
    color-scheme: dark;
    --keyword: #6cb0ea;
    --string: #d9a088;
    --number: #b5cea8;
    --comment: #86b371;
    --function: #dcdcaa;
    --type: #4ec9b0;
    --variable: #9cdcfe;
  }
  body:is(.vscode-light, .vscode-high-contrast-light) {
    color-scheme: light;
    --keyword: #0000ff;
    --string: #a31515;
    --number: #076b46;
    --comment: #006d00;
    --function: #70561f;
    --type: #1b667c;
    --variable: #001080;
  }

  .code {
    border: 1px solid var(--border);
    border-radius: 4px;
    background: var(--background);
    color: var(--vscode-editor-foreground);
    font: 0.92em / 1.65 var(--monospace);
    tab-size: 4;
  }
  .code.block {
    padding: 8px 12px;
    white-space: pre-wrap;
  }
  .excerpt {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    padding: 6px 10px 6px 0;
  }
  .line-number {
    min-width: 3.6em;
    padding: 0 14px 0 8px;
    border-left: 2px solid transparent;
    color: var(--muted);
    text-align: right;
    white-space: nowrap;
    user-select: none;
  }
  .line-number.marked {
    border-color: var(--accent);
    color: inherit;
    font-weight: 600;
  }
  .line-text {
    white-space: pre-wrap;
  }
  mark {
    padding: 1px 0;
    border-bottom: 1px solid var(--accent);
    outline: 1px dashed var(--vscode-contrastActiveBorder, transparent);
    background: color-mix(in srgb, var(--accent) 13%, transparent);
    color: inherit;
  }

  .hljs-keyword,
  .hljs-literal,
  .hljs-name,
  .hljs-meta,
  .hljs-section {
    color: var(--keyword);
  }
  .hljs-string,
  .hljs-regexp {
    color: var(--string);
  }
  .hljs-number,
  .hljs-symbol {
    color: var(--number);
  }
  .hljs-comment,
  .hljs-doctag {
    color: var(--comment);
  }
  .hljs-title {
    color: var(--function);
  }
  .hljs-type,
  .hljs-built_in,
  .hljs-title.class_ {
    color: var(--type);
  }
  .hljs-attr,
  .hljs-variable,
  .hljs-property,
  .hljs-params,
  .hljs-subst {
    color: var(--variable);
  }
`;
