// The accounts of the battle that the map can show: the truth, each side's and each crew's.
import { impactOf, readOverlay } from "../map/overlays.js";
import { FLAGS } from "../map/symbols.js";
import { TICKS_PER_SECOND } from "../page.js";
import { readEvents } from "./events.js";
import { outageNotice } from "./outages.js";

/** In place of a track's flags, while its entity is not in the world. */
const ABSENT = -1;
/** In place of a track's flags, while its entity is as the truth has it. */
const AS_TRUTH = -2;
/** A belief older than this is drawn faintly. */
const STALE_S = 15;
/** What a live crew saw is left on the map for this long. */
const REMEMBERED_S = 60;
const HARMS = { kill: FLAGS.destroyed, mobility_kill: FLAGS.immobile, firepower_kill: FLAGS.disarmed };

/** Undoes `Deflated::of`. */
export function unpack(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"))).json();
}

/** How many of the sorted `items` are at or before `tick`. */
export function countUpTo(items, tick, tickOf = (item) => item.tick) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (tickOf(items[middle]) <= tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

class Tracks {
  constructor(entities, truth) {
    for (const column of entities.flat()) {
      for (let index = 1; index < column.length; index++) column[index] += column[index - 1];
    }
    this.entities = entities;
    this.truth = truth;
  }

  platform(entity, tick) {
    if (!this.entities[entity]) return undefined;
    const [ticks, easts, norths, headings, turrets, altitudes, flags] = this.entities[entity];
    const key = countUpTo(ticks, tick, Number) - 1;
    if (key < 0 || flags[key] === ABSENT) return undefined;
    if (flags[key] === AS_TRUTH) return this.truth.platform(entity, tick);
    const next = Math.min(key + 1, ticks.length - 1);
    const share = next > key ? (tick - ticks[key]) / (ticks[next] - ticks[key]) : 0;
    const mix = (column) => column[key] + (column[next] - column[key]) * share;
    const [point, altitude_m] = [[mix(easts) / 10, mix(norths) / 10], mix(altitudes) / 10];
    return { entity, point, altitude_m, heading: mix(headings), turret: mix(turrets), flags: flags[key] };
  }

  platforms(tick) {
    return this.entities.map((_, entity) => this.platform(entity, tick)).filter(Boolean);
  }

  /** Where each track begins and ends. */
  ends() {
    const present = this.entities.filter(([ticks]) => ticks.length);
    return present.flatMap(([, easts, norths]) => [0, -1].map((key) => [easts.at(key) / 10, norths.at(key) / 10]));
  }
}

/** A view has `note`, `events`, `platforms(tick)` and `place(entity, tick)`, and may have a `side` and `notice(tick, isBlank)`. */
async function recordedView(tracksText, eventsText, data, note, truth) {
  const [keys, columns] = await Promise.all([tracksText, eventsText].map(unpack));
  const [tracks, events] = [new Tracks(keys, truth?.tracks), readEvents(columns, data)];
  const platforms = (tick) => {
    // CGF platforms are recorded on whole seconds, so harm since the last is only in the events.
    const all = tracks.platforms(tick);
    for (const event of events.slice(countUpTo(events, tick - (tick % TICKS_PER_SECOND)), countUpTo(events, tick))) {
      const victim = HARMS[event.kind] && !event.isWithdrawal && all.find((it) => it.entity === event.target);
      if (victim) victim.flags |= HARMS[event.kind];
    }
    return all;
  };
  return { note, events, platforms, tracks, place: (entity, tick) => tracks.platform(entity, tick)?.point };
}

export function truthView(data) {
  return recordedView(data.truth, data.events, data, "The settled world");
}

/** Each enemy where a live crew last had it in its sights. `viewings` is one side's, from `tracks::viewings`. */
function seenByCrews(viewings, tick, data, truth) {
  return Object.entries(viewings).flatMap(([key, times]) => {
    const [, last, crew] = times[countUpTo(times, tick, (it) => it[0]) - 1] ?? [];
    const [entity, then] = [Number(key), Math.min(tick, last)];
    const age_s = Math.floor((tick - then) / TICKS_PER_SECOND);
    const point = age_s <= REMEMBERED_S && truth.place(entity, then);
    return point ? [{ entity, point, age_s, note: `sighted by ${data.scene.roster[crew].name}, in view ${age_s} s ago` }] : [];
  });
}

/** Orders and objectives are in every side's list, but not what a side's own platforms did on them. */
const isForAll = (event) => event.group === "exercise" && !["mount", "dismount", "lane"].includes(event.kind);

/** A side knows where its own platforms are, and of the others only what it believes. */
async function sideView(side, data, truth) {
  const [pictures, viewings] = await Promise.all([data.perceptions, data.viewings].map(unpack));
  const isOwn = (entity) => data.scene.roster[entity]?.side === side;
  const thought = (tick) => {
    const [then, sides] = pictures[countUpTo(pictures, tick, (it) => it[0]) - 1] ?? [0, {}];
    return (sides[side] ?? []).filter(([entity]) => !isOwn(entity)).map(([entity, takenFor, point, earlier_s, source]) => {
      const age_s = Math.round(earlier_s + (tick - then) / TICKS_PER_SECOND);
      return { entity, side: takenFor, point, age_s, note: `taken for ${takenFor}, by ${source}, ${age_s} s ago` };
    });
  };
  const believed = (tick) => {
    const stalestFirst = [...thought(tick), ...seenByCrews(viewings[side] ?? {}, tick, data, truth)].sort((a, b) => b.age_s - a.age_s);
    return [...new Map(stalestFirst.map((it) => [it.entity, { ...it, isFaint: it.age_s > STALE_S }])).values()];
  };
  return {
    side,
    note: "Other sides where its crews saw or believed them; faint is stale",
    events: truth.events.filter((it) => isOwn(it.source) || isForAll(it) || (isOwn(it.target) && it.group === "harm")),
    platforms: (tick) => [...truth.platforms(tick).filter((it) => isOwn(it.entity)), ...believed(tick)],
    place: (entity, tick) => (isOwn(entity) ? truth.place(entity, tick) : believed(tick).find((it) => it.entity === entity)?.point),
  };
}

/** Each view's `label`, and `load()`, which unpacks it. */
export function listViews(data, truth) {
  const sides = ["blue", "red"].filter((side) => data.scene.roster.some((member) => member.side === side));
  const crewView = ({ node, tracks, events }) => ({
    label: `Shown to ${node}`,
    load: async () => ({
      ...(await recordedView(tracks, events, data, "Its computer's world at the time, before it had settled", truth)),
      side: data.scene.roster.find((member) => member.name === node)?.side,
      notice: (tick, isBlank) => outageNotice(node, data, tick, isBlank),
    }),
  });
  return [
    { label: "Truth", load: async () => truth },
    ...sides.map((side) => ({ label: `Perceived by ${side}`, load: () => sideView(side, data, truth) })),
    ...data.shown.map(crewView),
  ];
}

/** The events of the last `span` ticks, each with a `strength` that fades with its age. */
function recentEvents({ events }, tick, span) {
  const recent = events.slice(countUpTo(events, tick - span), countUpTo(events, tick));
  return recent.map((event) => ({ ...event, strength: 1 - (0.8 * (tick - event.tick)) / span }));
}

export function shotsAt(view, tick, span, roster) {
  const shotOf = ({ kind, source, target, tick: then, isWithdrawal, strength }) => {
    const to = !isWithdrawal && ["fire", "hit", "kill"].includes(kind) && view.place(target, then);
    return to && { from: view.place(source, then), to, side: roster[source]?.side, outcome: kind, strength };
  };
  return recentEvents(view, tick, span).map(shotOf).filter(Boolean);
}

export function impactsAt(truth, tick, span, scene) {
  return recentEvents(truth, tick, span).map((event) => impactOf(event, scene)).filter(Boolean);
}

/** What lay over the ground in the settled world, as the view's side knew it. `overlays` are from `overlays::changes`. */
export function overlayAt(overlays, view, tick, scene) {
  return readOverlay(scene, overlays[countUpTo(overlays, tick) - 1], view.side);
}

export const isWreck = (platform) => Boolean(platform.flags & FLAGS.destroyed);
