// Brings each match to life. Its name makes this the last of the scripts, which it needs.

import { setUpChart, shadeOf } from "./chart.js";
import { setUpFeed } from "./feed.js";
import { setUpTimeSpent } from "./ground.js";
import { setUpMap } from "./map.js";
import { Player, setUpClicks, setUpControls } from "./player.js";
import { setUpScoreboard } from "./scoreboard.js";

const keyHandlers = new Map();

function setUpMatch(article) {
  const data = JSON.parse(article.querySelector("script").textContent);
  const player = new Player(data);
  const all = (selector) => article.querySelectorAll(selector);
  for (const [i, swatch] of all(".legend i").entries()) swatch.className = shadeOf(data.champions, i);
  if (article.querySelector(".controls")) keyHandlers.set(article, setUpControls(article, player));
  for (const canvas of all(".map canvas")) setUpMap(canvas, player);
  for (const card of all(".scores")) setUpScoreboard(card, player);
  for (const card of all(".feed")) setUpFeed(card, player);
  for (const frame of all(".chart")) setUpChart(frame, player);
  for (const card of all("[data-card]:has(canvas)")) {
    const draw = () => setUpTimeSpent(card.querySelector("canvas"), data, data.champions[card.dataset.card]);
    if (card.open) draw();
    else card.addEventListener("toggle", draw, { once: true });
  }
  setUpClicks(article, player);
  return player;
}

document.documentElement.classList.add("running");
const articles = [...document.querySelectorAll("article")];

// An address that ends in #12:30 opens the first match at that time.
const firstPlayer = articles.length > 0 && setUpMatch(articles[0]);
function seekAsked() {
  const asked = location.hash.match(/^#(\d+):(\d\d)$/);
  if (firstPlayer && asked) firstPlayer.seek(60 * asked[1] + Number(asked[2]));
}
seekAsked();
addEventListener("hashchange", seekAsked);
if (articles.length === 1) document.title = `${articles[0].querySelector("h1").textContent} · ${document.title}`;

// A page may hold hundreds of matches, so the others wait until they are scrolled or tabbed to.
const nearby = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) if (isIntersecting) wake(target);
});
const waiting = new Set(articles.slice(1));
function wake(article) {
  if (!waiting.delete(article)) return;
  nearby.unobserve(article);
  setUpMatch(article);
}
for (const article of waiting) {
  nearby.observe(article);
  article.addEventListener("focusin", () => wake(article));
}

// A key goes to the match that has the focus, or else to the one in the middle of the window.
document.addEventListener("keydown", (event) => {
  const article = event.target.closest("article") ?? articles.find((one) => one.getBoundingClientRect().bottom > innerHeight / 2);
  keyHandlers.get(article)?.(event);
});
