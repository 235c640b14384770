import type { Finding } from '../../../report/finding';

export interface Dismissals {
  /** Sets or clears `dismissal` on each finding. `textOf` gives a file's masked text, for inline comments. */
  apply(findings: readonly Finding[], textOf: (path: string) => string | undefined): Finding[];
}

export async function loadDismissals(_root: string): Promise<Dismissals> {
  return { apply: (findings) => [...findings] };
}
