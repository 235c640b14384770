import { existsSync } from 'node:fs';
import { execa } from 'execa';
import { Skip } from './bench.mjs';

const TIME = '/usr/bin/time';

/** Wall, user and system seconds, then peak memory, as GNU time and as macOS print them. */
const DIALECT =
  process.platform === 'darwin'
    ? {
        args: ['-l'],
        pattern: /([\d.]+) real\s+([\d.]+) user\s+([\d.]+) sys\s+(\d+)\s+maximum/,
        perMib: 2 ** 20,
      }
    : {
        args: ['-f', 'usage: %e %U %S %M'],
        pattern: /usage: ([\d.]+) ([\d.]+) ([\d.]+) (\d+)\s*$/,
        perMib: 1024,
      };

/** How often a timed command runs. */
export const RUNS = Number(process.env.POLLUX_BENCH_RUNS ?? 3);
if (!Number.isInteger(RUNS) || RUNS < 1) {
  console.error('POLLUX_BENCH_RUNS must be a whole number, 1 or more.');
  process.exit(2);
}

/**
 * Runs a command, and throws unless it exits with one of `exitCodes`. `cpu` (user and system seconds) covers
 * its threads and children. `memory` (MiB) is the peak resident size of the largest process among them.
 */
export async function measure(command, args, { exitCodes = [0], ...options } = {}) {
  if (!existsSync(TIME)) {
    throw new Skip(`measuring needs ${TIME} (the package "time" on Linux).`);
  }
  const result = await execa(TIME, [...DIALECT.args, command, ...args], {
    reject: false,
    maxBuffer: 2 ** 29,
    ...options,
  });
  const figures = result.stderr.match(DIALECT.pattern)?.slice(1).map(Number);
  if (!figures || !exitCodes.includes(result.exitCode)) {
    const start = [command, ...args.slice(0, 3)].join(' ');
    throw new Error(`${start} … exited with ${result.exitCode}:\n${result.stderr.slice(-2000)}`);
  }
  const [wall, user, system, memory] = figures;
  return {
    stdout: result.stdout,
    exitCode: result.exitCode,
    usage: { wall, cpu: user + system, memory: memory / DIALECT.perMib },
  };
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

export function medianUsage(usages) {
  const of = (key) => median(usages.map((usage) => usage[key]));
  return { wall: of('wall'), cpu: of('cpu'), memory: of('memory') };
}
