import type * as vscode from 'vscode';
import { type Settings, settingsSchema } from '../../config/settings';
import { checkSetup, type RuntimeCheck } from '../../executor/models/check-setup';
import type { ModelOffer, Runtime } from '../../runtimes/runtime';
import type { Backend } from '../backend';
import { openFolders } from '../editor/documents';
import { pickRow } from '../editor/pick-row';
import { withProgress } from '../editor/with-progress';
import { lacksOnlyModel, type ModelStep, modelRows, type Row, remedyRows, runtimeRows } from './choice-rows';
import { leadTo } from './lead-to';
import { askAddress, askKeyFor, askModelName } from './prompts';
import { type Remedy, remediesFor } from './remedies';
import { saveChoice } from './save-choice';

/** First the runtime, then whatever it lacks, then the model. No setting changes until the last step. */
export async function chooseModel(backend: Backend): Promise<void> {
  const { settings } = await backend.settings(openFolders()[0]);
  await new ModelChooser(backend, settings).run();
}

class ModelChooser {
  private address: string | undefined;

  constructor(
    private readonly backend: Backend,
    private readonly current: Settings,
  ) {}

  async run(): Promise<void> {
    const draft = this.draft();
    const checks = checkSetup(await this.backend.runtimes(draft), draft, { live: false, fresh: false });
    const name = await pick(
      checks.then((all) => runtimeRows(all, this.current.runtime)),
      { title: 'Choose Model', placeHolder: 'How should Pollux reach a model?' },
    );
    if (name === 'none' || name === 'auto') {
      const description = name === 'none' ? 'no model' : 'the first model that is ready';
      // A model's name belongs to one runtime, and `auto` may take any.
      await saveChoice({ runtime: name, description, model: '', offered: [] });
    } else if (name) {
      await this.setUp(name);
    }
  }

  private async setUp(name: string): Promise<void> {
    for (let isFirstTry = true; ; isFirstTry = false) {
      const draft = this.draft();
      const runtimes = (await this.backend.runtimes(draft)).filter((each) => each.name === name);
      const checks = await withProgress('listing models', (signal) =>
        checkSetup(runtimes, draft, { live: false, fresh: false, listModels: true, signal }),
      );
      const [runtime] = runtimes;
      const [check] = checks ?? [];
      if (!runtime || !check) {
        return;
      }
      const step = await this.nextStep(check, isFirstTry);
      if (!step) {
        return;
      }
      if (step === 'type-name' || 'model' in step) {
        const model = step === 'type-name' ? await askModelName() : step.model;
        return model === undefined ? undefined : this.save(runtime, model, check.models ?? []);
      }
      if (!(await this.apply(step.remedy, runtime, check))) {
        return;
      }
    }
  }

  private async nextStep(check: RuntimeCheck, isFirstTry: boolean): Promise<ModelStep | undefined> {
    const { name, readiness, models = [], listingProblem } = check;
    const { problem } = readiness;
    const title = `Choose Model: ${check.title}`;
    if (!problem || lacksOnlyModel(problem)) {
      // Any other name would make the settings invalid.
      const offers = models.filter((offer) => settingsSchema.shape.model.safeParse(offer.name).success);
      const question = offers.length === 0 ? 'The service lists no models.' : 'Which model?';
      const rows = modelRows(name, offers, check.chosen ? this.current.model : undefined);
      return pick(rows, { title, placeHolder: listingProblem?.message ?? question });
    }
    const remedies = remediesFor(name, problem);
    // Where something was tried and failed, the user must first read why.
    const remedy =
      isFirstTry && remedies.length === 1 && problem.code !== 'bad-key'
        ? remedies[0]
        : await pick(remedyRows(remedies), { title, placeHolder: problem.message });
    return remedy && { remedy };
  }

  /** True if the runtime is worth another look. */
  private async apply(remedy: Remedy, runtime: Runtime, { readiness }: RuntimeCheck): Promise<boolean> {
    if (remedy === 'key') {
      return askKeyFor(runtime, this.backend.keys);
    }
    if (remedy === 'address') {
      // Until a server is named, its address is only the client's default.
      const isSetUp = readiness.problem?.code !== 'not-installed';
      const address = await askAddress(isSetUp ? (await runtime.destination()).address : undefined);
      this.address = address ?? this.address;
      return address !== undefined;
    }
    await leadTo(remedy);
    return false;
  }

  private save({ name, title }: Runtime, model: string, offers: readonly ModelOffer[]): Promise<void> {
    return saveChoice({
      runtime: name,
      description: model || `${title} with its default model`,
      model,
      offered: offers.map((offer) => offer.name),
      address: this.address,
    });
  }

  /** Without the model names, which belong to the earlier choice. */
  private draft(): Settings {
    const openai = { ...this.current.openai, baseUrl: this.address ?? this.current.openai.baseUrl };
    return { ...this.current, model: '', lightModel: '', fallbackModel: '', openai };
  }
}

async function pick<T>(
  rows: Row<T>[] | Promise<Row<T>[]>,
  options: Pick<vscode.QuickPickOptions, 'title' | 'placeHolder'>,
): Promise<T | undefined> {
  const row = await pickRow(rows, {
    ...options,
    matchOnDescription: true,
    ignoreFocusOut: true,
  });
  return row?.value;
}
