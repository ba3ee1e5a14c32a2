import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".json": "application/json" };

/** A plain static server on a free loopback port. `read` gives a path's bytes, or nothing. */
export async function serveFiles(read, headersFor = () => ({})) {
  const hits = [];
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url.split("?")[0]).replace(/\/$/, "/index.html");
    const content = read(path);
    hits.push(request.url);
    if (content === undefined) response.writeHead(path === "/favicon.ico" ? 204 : 404).end();
    else
      response
        .writeHead(200, { "content-type": TYPES[extname(path)] ?? "text/plain", ...headersFor(path) })
        .end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    /** The same server under another origin, which is no secure context. */
    as: (name) => `http://${name}.test:${server.address().port}/`,
    hits,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Reads a folder's files as if it were mounted at `prefix`. */
export function folderAt(prefix, folder) {
  return (path) => {
    const file = join(folder, path.slice(prefix.length));
    return path.startsWith(prefix) && existsSync(file) ? readFileSync(file) : undefined;
  };
}

/** Serves one HTML text at /. */
export function serve(html) {
  return serveFiles((path) => (path === "/index.html" ? html : undefined));
}
