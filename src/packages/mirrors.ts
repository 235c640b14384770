/** What the user vouches for as a mirror of a public registry: each a host, perhaps with a port and a path. */
export type Mirrors = readonly string[];

export function isMirror(address: string, mirrors: Mirrors): boolean {
  if (mirrors.length === 0 || !URL.canParse(address)) {
    return false;
  }
  const { hostname, port, pathname, protocol } = new URL(address);
  return mirrors.some((written) => {
    if (!written.toLowerCase().includes(hostname)) {
      return false;
    }
    // With the address's own scheme, so that a default port reads the same in both.
    const text = `${protocol}//${written.replace(/^https?:\/\//i, '')}`;
    const mirror = URL.canParse(text) ? new URL(text) : undefined;
    return (
      mirror?.hostname === hostname &&
      mirror.port === port &&
      `${pathname}/`.startsWith(mirror.pathname.replace(/\/?$/, '/'))
    );
  });
}

/** Open mirrors of several public registries, to which nobody can publish a private package. */
const OPEN_MIRRORS = [
  'mirrors.aliyun.com',
  'mirrors.cloud.tencent.com',
  'mirrors.tencent.com',
  'mirrors.huaweicloud.com',
  'repo.huaweicloud.com',
  'mirrors.tuna.tsinghua.edu.cn',
  'mirrors.ustc.edu.cn',
];

/** `publicOnes` are an ecosystem's own, written like mirrors. */
export function isOpenRegistry(address: string, publicOnes: Mirrors, mirrors: Mirrors): boolean {
  return isMirror(address, [...publicOnes, ...OPEN_MIRRORS, ...mirrors]);
}
