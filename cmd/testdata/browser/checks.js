// Drives the report in a frame, and writes "passed" or what went wrong. The address's query names the check.

function expect(got, want, what) {
  if (got !== want) throw new Error(`${what}: got ${got}, want ${want}`);
}

async function open(width, sandbox) {
  const frame = Object.assign(document.createElement("iframe"), { src: "page", width, height: 800 });
  if (sandbox) frame.sandbox = sandbox;
  document.body.replaceChildren(frame);
  await new Promise((loaded) => frame.addEventListener("load", loaded));
  const { contentDocument: page, contentWindow: view } = frame;
  // Under virtual time no frames are painted, so the test hands them out.
  const frames = new Map();
  let asked = 0;
  view.requestAnimationFrame = (call) => frames.set(++asked, call) && asked;
  view.cancelAnimationFrame = (id) => frames.delete(id);
  const one = (selector) => page.querySelector(selector);
  return {
    page,
    view,
    one,
    shown: (selector) => [...page.querySelectorAll(selector)].filter((found) => found.checkVisibility()),
    press: (key, shiftKey) => page.body.dispatchEvent(new view.KeyboardEvent("keydown", { key, shiftKey, bubbles: true })),
    enter(selector, value) {
      one(selector).value = value;
      for (const name of ["input", "change"]) one(selector).dispatchEvent(new view.Event(name, { bubbles: true }));
    },
    async paint(count) {
      for (let i = 0; i < count; i++) {
        await new Promise((done) => setTimeout(done, 100));
        const due = [...frames.values()];
        frames.clear();
        for (const call of due) call(view.performance.now());
      }
    },
  };
}

async function duel() {
  const { one, shown, press, enter, paint, view } = await open(1200);
  const clock = () => one(".controls .clock").textContent;
  const ezreal = (column) => one(".scores tbody tr").cells[column].textContent;
  const final = one(".scores tbody").textContent;
  const picture = () => one(".map canvas").toDataURL();

  enter(".slider", 100);
  expect(clock(), "1:40", "the clock after the slider moved");
  expect(`${ezreal(1)} ${ezreal(2)}`, "4 0/0/0", "Ezreal's level and score at 1:40");
  expect(ezreal(7).includes("Boots of Speed") && !ezreal(7).includes("Long Sword"), true, "Ezreal's items at 1:40");
  const earlier = picture();
  one("[data-topic=Kills] p").click();
  expect(`${clock()} ${ezreal(2)}`, "2:03 0/1/0", "the clock and the score after a click on the kill");
  expect(shown(".scores .dead").length, 1, "dead champions");
  expect(picture() === earlier, false, "the map is as before");

  press("ArrowLeft", true);
  press("ArrowRight");
  expect(clock(), "1:08", "the clock after two keys");
  press("+");
  press(" ");
  await paint(10);
  press(" ");
  const paused = Number(one(".slider").value);
  expect(paused >= 83 && paused <= 90, true, `a second at 16 times the speed, which led to ${clock()}`);
  await paint(3);
  expect(Number(one(".slider").value), paused, "the slider during a pause");
  enter(".slider", one(".slider").max);
  expect(one(".scores tbody").textContent, final, "the scoreboard back at the end");

  one(".filters [value=Kills]").click();
  expect(shown("[data-topic=Kills]").length, 0, "kills once they are filtered out");
  enter("[type=search]", "brutalizer");
  expect(shown(".feed li").length, 1, "lines found");
  enter("[type=search]", "");

  expect(shown(".chart svg").length, 3, "charts");
  shown(".legend button")[1].click();
  expect(shown(".line.picked").length, 2, "lines picked out");
  expect(one("details[open] .name").textContent, "Annie", "the open card");
  expect(shown(".feed li").filter((line) => !line.textContent.includes("Annie")).length, 0, "lines without Annie");
  const chart = one("[data-chart=experience]");
  chart.dispatchEvent(new view.PointerEvent("pointermove", { clientX: chart.getBoundingClientRect().right }));
  expect(/^3:\d\d(Annie[\d,]+|Ezreal[\d,]+){2}$/.test(shown(".tip")[0].textContent), true, `the values ${shown(".tip")[0].textContent}`);

  const phone = await open(360);
  expect(phone.page.documentElement.scrollWidth <= 360, true, "the page fits a phone");

  const still = await open(1200, "allow-same-origin");
  expect(still.shown(".controls, canvas").length, 0, "controls without the script");
  expect(still.shown(".scores tbody tr").length, 2, "champions without the script");
  expect(still.shown(".feed li").length > 40, true, "the feed without the script");
}

async function markup() {
  const name = "</svg><script>x</script>";
  const { page, one, shown, view, enter } = await open(1200);
  expect(page.scripts.length, 3, "scripts: one for each match's data, and the page's own");
  expect(one(".scores .name").textContent, name, "the champion");
  expect(one("[data-topic=Chat] p").textContent, `</script><!--${name}`, "the chat");
  expect(JSON.parse(one("article script").textContent).champions[0].player, name, "the player in the data");
  one(".chart").dispatchEvent(new view.PointerEvent("pointermove", { clientX: 900 }));
  expect(shown(".tip")[0].textContent.includes(name), true, "the name among a chart's values");

  page.body.append(Object.assign(page.createElement("script"), { text: "window.intruded = true" }));
  expect(view.intruded, undefined, "what a script without the policy's hash did");

  enter(".slider", 1);
  const [first, second] = shown("article");
  second.dispatchEvent(new view.Event("focusin", { bubbles: true }));
  second.dispatchEvent(new view.KeyboardEvent("keydown", { key: "ArrowLeft", bubbles: true }));
  const clocks = [first, second].map((match) => match.querySelector(".controls .clock").textContent);
  expect(clocks.join(), "0:01,0:04", "the two matches' clocks");
}

async function spectated() {
  const { page, one, enter } = await open(1200);
  const { wards, minions, structures } = JSON.parse(one("article script").textContent);
  expect(wards.length >= 69 && minions.length > 1000, true, `${wards.length} wards and ${minions.length} minions`);
  const fallen = structures.filter(({ standing }) => standing.at(-1) === 0).map(({ kind }) => kind);
  expect(fallen.toSorted().join(), "nexus,turret,turret,turret,turret", "the fallen structures");
  enter(".slider", 860);
  const pictures = [-1, 0, 1].map((side) => {
    enter(".sight", side);
    return one(".map canvas").toDataURL();
  });
  expect(new Set(pictures).size, 3, "different maps for full sight and each side's");
  const rows = [...page.querySelectorAll(".scores [data-champion]")].map((row) =>
    [...row.querySelectorAll(".right")].map((cell) => cell.textContent),
  );
  output.title = rows.map((cells) => cells.join(" ")).join(";");
}

const output = document.createElement("output");
try {
  await { duel, markup, spectated }[location.search.slice(1)]();
  output.textContent = "passed";
} catch (error) {
  output.textContent = error.stack;
}
document.body.replaceChildren(output);
