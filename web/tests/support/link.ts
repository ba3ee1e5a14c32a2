// Writes a link as docs/links.md specifies it, so that a test can make one that Permlens would refuse to.

import { deflateRawSync, gzipSync } from "node:zlib";

const ALPHABET = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const WIDTHS = [0, 2, 3, 5, 6, 7, 9, 10, 11];

function digits(number, width) {
  return width === 0 ? "" : digits(BigInt(number) / 62n, width - 1) + ALPHABET[BigInt(number) % 62n];
}

/** gzip's trailer has it, in every Node. */
const crc32 = (bytes) => gzipSync(bytes).subarray(-8).readUInt32LE();

export function fragmentOf(payload) {
  const packed = Buffer.concat([deflateRawSync(payload), Buffer.alloc(4)]);
  packed.writeUInt32BE(crc32(packed.subarray(0, -4)), packed.length - 4);
  const groups = packed.toString("hex").match(/.{1,16}/g);
  const body = groups.map((hex) => digits(`0x${hex}`, WIDTHS[hex.length / 2])).join("");
  const start = `pl1c${digits(10 + body.length, 4)}`;
  return start + digits(crc32(start), 2) + body;
}
