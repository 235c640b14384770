import type { Descriptor } from '../descriptor';

export interface CustomOptions {
  /** Of the team's analysis in `.pollux/analyses/NAME.md`. */
  name: string;
}

export const custom: Descriptor<'custom', CustomOptions> = {
  type: 'custom',
  icon: 'organization',
  load: async ({ name }) => (await import('./custom')).teamAnalysis(name),
  optionsOf: ({ report }) => ({ name: report.name }),
};
