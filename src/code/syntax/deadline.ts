import { DeadlineError } from '../../platform/workers/job';

/** For parsing and querying one file. */
export const PARSE_DEADLINE_MS = 10_000;

export class Deadline {
  private readonly end: number;

  constructor(private readonly allowedMs: number) {
    this.end = Date.now() + allowedMs;
  }

  hasPassed(): boolean {
    return Date.now() >= this.end;
  }

  check(): void {
    if (this.hasPassed()) {
      throw this.error();
    }
  }

  error(): DeadlineError {
    return new DeadlineError(`Parsing took longer than ${this.allowedMs} ms.`);
  }
}
