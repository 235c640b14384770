// A long reply goes to the host in pages, because copying and checking it whole would hold up the host's thread.
import type { SolverReply } from './requests';

const FLOWS_A_PAGE = 250;
/** Each lists all the functions that it runs. */
const ENDPOINTS_A_PAGE = 25;

/** The last has no `page`, but all other parts of the reply. */
export function pagesOf(reply: SolverReply): SolverReply[] {
  const { flows, endpoints } = reply;
  const length = Math.ceil(
    Math.max(
      (flows?.flows.length ?? 0) / FLOWS_A_PAGE,
      (endpoints?.endpoints.length ?? 0) / ENDPOINTS_A_PAGE,
    ),
  );
  if (length <= 1) {
    return [reply];
  }
  const pages = Array.from({ length }, (_, index): SolverReply => {
    const range = (size: number): number[] => [index * size, (index + 1) * size];
    return {
      page: {
        flows: flows?.flows.slice(...range(FLOWS_A_PAGE)) ?? [],
        endpoints: endpoints?.endpoints.slice(...range(ENDPOINTS_A_PAGE)) ?? [],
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
