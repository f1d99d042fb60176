// Labelled form controls. Each is an element, and a function that shows a value in it.

import { button, el, fill } from "./dom.ts";
import { MAX_NUMBER } from "./link.ts";
import { toast } from "./message.ts";

export interface Control<T> {
  element: HTMLElement;
  show: (value: T) => void;
}

export type Choice = [value: string, label: string];

let controls = 0;

function labelled(label: string, input: HTMLElement, wrapper = input): HTMLElement {
  input.id = `control-${String(++controls)}`;
  return el("div", { class: "field" }, el("label", { for: input.id }, label), wrapper);
}

/** A whole number from 1 up, with a button for less and one for more. */
export function stepper(label: string, onChange: (value: number) => void): Control<number> {
  const input = el("input", { type: "number", inputmode: "numeric", min: 1 });
  let shown = 0;
  const show = (value: number): void => {
    shown = value;
    input.value = String(value);
  };
  const change = (value: number): void => {
    // If the value is refused, the old one stays.
    show(shown);
    if (Number.isInteger(value) && value >= 1 && value <= MAX_NUMBER) {
      onChange(value);
    } else {
      toast(`${label}: a whole number from 1 up is needed, of at most nine digits.`);
    }
  };
  const step = (sign: string, name: string, amount: number): HTMLElement => {
    const element = button(sign, () => {
      change(shown + amount);
    });
    element.setAttribute("aria-label", `${label}: one ${name}`);
    return element;
  };
  input.onchange = (): void => {
    change(input.valueAsNumber);
  };
  const row = el("div", { class: "stepper" }, step("−", "less", -1), input, step("+", "more", 1));
  return { element: labelled(label, input, row), show };
}

export function toggle(label: string, onChange: (isOn: boolean) => void): Control<boolean> {
  const input = el("input", { type: "checkbox", role: "switch" });
  let shown = false;
  const show = (isOn: boolean): void => {
    input.checked = shown = isOn;
  };
  input.onchange = (): void => {
    show(shown);
    onChange(!shown);
  };
  return { element: labelled(label, input), show };
}

export function menu(
  label: string,
  onChange: (value: string) => void,
): Control<{ value: string; choices: Choice[] }> {
  const select = el("select");
  let shown = "";
  select.onchange = (): void => {
    const { value } = select;
    select.value = shown;
    onChange(value);
  };
  return {
    element: labelled(label, select),
    show({ value, choices }): void {
      fill(select, ...choices.map(([own, text]) => el("option", { value: own }, text)));
      select.value = shown = value;
    },
  };
}

/** A text of one line, or of `rows` lines. */
export function textBox(
  label: string,
  rows: number,
  onInput: ((text: string) => void) | null,
): Control<string> {
  const plain = { spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
  const box = rows === 1 ? el("input", plain) : el("textarea", { ...plain, rows, wrap: "off" });
  box.readOnly = !onInput;
  box.oninput = (): void => onInput?.(box.value);
  const element = labelled(label, box);
  element.classList.toggle("tall", rows > 1);
  return {
    element,
    show(text): void {
      // Setting the same text again would move the caret.
      if (box.value !== text) box.value = text;
    },
  };
}

/** A line of text that takes effect when the user leaves it, or presses Enter. */
export function lineBox(
  label: string,
  example: string,
  onChange: (text: string) => void,
): Control<string> {
  const input = el("input", { placeholder: example, spellcheck: "false", autocapitalize: "off" });
  let shown = "";
  input.onchange = (): void => {
    onChange(input.value.trim());
  };
  const element = labelled(label, input);
  element.classList.add("tall");
  return {
    element,
    show(text): void {
      // A text that was refused stays, so that it can be corrected.
      if (text !== shown) input.value = shown = text;
    },
  };
}

/** Buttons in a row, of which one is chosen. */
export function segments(
  label: string,
  choices: Choice[],
  onChange: (value: string) => void,
): Control<string> {
  const buttons = choices.map(([value, text]) =>
    button(text, () => {
      onChange(value);
    }),
  );
  return {
    element: el("div", { class: "segments", role: "group", "aria-label": label }, ...buttons),
    show(value): void {
      buttons.forEach((element, index) => {
        element.setAttribute("aria-pressed", String(choices[index]?.[0] === value));
      });
    },
  };
}
