// Runs in the browser. Each race gives the engine and its peers the same file, and compares their answers.

import { Validator } from "@cfworker/json-schema";
import Ajv from "ajv/dist/2020";
import { create } from "jsondiffpatch";
import * as lossless from "lossless-json";
import evaluationSchema from "../../schemas/evaluation.schema.json";
import eventsSchema from "../../schemas/events.schema.json";
import { startEngine } from "../src/engine/client.ts";
import { edited, logLines, transcriptOf } from "./logs.mjs";

let engine;
const decoder = new TextDecoder();
const linesOf = async (file) => (await file.text()).split("\n").filter(Boolean);
const logFile = (megabytes) => new Blob([logLines(megabytes * 1e6).join("\n"), "\n"]);

let opened = [];
/** Opens files in place of the last, as the page would. The engine knows a Blob that it has read, so each is a new one. */
function caseOf(files) {
  for (const { blob } of opened) engine.forget(blob);
  opened = Object.entries(files).map(([name, file]) => ({ name, blob: file.slice() }));
  return { documents: opened };
}

const ourTimeline = (subject) => engine.call("timeline.overview", subject, { platform: "managed", query: {} });

const RACES = {
  format(megabytes) {
    const file = logFile(megabytes);
    const peer = (json) => async () =>
      (await linesOf(file)).map((line) => `${json.stringify(json.parse(line), null, 2)}\n`).join("");
    return {
      ours: async () =>
        decoder.decode((await engine.call("format", caseOf({ "log.jsonl": file }), { document: "log.jsonl" })).payload),
      "lossless-json": peer(lossless),
      "JSON.parse + JSON.stringify": peer(JSON),
    };
  },

  // The answer is the numbers of the invalid lines. The peers' schemas are compiled outside the timing.
  validate(megabytes) {
    const file = logFile(megabytes);
    const schemas = () => [
      { ...structuredClone(eventsSchema), $id: "https://schemas.test/events.schema.json" },
      { ...structuredClone(evaluationSchema), $id: "https://schemas.test/evaluation.schema.json" },
    ];
    const [events, evaluation] = schemas();
    const interpreter = new Validator(events, "2020-12", false);
    interpreter.addSchema(evaluation);
    const compiled = new Ajv({ strict: false, allErrors: true, schemas: schemas() }).getSchema(events.$id);
    const peer = (isValid) => async () =>
      (await linesOf(file)).flatMap((line, i) => (isValid(JSON.parse(line)) ? [] : i + 1));
    return {
      async ours() {
        const { findings } = (await engine.call("check", caseOf({ "log.jsonl": file }), {})).result;
        return findings.filter(({ severity }) => severity === "error").map(({ line }) => line);
      },
      "@cfworker/json-schema": peer((event) => interpreter.validate(event).valid),
      ajv: peer(compiled),
    };
  },

  // The answer is the indexes of the changed events on the right side.
  diff(megabytes) {
    const lines = logLines(megabytes * 1e6);
    const [left, right] = [lines, edited(lines)].map((side) => new Blob([`[\n${side.join(",\n")}\n]\n`]));
    const differ = create({ objectHash: ({ id }, index) => id ?? index });
    return {
      async ours() {
        const sides = { left: { document: "a.json" }, right: { document: "b.json" } };
        const { payload } = await engine.call("diff", caseOf({ "a.json": left, "b.json": right }), sides);
        return JSON.parse(decoder.decode(payload)).map(({ path }) => path.split("/")[1]);
      },
      async jsondiffpatch() {
        const delta = differ.diff(JSON.parse(await left.text()), JSON.parse(await right.text()));
        return Object.keys(delta).filter((key) => key !== "_t");
      },
    };
  },

  // The answer is the number of calls, and how many each verdict has.
  timeline(megabytes) {
    const file = logFile(megabytes);
    return {
      async ours() {
        const { total, strip } = (await ourTimeline(caseOf({ "log.jsonl": file }))).result;
        return [total, ...strip.lanes.map((lane) => lane.total)];
      },
      async "a loop that parses and counts"() {
        const counts = { allow: 0, ask: 0, deny: 0 };
        for (const line of await linesOf(file)) {
          const event = JSON.parse(line);
          if (event.type.endsWith("tool_use")) counts[event.evaluated_permission]++;
        }
        return [counts.allow + counts.ask + counts.deny, ...Object.values(counts)];
      },
    };
  },

  // A log of real commands under real rules, at two sizes. The verdicts differ, so the answer is that every call has one.
  verdict({ rules, commands, sizes: [ours, other] }) {
    const at = ([ruleCount, callCount]) => {
      const settings = new Blob([JSON.stringify({ permissions: { allow: rules.slice(0, ruleCount) } })]);
      const log = new Blob([transcriptOf(commands, callCount)]);
      return async () => {
        const subject = caseOf({ "settings.json": settings, "log.jsonl": log });
        const { result } = await engine.call("timeline.overview", subject, { platform: "claude-code", query: {} });
        return result.simulated === callCount || `${result.simulated} of ${callCount} calls have a verdict`;
      };
    };
    return { ours: at(ours), [`${other[1].toLocaleString("en")} calls, ${other[0]} rules`]: at(other) };
  },
};

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

async function timed(run) {
  const start = performance.now();
  const answer = await run();
  return answer.milliseconds ? answer : { answer, milliseconds: performance.now() - start };
}

/** Resolves to each runner's median time, after one round that is not counted. */
async function race(name, input, rounds) {
  engine ??= startEngine();
  const runners = Object.entries(RACES[name](input));
  const times = Object.fromEntries(runners.map(([runner]) => [runner, []]));
  for (let round = 0; round <= rounds; round++) {
    const answers = new Set();
    for (const [runner, run] of round % 2 ? runners : runners.toReversed()) {
      const { answer, milliseconds } = await timed(run);
      answers.add(String(answer));
      if (round > 0) times[runner].push(milliseconds);
    }
    if (answers.size > 1)
      throw new Error(`The answers to ${name} differ:\n${[...answers].map((a) => a.slice(0, 300)).join("\n")}`);
  }
  return Object.fromEntries(Object.entries(times).map(([runner, all]) => [runner, median(all)]));
}

/** Takes one log through its timeline and validation, in an engine that has seen only a small one. */
async function load(megabytes) {
  engine = startEngine();
  const work = async (subject) => {
    await ourTimeline(subject);
    return engine.call("check", subject, {});
  };
  await work(caseOf({ "log.jsonl": logFile(0.3) }));
  const file = logFile(megabytes);
  return { bytes: file.size, milliseconds: (await timed(() => work(caseOf({ "log.jsonl": file })))).milliseconds };
}

Object.assign(globalThis, { race, load });
