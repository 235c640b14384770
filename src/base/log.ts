/** Where a host keeps its log. Messages hold no source text and no key. */
export interface Log {
  info(message: string): void;
  warn(message: string): void;
  error(message: string): void;
}
