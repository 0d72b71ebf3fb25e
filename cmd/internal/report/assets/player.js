// The moment shown and the champion picked, and the controls that change them.

import { clockText } from "./common.js";

/** Tells its listeners of "time", "pick" and "sight". */
export class Player extends EventTarget {
  picked = -1;
  viewer = -1;
  playing = false;

  constructor(data) {
    super();
    this.data = data;
    this.time = data.last;
  }

  /** Calls back now, and after each of some changes. */
  on(changes, listener) {
    for (const change of changes) this.addEventListener(change, listener);
    listener();
  }

  seek(second) {
    this.time = Math.min(Math.max(second, this.data.first), this.data.last);
    this.dispatchEvent(new Event("time"));
  }

  pick(champion) {
    this.picked = champion;
    this.dispatchEvent(new Event("pick"));
  }

  viewAs(viewer) {
    this.viewer = viewer;
    this.dispatchEvent(new Event("sight"));
  }
}

/** Lets a click on a time move the slider, and one on a champion pick it. */
export function setUpClicks(article, player) {
  article.addEventListener("click", ({ target }) => {
    const time = target.closest("li")?.querySelector("[data-second]");
    const champion = Number(target.closest("[data-champion]")?.dataset.champion);
    if (time) player.seek(Number(time.dataset.second));
    else if (champion >= 0) player.pick(champion === player.picked ? -1 : champion);
  });
  player.on(["pick"], () => {
    article.classList.toggle("picking", player.picked >= 0);
    for (const one of article.querySelectorAll("[data-champion]")) {
      const picked = Number(one.dataset.champion) === player.picked;
      one.classList.toggle("picked", picked);
      if (one.matches("button")) one.ariaPressed = picked;
    }
    if (player.picked < 0) return;
    for (const card of article.querySelectorAll("[data-card]")) card.open = Number(card.dataset.card) === player.picked;
  });
}

/** Works the bar of controls, and gives what handles a key. */
export function setUpControls(article, player) {
  const [play, slider, speed, pick, sight] = [".play", ".slider", ".speed", ".pick", ".sight"].map((name) => article.querySelector(name));
  const { first, last, end } = player.data;
  let frame = 0;

  function setPlaying(playing) {
    cancelAnimationFrame(frame);
    play.textContent = playing ? "Pause" : "Play";
    player.playing = playing;
    if (!playing) return;
    if (player.time >= last) player.seek(first);
    let before = performance.now();
    frame = requestAnimationFrame(function advance(now) {
      // A tab in the background gets no frames, and should not leap when it returns.
      player.seek(player.time + Math.min(Math.max(now - before, 0) / 1000, 0.25) * speed.value);
      before = now;
      if (player.time >= last) setPlaying(false);
      else frame = requestAnimationFrame(advance);
    });
  }

  function changeSpeed(by) {
    speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + by, 0), speed.length - 1);
  }

  play.addEventListener("click", () => setPlaying(!player.playing));
  slider.addEventListener("input", () => player.seek(slider.valueAsNumber));
  pick.addEventListener("change", () => player.pick(Number(pick.value)));
  sight?.addEventListener("change", () => player.viewAs(Number(sight.value)));
  player.on(["pick"], () => {
    pick.value = player.picked;
  });
  const clocks = article.querySelectorAll(".clock");
  player.on(["time"], () => {
    const text = clockText(Math.min(player.time, end));
    slider.value = Math.floor(player.time);
    slider.ariaValueText = text;
    for (const clock of clocks) clock.textContent = text;
  });

  // A control that was clicked has the focus only by the way, and must not take the keys. One that was tabbed to keeps its own.
  let clicked = null;
  article.addEventListener("pointerdown", ({ target }) => {
    clicked = target.closest("select, button, summary, label");
  });

  return (event) => {
    if (event.key === "Tab") clicked = null;
    const leap = event.shiftKey ? 60 : 5;
    const action = {
      " ": () => setPlaying(!player.playing),
      ArrowLeft: () => player.seek(player.time - leap),
      ArrowRight: () => player.seek(player.time + leap),
      "+": () => changeSpeed(1),
      "=": () => changeSpeed(1),
      "-": () => changeSpeed(-1),
    }[event.key];
    const ownKeys = event.key === " " ? "select, button, summary, input:not(.slider)" : "select, [type=search]";
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    if (clicked?.contains(event.target)) event.target.blur();
    else if (event.target.matches(ownKeys)) return;
    event.preventDefault();
    action();
  };
}
