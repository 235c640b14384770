import { FileFault } from '../../base/file-fault';

/** Gives `read` each trimmed line that is not blank or a comment, and says where its faults lie. */
export function eachLine(text: string, read: (line: string) => void): void {
  const lineBreak = text.includes('\n') ? '\n' : '\r';
  for (let start = 0, number = 1; start < text.length; number++) {
    const found = text.indexOf(lineBreak, start);
    const end = found < 0 ? text.length : found;
    const line = text.slice(start, end).trim();
    start = end + 1;
    try {
      if (line !== '' && !line.startsWith('#')) {
        read(line);
      }
    } catch (error) {
      if (error instanceof FileFault) {
        throw new FileFault(found < 0 ? 'it is cut off' : `${error.message}, at line ${number}`);
      }
      throw error;
    }
  }
}
