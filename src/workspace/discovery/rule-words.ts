const ANYTHING = /(?:)/;

/**
 * Matches every path that a rule of this ignore file could match, and few others. It looks only for a word that
 * each rule needs, which is many times faster than trying the rules.
 */
export function wordsOfRules(text: string): RegExp {
  const rules = text.split('\n').filter((line) => line.trim() !== '' && !line.startsWith('#'));
  const words = rules.map(longestWord);
  return words.includes('') ? ANYTHING : new RegExp(words.join('|').replaceAll('.', '\\.'), 'i');
}

function longestWord(rule: string): string {
  // What follows a bracket or a backslash need not stand for itself.
  const words = rule.replace(/[[\\].*/s, '').match(/[\w.-]+/g) ?? [];
  return words.reduce((longest, word) => (word.length > longest.length ? word : longest), '');
}
