// A daily game of Lights Out. See "The package" in ../web.md for how to run it.

import { levels, newGame } from "hanten";

const FIRST_DAY = Date.UTC(2026, 0, 1);
const day = Math.max(0, Math.floor((Date.now() - FIRST_DAY) / 86_400_000));
const [level] = await levels({ shape: "5x5", par: 8, unique: true, noShortcut: true, skip: day });
if (!level) throw new Error("the series of levels has ended");
const { par } = level;
const game = await newGame(level.board);

/** @type {(id: string) => HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const tiles = game.board.flatMap((states, row) =>
  states.map((_, col) => {
    const button = document.createElement("button");
    button.ariaLabel = `Row ${row + 1}, column ${col + 1}`;
    button.onclick = () => {
      game.press(row, col);
      draw();
    };
    return { button, row, col };
  }),
);

/** @param {import("hanten").Hint | null} [hint] The press to mark. */
function draw(hint) {
  const { board, moves } = game;
  for (const { button, row, col } of tiles) {
    button.ariaPressed = String(board[row]?.[col] === 1);
    button.classList.toggle("hint", hint?.row === row && hint.col === col);
    button.disabled = game.isSolved();
  }
  const task = hint
    ? `Press row ${hint.row + 1}, column ${hint.col + 1}.`
    : "Turn every light off.";
  const score = `Presses: ${moves}. Par: ${par}.`;
  element("status").textContent = `${game.isSolved() ? "Solved!" : task} ${score}`;
}

element("undo").onclick = () => {
  game.undo();
  draw();
};
element("hint").onclick = () => draw(game.hint());
element("board").append(...tiles.map(({ button }) => button));
draw();
