// Using the page as a person does.

import { pathToFileURL } from "node:url";

import { setup, visit } from "./support.js";

export async function openPage(t, link = "", options = undefined) {
  const page = await visit(t, `${pathToFileURL(setup.page).href}#${link}`, options);
  await page.locator("nav [aria-current=page]").waitFor();
  return page;
}

export const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const tab = (page, name) => page.getByRole("navigation").getByText(name).click();
export const headline = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();

export function tile(page, row, col) {
  return page.getByRole("button", { name: `Row ${row}, column ${col}:` });
}

/** The address, as a plain object. */
export function link(page) {
  return page.evaluate(() => Object.fromEntries(new URLSearchParams(location.hash.slice(1))));
}

/** How often the tiles say that each button is to be pressed, in reading order. */
export async function shownPlan(page) {
  const frame = page.locator(".game > .board .frame:not([hidden])").last();
  const names = await frame
    .locator(".tile")
    .evaluateAll((tiles) => tiles.map((own) => own.ariaLabel));
  return names
    .map((name) => (/press once/.test(name) ? 1 : (/press (\d)/.exec(name)?.[1] ?? 0)))
    .join("");
}
