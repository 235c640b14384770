import { closeSync, createWriteStream, openSync, readSync, unlinkSync, type WriteStream } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { formatCount } from '../../base/format';
import { FailureError } from '../failures';
import { failure } from './failures';

const MAX_MEBIBYTES = 64;

/**
 * Takes a process's output and hands it on in lines. It is a file because the CLI exits without draining a
 * pipe, which loses the end of a long output. The file has no name, so nothing is left if Pollux is killed.
 */
export class OutputFile {
  /** Give this to the process. */
  readonly sink: WriteStream;
  private readonly reader: number;
  private readonly writer: number;
  private readonly buffer = Buffer.allocUnsafe(256 * 1024);
  private readonly decoder = new StringDecoder('utf8');
  private bytesRead = 0;
  private linesRead = 0;
  private unfinished = '';

  constructor(
    path: string,
    /** Short lines cost far more than their bytes, and the host does nothing else while it reads them. */
    private readonly maxLines: number,
    private readonly onLine: (line: string) => void,
  ) {
    this.writer = openSync(path, 'w', 0o600);
    this.reader = openSync(path, 'r');
    this.sink = createWriteStream(path, { fd: this.writer, autoClose: false });
    unlinkSync(path);
  }

  /** Hands on every whole line written so far. Throws once there has been too much. */
  read(): void {
    for (let count = this.readMore(); count > 0; count = this.readMore()) {
      const [first = '', ...others] = this.decoder.write(this.buffer.subarray(0, count)).split('\n');
      this.linesRead += others.length;
      this.checkSize();
      this.unfinished += first;
      for (const next of others) {
        this.onLine(this.unfinished);
        this.unfinished = next;
      }
    }
  }

  /** Hands on a last line that has no line break. */
  close(): void {
    closeSync(this.reader);
    closeSync(this.writer);
    if (this.unfinished) {
      this.onLine(this.unfinished);
    }
  }

  private checkSize(): void {
    if (this.bytesRead > MAX_MEBIBYTES * 1024 * 1024) {
      throw tooMuch(`${MAX_MEBIBYTES} MiB`);
    }
    if (this.linesRead > this.maxLines) {
      throw tooMuch(`${formatCount(this.maxLines)} lines`);
    }
  }

  private readMore(): number {
    this.checkSize();
    const count = readSync(this.reader, this.buffer);
    this.bytesRead += count;
    return count;
  }
}

function tooMuch(limit: string): FailureError {
  return new FailureError(failure('runtime-error', `It wrote more than ${limit} of output.`));
}
