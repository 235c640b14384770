/** Bad usage or input. Its message names the cause and is shown as it is; the command line exits 2. */
export class InputError extends Error {
  override readonly name = 'InputError';
  /** The absolute path of the file in which it is mended. */
  readonly file: string | undefined;

  constructor(message: string, options?: ErrorOptions & { file?: string }) {
    super(message, options);
    this.file = options?.file;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  const hasCode = typeof error === 'object' && error !== null && 'code' in error;
  return hasCode && typeof error.code === 'string' ? error.code : undefined;
}

/** For a look at files that need not be there or readable. Any error but the system's is thrown. */
export function unlessUnreachable<Result>(look: () => Result): Result | undefined {
  try {
    return look();
  } catch (error) {
    if (codeOf(error) === undefined) {
      throw error;
    }
    return undefined;
  }
}
