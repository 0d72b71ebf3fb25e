// The feed's filters, and its place at the slider's time.

export function setUpFeed(card, player) {
  const list = card.querySelector("ol");
  const search = card.querySelector("[type=search]");
  const lines = [...list.children].map((item) => ({
    item,
    second: Number(item.querySelector(".time").dataset.second),
    champions: item.dataset.champions?.split(" ").map(Number) ?? [],
    text: item.textContent.toLowerCase(),
  }));
  let shown = [];
  let latest = null;

  function filter() {
    const words = search.value.trim().toLowerCase();
    // The style sheet filters by topic.
    card.classList.toggle("searching", words !== "");
    for (const { item, champions, text } of lines) {
      item.hidden = !text.includes(words) || (player.picked >= 0 && !champions.includes(player.picked));
    }
    shown = lines.filter(({ item }) => item.checkVisibility());
    card.querySelector(".none").hidden = shown.length > 0;
    latest = null;
    follow();
  }

  function follow() {
    const now = shown.findLast(({ second }) => !(second > player.time))?.item;
    if (now === latest) return;
    latest = now;
    for (const { item, second } of lines) {
      item.classList.toggle("later", second > player.time);
      item.classList.toggle("latest", item === now);
    }
    const top = now?.offsetTop ?? 0;
    const inView = top >= list.scrollTop && top + (now?.offsetHeight ?? 0) <= list.scrollTop + list.clientHeight;
    if (!inView) list.scrollTop = top - list.clientHeight / 2;
  }

  card.addEventListener("input", filter);
  player.on(["pick"], filter);
  player.on(["time"], follow);
}
