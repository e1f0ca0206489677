// Puts the review together.
import { TacticalMap } from "../map/map.js";
import { TICKS_PER_SECOND, byId, clockText, element, pageData } from "../page.js";
import { eventText } from "./events.js";
import { linkPage } from "./link.js";
import { EventList } from "./list.js";
import { Player } from "./player.js";
import { gunneryPage, resultsPage } from "./results.js";
import { listViews, shotsAt, truthView } from "./views.js";

/** A shot stays on the map this long, or in fast play for half a second of the viewer's time. */
const SHOT_TICKS = 30;

const data = pageData();
const { roster, scenario } = data.scene;
const truth = await truthView(data);
const views = listViews(data, truth);
const map = new TacticalMap(byId("map"), data.scene);
const list = new EventList(roster, jump);
const player = new Player(data.last_tick, (tick) => {
  const span = Math.max(SHOT_TICKS, (player.speed * TICKS_PER_SECOND) / 2);
  map.show({ platforms: view.platforms(tick), shots: shotsAt(view, tick, span, roster) });
  list.setTick(tick);
});
let view = truth;

const PAGES = {
  results: () => resultsPage(data, truth, jump),
  gunnery: () => gunneryPage(data.sheets),
  link: () => linkPage(data, truth, jump),
};

const KEYS = {
  " ": () => player.toggle(),
  ArrowLeft: () => player.seek(player.tick - 5 * TICKS_PER_SECOND),
  ArrowRight: () => player.seek(player.tick + 5 * TICKS_PER_SECOND),
  ",": () => player.seek(Math.round(player.tick) - 1),
  ".": () => player.seek(Math.round(player.tick) + 1),
  Home: () => player.seek(0),
  End: () => player.seek(Infinity),
  "[": () => player.changeSpeed(-1),
  "]": () => player.changeSpeed(1),
  n: () => list.step(1),
  p: () => list.step(-1),
  v: () => showView((byId("view").selectedIndex + 1) % views.length),
  "+": () => map.camera.zoom(1.5),
  "-": () => map.camera.zoom(1 / 1.5),
};

function showPage(name) {
  for (const tab of byId("tabs").children) {
    tab.ariaCurrent = tab.dataset.page === name ? "page" : null;
    byId(tab.dataset.page).hidden = tab.dataset.page !== name;
  }
  if (name !== "battle") player.pause();
  if (!byId(name).hasChildNodes()) byId(name).append(...PAGES[name]());
}

async function showView(index) {
  byId("view").selectedIndex = index;
  const loaded = await (views[index].loaded ??= views[index].load());
  if (byId("view").selectedIndex !== index) return;
  view = loaded;
  byId("view-note").textContent = view.note;
  list.setEvents(view.events);
  player.seek(player.tick);
}

/** Goes to the moment of an event, and to whom it befell. */
function jump({ tick, source, target }) {
  showPage("battle");
  player.pause();
  player.seek(tick);
  const subject = [target, source].find((entity) => view.place(entity, tick));
  map.select(subject ?? null);
  if (subject !== undefined) map.reveal(view.place(subject, tick));
}

/** Kills in the colour of the side that lost, and flags for bookmarks and objectives. */
function markTimeline() {
  const mark = (event) => element("button", {
    className: event.kind === "kill" ? roster[event.target]?.side : "exercise",
    style: `left: ${(100 * event.tick) / data.last_tick}%`,
    title: `${clockText(event.tick)} ${eventText(event, roster)}`,
    tabIndex: -1,
    onclick: () => jump(event),
  });
  byId("marks").append(...truth.events.filter((it) => ["kill", "bookmark", "pass", "fail"].includes(it.kind)).map(mark));
}

function onKey(event) {
  const isTheirs = event.target.matches("select, [type=search]") || (event.key === " " && event.target.matches("[type=checkbox], summary"));
  if (isTheirs || byId("battle").hidden || event.ctrlKey || event.metaKey || event.altKey || !KEYS[event.key]) return;
  event.preventDefault();
  KEYS[event.key]();
}

byId("title").textContent = scenario;
byId("about").textContent = `After-action review · ${clockText(data.last_tick)} · ${data.crews.length} live, ${roster.length} platforms in all`
  + ` · seed ${data.start.seed} · settled world from ${data.witness}`;
byId("warnings").append(...data.warnings.map((text) => element("p", {}, text)));
byId("view").append(...views.map(({ label }) => element("option", {}, label)));
byId("view").addEventListener("change", ({ target }) => showView(target.selectedIndex));
for (const tab of byId("tabs").children) {
  tab.hidden = tab.dataset.page === "gunnery" && !data.sheets;
  tab.addEventListener("click", () => showPage(tab.dataset.page));
}
document.addEventListener("keydown", onKey);
markTimeline();
showPage("battle");
map.fit(truth.tracks.ends());
await showView(0);
