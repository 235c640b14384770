import * as vscode from 'vscode';
import { type PatientInit, proxyAwareFetch } from '../../platform/http/proxy-aware-fetch';

/**
 * The editor patches `fetch` with its proxy settings, the system's proxy and certificates, and proxy sign-in.
 * Where the user has turned that patch off, `http.proxy` and the environment still hold.
 */
export function editorFetch(url: string | URL, init?: PatientInit): Promise<Response> {
  const http = vscode.workspace.getConfiguration('http');
  const supportsProxy = http.get('proxySupport') !== 'off';
  // The editor's `fetch` cannot wait longer than Node's. A server without TLS needs none of its certificates.
  const mustWait = init?.patient === true && new URL(url).protocol === 'http:';
  if (supportsProxy && http.get('fetchAdditionalSupport') === true && !mustWait) {
    return fetch(url, init);
  }
  const proxy = supportsProxy ? http.get<string>('proxy', '') : '';
  const exceptions = http.get<string[]>('noProxy', []).join();
  return proxyAwareFetch(url, init, {
    ...process.env,
    ...(proxy && { https_proxy: proxy, http_proxy: proxy }),
    ...(exceptions && { no_proxy: exceptions }),
  });
}
