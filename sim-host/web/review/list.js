// The list of events. Only the rows in view exist, since a battle has tens of thousands.
import { byId, clockText, element } from "../page.js";
import { FILTERS, eventElement, eventText } from "./events.js";
import { countUpTo } from "./views.js";

const ROW_PX = 32;

export class EventList {
  #all = [];
  #listed = [];
  /** The position of the latest event that has happened, or of the one that was chosen. */
  #current = -1;
  #tick = 0;
  #box = byId("events");
  #rows = element("div");
  #made = new Map();

  constructor(roster, onChoose) {
    Object.assign(this, { roster, onChoose });
    byId("kinds").append(...Object.keys(FILTERS).map((name) => element("option", {}, name)));
    for (const id of ["kinds", "search", "crews-only"]) byId(id).addEventListener("input", () => this.#filter());
    this.#box.append(this.#rows);
    this.#box.addEventListener("scroll", () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(this.#box);
  }

  setEvents(events) {
    this.#all = events;
    this.#filter();
  }

  setTick(tick) {
    this.#tick = tick;
    if (this.#listed[this.#current]?.tick !== tick) this.#mark(countUpTo(this.#listed, tick) - 1);
  }

  /** Chooses the next event, or with -1 the one before. */
  step(direction) {
    const isPast = this.#listed[this.#current]?.tick < this.#tick;
    this.#choose(this.#current + (direction < 0 && isPast ? 0 : direction));
  }

  #choose(index) {
    if (!this.#listed[index]) return;
    this.#mark(index);
    this.onChoose(this.#listed[index]);
  }

  #filter() {
    const [isWanted, isCrewsOnly] = [FILTERS[byId("kinds").value], byId("crews-only").checked];
    const sought = byId("search").value.trim().toLowerCase();
    const isFound = (event) => !sought || eventText(event, this.roster).toLowerCase().includes(sought);
    this.#listed = this.#all.filter((it) => isWanted(it) && (it.isOfCrew || !isCrewsOnly) && isFound(it));
    byId("count").textContent = `${this.#listed.length.toLocaleString("en")} of ${this.#all.length.toLocaleString("en")}`;
    this.#rows.style.height = `${this.#listed.length * ROW_PX}px`;
    this.#rows.replaceChildren();
    this.#made.clear();
    this.#current = undefined;
    this.setTick(this.#tick);
  }

  #mark(index) {
    if (index === this.#current) return;
    this.#current = index;
    const below_px = index * ROW_PX - this.#box.scrollTop;
    if (below_px < 0 || below_px > this.#box.clientHeight - ROW_PX) this.#box.scrollTop = index * ROW_PX - this.#box.clientHeight / 2;
    this.#draw();
  }

  /** Rows that stay in view are kept, so that one keeps its focus and can be clicked during play. */
  #draw() {
    const first = Math.max(0, Math.floor(this.#box.scrollTop / ROW_PX) - 2);
    const end = Math.min(this.#listed.length, first + Math.ceil(this.#box.clientHeight / ROW_PX) + 4);
    for (const [index, row] of this.#made) {
      if (index >= first && index < end) continue;
      row.remove();
      this.#made.delete(index);
    }
    for (let index = first; index < end; index++) {
      if (!this.#made.has(index)) this.#addRow(index);
      const state = ["past", "current", "future"][Math.sign(index - this.#current) + 1];
      this.#made.get(index).className = `event ${state}`;
    }
  }

  #addRow(index) {
    const event = this.#listed[index];
    const style = `top: ${index * ROW_PX}px; height: ${ROW_PX}px`;
    const row = element("button", { style, title: eventText(event, this.roster), onclick: () => this.#choose(index) },
      element("time", {}, clockText(event.tick)), eventElement(event, this.roster));
    const later = [...this.#made.keys()].filter((other) => other > index);
    this.#rows.insertBefore(row, this.#made.get(Math.min(...later)) ?? null);
    this.#made.set(index, row);
  }
}
