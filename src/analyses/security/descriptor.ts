import { InputError } from '../../base/errors';
import type { BuiltIn } from '../descriptor';

export interface SecurityOptions {
  /** Review only what changed since the merge base with this git ref. */
  since?: string;
  /** Review what is about to be committed. */
  staged?: boolean;
  /** Search all commits for secrets, and do nothing else. */
  history?: boolean;
  /** Other scanners' SARIF files, whose results become findings too. */
  sarifFiles?: readonly string[];
}

export const security: BuiltIn<'security', SecurityOptions> = {
  type: 'security',
  icon: 'shield',
  options: {
    since: {
      kind: 'text',
      flag: '--since <ref>',
      help: 'review only what changed since this work left a git branch, tag or commit, such as main',
    },
    staged: { kind: 'switch', flag: '--staged', help: 'review exactly what is about to be committed' },
    history: {
      kind: 'switch',
      flag: '--history',
      help: 'search all commits for secrets, and do nothing else',
    },
    sarifFiles: {
      kind: 'files',
      flag: '--import <file>',
      help: 'add the results of another scanner’s SARIF file',
    },
  },
  load: async ({ since, staged, history, sarifFiles = [] }) => {
    if ([since !== undefined, staged, history].filter(Boolean).length > 1) {
      throw new InputError('Give only one of --since, --staged and --history.');
    }
    if (history) {
      return (await import('./history/scan-history')).scanHistory(sarifFiles);
    }
    return since === undefined && !staged
      ? (await import('./security')).securityScan(sarifFiles)
      : (await import('./changes/review-changes')).reviewChanges({ since, sarifFiles });
  },
  optionsOf: ({
    report: {
      details: { changes, history },
    },
    sarifFiles,
  }) => ({
    since: changes?.isStaged ? undefined : changes?.since,
    staged: changes?.isStaged,
    history: history && true,
    sarifFiles,
  }),
  cli: {
    description: 'find security flaws and secrets',
    formats: {
      'gitlab-sast': {
        help: 'for GitLab',
        write: async (report, root) => (await import('./host-exports')).gitLabSastOf(report, root),
      },
    },
  },
  editorCommands: [
    {
      id: 'pollux.security',
      title: 'Scan Security',
      target: 'workspace',
      menus: {
        'view/title': [{ when: 'view == pollux.findings && !pollux.running', group: 'navigation@1' }],
      },
    },
    { id: 'pollux.security.folder', title: 'Scan Security in Folder', target: 'folder', isListed: true },
    { id: 'pollux.security.file', title: 'Scan Security in File', target: 'file', isListed: true },
    {
      id: 'pollux.security.selection',
      title: 'Scan Security in Selection',
      target: 'selection',
      isListed: true,
    },
  ],
  agentTool: async () => (await import('./agent-tool')).scanSecurity,
};
