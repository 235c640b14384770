import * as vscode from 'vscode';
import { scopeOfPaths } from '../../analyses/scope';
import type { ViewMessage } from '../../report/messages';
import type { Folder } from '../editor/documents';
import { openInEditor, openLink } from '../editor/navigation';
import { commandFor, take } from '../editor/offers';
import type { JobDraft } from '../reports/report-session';
import type { Link } from '../tracking/finding-tracker';

export interface MessageContext {
  /** The one that the message is about. */
  folder: Folder | undefined;
  start(job: JobDraft): Promise<void>;
  /** Where a link leads now, after edits. */
  follow(link: Link, folder: Folder): Promise<Link>;
}

/** Does what a message means in any view. */
export async function handleCommonMessage(message: ViewMessage, context: MessageContext): Promise<unknown> {
  const { folder } = context;
  const open = async (link: Link): Promise<void> => {
    if (folder) {
      const { file, range } = await context.follow(link, folder);
      await openInEditor(folder, file, range);
    }
  };
  switch (message.type) {
    case 'openLocation':
      return open({ file: message.location.file, range: message.location, quote: message.quote });
    case 'openFile':
      return open({ file: message.file });
    case 'openLink':
      return openLink(message.url);
    case 'run':
      return (
        folder && context.start({ type: message.analysis, folder, scope: scopeOfPaths(message.paths ?? []) })
      );
    case 'copyText':
      await vscode.env.clipboard.writeText(message.text);
      return vscode.window.setStatusBarMessage('$(check) Copied', 3000);
    default: {
      const command = commandFor(message);
      if (!command) {
        throw new Error(`This view has no use for the message "${message.type}".`);
      }
      return take(command);
    }
  }
}
