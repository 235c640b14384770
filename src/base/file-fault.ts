/** A file that exists and cannot be used. The message is the cause alone, such as "it ends too early". */
export class FileFault extends Error {}

/** For a format in which no line can look like git's markers. */
export function refuseMergeConflict(text: string): void {
  const marker = /^(?:<{7}|>{7})(?: |\r?$)/m.exec(text);
  if (marker) {
    const line = text.slice(0, marker.index).split('\n').length;
    throw new FileFault(`it has an unresolved merge conflict at line ${line}`);
  }
}
