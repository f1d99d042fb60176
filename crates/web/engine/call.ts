// Calling the libraries on this thread.

import init, * as bindings from "hanten-bindings";

import { type Message, Refusal, type Reply, type Request, type Verb } from "./api.ts";

export async function start(module: WebAssembly.Module): Promise<void> {
  await init({ module_or_path: module });
}

/** Answers a request, or throws a `Refusal`. `start` must have ended. */
export function call<V extends Verb>(verb: V, request: Request<V>): Reply<V> {
  return valueOf(bindings.call(requestText(verb, request))) as Reply<V>;
}

export function requestText<V extends Verb>(verb: V, request: Request<V>): string {
  return JSON.stringify({ verb, ...request }, (_, value: unknown) => {
    // A Rust string can't hold half of a surrogate pair. The module has no decoder, which would
    // drop a byte-order mark.
    if (typeof value === "string") return value.toWellFormed().replace(/^\ufeff/, "");
    // JSON has no bigint. It would turn NaN into null, which means the default.
    const isOdd = typeof value === "number" ? !Number.isFinite(value) : typeof value === "bigint";
    return isOdd ? String(value) : value;
  });
}

export function valueOf(replyText: string): unknown {
  const reply = JSON.parse(replyText) as { value?: unknown; error?: Message };
  if (reply.error) throw new Refusal(reply.error);
  return reply.value;
}
