// The last resort against a program in which everything calls everything. What is finished stays saved, so the
// next scan gets further.

const RUN_MS = 120_000;
const MS_A_FILE = 50;
/** So that one entry leaves time for the others. */
const ENTRY_MS = 60_000;
/** What an entry still gets when the run's time is up. Most need far less. */
const LATE_ENTRY_MS = 200;

export class Overtime extends Error {
  override readonly name = 'Overtime';
}

/** The time on one clock. */
class Timer {
  private runEnd = 0;
  private entryEnd = Number.POSITIVE_INFINITY;

  constructor(private readonly now: () => number) {}

  startRun(files: number): void {
    this.runEnd = this.now() + RUN_MS + MS_A_FILE * files;
  }

  startEntry(): void {
    const now = this.now();
    this.entryEnd = Math.max(now + LATE_ENTRY_MS, Math.min(now + ENTRY_MS, this.runEnd));
  }

  get isUp(): boolean {
    return this.now() > this.entryEnd;
  }
}

function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The wall clock counts waiting on a busy machine, and the processor's counts other threads. So both must run out. */
export class Allowance {
  private readonly timers = [new Timer(() => performance.now()), new Timer(processorMs)];

  startRun(files: number): void {
    for (const timer of this.timers) {
      timer.startRun(files);
    }
  }

  startEntry(): void {
    for (const timer of this.timers) {
      timer.startEntry();
    }
  }

  check(): void {
    if (this.timers.every(({ isUp }) => isUp)) {
      throw new Overtime();
    }
  }
}
