import { once } from "node:events";
import { createServer } from "node:http";

/** Serves one HTML text at / on a free loopback port. `hits` lists every path that was asked for. */
export async function serve(html) {
  const hits = [];
  const server = createServer((request, response) => {
    hits.push(request.url);
    if (request.url.split("?")[0] === "/") response.writeHead(200, { "content-type": "text/html" }).end(html);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    hits,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
