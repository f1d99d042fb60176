"use strict";
const steps = [...document.querySelectorAll("section")];
const [back, play, next, place, slider, spoken] =
  ["back", "play", "next", "place", "slider", "spoken"].map((id) => document.getElementById(id));
const last = steps.length - 1;
let current = 0;
let timer = null;

function show(index, isPlaying = false) {
  current = Math.max(0, Math.min(last, index));
  steps.forEach((step, other) => (step.hidden = other !== current));
  const sentence = steps[current].querySelector("p").textContent;
  slider.value = current + 1;
  place.textContent = `${current + 1} of ${steps.length}`;
  slider.setAttribute("aria-valuetext", `Step ${place.textContent}`);
  spoken.textContent = sentence;
  back.setAttribute("aria-disabled", current === 0);
  next.setAttribute("aria-disabled", current === last);

  // A longer sentence stays longer.
  clearTimeout(timer);
  const goesOn = isPlaying && current < last;
  timer = goesOn ? setTimeout(() => show(current + 1, true), 700 + 20 * sentence.length) : null;
  play.textContent = goesOn ? "Pause" : "Play";
}

back.onclick = () => show(current - 1);
next.onclick = () => show(current + 1);
play.onclick = () => show(current === last ? 0 : current, timer === null);
slider.oninput = () => show(slider.valueAsNumber - 1);
document.onkeydown = (event) => {
  const to = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: last }[event.key];
  if (to === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(to);
};
document.querySelector("nav").hidden = false;
show(0);
