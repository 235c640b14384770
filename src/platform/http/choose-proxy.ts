const LOOPBACK_HOST = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export function isLoopback(url: URL): boolean {
  return LOOPBACK_HOST.test(url.hostname);
}

/** The proxy that the environment names for an address, if any. This machine is always reached directly. */
export function chooseProxy(url: URL, env: NodeJS.ProcessEnv): string | undefined {
  const variable = (name: string): string => (env[name] || env[name.toUpperCase()] || '').trim();
  const proxy = (url.protocol === 'https:' && variable('https_proxy')) || variable('http_proxy');
  const exceptions = variable('no_proxy').split(/[\s,]+/);
  if (proxy === '' || isLoopback(url) || exceptions.some((exception) => covers(exception, url))) {
    return undefined;
  }
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}

/** As in curl, a name also covers its subdomains. */
function covers(exception: string, url: URL): boolean {
  const [, host = '', port] = /^\*?\.?(.*?)(?::(\d+))?$/.exec(exception.toLowerCase()) ?? [];
  const isHost = host !== '' && (url.hostname === host || url.hostname.endsWith(`.${host}`));
  const urlPort = url.port || (url.protocol === 'https:' ? '443' : '80');
  return exception === '*' || (isHost && (port === undefined || port === urlPort));
}
