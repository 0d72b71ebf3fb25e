// The charts of gold and experience, with their values under the pointer.

import { clockText, element, numberText, onLayout, SIDES, sideName, valueAt } from "./common.js";

function shape(name, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children);
  return made;
}

/** Names a champion's colour: cold ones for the blue side, and warm ones for the others. */
export function shadeOf(champions, index) {
  const isBlue = (one) => one.side === SIDES[0];
  const before = champions.slice(0, index).filter((one) => isBlue(one) === isBlue(champions[index])).length;
  return `${isBlue(champions[index]) ? "cold" : "warm"}${before % 6}`;
}

/** The blue side's gold less the purple side's, as the scoreboard has them. It needs the present gold of every champion. */
function leadAt({ champions, sides }, second) {
  const playing = champions.filter((one) => !one.joinedLate || valueAt(one.count, second) > 0);
  const counted = valueAt(sides[0].count, second) + valueAt(sides[1].count, second);
  if (counted !== playing.length || playing.some((one) => Number.isNaN(valueAt(one.goldChart, second)))) return NaN;
  return valueAt(sides[0].gold, second) - valueAt(sides[1].gold, second);
}

function linesOf(name, data) {
  if (name === "lead") return [{ at: (second) => leadAt(data, second) }];
  const { champions } = data;
  const key = name === "gold" ? "goldChart" : name;
  return champions.flatMap((one, index) =>
    one[key] ? [{ index, champion: one, shade: shadeOf(champions, index), at: (second) => valueAt(one[key], second) }] : [],
  );
}

/** The least of some steps, or of their tenfolds, that covers a range in so many. */
function roundStep(range, most, steps) {
  return steps.find((step) => range / step <= most) ?? 10 * roundStep(range / 10, most, steps);
}

/** Draws the axes, and gives the functions from seconds and values to pixels. */
function drawAxes(svg, { width, height, from, to, values, signed }) {
  const [least, most] = values.reduce(([a, b], value) => (Number.isNaN(value) ? [a, b] : [Math.min(a, value), Math.max(b, value)]), [0, 1]);
  const step = roundStep(most - least, 6, [1, 2, 5]);
  const [low, high] = [Math.floor(least / step) * step, Math.ceil(most / step) * step];
  const x = (second) => 48 + ((second - from) / (to - from)) * (width - 64);
  const y = (value) => 8 + ((high - value) / (high - low)) * (height - 30);
  for (let value = low; value <= high; value += step) {
    svg.append(
      shape("line", { class: value === 0 ? "zero" : "grid", x1: x(from), x2: x(to), y1: y(value), y2: y(value) }),
      shape("text", { x: x(from) - 6, y: y(value) + 4, "text-anchor": "end" }, numberText(signed ? Math.abs(value) : value + 0)),
    );
  }
  const tick = roundStep(to - from, Math.max(width / 80, 2), [1, 5, 10, 30, 60, 120, 300, 600]);
  for (let second = Math.ceil(from / tick) * tick; second <= to; second += tick) {
    svg.append(shape("text", { x: x(second), y: height - 4, "text-anchor": "middle" }, clockText(second)));
  }
  return { x, y };
}

/** Joins samples into a path that breaks where one is not known. With a base, each stretch is closed to it. */
function pathOf(seconds, values, { x, y }, base) {
  const isGap = (i) => Number.isNaN(values[i] ?? NaN);
  const steps = values.map((value, i) => {
    if (isGap(i)) return "";
    const [across, up] = [x(seconds[i]).toFixed(1), y(value).toFixed(1)];
    const start = isGap(i - 1) ? `M${across} ${base === undefined ? up : y(base)}` : "";
    return `${start}L${across} ${up}${base !== undefined && isGap(i + 1) ? `V${y(base)}Z` : ""}`;
  });
  return steps.join("");
}

function tipRows(lines, second, picked) {
  if (lines[0].index === undefined) {
    const lead = lines[0].at(second);
    const side = sideName(SIDES[lead > 0 ? 0 : 1]);
    if (!lead) return [element("p", "", lead === 0 ? "level" : "not known")];
    return [element("p", "", element("span", side, `${side} leads by`), element("b", "", numberText(Math.abs(lead))))];
  }
  const ranked = lines.toSorted((a, b) => (b.at(second) || 0) - (a.at(second) || 0));
  return ranked.map(({ index, champion, shade, at }) => {
    const name = element("bdi", sideName(champion.side), champion.name);
    return element("p", index === picked ? "picked" : "", element("i", shade), name, element("b", "", numberText(at(second))));
  });
}

export function setUpChart(frame, player) {
  const { chartsFrom: from, last: to, end } = player.data;
  const signed = frame.dataset.chart === "lead";
  const lines = linesOf(frame.dataset.chart, player.data);
  const tip = element("div", "tip");
  const [cursor, pointer] = ["cursor", "pointer"].map((name) => shape("line", { class: name, y1: 4, y2: signed ? 160 : 240 }));
  let axes = null;
  const moveTo = (line, second) => axes && line.setAttribute("transform", `translate(${axes.x(Math.max(second, from))})`);

  onLayout(frame, (width) => {
    const height = signed ? 180 : 260;
    const svg = shape("svg", { width, height, role: "img", "aria-label": frame.previousSibling.textContent });
    const count = Math.min(to - from, width);
    const seconds = Array.from({ length: count + 1 }, (_, i) => from + Math.round((i * (to - from)) / count));
    const samples = lines.map(({ at }) => seconds.map(at));
    axes = drawAxes(svg, { width, height, from, to, values: samples.flat(), signed });
    for (const [i, { index, shade }] of lines.entries()) {
      if (signed) {
        const area = (side, limit) => {
          const leads = samples[i].map((lead) => limit(lead, 0));
          return shape("path", { class: `area ${side}`, d: pathOf(seconds, leads, axes, 0) });
        };
        svg.append(area("blue", Math.max), area("purple", Math.min));
        const label = (side, y) => shape("text", { class: `leader ${side}`, x: axes.x(from) + 6, y }, `${side} ahead`);
        if (samples[i].some((lead) => lead > 0)) svg.append(label("blue", 21));
        if (samples[i].some((lead) => lead < 0)) svg.append(label("purple", height - 27));
      } else {
        const picked = index === player.picked ? " picked" : "";
        svg.append(shape("path", { class: `line ${shade}${picked}`, "data-champion": index, d: pathOf(seconds, samples[i], axes) }));
      }
    }
    svg.append(cursor, pointer);
    frame.replaceChildren(svg, tip);
    moveTo(cursor, player.time);
  });

  function secondUnder({ clientX }) {
    const share = (clientX - frame.getBoundingClientRect().left - axes.x(from)) / (axes.x(to) - axes.x(from));
    return Math.round(from + Math.min(Math.max(share, 0), 1) * (to - from));
  }
  function showValues(event) {
    const second = secondUnder(event);
    tip.replaceChildren(element("strong", "", clockText(Math.min(second, end))), ...tipRows(lines, second, player.picked));
    frame.classList.add("pointed");
    const across = axes.x(second);
    tip.style.left = `${Math.max(across > frame.clientWidth / 2 ? across - tip.offsetWidth - 12 : across + 12, 0)}px`;
    moveTo(pointer, second);
  }
  frame.addEventListener("pointermove", showValues);
  frame.addEventListener("pointerleave", () => frame.classList.remove("pointed"));
  frame.addEventListener("click", (event) => {
    showValues(event);
    player.seek(secondUnder(event));
  });
  player.on(["time"], () => moveTo(cursor, player.time));
}
