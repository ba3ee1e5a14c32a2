// Starts worker.ts in a browser or in Node.

import type { FromWorker, ToWorker } from "./messages.ts";

/** worker.ts, bundled by the build. */
declare const WORKER_SCRIPT: string;

export interface Spawned {
  postMessage(message: ToWorker): void;
  terminate(): void;
}

interface NodeWorker extends Spawned {
  on(event: "message", listener: (message: FromWorker) => void): void;
  on(event: "error", listener: (error: Error) => void): void;
  unref(): void;
}

declare const process: {
  getBuiltinModule(name: "node:worker_threads"): { Worker: new (script: string, options: object) => NodeWorker };
};

type Listener = (message: FromWorker) => void;

let scriptURL: string | undefined;

export function spawn(listen: Listener): Spawned {
  return typeof Worker === "undefined" ? spawnInNode(listen) : spawnInBrowser(listen);
}

function spawnInBrowser(listen: Listener): Spawned {
  // A worker made from a blob inherits the page's Content-Security-Policy. One loaded by URL would not.
  scriptURL ??= URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
  const worker = new Worker(scriptURL, { name: "Permlens engine" });
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => listen(data);
  worker.onmessageerror = () => listen({ type: "crashed", cause: "its answer was lost" });
  worker.onerror = (event) => {
    event.preventDefault();
    listen({ type: "crashed", cause: event.message || "its worker was blocked" });
  };
  return worker;
}

function spawnInNode(listen: Listener): Spawned {
  const script = `const self = require("node:worker_threads").parentPort;${WORKER_SCRIPT}`;
  const worker = new (process.getBuiltinModule("node:worker_threads").Worker)(script, { eval: true, execArgv: [] });
  worker.on("message", listen);
  worker.on("error", ({ message }) => listen({ type: "crashed", cause: message }));
  // A request's time-out keeps the process alive for as long as there is work.
  worker.unref();
  return worker;
}
