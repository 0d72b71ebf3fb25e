// The map at the slider's time.

import { isSeen, onLayout, palette, placeAt, sideName, valueAt } from "./common.js";
import { disc, drawGround, prepareCanvas } from "./ground.js";

function polygon(context, [x, y], radius, corners, turn) {
  context.beginPath();
  for (let i = 0; i < corners; i++) {
    const angle = (2 * Math.PI * (i + turn)) / corners;
    context.lineTo(x + radius * Math.sin(angle), y - radius * Math.cos(angle));
  }
  context.closePath();
}

function drawStructure({ context, colour, size }, { kind, side }, at, standing) {
  if (kind === "turret") polygon(context, at, 0.6 * size, 4, 0.5);
  else if (kind === "nexus") polygon(context, at, 0.9 * size, 4, 0);
  else if (kind === "inhibitor") disc(context, at, 0.48 * size);
  else return;
  context.globalAlpha = standing === 0 ? 0.3 : 1;
  context.fillStyle = colour(standing === 0 ? "faint" : sideName(side));
  context.strokeStyle = colour(Number.isNaN(standing) ? sideName(side) : "card");
  context.lineWidth = 1.25;
  if (!Number.isNaN(standing)) context.fill();
  context.stroke();
  context.globalAlpha = 1;
}

function drawDeath({ context, colour, size }, champion, [x, y]) {
  const arm = 0.5 * size;
  context.beginPath();
  for (const slope of [1, -1]) {
    context.moveTo(x - arm, y - arm * slope);
    context.lineTo(x + arm, y + arm * slope);
  }
  for (const [name, width] of Object.entries({ card: 6, [sideName(champion.side)]: 3 })) {
    context.strokeStyle = colour(name);
    context.lineWidth = width;
    context.stroke();
  }
}

function drawChampion({ context, colour, size }, champion, at, second) {
  const health = Math.min(valueAt(champion.health, second) / valueAt(champion.maxHealth, second), 1);
  context.fillStyle = colour("card");
  disc(context, at, size + 3.5);
  context.fill();
  context.fillStyle = colour(sideName(champion.side));
  disc(context, at, size - 1);
  context.fill();
  if (health > 0) {
    context.strokeStyle = colour(health > 0.3 ? "healthy" : "hurt");
    context.lineWidth = 2.5;
    context.beginPath();
    context.arc(...at, size + 1.5, -Math.PI / 2, 2 * Math.PI * (health - 0.25));
    context.stroke();
  }
  context.fillStyle = colour("card");
  context.font = `700 ${0.9 * size}px system-ui, sans-serif`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillText([...champion.name].slice(0, 2).join(""), at[0], at[1] + 0.5);
}

export function setUpMap(canvas, player) {
  const { data } = player;
  let scene = null;
  // shown are the champions on the map, the topmost last.
  let shown = [];

  function draw() {
    if (!scene) return;
    const { context, colour, size, toPixels, ground, width } = scene;
    const { time, viewer, picked } = player;
    const visible = (units) =>
      (units ?? []).flatMap((unit, index) => {
        const place = isSeen(unit, viewer, time) && placeAt(unit, time);
        return place ? [{ unit, index, at: toPixels(...place) }] : [];
      });
    const fillEach = (units, shape) => {
      for (const { unit, at } of visible(units)) {
        context.fillStyle = colour(sideName(unit.side));
        shape(at);
        context.fill();
      }
    };

    context.drawImage(ground, 0, 0, width, width);
    for (const one of data.structures ?? []) drawStructure(scene, one, toPixels(one.x, one.z), valueAt(one.standing, time));
    fillEach(data.minions, (at) => disc(context, at, 0.18 * size));
    fillEach(data.monsters, (at) => disc(context, at, 0.2 * size));
    fillEach(data.wards, (at) => polygon(context, at, 0.48 * size, 3, 0));

    const isDead = ({ unit }) => valueAt(unit.dead, time) === 1;
    const height = (one) => (one.index === picked ? 2 : Number(!isDead(one)));
    shown = visible(data.champions).sort((a, b) => height(a) - height(b));
    for (const one of shown) {
      context.globalAlpha = picked < 0 || one.index === picked ? 1 : 0.5;
      if (isDead(one)) drawDeath(scene, one.unit, one.at);
      else drawChampion(scene, one.unit, one.at, time);
    }
    context.globalAlpha = 1;
  }

  const under = ({ offsetX, offsetY }) => shown.findLast(({ at }) => Math.hypot(at[0] - offsetX, at[1] - offsetY) < scene.size + 4);
  canvas.addEventListener("click", (event) => player.pick(under(event)?.index ?? -1));
  canvas.addEventListener("pointermove", (event) => {
    const champion = under(event)?.unit;
    canvas.title = champion ? `${champion.name} (${champion.player})` : "";
  });
  onLayout(canvas, (width) => {
    const size = Math.max(width / 48, 9);
    scene = { ...prepareCanvas(canvas, data.bounds, width), width, size, colour: palette(), ground: drawGround(data, width) };
    draw();
  });
  player.on(["time", "pick", "sight"], draw);
}
