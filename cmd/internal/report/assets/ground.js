// The map's ground, which is drawn from where units walked, and the picture of where a champion spent the match.

import { eachWalk, onLayout, palette, placeAt, sideName, valueAt } from "./common.js";

/** Sizes a canvas, and gives its context with the map's scale: a function from [x, z] to pixels. */
export function prepareCanvas(canvas, bounds, width) {
  const [left, bottom, right, top] = bounds;
  const scale = width / (1.03 * Math.max(right - left, top - bottom));
  canvas.width = canvas.height = Math.round(width * devicePixelRatio);
  const context = canvas.getContext("2d");
  context.scale(canvas.width / width, canvas.width / width);
  context.lineCap = context.lineJoin = "round";
  const toPixels = (x, z) => [width / 2 + (x - (left + right) / 2) * scale, width / 2 - (z - (bottom + top) / 2) * scale];
  return { context, toPixels, scale };
}

export function disc(context, [x, y], radius) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

/** Draws the ground on a canvas of its own. */
export function drawGround(data, width) {
  const canvas = document.createElement("canvas");
  const { context, toPixels, scale } = prepareCanvas(canvas, data.bounds, width);
  const colour = palette();
  context.fillStyle = colour("wild");
  context.fillRect(0, 0, width, width);

  const strokeWalks = (units, name, breadth) => {
    context.strokeStyle = colour(name);
    context.lineWidth = breadth * scale;
    // Many short paths are stroked far faster than one long one.
    for (const unit of units) {
      eachWalk(unit, (x0, z0, x1, z1) => {
        context.beginPath();
        context.moveTo(...toPixels(x0, z0));
        context.lineTo(...toPixels(x1, z1));
        context.stroke();
      });
    }
  };
  const minions = data.minions ?? [];
  strokeWalks([...data.champions, ...(data.monsters ?? [])], "trail", 20);
  // A few hundred minions show the lanes as well as all do.
  const every = 2 * Math.floor(minions.length / 800) + 1;
  const some = minions.filter((_, i) => i % every === 0);
  strokeWalks(some, "lane", 42);

  context.globalAlpha = 0.16;
  for (const { kind, side, x, z } of data.structures ?? []) {
    if (kind !== "nexus" && kind !== "fountain" && kind !== "point") continue;
    context.fillStyle = colour(sideName(side));
    disc(context, toPixels(x, z), (kind === "nexus" ? 170 : 60) * scale);
    context.fill();
  }
  return canvas;
}

/** Counts the seconds that a champion was alive in each square of a grid. */
function timeSpent(data, champion) {
  const square = 25;
  const squares = new Map();
  const every = Math.max((data.last - data.first) / 5000, 0.25);
  for (let second = data.first; second <= data.last; second += every) {
    const place = valueAt(champion.dead, second) === 1 ? null : placeAt(champion, second);
    if (!place) continue;
    const middle = place.map((n) => Math.round(n / square) * square);
    const key = middle.join();
    squares.set(key, { middle, seconds: (squares.get(key)?.seconds ?? 0) + every });
  }
  return [...squares.values()].sort((a, b) => a.seconds - b.seconds);
}

export function setUpTimeSpent(canvas, data, champion) {
  onLayout(canvas, (width) => {
    const { context, toPixels, scale } = prepareCanvas(canvas, data.bounds, width);
    context.drawImage(drawGround(data, width), 0, 0, width, width);
    const squares = timeSpent(data, champion);
    // The fountain would outshine everything else.
    const much = squares[Math.floor(squares.length * 0.97)]?.seconds;
    context.fillStyle = palette()("heat");
    for (const { middle, seconds } of squares) {
      context.globalAlpha = 0.1 + 0.8 * Math.min(seconds / much, 1);
      disc(context, toPixels(...middle), 18 * scale);
      context.fill();
    }
  });
}
