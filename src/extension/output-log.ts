import * as vscode from 'vscode';
import { InputError, messageOf } from '../base/errors';
import type { Log } from '../base/log';
import { maskText } from '../workspace/secrets/mask';
import { offersFor, take } from './editor/offers';
import { withoutLinks } from './editor/plain-text';

/** The Pollux output channel, and the one place where a failure is told to the user. */
export class OutputLog implements Log, vscode.Disposable {
  private readonly channel = vscode.window.createOutputChannel('Pollux', { log: true });

  info(message: string): void {
    this.channel.info(maskText(message));
  }

  warn(message: string): void {
    this.channel.warn(maskText(message));
  }

  error(message: string): void {
    this.channel.error(maskText(message));
  }

  show(): void {
    this.channel.show(true);
  }

  /** Logs a failure, and gives the words to show for it. */
  record(error: unknown): string {
    const unexpected = error instanceof Error && !(error instanceof InputError);
    this.error(unexpected ? (error.stack ?? error.message) : messageOf(error));
    return maskText(messageOf(error));
  }

  /** For work that the user asked for: a failure becomes a notification. Never rejects. */
  async guard(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.tell(this.record(error), offersFor(error));
    }
  }

  /** Shows a failure that has been recorded, with the buttons that mend it. */
  tell(failure: string, offers: readonly vscode.Command[]): void {
    const message = withoutLinks(`Pollux: ${failure}`);
    void vscode.window.showErrorMessage(message, ...offers).then((chosen) => this.guard(() => take(chosen)));
  }

  /** For work that nobody waits for: a failure is only logged. */
  background(work: PromiseLike<unknown>): void {
    work.then(undefined, (error: unknown) => this.record(error));
  }

  dispose(): void {
    this.channel.dispose();
  }
}
