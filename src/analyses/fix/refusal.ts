/** Why a model's edit cannot be offered. The message completes "No edit is offered, because …". */
export class Refusal extends Error {
  override readonly name = 'Refusal';
}
