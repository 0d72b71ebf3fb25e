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
  let latest = null;

  function filter() {
    const topics = [...card.querySelectorAll(":checked")].map((box) => box.value);
    const words = search.value.trim().toLowerCase();
    for (const { item, champions, text } of lines) {
      // A search looks through every topic.
      const wanted = words ? text.includes(words) : topics.includes(item.dataset.topic);
      item.hidden = !wanted || (player.picked >= 0 && !champions.includes(player.picked));
    }
    card.querySelector(".none").hidden = lines.some(({ item }) => !item.hidden);
    latest = null;
    follow();
  }

  function follow() {
    const now = lines.findLast(({ item, second }) => !item.hidden && !(second > player.time))?.item;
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
