// Making elements. A string child always becomes text, so nothing that a user wrote is read as HTML.

export type Child = Node | string | null | false;
type Attributes = Record<string, string | number | boolean>;

export function el<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/** Replaces the children of `element`. */
export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child) => child !== null && child !== false));
}

export function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no element ${id}`);
  return element;
}

export function button(label: string, onClick: () => void, className = ""): HTMLButtonElement {
  const element = el("button", { type: "button", class: `button ${className}` }, label);
  element.onclick = (): void => {
    if (element.getAttribute("aria-disabled") !== "true") onClick();
  };
  return element;
}

/** Unlike `disabled`, this lets the button keep the keyboard's focus. */
export function enable(element: HTMLElement, isEnabled: boolean): void {
  element.setAttribute("aria-disabled", String(!isEnabled));
}

export function card(title: string, ...children: Child[]): HTMLElement {
  return el("section", { class: "card" }, el("h2", {}, title), ...children);
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export function presses(count: number): string {
  return plural(count, "press", "presses");
}
