/** Play allows for 180 words a minute, and then for a look at the picture. */
const WORD_MS = 333;
const PICTURE_MS = 1500;
/** The pixels that a key scrolls, and those that stay free around the place to look at. */
const SCROLL_STEP = 60;
const CLEARANCE = 80;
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
  scrollToFocus(step, !wasOpen);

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
 * Keeps the sentence just below the buttons, and lets the keyboard reach whatever scrolls.
 * @type {() => void}
 */
function fit() {
  document.body.style.setProperty("--nav", `${one("nav").offsetHeight}px`);
  for (const scroller of all("section:not(.waiting) .scroller")) {
    const scrolls = scroller.scrollWidth > scroller.clientWidth;
    if (scrolls) scroller.tabIndex = 0;
    else scroller.removeAttribute("tabindex");
  }
}

/**
 * Brings the place that the sentence is about into view, in the last picture if not in all.
 * @type {(step: HTMLElement, movesPage: boolean) => void}
 */
function scrollToFocus(step, movesPage) {
  let top = 0;
  for (const scroller of all("figure .scroller", step)) {
    const picture = /** @type {SVGSVGElement} */ (scroller.firstElementChild);
    const box = picture.getBoundingClientRect();
    const scale = box.width / picture.viewBox.baseVal.width;
    const x = Number(picture.dataset.x) * scale;
    // The numbers of the rows stay in view if they can.
    scroller.scrollLeft = x + CLEARANCE < scroller.clientWidth ? 0 : x - scroller.clientWidth / 2;
    top = scrollY + box.top + Number(picture.dataset.y) * scale + CLEARANCE - innerHeight;
  }
  if (movesPage) scrollTo(0, top);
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
addEventListener("hashchange", showLinkedStep);
one("nav").hidden = false;
showLinkedStep();
