/** Where an arrow key, Home or End leads from item `at` of `length`. Other keys lead nowhere. */
export function stepByKey(key: string, axis: "row" | "column", at: number, length: number): number | undefined {
  const [back, forward] = axis === "row" ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"];
  return { [back]: (at + length - 1) % length, [forward]: (at + 1) % length, Home: 0, End: length - 1 }[key];
}
