// What the other scripts share: reading a match's data, and making elements.

const UNKNOWN = -(2 ** 31);
export const SIDES = [100, 200];
const JUMPED = 1;
const LOST = 2;
const commas = new Intl.NumberFormat("en-US");

/** Counts the records, each of so many numbers with a time first, that are not after a time. */
function countUpTo(numbers, size, time) {
  let low = 0;
  let high = (numbers?.length ?? 0) / size;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle * size] <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Reads a series of seconds and values. It gives NaN for what is not known. */
export function valueAt(series, second) {
  const count = countUpTo(series, 2, second);
  return count === 0 || series[2 * count - 1] === UNKNOWN ? NaN : series[2 * count - 1];
}

/** Gives a unit's [x, z] at a second, or null. */
export function placeAt({ track }, second) {
  const time = second * 10;
  const next = 4 * countUpTo(track, 4, time);
  if (next === 0 || track[next - 1] === LOST) return null;
  const [from, x, z] = track.slice(next - 4, next);
  if (next === track.length || track[next + 3] === JUMPED) return [x, z];
  const share = (time - from) / (track[next] - from);
  return [x + (track[next + 1] - x) * share, z + (track[next + 2] - z) * share];
}

/** Calls back with the ends of each stretch that a unit walked. */
export function eachWalk({ track }, walked) {
  for (let i = 4; i < track.length; i += 4) {
    if (track[i + 3] !== JUMPED && track[i - 1] !== LOST) walked(track[i - 3], track[i - 2], track[i + 1], track[i + 2]);
  }
}

/** Says whether a side, by its place in SIDES, sees a unit. A negative place sees everything. */
export function isSeen(unit, viewer, second) {
  return viewer < 0 || unit.side === SIDES[viewer] || countUpTo(unit.sight[viewer], 1, second * 10) % 2 === 1;
}

export function sideName(side) {
  return ["blue", "purple"][SIDES.indexOf(side)] ?? "neutral";
}

export function clockText(second) {
  const whole = Math.trunc(Math.abs(second));
  return `${second <= -1 ? "-" : ""}${Math.trunc(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export function numberText(number) {
  return Number.isNaN(number) ? "-" : commas.format(number);
}

/** Makes an element. Strings among the children become text, never markup. */
export function element(name, className, ...children) {
  const made = document.createElement(name);
  made.className = className;
  made.append(...children);
  return made;
}

/** Gives a function that reads the style sheet's colours, which follow dark mode. */
export function palette() {
  const style = getComputedStyle(document.documentElement);
  return (name) => style.getPropertyValue(`--${name}`);
}

/** Calls back once an element has a width, and again when that or the colour scheme changes. */
export function onLayout(target, draw) {
  let width = 0;
  const redraw = () => {
    width = target.clientWidth;
    if (width > 0) draw(width);
  };
  new ResizeObserver(() => target.clientWidth === width || redraw()).observe(target);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  redraw();
}
