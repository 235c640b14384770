/** Keeps the last result for each `owner`, and computes anew only when `variant` changes. */
export function remember<Owner extends object, Variant, Result>(
  compute: (owner: Owner, variant: Variant) => Result,
): (owner: Owner, variant: Variant) => Result {
  const results = new WeakMap<Owner, { key: string; result: Result }>();
  return (owner, variant) => {
    const key = JSON.stringify(variant);
    const known = results.get(owner);
    if (known?.key === key) {
      return known.result;
    }
    const result = compute(owner, variant);
    results.set(owner, { key, result });
    return result;
  };
}
