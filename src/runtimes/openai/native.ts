import type { ResponseInputItem } from 'openai/resources/responses/responses';

/** What a server added to a turn of its model, and wants back with it. */
export interface Native {
  /** Fields of the message, such as DeepSeek's `reasoning_content` and OpenRouter's `reasoning_details`. */
  reasoning?: Record<string, unknown>;
  /** Fields of each call, such as Gemini's thought signature. */
  callExtras?: Record<string, unknown>[];
  /** The whole output of the Responses API. */
  items?: ResponseInputItem[];
}
