/** Play allows for 180 words a minute, and then for a look at the picture. */
const WORD_MS = 333;
const PICTURE_MS = 1500;
/** The pixels that a key scrolls. */
const SCROLL_STEP = 60;
/** The pixels that a picture leaves for its caption and its frame, and its own least height. */
const FRAME_HEIGHT = 72;
const MIN_PICTURE_HEIGHT = 130;
/** Safari refuses more than 100 changes to its history in 10 s, so the later ones must wait. */
const MAX_QUICK_SAVES = 40;
const SAVE_WINDOW_MS = 10_000;
const SLOW_SAVE_MS = 400;

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
const all = (selector, within = document) =>
  [...within.querySelectorAll(selector)].filter((own) => own instanceof HTMLElement);
/** @type {(selector: string, within?: ParentNode) => HTMLElement} */
const one = (selector, within = document) =>
  /** @type {HTMLElement} */ (within.querySelector(selector));

const steps = all("section");
const slider = /** @type {HTMLInputElement} */ (one("#slider"));
const last = steps.length - 1;
let current = 0;
/** @type {number | undefined} */
let timer;
/** @type {number[]} */
let saveTimes = [];
/** @type {number | undefined} */
let saveTimer;

/** @type {(index: number, isPlaying?: boolean) => void} */
function show(index, isPlaying = false) {
  const wasOpen = steps[current]?.querySelector("details")?.open;
  if (wasOpen !== undefined) {
    for (const details of all("details")) details.toggleAttribute("open", wasOpen);
  }
  current = Math.max(0, Math.min(last, index));
  steps.forEach((step, other) => step.classList.toggle("waiting", other !== current));
  const step = one("section:not(.waiting)");
  const sentence = one("p", step).textContent;
  const place = `${current + 1} of ${steps.length}`;
  slider.valueAsNumber = current + 1;
  slider.ariaValueText = `Step ${place}`;
  one("#place").textContent = place;
  one("#spoken").textContent = sentence;
  one("#back").ariaDisabled = String(current === 0);
  one("#next").ariaDisabled = String(current === last);
  fit();
  scrollToFocus(!wasOpen);

  clearTimeout(timer);
  const goesOn = isPlaying && current < last;
  const delay = PICTURE_MS + WORD_MS * sentence.split(" ").length;
  timer = goesOn ? window.setTimeout(() => go(current + 1, true), delay) : undefined;
  one("#play").textContent = goesOn ? "Pause" : "Play";
}

/**
 * Shows a step, and names it in the address. A page inside another page has no address.
 * @type {(index: number, isPlaying?: boolean) => void}
 */
function go(index, isPlaying = false) {
  show(index, isPlaying);
  if (location.protocol === "about:") return;
  saveTimes = saveTimes.filter((time) => performance.now() - time < SAVE_WINDOW_MS);
  clearTimeout(saveTimer);
  if (saveTimes.length < MAX_QUICK_SAVES) saveStep();
  else saveTimer = window.setTimeout(saveStep, SLOW_SAVE_MS);
}

/** @type {() => void} */
function saveStep() {
  saveTimes.push(performance.now());
  history.replaceState(null, "", `#step=${current + 1}`);
}

/** @type {() => void} */
function showLinkedStep() {
  show(Number(/^#step=(\d+)$/.exec(location.hash)?.[1] ?? 1) - 1);
}

/**
 * The height at the top of the screen that the buttons cover, with the sentence unless it stands
 * beside the pictures.
 * @type {() => number}
 */
function coveredHeight() {
  const step = one("section:not(.waiting)");
  const sentence = one("p", step);
  const isAbove = sentence.offsetWidth === step.offsetWidth;
  return one("nav").offsetHeight + (isAbove ? sentence.offsetHeight : 0);
}

/**
 * Keeps the sentence just below the buttons, and each picture within the rest of the screen. It says
 * if a picture is cut off, and lets the keyboard reach whatever scrolls.
 * @type {() => void}
 */
function fit() {
  const step = one("section:not(.waiting)");
  document.body.style.setProperty("--nav", `${one("nav").offsetHeight}px`);
  const legend = step.querySelector("ul")?.offsetHeight ?? 0;
  const room = Math.max(MIN_PICTURE_HEIGHT, innerHeight - coveredHeight() - FRAME_HEIGHT - legend);
  document.body.style.setProperty("--room", `${room}px`);
  for (const scroller of all("p, .scroller", step)) {
    const ways = [];
    if (scroller.scrollWidth > scroller.clientWidth + 1) ways.push("sideways");
    if (scroller.scrollHeight > scroller.clientHeight + 1) ways.push("up and down");
    if (ways.length > 0) scroller.tabIndex = 0;
    else scroller.removeAttribute("tabindex");
    const note = scroller.closest("figure")?.querySelector("small");
    if (note) note.textContent = ways.length > 0 ? `Cut off: scroll ${ways.join(", or ")}` : "";
  }
}

/**
 * Scrolls each picture to the place that the sentence is about, and the page to the first picture.
 * @type {(movesPage: boolean) => void}
 */
function scrollToFocus(movesPage) {
  const step = one("section:not(.waiting)");
  for (const scroller of all("figure .scroller", step)) {
    const { x, y } = one(".panes", scroller).dataset;
    const cells = /** @type {SVGSVGElement} */ (scroller.querySelector(".middle.centre"));
    const { width, height } = cells.getBoundingClientRect();
    const scale = width / cells.viewBox.baseVal.width;
    // The labels take the same room on the screen as in the picture, so the cells have the rest.
    const hiddenWidth = scroller.scrollWidth - scroller.clientWidth;
    const hiddenHeight = scroller.scrollHeight - scroller.clientHeight;
    scroller.scrollLeft = Number(x) * scale - (width - hiddenWidth) / 2;
    scroller.scrollTop = Number(y) * scale - (height - hiddenHeight) / 2;
  }
  if (!movesPage) return;
  scrollTo(0, 0);
  const first = step.querySelector("figure")?.getBoundingClientRect();
  const legend = step.querySelector("ul")?.getBoundingClientRect();
  if (!first || !legend) return;
  // As far as the legend, unless that would hide the start of the first picture.
  const distance = Math.min(legend.bottom - innerHeight, first.top - coveredHeight());
  // The title is shown whole or not at all.
  if (distance > 0) scrollTo(0, Math.max(distance, one("header").getBoundingClientRect().bottom));
}

one("#back").onclick = () => go(current - 1);
one("#next").onclick = () => go(current + 1);
one("#play").onclick = () => go(current === last ? 0 : current, timer === undefined);
slider.oninput = () => go(slider.valueAsNumber - 1);
document.onkeydown = (event) => {
  const { key, target, altKey, ctrlKey, metaKey } = event;
  const to = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: last }[key];
  if (to === undefined || altKey || ctrlKey || metaKey || !(target instanceof Element)) return;
  // In a wide picture or text, the browser scrolls with these keys.
  if (target.matches(".scroller")) return;
  const text = target.closest("details[open]")?.querySelector(".scroller");
  if (text) {
    text.scrollLeft += key.startsWith("Arrow") ? (to - current) * SCROLL_STEP : 0;
  } else {
    event.preventDefault();
    go(to);
  }
};
document.addEventListener("toggle", fit, true);
addEventListener("resize", fit);
matchMedia("(orientation: portrait)").onchange = () => {
  fit();
  scrollToFocus(true);
};
addEventListener("hashchange", showLinkedStep);
one("nav").hidden = last === 0;
showLinkedStep();
