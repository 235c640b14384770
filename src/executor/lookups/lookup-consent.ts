import type { Endpoint } from '../../packages/lookups/endpoints';
import type { ConsentStore } from '../../store/consent-store';
import { StoreError } from '../../store/versioned-file';

interface Question {
  root: string;
  endpoints: readonly Endpoint[];
  /** The user asked for the look-ups themselves, so an earlier no does not answer it. */
  asksAgain: boolean;
  ask(): Promise<boolean>;
  onUnwritable(error: StoreError): void;
}

/** A yes to look-ups is stored. A no lasts as long as the host, so that it is not asked for at every scan. */
export class LookupConsent {
  /** Questions that are open or were declined, by root and then by endpoints. */
  private readonly questions = new Map<string, Map<string, Promise<boolean>>>();
  private readonly refusals = new WeakSet<Promise<boolean>>();

  constructor(private readonly store: ConsentStore) {}

  has(root: string, { id }: Endpoint): Promise<boolean> {
    return this.store.has(root, id);
  }

  /** Runs that ask at the same time share one question. */
  async obtain(question: Question): Promise<boolean> {
    const ofRoot = this.questions.get(question.root) ?? new Map<string, Promise<boolean>>();
    const key = question.endpoints.map(({ id }) => id).join(' ');
    const earlier = ofRoot.get(key);
    const stands = earlier && !(question.asksAgain && this.refusals.has(earlier));
    const answer = stands ? earlier : this.askAndStore(question);
    this.questions.set(question.root, ofRoot.set(key, answer));
    let declined = false;
    try {
      declined = !(await answer);
      return !declined;
    } finally {
      if (declined) {
        this.refusals.add(answer);
      } else {
        ofRoot.delete(key);
      }
    }
  }

  forgetRefusals(root: string): void {
    this.questions.delete(root);
  }

  private async askAndStore(question: Question): Promise<boolean> {
    if (!(await question.ask())) {
      return false;
    }
    try {
      for (const { id } of question.endpoints) {
        await this.store.grant(question.root, id);
      }
    } catch (error) {
      if (!(error instanceof StoreError)) {
        throw error;
      }
      question.onUnwritable(error);
    }
    return true;
  }
}
