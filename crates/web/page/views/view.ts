import type { Store } from "../store.ts";

/** One tab of the page. It is made when it is first opened. */
export interface View {
  readonly element: HTMLElement;
  /** Draws the store's state. It is called after every change, while the view is open. */
  show(): void;
  /** Stops any work, as another view opens. */
  hide?(): void;
}

export type ViewClass = new (store: Store, module: WebAssembly.Module) => View;
