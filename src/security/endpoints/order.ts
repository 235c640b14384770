import { compareText } from '../../report/finding';

type Ordered = { method: string; path: string };

/** Paths whose start is not known come last. */
export function compareRoutes(a: Ordered, b: Ordered): number {
  return (
    Number(b.path.startsWith('/')) - Number(a.path.startsWith('/')) ||
    compareText(a.path, b.path) ||
    compareText(a.method, b.method)
  );
}
