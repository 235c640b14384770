import type { Planned, Task } from '../../analyses/analysis';
import { taskTokens } from '../../analyses/task-tokens';
import { remember } from '../../base/collections';

/** A round's tasks, sorted by what becomes of them. */
export interface Ration {
  /** In the order in which they were planned. */
  taken: Task[];
  /** Those among them that cost nothing. */
  cached: ReadonlySet<Task>;
  passedOver: Task[];
}

export interface BudgetTerms {
  tokens: number;
  /** The keys of tasks that did not fit, in this run or an earlier one. The budget keeps it up to date. */
  passedOver: Set<string>;
  /** Without it, a task that did not fit stays out until it changes, so running again spends no second budget. */
  continues: boolean;
  keyOf(task: Task): string;
}

/** What a task that has started is charged. */
interface Charge {
  /** Its calls that have ended. */
  paid: number;
  /** What its present call has cost, and is about to. */
  held: number;
}

/** What one run may spend. Cached answers are free. */
export class Budget {
  private readonly charges = new Map<Task, Charge>();
  private recalled = 0;
  /** What the run may have spent by the end of this round. */
  private ceiling: number;

  constructor(private readonly terms: BudgetTerms) {
    this.ceiling = terms.tokens;
  }

  /** What a plan may size its prompts by. Cached tasks count here, or a second run would write other prompts. */
  get tokensToPlanWith(): number {
    return Math.max(0, this.terms.tokens - this.spent - this.recalled);
  }

  /** Starts a round. The budget goes to the tasks of highest priority. */
  async ration({ tasks, reserve = 0 }: Planned, isCached: (task: Task) => Promise<boolean>): Promise<Ration> {
    const { tokens, passedOver, continues } = this.terms;
    this.ceiling = tokens - (tokens - this.spent) * reserve;
    const cached = new Set<Task>();
    const out = new Set<Task>();
    let promised = this.spent;
    for (const task of tasks.toSorted((a, b) => (b.priority ?? 0) - (a.priority ?? 0))) {
      const key = this.terms.keyOf(task);
      if (await isCached(task)) {
        cached.add(task);
      } else if ((continues || !passedOver.has(key)) && this.fits(task, promised)) {
        promised += taskTokens(task);
        passedOver.delete(key);
      } else {
        out.add(task);
        passedOver.add(key);
      }
    }
    return { taken: tasks.filter((task) => !out.has(task)), cached, passedOver: [...out] };
  }

  /** Charges a task's estimate as it starts. False if earlier tasks cost so much more that it no longer fits. */
  admit(task: Task): boolean {
    if (!this.fits(task, this.spent)) {
      this.passOver(task);
      return false;
    }
    this.charges.set(task, { paid: 0, held: 0 });
    return true;
  }

  passOver(task: Task): void {
    this.terms.passedOver.add(this.terms.keyOf(task));
  }

  /** Whether a task's present call may cost this much in all. One that has started may use the reserve. */
  allows(task: Task, tokens: number): boolean {
    const charge = this.chargeOf(task);
    const more = charge.paid + tokens - amountOf(task, charge);
    return more <= 0 || this.spent + more <= this.terms.tokens;
  }

  /** Keeps that much from the other tasks, if it is allowed. */
  hold(task: Task, tokens: number): boolean {
    const isAllowed = this.allows(task, tokens);
    if (isAllowed) {
      this.chargeOf(task).held = Math.max(this.chargeOf(task).held, tokens);
    }
    return isAllowed;
  }

  /** Ends a task's call, with what it really cost. */
  pay(task: Task, tokens: number): void {
    this.charges.set(task, { paid: this.chargeOf(task).paid + tokens, held: 0 });
  }

  noteCached(task: Task, tokens: number): void {
    this.recalled += Math.max(tokens, taskTokens(task));
  }

  private get spent(): number {
    return [...this.charges].reduce((sum, [task, charge]) => sum + amountOf(task, charge), 0);
  }

  private chargeOf(task: Task): Charge {
    return remember(this.charges, task, () => ({ paid: 0, held: 0 }));
  }

  /** The reserve is there for delegates. A run's first task may use it too, so that Continue always gets on. */
  private fits(task: Task, spent: number): boolean {
    const limit = task.delegated || spent === 0 ? this.terms.tokens : this.ceiling;
    return spent + taskTokens(task) <= limit;
  }
}

function amountOf(task: Task, { paid, held }: Charge): number {
  return Math.max(taskTokens(task), paid + held);
}
