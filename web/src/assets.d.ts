// What the bundler lets the page import besides code. Every file under examples/ is its own text.

declare module "*.css";

/** Go's lib/wasm/wasm_exec.js, which defines the global `Go`. */
declare module "go:wasm_exec";

declare module "*.html" {
  const text: string;
  export default text;
}

declare module "*.json" {
  const text: string;
  export default text;
}

declare module "*.jsonl" {
  const text: string;
  export default text;
}

declare module "*.yaml" {
  const text: string;
  export default text;
}

declare module "*.md" {
  const text: string;
  export default text;
}

declare module "*.txt" {
  const text: string;
  export default text;
}
