/** A digest of Pollux's own sources, which the bundler fills in. What one build computed, another may not trust. */
export const BUILD_ID: string = process.env.POLLUX_BUILD_ID ?? 'unbundled';
