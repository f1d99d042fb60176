// The WebAssembly module is part of the script, so that nothing else has to be found or fetched.

import packed from "hanten-module";

export async function compile(): Promise<WebAssembly.Module> {
  const bytes = Uint8Array.from(atob(packed), (char) => char.charCodeAt(0));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}
