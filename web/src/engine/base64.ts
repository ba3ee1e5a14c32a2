import type { Bytes } from "./messages.ts";

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/**
 * The build puts this in the place of `fetch` in the worker. The Zstandard decoder fetches its own code from a
 * `data:` URL, and the page's Content-Security-Policy forbids every fetch.
 */
export async function fetch(dataURL: string): Promise<Response> {
  return new Response(fromBase64(dataURL.slice(dataURL.indexOf(",") + 1)));
}
