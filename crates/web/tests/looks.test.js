// Every view, on both screens and in both themes: it fits, and axe-core finds no fault.

import { test } from "node:test";

import { openPage } from "./game.js";
import { assertAccessible, assertFits, screenshot, SCREENS } from "./support.js";

const CUBES = "board=[0312] (3,0,1) (0,1,2) (1,2,3) (2,3,0)&states=4&goal=uniform";
const RINGS =
  "board=352&states=8&two-way&buttons=left: living_room_north, living_room_south%0A" +
  "centre: living_room_south %2B2, hall%0Aright: hall, living_room_north -1";

/** A name, a link, and what shows that the view is ready. */
const VIEWS = [
  ["solve", "board=01010/11011/01010/00100/01110", ".pill"],
  ["follow", "board=11000/10200/02220/00201/00011&states=3&done=0", ".pill"],
  ["unsolvable", "board=11000/00000/00100/01110/00100", ".pill"],
  ["hexagon", "board=__1_1_0__/_1_0_1_0_/0_1_1_1_0/_0_1_0_1_/__0_1_1__&pattern=hex", ".pill"],
  ["cubes", CUBES, ".pill"],
  ["large", "fill=on&shape=20", ".pill"],
  ["rings", RINGS, ".pill"],
  ["teach", `${RINGS}&view=rules`, ".cards"],
  ["clocks", "board=3 6 12/9 12 6/3 3 9&labels=12,3,6,9", ".pill"],
  ["play", "view=play", ".pill"],
  ["rules", "view=rules", ".cards"],
  ["wires", `${CUBES}&view=rules`, ".cards"],
  ["why", "view=why", "iframe"],
  ["paste", "view=paste&torus", ".cards"],
  ["problems", "problem=fliptile&output=1", "iframe"],
  ["bad-link", "board=12", ".pill"],
];

for (const [screen, options] of Object.entries(SCREENS)) {
  for (const colorScheme of ["light", "dark"]) {
    test(`${screen}, ${colorScheme}`, async (t) => {
      const page = await openPage(t, "", { ...options, colorScheme, reducedMotion: "reduce" });
      const base = page.url().split("#")[0];
      for (const [name, link, ready] of VIEWS) {
        await page.goto(`${base}#${link}`);
        await page.locator(ready).first().waitFor();
        if (name === "paste") await page.getByLabel("A picture").fill("110100000");
        if (ready === "iframe") await page.frameLocator("iframe").locator("h1").waitFor();
        await assertFits(page);
        await assertAccessible(page);
        await screenshot(page, `${name}-${screen}-${colorScheme}`);
      }
    });
  }
}
