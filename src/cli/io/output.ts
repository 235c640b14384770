import { constants, fstatSync, writeFileSync } from 'node:fs';
import { access, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { codeOf, InputError, messageOf } from '../../base/errors';
import { writeUserFile } from '../../store/user-file';

/** Called before the work starts, so that no tokens are spent on a result that has nowhere to go. */
export async function checkOutput(file: string | undefined): Promise<void> {
  if (file === undefined) {
    return;
  }
  try {
    const existing = await stat(file).catch((error: unknown) => {
      if (codeOf(error) !== 'ENOENT') {
        throw error;
      }
    });
    if (existing?.isDirectory()) {
      throw new Error('it is a folder');
    }
    await access(existing ? file : dirname(resolve(file)), constants.W_OK);
  } catch (error) {
    const cause = codeOf(error) === 'ENOENT' ? 'its folder does not exist' : messageOf(error);
    throw new InputError(`Cannot write to ${file}: ${cause}.`);
  }
}

export async function writeOutput(text: string, file: string | undefined): Promise<void> {
  if (file === undefined) {
    writeToStdout(text);
    return;
  }
  try {
    await writeUserFile(file, Buffer.from(text));
  } catch (error) {
    writeToStdout(text);
    throw new InputError(`Cannot write to ${file}: ${messageOf(error)}. The result went to stdout instead.`);
  }
}

/** Into a file or device, `process.stdout` writes once, and takes the part that fits a full disk for the whole. */
function writeToStdout(text: string): void {
  const { fd, isTTY } = process.stdout;
  const stats = fstatSync(fd);
  if (!stats.isFile() && (isTTY || !stats.isCharacterDevice())) {
    process.stdout.write(text);
    return;
  }
  try {
    writeFileSync(fd, text);
  } catch (error) {
    throw new InputError(`Cannot write to stdout: ${messageOf(error)}.`);
  }
}
