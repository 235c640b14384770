/** How one ecosystem orders its versions and reads its ranges. */
export interface VersionScheme {
  /** Undefined if either is not a version. */
  compare(a: string, b: string): number | undefined;
  /** Null if either cannot be read. */
  satisfies(version: string, range: string): boolean | null;
}
