/** Makes the page note its workers and what passes between them, in `window.traffic`. */
export function spyOnWorkers(page) {
  return page.addInitScript(() => {
    const traffic = { workers: [], programs: [], requests: [], results: 0 };
    window.traffic = traffic;
    window.Worker = class extends Worker {
      constructor(...args) {
        super(...args);
        traffic.workers.push(this);
        this.addEventListener("message", ({ data }) => {
          if (data.response && "result" in JSON.parse(new TextDecoder().decode(data.response))) traffic.results++;
        });
      }

      postMessage(message) {
        if (message.program) traffic.programs.push(message.program.constructor.name);
        if (message.request) traffic.requests.push(JSON.parse(message.request));
        super.postMessage(message);
      }
    };
  });
}

/** The operations that the page has sent to its workers so far. */
export function operations(page) {
  return page.evaluate(() => traffic.requests.map((request) => request.operation));
}

/** Makes the page's worker go wrong when it is next asked to format. */
export function breakWorker(page, fault) {
  return page.workers()[0].evaluate((fault) => {
    const encode = (text) => new TextEncoder().encode(text);
    const work = self.onmessage;
    const faults = {
      hang() {
        for (;;);
      },
      die: () => self.close(),
      dawdle: (event) => Object.assign(self, { resume: () => work(event) }),
      throw() {
        throw new RangeError("Maximum call stack size exceeded");
      },
      fatal() {
        const response = encode('{"error": "Something went wrong.", "fatal": true}');
        self.postMessage({ type: "response", response, payload: encode("") });
      },
      // Go panics on an argument that is no array, outside any recover, and so its runtime exits.
      exit(event) {
        TextEncoder.prototype.encode = () => ({ buffer: new ArrayBuffer(0), length: -1 });
        work(event);
      },
    };
    self.onmessage = (event) => {
      if (JSON.parse(event.data.request).operation !== "format") return work(event);
      self.onmessage = work;
      faults[fault](event);
    };
  }, fault);
}

/** Makes each worker keep the engine's memory in `self.engineMemory`. */
export function spyOnMemory(page) {
  return page.addInitScript(() => {
    const spy = () => {
      const { instantiate } = WebAssembly;
      WebAssembly.instantiate = async (...args) => {
        const instance = await instantiate(...args);
        self.engineMemory = instance.exports?.mem ?? self.engineMemory;
        return instance;
      };
    };
    const createURL = URL.createObjectURL;
    URL.createObjectURL = (script) => createURL(new Blob([`(${spy})();`, script], { type: script.type }));
  });
}
