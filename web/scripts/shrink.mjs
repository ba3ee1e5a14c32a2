// Makes the engine's data smaller, and leaves its code as it is. That saves an eighth of the page, and a fifth of what is unpacked.

const DATA_SECTION = 11;
const I32_CONST = 0x41;
const END = 0x0b;

export function shrink(wasm) {
  const reader = new Reader(wasm, "\0asm\x01\0\0\0".length);
  const parts = [wasm.subarray(0, reader.at)];
  while (reader.at < wasm.length) {
    const start = reader.at;
    const id = reader.byte();
    const content = reader.bytes(reader.number());
    if (id !== DATA_SECTION) {
      parts.push(wasm.subarray(start, reader.at));
      continue;
    }
    const memory = flatten(content);
    dropNamesAndLines(memory);
    const section = segmentsOf(memory);
    parts.push(Buffer.from([id, ...leb128(section.length)]), section);
  }
  return Buffer.concat(parts);
}

/** Go skips even short runs of zeros, with up to 100,000 segments. Those pack far worse than the zeros do. */
function segmentsOf(memory) {
  const gap = Buffer.alloc(256);
  const parts = [];
  for (let start = 0; start < memory.length; start++) {
    if (memory[start] === 0) continue;
    const next = memory.indexOf(gap, start);
    const end = next < 0 ? memory.length : next;
    const head = [0, I32_CONST, ...leb128(start, { isSigned: true }), END, ...leb128(end - start)];
    parts.push(Buffer.concat([Buffer.from(head), memory.subarray(start, end)]));
    start = end;
  }
  return Buffer.concat([Buffer.from(leb128(parts.length)), ...parts]);
}

function flatten(section) {
  const reader = new Reader(section, 0);
  const segments = Array.from({ length: reader.number() }, () => {
    const [mode, opcode, address, end] = [reader.byte(), reader.byte(), reader.number(), reader.byte()];
    if (mode !== 0 || opcode !== I32_CONST || end !== END) throw new Error("The engine has an unknown kind of data.");
    return { address, bytes: reader.bytes(reader.number()) };
  });
  const memory = Buffer.alloc(segments.reduce((size, { address, bytes }) => Math.max(size, address + bytes.length), 0));
  for (const { address, bytes } of segments) memory.set(bytes, address);
  return memory;
}

const UNKNOWN_LAYOUT = "This Go lays out its table of functions in another way. Update scripts/shrink.mjs.";
/** The start of Go's table of functions, `runtime.pcHeader`, in the layout of Go 1.20 and later. */
const TABLE_MAGIC = Buffer.from([0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8]);
/** Where the fields of a `runtime._func` lie. */
const FIELD = { name: 4, stackSizes: 16, files: 20, lines: 24, moreCount: 28, unit: 32, firstLine: 36, more: 44 };

/**
 * Blanks the names, files and lines of functions, which only a stack trace shows. The tables that the collector
 * and `recover` walk the stack by are kept.
 */
function dropNamesAndLines(memory) {
  const table = memory.indexOf(TABLE_MAGIC);
  if (table < 0 || table !== memory.lastIndexOf(TABLE_MAGIC)) throw new Error(UNKNOWN_LAYOUT);
  const word = (index) => Number(memory.readBigUInt64LE(table + 8 * index));
  const [count, names, values, functions] = [word(1), table + word(4), table + word(7), table + word(8)];
  const kept = Buffer.alloc(functions - values);
  const keep = (offset) => {
    if (offset > 0) memory.copy(kept, offset, values + offset, endOfValues(memory, values + offset));
  };
  for (let index = 0; index < count; index++) {
    const entry = functions + memory.readUInt32LE(functions + 8 * index + 4);
    keep(memory.readUInt32LE(entry + FIELD.stackSizes));
    for (let more = 0; more < memory.readUInt32LE(entry + FIELD.moreCount); more++) {
      keep(memory.readUInt32LE(entry + FIELD.more + 4 * more));
    }
    for (const field of [FIELD.name, FIELD.files, FIELD.lines, FIELD.unit, FIELD.firstLine]) {
      memory.writeUInt32LE(0, entry + field);
    }
  }
  memory.fill(0, names, values);
  memory.set(kept, values);
  dropUnreadBuckets(memory, count);
}

/** `runtime.findfunctab` has 16 buckets for each function, all with its number. In WebAssembly only the first is read. */
function dropUnreadBuckets(memory, count) {
  const BUCKET = 20;
  const bucketsOf = (index) => {
    const bucket = Buffer.alloc(BUCKET);
    bucket.writeUInt32LE(index);
    return Buffer.alloc(16 * BUCKET, bucket);
  };
  const first = memory.indexOf(Buffer.concat([bucketsOf(1), bucketsOf(2)]));
  for (let index = 1, at = first; index < count - 1; index++, at += 16 * BUCKET) {
    if (!bucketsOf(index).equals(memory.subarray(at, at + 16 * BUCKET))) throw new Error(UNKNOWN_LAYOUT);
    memory.fill(0, at + BUCKET, at + 16 * BUCKET);
  }
}

/** A list of values is pairs of a change and a length. After the first pair, a change of zero ends it. */
function endOfValues(memory, start) {
  const reader = new Reader(memory, start);
  do {
    reader.number();
    reader.number();
  } while (memory[reader.at] !== 0);
  return reader.at;
}

class Reader {
  constructor(buffer, at) {
    this.buffer = buffer;
    this.at = at;
  }

  byte() {
    return this.buffer[this.at++];
  }

  bytes(length) {
    this.at += length;
    return this.buffer.subarray(this.at - length, this.at);
  }

  /** Reads a number in LEB128: seven bits to a byte, whose eighth says that more follow. */
  number() {
    const byte = this.byte();
    return byte < 128 ? byte : byte - 128 + 128 * this.number();
  }
}

/** In a signed number, the seventh bit of the last byte is the sign. */
function leb128(number, { isSigned = false } = {}) {
  if (number < (isSigned ? 64 : 128)) return [number];
  return [(number % 128) + 128, ...leb128(Math.floor(number / 128), { isSigned })];
}
