import type { RuleSet } from '../rule-types';

export const PYTHON_RULES: RuleSet = {
  triggers: /(?!)/,
  harmlessTypes: /(?!)/,
  sources: [],
  parameters: [],
  sinks: [],
  misuses: [],
  behaviours: [],
};
