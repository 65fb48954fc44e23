// https://fetch.spec.whatwg.org/#data-urls
import { atob } from '../base64.ts';

export function fromDataUrl(url: string): { url: string; status: number; type: string; body: Uint8Array } | undefined {
  const [, type, base64, text] = /^data:([^,]*?)(;base64)?,([^#]*)/is.exec(url) ?? [];
  if (text === undefined) return undefined;
  const binary = unescape(encodeURI(text).replaceAll('%25', '%'));
  try {
    const body = Uint8Array.from(base64 ? atob(binary) : binary, (letter) => letter.charCodeAt(0));
    return { url, status: 200, type: type || 'text/plain;charset=US-ASCII', body };
  } catch {
    return undefined;
  }
}
