import { html, type TemplateResult } from 'lit';
import type { HostMessage, SidebarState } from '../../report/messages';
import { hostButton, spinner } from '../common/controls';
import { ViewElement } from '../view-element';
import { folderOverview } from './folder-overview';

export class SidebarElement extends ViewElement {
  private state: SidebarState | undefined;

  protected get hasContent(): boolean {
    return this.state?.folders.some((folder) => folder.report !== undefined) ?? false;
  }

  protected receive(message: HostMessage): void {
    if (message.type === 'sidebar') {
      this.state = message.state;
    }
  }

  protected renderView(): TemplateResult {
    if (!this.state) {
      return html`<p class="row muted">${spinner()} Loading…</p>`;
    }
    if (this.state.folders.length === 0) {
      return html`<div class="folder">
        <p>Open a folder to see what it is made of and to scan it.</p>
        ${hostButton('Open Folder', { type: 'openFolder' }, { primary: true })}
      </div>`;
    }
    return html`${this.state.folders.map((folder, position) => folderOverview(this, folder, position))}`;
  }
}
