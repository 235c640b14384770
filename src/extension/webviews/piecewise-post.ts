import { oneAtATime } from '../../base/async';
import { jsonPieces } from '../../base/json';
import { pacedEach } from '../../platform/paced';
import type { HostMessage } from '../../report/messages';
import type { Parcel } from '../../report/parcels';

/** Posts messages in order and in pieces: the editor would serialise a large report in one long stall. */
export function piecewisePost(send: (parcel: Parcel) => unknown): (message: HostMessage) => Promise<void> {
  const inTurn = oneAtATime();
  return (message) =>
    inTurn(async () => {
      send({ part: 'start' });
      await pacedEach(jsonPieces(message), (text) => send({ part: 'text', text }));
      send({ part: 'end' });
    });
}
