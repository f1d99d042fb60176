// The worker. Its first message is the compiled module, and each later one is a request.

import { call, initSync } from "hanten-bindings";

onmessage = ({ data }: MessageEvent<WebAssembly.Module | string>): void => {
  if (typeof data === "string") {
    postMessage(call(data));
  } else {
    initSync({ module: data });
  }
};
