import type { RuleSet } from '../rule-types';

export const JAVASCRIPT_RULES: RuleSet = {
  triggers: /(?!)/,
  harmlessTypes: /(?!)/,
  sources: [],
  parameters: [],
  sinks: [],
  misuses: [],
  behaviours: [],
};
