import type { Settings } from '../../config/settings';
import { isLoopback } from '../../platform/http/choose-proxy';

export interface Endpoint {
  name: string;
  url: string;
  /** What consent and the cache are kept under. Like `label`, it holds no password. */
  id: string;
  label: string;
  loopback: boolean;
}

export function endpointsOf({ osvUrl, depsDevUrl }: Settings['lookups']): {
  osv: Endpoint;
  depsDev: Endpoint;
} {
  return {
    osv: endpoint('OSV', osvUrl || 'https://api.osv.dev'),
    depsDev: endpoint('deps.dev', depsDevUrl || 'https://api.deps.dev'),
  };
}

function endpoint(name: string, url: string): Endpoint {
  const parsed = new URL(url);
  const address = `${parsed.origin}${parsed.pathname.replace(/\/+$/, '')}`;
  return {
    name,
    url,
    id: `lookups:${address}`,
    label: `${name} at ${address}`,
    loopback: isLoopback(parsed),
  };
}
