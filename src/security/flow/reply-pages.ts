// A long reply goes to the host in pages, because copying and checking it whole would hold up the host's thread.
import type { SolverReply } from './requests';

const ITEMS_A_PAGE = 250;

/** The last has no `page`, but all other parts of the reply. */
export function pagesOf(reply: SolverReply): SolverReply[] {
  const { flows, endpoints } = reply;
  const length = Math.max(flows?.flows.length ?? 0, endpoints?.endpoints.length ?? 0);
  if (length <= ITEMS_A_PAGE) {
    return [reply];
  }
  const pages = Array.from({ length: Math.ceil(length / ITEMS_A_PAGE) }, (_, index): SolverReply => {
    const range = [index * ITEMS_A_PAGE, (index + 1) * ITEMS_A_PAGE];
    return {
      page: {
        flows: flows?.flows.slice(...range) ?? [],
        endpoints: endpoints?.endpoints.slice(...range) ?? [],
      },
    };
  });
  const rest = {
    ...reply,
    flows: flows && { ...flows, flows: [] },
    endpoints: endpoints && { ...endpoints, endpoints: [] },
  };
  return [...pages, rest];
}

/** The whole of a reply that may be only its first page. */
export async function joinPages(first: SolverReply, next: () => Promise<SolverReply>): Promise<SolverReply> {
  const pages: NonNullable<SolverReply['page']>[] = [];
  let reply = first;
  while (reply.page) {
    pages.push(reply.page);
    reply = await next();
  }
  const { flows, endpoints } = reply;
  return pages.length === 0
    ? reply
    : {
        ...reply,
        flows: flows && { ...flows, flows: pages.flatMap((page) => page.flows) },
        endpoints: endpoints && { ...endpoints, endpoints: pages.flatMap((page) => page.endpoints) },
      };
}
