import type { Backend } from '../backend';
import type { CommandHandlers } from '../commands/declarations';
import { workspaceTargets } from '../commands/targets';
import type { OutputLog } from '../output-log';

export function endpointCommands(
  backend: Backend,
  log: OutputLog,
): Pick<CommandHandlers, 'pollux.goToEndpoint' | 'pollux.followEndpoint'> {
  return {
    'pollux.goToEndpoint': async () => {
      for (const { folder } of await workspaceTargets({ offerAll: false })) {
        await (await import('./endpoint-pickers')).pickEndpoint(folder, backend, log);
      }
    },
    'pollux.followEndpoint': async (argument) => (await import('./endpoint-pickers')).pickStep(argument, log),
  };
}
