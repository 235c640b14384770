/** Every command in the manifest. The compiler demands a handler for each. */
export const COMMAND_IDS = [
  'pollux.security',
  'pollux.security.folder',
  'pollux.security.file',
  'pollux.security.selection',
  'pollux.overview',
  'pollux.overview.folder',
  'pollux.explainFile',
  'pollux.architecture',
  'pollux.architecture.folder',
  'pollux.dependents',
  'pollux.search',
  'pollux.search.folder',
  'pollux.ask',
  'pollux.ask.folder',
  'pollux.ask.file',
  'pollux.ask.selection',
  'pollux.analyseWithFocus',
  'pollux.cancel',
  'pollux.checkSetup',
  'pollux.setApiKey',
  'pollux.clearApiKey',
  'pollux.clearCache',
  'pollux.forgetConsent',
  'pollux.clearFindings',
  'pollux.showLog',
  'pollux.refreshSidebar',
  'pollux.openReport',
  'pollux.openFinding',
  'pollux.showFindingInReport',
  'pollux.deleteReport',
] as const;

export type CommandId = (typeof COMMAND_IDS)[number];

/** Anyone can call a command, so its arguments are unknown until checked. */
export type CommandHandlers = Record<CommandId, (...args: unknown[]) => unknown>;
