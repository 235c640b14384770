import type { SyntaxLanguage } from '../index/file-facts';
import type { ModuleDefinition } from './ir';
import { lowerGo } from './lower/go/lower-go';
import { lowerJava } from './lower/java/lower-java';
import { lowerJavaScript } from './lower/javascript/lower-javascript';
import { lowerPython } from './lower/python/lower-python';
import type { SyntaxNode } from './lower/syntax-node';
import { GO_RULES } from './rules/go/go-rules';
import { JAVA_RULES } from './rules/java/java-rules';
import { JAVASCRIPT_RULES } from './rules/javascript/javascript-rules';
import { PYTHON_RULES } from './rules/python/python-rules';
import type { RuleSet } from './rules/rule-types';

interface TaintLanguage {
  lower(root: SyntaxNode): ModuleDefinition;
  rules: RuleSet;
}

/** All that the engine needs for a language: a way to the intermediate form, and rules. */
export const TAINT_LANGUAGES: Record<SyntaxLanguage, TaintLanguage> = {
  javascript: { lower: lowerJavaScript, rules: JAVASCRIPT_RULES },
  python: { lower: lowerPython, rules: PYTHON_RULES },
  java: { lower: lowerJava, rules: JAVA_RULES },
  go: { lower: lowerGo, rules: GO_RULES },
};
