import { FileFault, refuseMergeConflict } from '../../base/file-fault';

export interface LockedModule {
  name: string;
  version: string;
  configurations: string[];
}

export function parseGradleLock(text: string): LockedModule[] {
  refuseMergeConflict(text);
  const lines = text.split('\n').map((line) => line.replace(/#.*/, '').trim());
  if (!lines.some((line) => line.startsWith('empty='))) {
    throw new FileFault('it is cut off: the closing "empty=" line is missing');
  }
  return lines.flatMap((line, index) => {
    if (line === '' || line.startsWith('empty=')) {
      return [];
    }
    const [, name, version, configurations] = /^([^:=\s]+:[^:=\s]+):([^=\s]+)=(.+)$/.exec(line) ?? [];
    if (!name || !version || !configurations) {
      throw new FileFault(`line ${index + 1} is not of the form group:artifact:version=configurations`);
    }
    return [{ name, version, configurations: configurations.split(',') }];
  });
}
