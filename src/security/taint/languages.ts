import type { ModuleDefinition } from '../../code/ir/ir';
import type { SyntaxNode } from '../../code/ir/syntax-node';
import { lowerGo } from '../../languages/go/lower/lower-go';
import { lowerJava } from '../../languages/java/lower/lower-java';
import { lowerJavaScript } from '../../languages/javascript/lower/lower-javascript';
import { lowerPython } from '../../languages/python/lower/lower-python';
import { builtInRules } from '../rules/built-in';
import type { RuleSet } from '../rules/rule-types';

interface TaintLanguage {
  lower(root: SyntaxNode): ModuleDefinition;
  rules: RuleSet;
}

/** All that the engine needs for a language: a way to the intermediate form, and rules. */
export const TAINT_LANGUAGES: Record<string, Pick<TaintLanguage, 'lower'>> = {
  javascript: { lower: lowerJavaScript },
  python: { lower: lowerPython },
  java: { lower: lowerJava },
  go: { lower: lowerGo },
};

export function taintLanguage(name: string): TaintLanguage {
  const language = TAINT_LANGUAGES[name];
  const rules = builtInRules().builtIn[name];
  if (!language || !rules) {
    throw new Error(`No flows are followed in ${name}.`);
  }
  return { ...language, rules };
}
