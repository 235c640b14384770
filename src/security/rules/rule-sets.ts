import { LANGUAGES } from '../../languages/registry';
import type { RuleSet, Rules } from './rule-types';

/** Of the built-in sets or a team's, those that hold for a language: its own, and then its family's. */
export function setsFor(sets: Rules['builtIn'], language: string): RuleSet[] {
  return LANGUAGES.namesFor(language).flatMap((name) => sets[name] ?? []);
}

/** A team's come first. */
export function allSetsFor({ team, builtIn }: Rules, language: string): RuleSet[] {
  return [...setsFor(team, language), ...setsFor(builtIn, language)];
}
