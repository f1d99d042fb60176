// Starts the solver, opens the link in the address, and shows one view at a time.

import { start } from "../engine/call.ts";
import { compile } from "../engine/module.ts";
import { byId, el, enable, fill } from "./dom.ts";
import { VIEWS, type ViewName } from "./link.ts";
import { copy, messageBox, messageOf, notify, toast } from "./message.ts";
import { Store } from "./store.ts";
import { PasteView } from "./views/paste.ts";
import { PlayView } from "./views/play.ts";
import { ProblemsView } from "./views/problems.ts";
import { RulesView } from "./views/rules/index.ts";
import { SolveView } from "./views/solve.ts";
import type { View, ViewClass } from "./views/view.ts";
import { WhyView } from "./views/why.ts";

const VIEW_CLASSES: Record<ViewName, ViewClass> = {
  solve: SolveView,
  play: PlayView,
  rules: RulesView,
  why: WhyView,
  paste: PasteView,
  problems: ProblemsView,
};

function run(module: WebAssembly.Module): void {
  const views = new Map<ViewName, View>();
  let current: View | null = null;
  const store = new Store(show);

  function show(): void {
    const name = store.state.view;
    const view = views.get(name) ?? new VIEW_CLASSES[name](store, module);
    views.set(name, view);
    if (view !== current) {
      const hadFocus = current?.element.contains(document.activeElement);
      current?.hide?.();
      current = view;
      fill(byId("view"), view.element);
      if (hadFocus) byId("view").focus({ preventScroll: true });
      scrollTo(0, 0);
      for (const own of VIEWS) {
        byId(`tab-${own}`).setAttribute("aria-current", own === name ? "page" : "false");
      }
    }
    enable(byId("undo"), store.canUndo);
    enable(byId("redo"), store.canRedo);
    view.show();
  }

  function openAddress(): void {
    fill(byId("notice"));
    try {
      store.load();
    } catch (error) {
      const box = messageBox("error", messageOf(error));
      box.prepend(el("p", {}, el("strong", {}, "This link can’t be opened.")));
      notify(box);
    }
    show();
  }

  for (const view of VIEWS) {
    byId(`tab-${view}`).onclick = (): void => {
      fill(byId("notice"));
      if (view !== store.state.view) store.go({ view });
    };
  }
  byId("share").onclick = (): void => {
    const address = store.address();
    if (address === null) {
      toast("This is too long for a link. Please share it as text.");
    } else {
      void copy(address, "The link is copied.");
    }
  };
  byId("undo").onclick = (): void => {
    store.undo();
  };
  byId("redo").onclick = (): void => {
    store.redo();
  };
  addEventListener("keydown", (event) => {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    // A field that is being typed in has the browser's own undo.
    const isTyping = document.activeElement?.matches("textarea, input:not([type])");
    if ((key !== "z" && key !== "y") || isTyping) return;
    event.preventDefault();
    store[key === "y" || event.shiftKey ? "redo" : "undo"]();
  });
  addEventListener("beforeunload", () => {
    store.flush();
  });
  addEventListener("popstate", openAddress);
  openAddress();
}

async function main(): Promise<void> {
  let module;
  try {
    module = await compile();
    await start(module);
  } catch (error) {
    const help = "It needs a browser from 2023 or later, with WebAssembly turned on.";
    const message = `The solver could not start: ${messageOf(error).message}`;
    fill(byId("view"), messageBox("error", { message, help, suggestions: [] }));
    return;
  }
  run(module);
}

void main();
