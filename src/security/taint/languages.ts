import type { ModuleDefinition } from '../../code/ir/ir';
import type { SyntaxNode } from '../../code/ir/syntax-node';
import { lowerGo } from '../../languages/go/lower/lower-go';
import { lowerJava } from '../../languages/java/lower/lower-java';
import { lowerJavaScript } from '../../languages/javascript/lower/lower-javascript';
import { lowerPython } from '../../languages/python/lower/lower-python';
import { GO_RULES } from '../rules/go/go-rules';
import { JAVA_RULES } from '../rules/java/java-rules';
import { JAVASCRIPT_RULES } from '../rules/javascript/javascript-rules';
import { PYTHON_RULES } from '../rules/python/python-rules';
import type { RuleSet } from '../rules/rule-types';

interface TaintLanguage {
  lower(root: SyntaxNode): ModuleDefinition;
  rules: RuleSet;
}

/** All that the engine needs for a language: a way to the intermediate form, and rules. */
export const TAINT_LANGUAGES: Record<string, TaintLanguage> = {
  javascript: { lower: lowerJavaScript, rules: JAVASCRIPT_RULES },
  python: { lower: lowerPython, rules: PYTHON_RULES },
  java: { lower: lowerJava, rules: JAVA_RULES },
  go: { lower: lowerGo, rules: GO_RULES },
};

export function taintLanguage(name: string): TaintLanguage {
  const language = TAINT_LANGUAGES[name];
  if (!language) {
    throw new Error(`No flows are followed in ${name}.`);
  }
  return language;
}
