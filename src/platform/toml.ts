import { parse, TomlError } from 'smol-toml';
import { FileFault, refuseMergeConflict } from '../base/file-fault';

/** Throws a `FileFault` that names the cause. */
export function readToml(text: string): Record<string, unknown> {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) {
      throw error;
    }
    refuseMergeConflict(text);
    // The rest of the message quotes the file, which may hold a password.
    const reason = error.message.split('\n', 1)[0]?.replace('Invalid TOML document: ', '');
    const isAtEnd = /unfinished/.test(reason ?? '') || error.line >= text.trimEnd().split('\n').length;
    throw new FileFault(
      `it is ${isAtEnd ? 'cut off, or ' : ''}not valid TOML at line ${error.line} (${reason})`,
    );
  }
}

/** For callers to whom a damaged file still marks a project. */
export function readTomlOrEmpty(text: string): Record<string, unknown> {
  try {
    return readToml(text);
  } catch (error) {
    if (error instanceof FileFault) {
      return {};
    }
    throw error;
  }
}
