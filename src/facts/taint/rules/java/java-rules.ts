import type { RuleSet } from '../rule-types';

export const JAVA_RULES: RuleSet = {
  triggers: /(?!)/,
  harmlessTypes: /(?!)/,
  sources: [],
  parameters: [],
  sinks: [],
  misuses: [],
  behaviours: [],
};
