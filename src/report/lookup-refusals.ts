/** Why a run looks nothing up. A report keeps only these words, and finds the step that helps by them. */
export const LOOKUP_REFUSALS = {
  off: { message: 'Look-ups are turned off.', remedy: 'Turn on the setting lookups.enabled.' },
  offline: { message: 'This run is offline.', remedy: 'Use --lookups in place of --offline.' },
  restricted: { message: 'Nothing is looked up in Restricted Mode.', remedy: 'Trust the workspace.' },
  dryRun: { message: 'A dry run looks nothing up.' },
  background: { message: 'Nothing is looked up in the background.', remedy: 'Run the analysis.' },
  noConsent: {
    message: 'You have not agreed to send package names and versions to OSV and deps.dev.',
    remedy: 'Pass --lookups to agree for one run.',
  },
  declined: {
    message: 'You chose not to send package names and versions.',
    remedy:
      'To change that, run “Pollux: Check Dependencies” in the editor, or pass --lookups on the command line.',
  },
};
