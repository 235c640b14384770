import { css } from 'lit';

export const sidebarStyles = css`
  pollux-sidebar {
    --background: var(--vscode-sideBar-background, var(--vscode-editor-background));
    /* The side bar draws its border under the last pixel of the view. */
    margin-right: 1px;
  }
  pollux-sidebar main {
    padding: 8px 14px 16px 20px;
  }

  .folder {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
  }
  .folder header .row {
    align-items: baseline;
    row-gap: 0;
  }
  .folder + .folder {
    margin-top: 14px;
    padding-top: 14px;
    border-top: 1px solid var(--border);
  }
  .folder-actions {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
  }
  .folder-actions .button {
    flex: 1 1 40%;
    padding: 2px 6px;
  }
  .folder-actions .primary {
    flex-basis: 100%;
  }
  .folder .disclosure {
    margin-left: -4px;
  }
  .folder .toggle {
    padding: 1px 0;
  }
  .folder .disclosure-body {
    gap: 0;
    padding: 0 0 6px 22px;
  }

  .sidebar-item {
    display: flex;
    align-items: center;
    gap: 8px;
    padding: 1px 0;
    white-space: nowrap;
  }
  .sidebar-item > * {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .sidebar-item .path {
    font: inherit;
  }
  .sidebar-item :is(.tag, .icon-button, .icon-buttons) {
    flex: none;
  }
  .sidebar-item .muted {
    flex: 1;
  }
`;
