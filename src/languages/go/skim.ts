import type { Skimmer } from '../../code/index/fact-readers';

const FIRST_DECLARATION = /\n(?=(?:func|type|var|const)\b)/;

/** Go's imports come before every declaration. A cut inside a comment does not parse, so it is not trusted. */
export const skimmer: Skimmer = {
  head(_, text) {
    const end = text.search(FIRST_DECLARATION);
    return end < 0 ? undefined : text.slice(0, end + 1);
  },
};
