// Puts the review together.
import { TacticalMap } from "../map/map.js";
import { TICKS_PER_SECOND, byId, clockText, element, pageData } from "../page.js";
import { FILTERS } from "./events.js";
import { linkPage } from "./link.js";
import { EventList } from "./list.js";
import { markTimeline } from "./marks.js";
import { keepPlace, keptPlace } from "./place.js";
import { Player } from "./player.js";
import { gunneryPage, resultsPage } from "./results.js";
import { impactsAt, listViews, overlayAt, shotsAt, truthView, unpack } from "./views.js";

/** A shot stays on the map this long, or in fast play for half a second of the viewer's time. */
const SHOT_TICKS = 30;
/** The mark of where a round fell stays so many times as long, so that a salvo shows as a pattern. */
const IMPACT_SPANS = 5;

const data = pageData();
const { roster, scenario } = data.scene;
const [truth, overlays] = await Promise.all([truthView(data), unpack(data.overlays)]);
const views = listViews(data, truth);
const map = new TacticalMap(byId("map"), data.scene);
const list = new EventList(roster, jump);
const player = new Player(data.last_tick, (tick) => {
  const span = Math.max(SHOT_TICKS, (player.speed * TICKS_PER_SECOND) / 2);
  const platforms = view.platforms(tick);
  const [shots, impacts] = [shotsAt(view, tick, span, roster), impactsAt(truth, tick, span * IMPACT_SPANS, data.scene)];
  map.show({ platforms, shots, impacts, ...overlayAt(overlays, view, tick, data.scene) });
  const notice = view.notice?.(tick, platforms.length === 0) ?? "";
  // A screen reader speaks it each time that it is set.
  if (byId("view-notice").textContent !== notice) byId("view-notice").textContent = notice;
  list.setTick(tick);
  keepPlace(readPlace);
});
let view = truth;
let openPage = "battle";
/** Whether the last input was a pointer's, and not a key's. */
let isPointing = false;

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

/** Each attempt has a page of its own, beside this one. */
function showAttempts({ pages, own, after }) {
  if (pages.length < 2) return;
  const link = (page, index) => (index === own
    ? element("b", { ariaCurrent: "page" }, `Attempt ${index + 1}`, after ? ` (after ${after})` : "")
    : element("a", { href: `./${encodeURIComponent(page)}` }, `Attempt ${index + 1}`));
  byId("attempts").replaceChildren(...pages.map(link));
}

function showPage(name) {
  for (const tab of byId("tabs").children) {
    tab.ariaCurrent = tab.dataset.page === name ? "page" : null;
    byId(tab.dataset.page).hidden = tab.dataset.page !== name;
  }
  if (name !== "battle") player.pause();
  if (!byId(name).hasChildNodes()) byId(name).append(...PAGES[name]());
  openPage = name;
  keepPlace(readPlace);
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

/** Goes to the moment of an event, and to whom it befell, who did it and where. */
function jump({ tick, source, target, place }) {
  showPage("battle");
  player.pause();
  player.seek(tick);
  const involved = [target, source].filter((entity) => view.place(entity, tick));
  // A miss can land far beyond its target, so an event's own place counts only if it has no target.
  const points = [...involved.map((entity) => view.place(entity, tick)), ...(place && target === null ? [place.slice(0, 2)] : [])];
  map.select(involved[0] ?? null);
  if (points.length > 1) map.frame(points);
  else if (points.length) map.reveal(points[0]);
}

function readPlace() {
  return { page: openPage, t: Math.round(player.tick) / TICKS_PER_SECOND, view: byId("view").value, events: byId("kinds").value };
}

/** Anything in `place` that this review does not have is passed over. */
async function goToPlace(place) {
  const tab = [...byId("tabs").children].find((it) => it.dataset.page === place.page && !it.hidden);
  if (Object.hasOwn(FILTERS, place.events)) byId("kinds").value = place.events;
  player.seek(Math.round(Number(place.t) * TICKS_PER_SECOND) || 0);
  showPage(tab?.dataset.page ?? "battle");
  await showView(Math.max(0, views.findIndex((it) => it.label === place.view)));
}

function onKey(event) {
  const { key, target } = event;
  const isTheirs = target.matches("select, [type=search]") || (key === " " && target.matches("button, [type=checkbox], summary"));
  const isChord = event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && key.startsWith("Arrow"));
  if (isTheirs || isChord || byId("battle").hidden || !KEYS[key]) return;
  event.preventDefault();
  KEYS[key]();
}

/** A control that was only clicked must not keep the keys, or Space would press it again and arrows change it. */
function releaseKeys({ type, target }) {
  const isDone = type === "change" ? target.matches("select") : target.closest("button, summary, label");
  if (isPointing && isDone && !byId("battle").hidden) map.focus();
}

const wholeText = data.last_tick < data.start.end ? ` of ${clockText(data.start.end)}` : "";
const lengthText = data.is_partial ? `the first ${clockText(data.last_tick)}${wholeText}` : clockText(data.last_tick);
byId("title").textContent = scenario;
byId("about").textContent = `After-action review · ${lengthText} · ${data.crews.length} live, ${roster.length} platforms in all`
  + ` · seed ${data.start.seed} · settled world from ${data.witness}`;
byId("warnings").append(...data.warnings.map((text) => element("p", {}, text)));
byId("view").append(...views.map(({ label }) => element("option", {}, label)));
byId("view").addEventListener("change", ({ target }) => showView(target.selectedIndex));
for (const tab of byId("tabs").children) {
  tab.hidden = tab.dataset.page === "gunnery" && !data.sheets;
  tab.addEventListener("click", () => showPage(tab.dataset.page));
}
byId("kinds").addEventListener("change", () => keepPlace(readPlace));
for (const type of ["pointerdown", "keydown"]) document.addEventListener(type, () => (isPointing = type === "pointerdown"), true);
for (const type of ["click", "change"]) document.addEventListener(type, releaseKeys);
document.addEventListener("keydown", onKey);
addEventListener("hashchange", () => goToPlace(keptPlace()));
markTimeline(truth.events, data, jump);
map.fit(truth.tracks.ends());
await goToPlace(keptPlace());
showAttempts(data.attempts);
