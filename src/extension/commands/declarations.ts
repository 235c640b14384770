import { aboveOverview, type CommandDeclaration } from '../../analyses/descriptor';

/** The commands beside those of the analyses' descriptors. `npm run generate` writes both into the manifest. */
export const COMMANDS = {
  'pollux.reviewChanges': {
    title: 'Review My Changes',
    icon: 'git-pull-request',
    menus: aboveFindings('navigation@2'),
  },
  'pollux.importSarif': {
    title: 'Import Another Scanner’s Findings (SARIF)',
    menus: aboveFindings('sarif@1'),
  },
  'pollux.exportSarif': { title: 'Export Findings (SARIF)', menus: aboveFindings('sarif@2') },
  'pollux.exportReport': { title: 'Export Report' },
  'pollux.dependents': {
    title: 'What Depends on This?',
    menus: {
      'pollux.editor': [{ group: '2_file@99' }],
      'pollux.explorer': [{ when: '!explorerResourceIsRoot', group: '2_find@2' }],
    },
  },
  'pollux.goToEndpoint': { title: 'Go to Endpoint…' },
  'pollux.followEndpoint': { title: 'Follow Endpoint', palette: 'false' },
  'pollux.analyseWithFocus': {
    title: 'Analyse with a Focus…',
    menus: { 'pollux.editor': [{ group: '3_more@2' }] },
  },
  'pollux.runTeamAnalysis': { title: 'Run Team Analysis…' },
  'pollux.newAnalysis': { title: 'New Team Analysis' },
  'pollux.cancel': {
    title: 'Cancel Analysis',
    icon: 'stop-circle',
    palette: 'pollux.running',
    menus: { 'view/title': [{ when: 'view == pollux.findings && pollux.running', group: 'navigation@1' }] },
  },
  'pollux.showPrompt': { title: 'Show Prompt…' },
  'pollux.editNotes': { title: 'Edit My Notes for the Model' },
  'pollux.chooseModel': { title: 'Choose Model', menus: aboveOverview('setup@0') },
  'pollux.checkSetup': { title: 'Check Setup', menus: aboveOverview('setup@1') },
  'pollux.setApiKey': { title: 'Set Gemini API Key' },
  'pollux.clearApiKey': { title: 'Clear Gemini API Key' },
  'pollux.setServerKey': { title: 'Set OpenAI-Compatible Server Key' },
  'pollux.clearServerKey': { title: 'Clear OpenAI-Compatible Server Key' },
  'pollux.clearCache': { title: 'Clear Cache' },
  'pollux.forgetConsent': { title: 'Forget Consent to Send Code' },
  'pollux.clearFindings': {
    title: 'Clear Findings',
    icon: 'clear-all',
    menus: aboveFindings('navigation@3'),
  },
  'pollux.showUsage': { title: 'Show Usage' },
  'pollux.showLog': { title: 'Show Log', menus: aboveOverview('setup@2') },
  'pollux.refreshSidebar': {
    title: 'Refresh Sidebar',
    icon: 'refresh',
    palette: 'false',
    menus: {
      'view/title': [{ when: 'view == pollux.overview || view == pollux.reports', group: 'navigation@4' }],
    },
  },
  'pollux.openReport': { title: 'Open Report', palette: 'false' },
  'pollux.openFinding': { title: 'Open Finding', palette: 'false' },
  'pollux.showFindingInReport': {
    title: 'Show in Report',
    icon: 'open-preview',
    palette: 'false',
    menus: onFinding(4, 'viewItem =~ /reported/'),
  },
  'pollux.dismissFinding': {
    title: 'Dismiss',
    icon: 'eye-closed',
    palette: 'false',
    menus: onFinding(2, 'viewItem =~ /open/'),
  },
  'pollux.restoreFinding': {
    title: 'Restore',
    icon: 'discard',
    palette: 'false',
    menus: onFinding(3, 'viewItem =~ /dismissed/'),
  },
  'pollux.ignoreFinding': { title: 'Ignore with a Comment', palette: 'false' },
  'pollux.suggestFix': {
    title: 'Suggest Fix',
    icon: 'sparkle',
    palette: 'false',
    menus: onFinding(1, 'viewItem =~ /fixable/ && isWorkspaceTrusted'),
  },
  'pollux.quickFix': { title: 'Quick Fix', palette: 'false' },
  'pollux.applyFix': {
    title: 'Apply Suggested Fix',
    icon: 'check',
    palette: 'resourceScheme == pollux-fix',
    menus: { 'editor/title': [{ when: 'resourceScheme == pollux-fix', group: 'navigation@-2' }] },
  },
  'pollux.discardFix': {
    title: 'Discard Suggested Fix',
    icon: 'close',
    palette: 'resourceScheme == pollux-fix',
    menus: { 'editor/title': [{ when: 'resourceScheme == pollux-fix', group: 'navigation@-1' }] },
  },
  'pollux.deleteReport': {
    title: 'Delete Report',
    icon: 'trash',
    palette: 'false',
    menus: {
      'view/item/context': [
        { when: 'view == pollux.reports && viewItem == report', group: 'inline' },
        { when: 'view == pollux.reports && viewItem == report', group: 'navigation' },
      ],
    },
  },
} satisfies Record<`pollux.${string}`, CommandDeclaration>;

export type CommandId = keyof typeof COMMANDS;

/** Anyone can call a command, so its arguments are unknown until checked. */
export type CommandHandler = (...args: unknown[]) => unknown;
export type CommandHandlers = Record<CommandId, CommandHandler>;

function aboveFindings(group: string): CommandDeclaration['menus'] {
  return { 'view/title': [{ when: 'view == pollux.findings', group }] };
}

/** Both a button on a finding's row and a row of its context menu. */
function onFinding(position: number, condition: string): CommandDeclaration['menus'] {
  const when = `view == pollux.findings && ${condition}`;
  return {
    'view/item/context': ['inline', 'navigation'].map((group) => ({ when, group: `${group}@${position}` })),
  };
}
