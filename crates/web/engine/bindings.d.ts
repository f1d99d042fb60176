// The script that wasm-bindgen writes for ../src/lib.rs. `cargo xtask web` tells esbuild where it is.
declare module "hanten-bindings" {
  export function initSync(source: { module: WebAssembly.Module }): void;
  export default function init(source: { module_or_path: WebAssembly.Module }): Promise<void>;
  export function call(request: string): string;
}

// The compiled module, gzipped and then in base 64.
declare module "hanten-module" {
  const text: string;
  export default text;
}
