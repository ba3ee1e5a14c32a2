// Loads the Go engine into the current thread.

import "go:wasm_exec";
import { ZSTDDecoder } from "zstddec";
import { fromBase64 } from "./base64.ts";
import type { Bytes, Progress } from "./messages.ts";

export type Handler = (request: Bytes, payload: Bytes) => [response: Bytes, payload: Bytes];

declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };

/** Defined by wasm/main.go. It returns nothing if the Go runtime exits during the call. */
declare const permlensHandle: (...args: Parameters<Handler>) => ReturnType<Handler> | undefined;

export async function compile(packed: string): Promise<WebAssembly.Module> {
  const decoder = new ZSTDDecoder();
  await decoder.init();
  return WebAssembly.compile(decoder.decode(fromBase64(packed)) as Bytes);
}

/** Once the handler has thrown, its answers can no longer be trusted. */
export async function instantiate(module: WebAssembly.Module, watch: (progress: Progress) => void): Promise<Handler> {
  Object.assign(globalThis, { permlensProgress: watch });
  const go = new Go();
  // Go's main has defined the handler by the time that run returns. Its promise settles only if Go exits.
  void go.run(await WebAssembly.instantiate(module, go.importObject));
  const handle = permlensHandle;
  return (request, payload) => {
    const answer = handle(request, payload);
    if (!answer) throw new Error("it may have run out of memory");
    return answer;
  };
}
