/** A stretch that two texts share, by its offset in each. */
export interface SharedRun {
  before: number;
  after: number;
  length: number;
}

interface Gap {
  beforeStart: number;
  beforeEnd: number;
  afterStart: number;
  afterEnd: number;
}

/**
 * What is left of `before` in `after`, in order. Like a patience diff, it splits at lines that are unique
 * on both sides, so that braces and blank lines never decide what belongs together.
 */
export function sharedRuns(before: string, after: string): SharedRun[] {
  const runs: SharedRun[] = [];
  const gaps: Gap[] = [{ beforeStart: 0, beforeEnd: before.length, afterStart: 0, afterEnd: after.length }];
  for (let gap = gaps.pop(); gap; gap = gaps.pop()) {
    const old = before.slice(gap.beforeStart, gap.beforeEnd);
    const now = after.slice(gap.afterStart, gap.afterEnd);
    const pivot = old === now ? undefined : middleUniqueLine(old, now);
    if (!pivot) {
      runs.push(...sharedEnds(old, now, gap));
      continue;
    }
    const run = { ...pivot, before: gap.beforeStart + pivot.before, after: gap.afterStart + pivot.after };
    runs.push(run);
    gaps.push(
      { ...gap, beforeEnd: run.before, afterEnd: run.after },
      { ...gap, beforeStart: run.before + run.length, afterStart: run.after + run.length },
    );
  }
  return runs.filter((run) => run.length > 0).sort((a, b) => a.before - b.before);
}

function sharedEnds(old: string, now: string, gap: Gap): SharedRun[] {
  const most = Math.min(old.length, now.length);
  let head = 0;
  while (head < most && old[head] === now[head]) {
    head += 1;
  }
  let tail = 0;
  while (head + tail < most && old[old.length - 1 - tail] === now[now.length - 1 - tail]) {
    tail += 1;
  }
  return [
    { before: gap.beforeStart, after: gap.afterStart, length: head },
    { before: gap.beforeEnd - tail, after: gap.afterEnd - tail, length: tail },
  ];
}

function middleUniqueLine(old: string, now: string): SharedRun | undefined {
  const inNow = uniqueLines(now);
  const shared: SharedRun[] = [];
  for (const [line, before] of uniqueLines(old)) {
    const after = inNow.get(line);
    if (after !== undefined) {
      shared.push({ before, after, length: line.length });
    }
  }
  return shared[Math.floor(shared.length / 2)];
}

/** The offset of each line that holds a word and occurs once, without its indentation. */
function uniqueLines(text: string): Map<string, number> {
  const offsets = new Map<string, number>();
  const seen = new Set<string>();
  for (const { 0: line, index } of text.matchAll(/\S.*/g)) {
    if (seen.has(line)) {
      offsets.delete(line);
    } else if (/\w/.test(line)) {
      seen.add(line);
      offsets.set(line, index);
    }
  }
  return offsets;
}
