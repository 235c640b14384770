import type * as vscode from 'vscode';
import * as z from 'zod';
import { untilAborted } from '../../base/async';
import type { Log } from '../../base/log';
import { runAgent } from '../../runtimes/agent/agent-loop';
import type { ModelClient, ModelReply, ModelRequest } from '../../runtimes/agent/model-client';
import { FailureError } from '../../runtimes/failures';
import { readinessFrom } from '../../runtimes/http/service';
import type {
  Destination,
  ModelCall,
  ModelOffer,
  ModelProfile,
  ModelWish,
  Readiness,
  Runtime,
  RuntimeEvent,
} from '../../runtimes/runtime';
import { COPILOT_TERMS } from '../../runtimes/terms';
import { failure, failureOfProvider } from './editor-failures';
import { COPILOT, defaultModel, findModel, settingName } from './model-names';

type Model = vscode.LanguageModelChat;

const LISTING_TIMEOUT_MS = 15_000;
const UNKNOWN_WINDOW = 8192;

/** Newer editors tell this, though not yet in their stable types. */
const withoutTools = z.object({ capabilities: z.object({ supportsToolCalling: z.literal(false) }) });
const withPrice = z.object({ pricing: z.string() });

/** The editor's language-model API. */
export interface EditorModels {
  list(): Promise<Model[]>;
  send(model: Model, request: ModelRequest<never>): Promise<ModelReply<never>>;
}

export interface EditorRuntimeOptions {
  editor: EditorModels;
  /** Its vendor is the destination. Empty leaves the choice to `defaultModel`. */
  model: string;
  /** The light and the fallback model, which must be of that vendor. */
  otherModels: readonly string[];
  log: Log;
}

/** The models that other extensions provide to the editor. One instance serves one vendor. */
export class EditorRuntime implements Runtime {
  readonly name = 'vscode';
  readonly title = 'The editor’s model';
  private listed: Promise<Model[]> | undefined;
  private listingFault: FailureError | undefined;

  constructor(private readonly options: EditorRuntimeOptions) {}

  /** Never `loopback`: the API does not tell where a provider sends its requests. */
  async destination(): Promise<Destination> {
    const models = await this.models();
    const vendor = (this.options.model ? this.mainAmong(models) : models[0])?.vendor;
    const terms = vendor === COPILOT ? COPILOT_TERMS : undefined;
    return { id: `vscode:${vendor ?? ''}`, label: describeVendor(vendor), loopback: false, terms };
  }

  readiness(): Promise<Readiness> {
    return readinessFrom(failure, async (note) => {
      const main = await this.mainModel();
      note('Model', settingName(main));
      for (const name of this.options.otherModels.filter(Boolean)) {
        // One that is merely gone need not stop a run, which may never ask it.
        await this.findWithin(main, name);
      }
    });
  }

  async listModels(): Promise<ModelOffer[]> {
    const models = await this.someModels();
    return models.map((model) => ({
      name: settingName(model),
      title: model.name,
      contextWindow: windowOf(model),
      price: priceOf(model),
    }));
  }

  async isListed(name: string): Promise<boolean> {
    return findModel(await this.models(), name) !== undefined;
  }

  async describeModel({ name }: ModelWish): Promise<ModelProfile> {
    const models = await this.models();
    const main = this.mainAmong(models);
    const ofVendor = models.filter(({ vendor }) => vendor === main?.vendor);
    const model = name ? findModel(ofVendor, name) : main;
    return {
      name: model ? settingName(model) : name,
      contextWindow: (model && windowOf(model)) ?? UNKNOWN_WINDOW,
      supportsTools: !withoutTools.safeParse(model).success,
      price: priceOf(model),
    };
  }

  run(call: ModelCall): AsyncIterable<RuntimeEvent> {
    const send: ModelClient['send'] = async (request) => {
      const model = await this.findWithin(await this.mainModel(), request.model);
      if (!model) {
        throw notOffered(request.model);
      }
      return this.options.editor.send(model, request);
    };
    return runAgent({ send }, call, failure);
  }

  /** Consent was given for the main model's vendor, so another vendor's model is refused. */
  private async findWithin(main: Model, name: string): Promise<Model | undefined> {
    const models = await this.models();
    const ofVendor = models.filter(({ vendor }) => vendor === main.vendor);
    const model = findModel(ofVendor, name) ?? findModel(models, name);
    if (model && model.vendor !== main.vendor) {
      throw new FailureError({
        code: 'model-not-found',
        message: `“${name}” and “${settingName(main)}” are from different providers, and a run sends code to only one.`,
        remedy: 'Give the model, lightModel and fallbackModel settings models of one provider.',
      });
    }
    return model;
  }

  private async mainModel(): Promise<Model> {
    const main = this.mainAmong(await this.someModels());
    if (!main) {
      throw this.options.model ? notOffered(this.options.model) : noDefault();
    }
    return main;
  }

  private mainAmong(models: readonly Model[]): Model | undefined {
    return this.options.model ? findModel(models, this.options.model) : defaultModel(models);
  }

  private async someModels(): Promise<Model[]> {
    const models = await this.models();
    if (models.length === 0) {
      throw this.listingFault ?? new FailureError(failure('not-installed'));
    }
    return models;
  }

  /** Listed once, so that every task goes to the vendor that the user agreed to. */
  private models(): Promise<Model[]> {
    this.listed ??= this.list();
    return this.listed;
  }

  private async list(): Promise<Model[]> {
    const deadline = AbortSignal.timeout(LISTING_TIMEOUT_MS);
    try {
      const models = await untilAborted(this.options.editor.list(), deadline);
      return models.toSorted((a, b) => Number(b.vendor === COPILOT) - Number(a.vendor === COPILOT));
    } catch (error) {
      const late = failure('service-unavailable', 'The editor did not list its models in time.');
      this.listingFault = new FailureError(deadline.aborted ? late : failureOfProvider(error));
      this.options.log.warn(this.listingFault.message);
      return [];
    }
  }
}

function notOffered(name: string): FailureError {
  const message = `The editor offers no model named “${name}”.`;
  return new FailureError({ ...failure('model-not-found'), message });
}

function noDefault(): FailureError {
  const message = 'No model is chosen, and Pollux does not pick among Copilot’s, whose rates differ widely.';
  return new FailureError({ ...failure('model-not-found'), message });
}

function priceOf(model: Model | undefined): string | undefined {
  return withPrice.safeParse(model).data?.pricing;
}

function windowOf({ maxInputTokens }: Model): number | undefined {
  return maxInputTokens > 0 ? maxInputTokens : undefined;
}

function describeVendor(vendor: string | undefined): string {
  if (vendor === undefined) {
    return 'A provider of the editor’s models';
  }
  return vendor === COPILOT
    ? 'GitHub Copilot, through the editor'
    : `The editor’s model provider “${vendor}”`;
}
