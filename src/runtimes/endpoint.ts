import { isLoopback } from '../platform/http/choose-proxy';

export interface Endpoint {
  /** Without the URL's password and query, which may hold a key, and without a trailing slash. */
  address: string;
  origin: string;
  host: string;
  loopback: boolean;
}

/** Undefined for anything but an http or https URL. */
export function parseEndpoint(written: string): Endpoint | undefined {
  if (!/^https?:\/\//i.test(written) || !URL.canParse(written)) {
    return undefined;
  }
  const url = new URL(written);
  return {
    address: url.origin + url.pathname.replace(/\/+$/, ''),
    origin: url.origin,
    host: url.hostname,
    loopback: isLoopback(url),
  };
}
