// The scoreboard at the slider's time.

import { element, numberText, valueAt } from "./common.js";

// The bits of a champion's marks.
const KILLS_BEHIND = 1;
const DAMAGE_BEHIND = 2;
const GOLD_ESTIMATED = 4;

/** Gives the cells from K/D/A to damage. A sum that lacks a champion's part is not known. */
function summedCells(champions, second) {
  const sum = (seriesOf) => numberText(champions.reduce((total, one) => total + valueAt(seriesOf(one), second), 0));
  const mark = (bit, sign, text) => (text !== "-" && champions.some((one) => valueAt(one.marks, second) & bit) ? sign : "");
  const [kills, deaths, assists, minions, monsters, damage] = champions[0].tallies.map((_, i) => sum((one) => one.tallies[i]));
  const gold = sum((one) => one.gold);
  return [
    kills === "-" ? "-" : `${kills}/${deaths}/${assists}${mark(KILLS_BEHIND, "*", kills)}`,
    minions,
    monsters,
    mark(GOLD_ESTIMATED, "~", gold) + gold,
    damage + mark(DAMAGE_BEHIND, "*", damage),
  ];
}

function itemNodes({ names, remark } = { remark: "not known" }) {
  const items = (names ?? []).map((name) => element("span", "item", name));
  return remark ? [...items, element("span", "remark", remark)] : items;
}

function followRow(row, { champions, last }) {
  const champion = champions[row.dataset.champion];
  const summed = champion ? [champion] : champions.filter((one) => one.side === Number(row.dataset.side));
  const cells = [...row.querySelectorAll(".right")];
  // The last moment is as it was written, since a replay's own result may add to it.
  const final = cells.map((cell) => cell.textContent);
  let inventory = champion?.inventories?.at(-1);

  return (second) => {
    row.hidden = summed.length === 0 && second < last;
    if (summed.length === 0) return;
    const level = champion ? numberText(valueAt(champion.level, second)) : "";
    const texts = second >= last ? final : [level, ...summedCells(summed, second)];
    for (const [i, cell] of cells.entries()) cell.textContent = texts[i];
    if (!champion) return;
    row.classList.toggle("dead", valueAt(champion.dead, second) === 1);
    const held = champion.inventories?.[valueAt(champion.inventory, second)];
    if (held !== inventory) row.querySelector(".items").replaceChildren(...itemNodes(held));
    inventory = held;
  };
}

export function setUpScoreboard(card, player) {
  const rows = [...card.querySelectorAll("tbody tr")].map((row) => followRow(row, player.data));
  let shown = NaN;
  player.on(["time"], () => {
    if (shown === Math.floor(player.time)) return;
    shown = Math.floor(player.time);
    for (const show of rows) show(shown);
  });
}
