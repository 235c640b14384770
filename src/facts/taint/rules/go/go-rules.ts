import type { RuleSet } from '../rule-types';

export const GO_RULES: RuleSet = {
  triggers: /(?!)/,
  harmlessTypes: /(?!)/,
  sources: [],
  parameters: [],
  sinks: [],
  misuses: [],
  behaviours: [],
};
