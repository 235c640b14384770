import { delimiter } from 'node:path';
import * as vscode from 'vscode';
import { version } from '../../../package.json';
import { messageOf } from '../../base/errors';
import type { Log } from '../../base/log';
import { GIT_VARIABLE } from '../../workspace/find-git';
import { openFolders } from '../editor/documents';
import { gitPaths } from '../editor/git-path';
import { onSettingsChanged } from '../editor/settings-changed';
import { hasMcpApi, type McpApi, type ServerDefinition } from './mcp-api';
import { launchFor } from './server-launch';

/** As in the manifest's `mcpServerDefinitionProviders`. */
const PROVIDER_ID = 'pollux.mcp';

/** Offers `pollux mcp` to the editor's agents. The editor starts it when one needs it. */
export function offerMcpServers(cli: string, log: Log): vscode.Disposable {
  const editor: object = vscode;
  if (!hasMcpApi(editor)) {
    log.info('This editor takes no MCP servers from extensions. That needs VS Code 1.101 or newer.');
    return vscode.Disposable.from();
  }
  const changed = new vscode.EventEmitter<void>();
  const parts: vscode.Disposable[] = [
    changed,
    vscode.workspace.onDidChangeWorkspaceFolders(() => changed.fire()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => changed.fire()),
    onSettingsChanged(() => changed.fire()),
  ];
  try {
    parts.push(
      editor.lm.registerMcpServerDefinitionProvider(PROVIDER_ID, {
        onDidChangeMcpServerDefinitions: changed.event,
        provideMcpServerDefinitions: () => definitions(editor, cli),
      }),
    );
  } catch (error) {
    // Some editors have the function, but only as a proposal or a stub.
    log.warn(`The MCP server could not be registered: ${messageOf(error)}`);
  }
  return vscode.Disposable.from(...parts);
}

function definitions({ McpStdioServerDefinition }: McpApi, cli: string): ServerDefinition[] {
  const folders = vscode.workspace.isTrusted ? openFolders() : [];
  return folders.flatMap((folder) => {
    const configuration = vscode.workspace.getConfiguration(undefined, folder.uri);
    if (configuration.get('pollux.mcp.enabled') === false) {
      return [];
    }
    const { args, env } = launchFor(cli, folder.uri.fsPath, (name) => configuration.get(name));
    if (gitPaths().length > 0) {
      env[GIT_VARIABLE] = gitPaths().join(delimiter);
    }
    const label = folders.length > 1 ? `Pollux (${folder.name})` : 'Pollux';
    const definition = new McpStdioServerDefinition(label, process.execPath, args, env, version);
    definition.cwd = folder.uri;
    return [definition];
  });
}
