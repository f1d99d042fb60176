// “From a screenshot”, on real screenshots of two other programs and on drawn boards.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { waitFor, withProgram } from "./display.js";
import { click, link, openPage, tab } from "./game.js";
import { assertAccessible, assertFits, screenshot, SCREENS } from "./support.js";

const card = (page) => page.locator(".screenshot");
const count = (page, name) => page.getByLabel(name, { exact: true });
const fromUrl = (url) => Buffer.from(url.split(",")[1], "base64");

async function give(page, buffer, name = "picture") {
  await page.locator("input[type=file]").setInputFiles({ name, mimeType: "image/png", buffer });
}

async function openWith(t, buffer, rest = "", screen = SCREENS.phone) {
  const page = await openPage(t, `view=paste${rest}`, screen);
  await give(page, typeof buffer === "function" ? await buffer(page) : buffer);
  await page.locator(".stage.result").waitFor();
  return page;
}

async function use(page) {
  await card(page).getByRole("button", { name: "Use this board" }).click();
  return link(page);
}

/** A picture of the whole screen, once it shows some cells with `isOn` and stands still. */
function capture(command, isOn) {
  return withProgram(command, {}, async (env) => {
    const take = (name) => {
      execFileSync("scrot", ["--overwrite", join(env.HOME, name)], { env });
      return readFileSync(join(env.HOME, name));
    };
    let last = Buffer.alloc(0);
    let repeats = 0;
    await waitFor(command[0], () => {
      // A PPM file ends with three bytes for each pixel.
      const now = take("screen.ppm");
      let lit = 0;
      for (let at = now.length - 3; at >= 0; at -= 3) lit += isOn(now[at], now[at + 2]);
      repeats = now.equals(last) ? repeats + 1 : 0;
      last = now;
      return repeats >= 4 && lit > 20_000;
    });
    return take("screen.png");
  });
}

/** Flip's ID has the cells that each press flips, and then the dark cells, as bits in hexadecimal. */
function flipId(board) {
  const rows = board.split("/");
  const cells = rows.flatMap((row, y) => [...row].map((state, x) => ({ x, y, state })));
  const hex = (bits) =>
    bits
      .map(Number)
      .join("")
      .replace(/.{1,4}/g, (own) => parseInt(own.padEnd(4, "0"), 2).toString(16));
  const matrix = cells.flatMap((a) => cells.map((b) => Math.hypot(a.x - b.x, a.y - b.y) <= 1));
  return `${rows[0].length}x${rows.length}:${hex(matrix)},${hex(cells.map(({ state }) => state))}`;
}

/** Runs in the page. */
async function altered([bytes, { scale = 1, skew = 0, type = "image/png" }]) {
  const bitmap = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [1.1 * scale * bitmap.width, 1.1 * scale * bitmap.height];
  const context = canvas.getContext("2d");
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(scale, scale);
  context.transform(1, skew, -skew / 2, 1, 30, 10);
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0);
  return canvas.toDataURL(type, 0.6);
}

const VARIANTS = {
  "as taken": null,
  smaller: { scale: 0.6 },
  larger: { scale: 1.7 },
  "as JPEG": { type: "image/jpeg" },
  skewed: { skew: 0.05 },
  "smaller, skewed and as JPEG": { scale: 0.8, skew: 0.04, type: "image/jpeg" },
};

const FLIP = "1001011/1110100/0100110/1001100/0000011";

for (const { command, board, isOn, isDarkOn } of [
  {
    command: ["sgt-flip", flipId(FLIP)],
    board: FLIP,
    isOn: (red) => red > 50 && red < 110,
    isDarkOn: true,
  },
  // Its first puzzle is always the same. This is model-labelled, from a screenshot.
  {
    command: ["lightsoff"],
    board: "00001/00011/00001/00000/00000",
    isOn: (red, blue) => blue - red > 80,
  },
]) {
  test(`a screenshot of ${command[0]} is read with the proposed corners and size`, async (t) => {
    const png = await capture(command, isOn);
    for (const [name, variant] of Object.entries(VARIANTS)) {
      await t.test(name, async (t) => {
        const alter = async (page) => fromUrl(await page.evaluate(altered, [[...png], variant]));
        const page = await openWith(t, variant ? alter : png);
        await screenshot(page, `screenshot-${command[0]}-${name.replace(/\W+/g, "-")}`);
        if (isDarkOn) await click(page, "Swap off and on");
        assert.deepEqual(await use(page), { board });
      });
    }
  });
}

/** Round lamps, 40 pixels apart and 40 from the border. Without a gap, they are plain squares. */
function drawn(board, hasGaps = true) {
  const paint = ([rows, isRound]) => {
    const canvas = document.createElement("canvas");
    [canvas.width, canvas.height] = [40 * rows[0].length + 80, 40 * rows.length + 80];
    const context = canvas.getContext("2d");
    rows.forEach((row, y) =>
      [...row].forEach((state, x) => {
        context.fillStyle = ["#333", "#d22", "#4d4"][state];
        context.beginPath();
        if (isRound) context.arc(40 * x + 60, 40 * y + 60, 17, 0, 2 * Math.PI);
        else context.rect(40 * x + 40, 40 * y + 40, 40, 40);
        context.fill();
      }),
    );
    return canvas.toDataURL();
  };
  return async (page) => fromUrl(await page.evaluate(paint, [board.split("/"), hasGaps]));
}

for (const board of ["10/01", "000/000/000", "100110100101/011010011100/110001011010"]) {
  test(`round lamps are read as ${board}`, async (t) => {
    assert.deepEqual(await use(await openWith(t, drawn(board))), { board });
  });
}

test("a board that is seen at an angle is read", async (t) => {
  const board = "100110/011010/110001/001011/101100";
  const tilted = async (page) => {
    const picture = await drawn(board)(page);
    const other = await page.context().newPage();
    const style = "margin: 30px; transform: perspective(900px) rotateX(20deg) rotateY(10deg)";
    await other.setContent(
      `<img style="${style}" src="data:image/png;base64,${picture.toString("base64")}">`,
    );
    return other.screenshot();
  };
  assert.deepEqual(await use(await openWith(t, tilted)), { board });
});

test("three colours can be put in any order, and the rules that fit stay", async (t) => {
  const page = await openWith(t, drawn("0120/2001/1122"), "&torus&goal-board=10/01");
  await click(page, "Swap state 1 and state 2");
  await assertAccessible(page);
  await assertFits(page);
  await screenshot(page, "screenshot-three-colours");
  assert.deepEqual(await use(page), { board: "0210/1002/2211", states: "3", torus: "" });
  await click(page, "Undo");
  assert.equal((await link(page))["goal-board"], "10/01");
});

test("corners are set by dragging, tapping and keys", async (t) => {
  const board = "1110/1001/1011/0001";
  const page = await openWith(t, drawn(board, false), "", SCREENS.desktop);
  const { x, y, width } = await page.locator(".outline canvas").boundingBox();
  const place = (across, down) => [x + (across * width) / 6, y + (down * width) / 6];
  await page.getByLabel("Top left corner").hover();
  await page.mouse.down();
  await page.mouse.move(...place(1, 1), { steps: 3 });
  await page.mouse.up();
  await page.mouse.click(...place(5, 1));
  await page.mouse.click(...place(5, 5));
  for (const key of ["Shift+ArrowUp", "Shift+ArrowRight"]) {
    for (let step = 0; step < 4; step++) await page.getByLabel("Bottom left corner").press(key);
  }
  await screenshot(page, "screenshot-desktop");
  assert.deepEqual(await use(page), { board });
});

test("corrections outlast other counts, other views, a bad file and another picture", async (t) => {
  const page = await openWith(t, drawn("100/010/000"));
  const canvas = page.locator(".result canvas");
  const { width } = await canvas.boundingBox();
  await canvas.tap({ position: { x: 0.9 * width, y: 0.1 * width } });
  await card(page).getByLabel("Row 1, column 3: on").press("ArrowDown");
  await page.keyboard.press("Space");
  for (const name of ["Rows", "Colours"]) {
    await click(page, `${name}: one more`);
    await click(page, `${name}: one less`);
  }
  await count(page, "Rows").fill("5000");
  await page.keyboard.press("Enter");
  assert.equal(await count(page, "Rows").inputValue(), "3");
  await tab(page, "Rules");
  await tab(page, "Paste");
  await give(page, Buffer.from("not a picture"), "<b>.png");
  await page.getByText("“<b>.png” can’t be read as a picture.").waitFor();
  await give(page, await drawn("10/01")(page));
  await card(page).getByText("2×2").waitFor();
  await click(page, "Take back");
  await page.keyboard.press("Control+z");
  await click(page, "Put back");
  assert.deepEqual(await use(page), { board: "101/011/000" });
});

for (const type of ["drop", "paste"]) {
  test(`a picture comes by ${type}`, async (t) => {
    const page = await openPage(t, "view=paste");
    const send = ([bytes, name]) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], "board.png"));
      const options = { bubbles: true, dataTransfer: data, clipboardData: data };
      document.body.dispatchEvent(
        new (name === "drop" ? DragEvent : ClipboardEvent)(name, options),
      );
    };
    await page.evaluate(send, [[...(await drawn("110/001")(page))], type]);
    assert.deepEqual(await use(page), { board: "110/001" });
  });
}

test("a picture without a board gets a warning", async (t) => {
  const dot = (page) =>
    page.evaluate(() =>
      Object.assign(document.createElement("canvas"), { width: 1, height: 1 }).toDataURL(),
    );
  const page = await openWith(t, async (own) => fromUrl(await dot(own)));
  assert(await page.getByText("No rows and columns were found").isVisible());
});
