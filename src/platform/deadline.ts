/** A time limit that can stand still. It calls `onPassed` once its time is used up. */
export class Deadline {
  private timer: NodeJS.Timeout | undefined;
  private runningSince = 0;
  private waits = 0;
  private hasEnded = false;

  constructor(
    private leftMs: number,
    private readonly onPassed: () => void,
  ) {}

  start(): void {
    if (!this.hasEnded && this.waits === 0) {
      this.runningSince = Date.now();
      this.timer = setTimeout(this.onPassed, this.leftMs);
    }
  }

  /** Waits may overlap. The clock runs again when the last of them is over. */
  async pausedFor<T>(wait: () => Promise<T>): Promise<T> {
    this.waits += 1;
    this.pause();
    try {
      return await wait();
    } finally {
      this.waits -= 1;
      this.start();
    }
  }

  end(): void {
    this.hasEnded = true;
    this.pause();
  }

  private pause(): void {
    if (this.timer) {
      clearTimeout(this.timer);
      this.timer = undefined;
      this.leftMs -= Date.now() - this.runningSince;
    }
  }
}
