import { runPollux } from '../lib/pollux.mjs';
import { commandsOf, SHAPES, writeShape } from '../lib/shapes.mjs';
import { mebibytes, seconds } from '../lib/table.mjs';

export const description = 'generated inputs against a tenth of their size, cold (one run each)';

const MAX_RATIO = 12;

export async function run(bench) {
  for (const name of process.env.POLLUX_BENCH_SHAPES?.split(',') ?? Object.keys(SHAPES)) {
    const shape = SHAPES[name];
    if (!shape) {
      throw new Error(`There is no shape named ${name}. Choose from ${Object.keys(SHAPES).join(', ')}.`);
    }
    const [tenth, whole] = [await bench.tempFolder(), await bench.tempFolder()];
    await writeShape(shape, shape.size / 10, tenth);
    await writeShape(shape, shape.size, whole);
    for (const command of commandsOf(shape)) {
      const small = await coldRun(bench, command, tenth);
      const large = await coldRun(bench, command, whole);
      const ratio = large.cpu / small.cpu;
      // A run that gave up early would look fast.
      const unfinished = [small, large].find(({ outcome }) => outcome !== 'complete')?.outcome;
      bench.progress(`${name}, ${command[0]}: ${seconds(small.cpu)}, then ${seconds(large.cpu)}`);
      bench.report({
        measure: `${name} × ${shape.size}: ${command[0]}`,
        pollux: [`${seconds(large.cpu)} (${ratio.toFixed(1)}×)`, mebibytes(large.memory), unfinished]
          .filter(Boolean)
          .join(', '),
        peer: seconds(small.cpu),
        target: `complete, at most ${MAX_RATIO}×`,
        met: ratio <= MAX_RATIO && !unfinished,
      });
    }
  }
  bench.note('Times are CPU. The peer is Pollux on the tenth.');
}

async function coldRun(bench, command, root) {
  const options = { root, cwd: root, home: await bench.tempFolder(), mayBePartial: true };
  const { report, usage } = await runPollux([...command, '--runtime', 'none'], options);
  return { ...usage, outcome: report.outcome };
}
