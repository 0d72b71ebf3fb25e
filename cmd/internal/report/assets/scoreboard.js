// The scoreboard at the slider's time.

import { element, numberText, SIDES, valueAt } from "./common.js";

// The bits of a row's marks.
const KILLS_BEHIND = 1;
const DAMAGE_BEHIND = 2;
const GOLD_ESTIMATED = 4;
const STATS_INFERRED = 8;
const STATS_LACKING = 16;

/** Gives a champion's or a side's cells from K/D/A to damage. */
function figureCells(history, second) {
  const textOf = (series) => numberText(valueAt(series, second));
  const mark = (bit, sign, text) => (text !== "-" && valueAt(history.marks, second) & bit ? sign : "");
  const [kills, deaths, assists, minions, monsters, damage] = history.tallies.map(textOf);
  const gold = textOf(history.gold);
  return [
    kills === "-" ? "-" : `${kills}/${deaths}/${assists}${mark(KILLS_BEHIND, "*", kills)}`,
    minions,
    monsters,
    mark(GOLD_ESTIMATED, "~", gold) + gold,
    damage + mark(DAMAGE_BEHIND, "*", damage),
  ];
}

function remarkOf(marks) {
  if (marks & STATS_INFERRED) return "inferred";
  return marks & STATS_LACKING ? "no ChampionStats" : "";
}

function itemNodes({ names, remark } = { remark: "not known" }) {
  const items = (names ?? []).map((name) => element("span", "item", name));
  return remark ? [...items, element("span", "remark", remark)] : items;
}

function followRow(row, { champions, sides, last }) {
  const champion = champions[row.dataset.champion];
  const history = champion ?? sides[SIDES.indexOf(Number(row.dataset.side))];
  const cells = [...row.querySelectorAll(".right")];
  // The last moment is as it was written, since a replay's own result may add to it.
  const final = cells.map((cell) => cell.textContent);
  let inventory = champion?.inventories?.at(-1);

  return (second) => {
    // A champion has a row once it has joined, and a side once it has two champions.
    const count = valueAt(history?.count, second);
    const present = champion ? !champion.joinedLate || count > 0 : count > 1;
    row.hidden = second < last && !present;
    if (row.hidden || !history) return;
    const level = champion ? numberText(valueAt(champion.level, second)) : "";
    const texts = second >= last ? final : [level, ...figureCells(history, second)];
    for (const [i, cell] of cells.entries()) cell.textContent = texts[i];
    if (!champion) return;
    if (champion.marks) row.querySelector(".remark").textContent = remarkOf(valueAt(champion.marks, second));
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
