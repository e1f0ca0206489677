// The crew's map: its own side, reported contacts, marked obstacles and their lanes, and a mark to point with.
import { TacticalMap } from "../map/map.js";
import { FLAGS } from "../map/symbols.js";
import { toRadians } from "./angles.js";
import { secondsText } from "./panel.js";

/** A contact that is older than this is drawn faint. */
const STALE_S = 45;
const GUN_LINE_M = 1500;
const FIRST_REACH_M = 2200;
const MARK_SIZE_M = 40;

export class Chart {
  /** The place that the crew has tapped, while the map is open. */
  mark = null;
  #map = null;
  /** The map takes a platform by its place in a roster, so each gets one when it is first known. */
  #rows = new Map();
  #platforms = [];

  /** With `onLay` the map is all that the crew has: it shows what the sights see too, and a tap on that calls this. */
  constructor(container, scene, vehicle, onLay) {
    const routes = vehicle.route ? [{ name: "route", points_cm: vehicle.route.map((point) => point.map((it) => it * 100)) }] : [];
    this.scene = { ...scene, roster: [], map: { ...scene.map, routes }, legend: { roles: [], obstacles: [] } };
    Object.assign(this, { container, vehicle, onLay });
    container.replaceChildren();
    container.hidden = !onLay;
  }

  get isOpen() {
    return !this.container.hidden;
  }

  toggle() {
    this.container.hidden = this.isOpen && !this.onLay;
    this.mark = null;
    if (this.isOpen) document.exitPointerLock?.();
  }

  show(state, aim) {
    if (!this.isOpen) return;
    const [east, north] = state.own.position;
    if (!this.#map) this.#open([east, north]);
    this.#platforms = [this.#own(state.own, aim), ...this.#friends(state), ...this.#strangers(state)];
    const gun = toRadians(aim.gun.bearing_deg);
    const gunLine = { from: [east, north], to: [east + GUN_LINE_M * Math.sin(gun), north + GUN_LINE_M * Math.cos(gun)], side: this.vehicle.side, strength: 1.5 };
    const strikes = state.gunfire.filter((it) => this.onLay && ["strike", "impact", "burst"].includes(it.kind)).map((it) => ({ to: it.at.position, outcome: "hit" }));
    const mark = this.mark ? [{ from: [this.mark[0], this.mark[1] - MARK_SIZE_M], to: this.mark, side: "red", outcome: "hit" }] : [];
    const discs = (list) => list.map(({ at, radius_m }) => ({ point: at.position.slice(0, 2), radius_m }));
    const riders = state.friends.filter((it) => it.carrier).map((it) => [it.name, it.carrier].map((name) => this.#rows.get(`friend ${name}`)));
    const { obstacles, lanes, smoke, flares } = state;
    this.#map.show({ platforms: this.#platforms, shots: [gunLine, ...strikes, ...mark], obstacles, lanes, riders, smoke: discs(smoke), flares: discs(flares) });
    if (this.lastPlace && Math.hypot(east - this.lastPlace[0], north - this.lastPlace[1]) > 0.05) this.#map.reveal([east, north]);
    this.lastPlace = [east, north];
  }

  #open([east, north]) {
    this.#map = new TacticalMap(this.container, this.scene, {
      onPoint: (point) => (this.mark = point),
      onSelect: (entity) => {
        const platform = this.#platforms.find((it) => it.entity === entity);
        this.mark = platform?.point ?? null;
        if (platform?.track !== undefined) this.onLay?.(platform.track);
      },
    });
    this.#map.fit([-FIRST_REACH_M, FIRST_REACH_M].map((reach) => [east + reach, north + reach]));
  }

  #row(key, member, kind) {
    if (!this.#rows.has(key)) this.#rows.set(key, this.#rows.size);
    const entity = this.#rows.get(key);
    this.scene.roster[entity] = { platform: kind ?? "contact", ...member, side: member.side ?? "unknown" };
    this.scene.legend.roles[entity] = kind;
    return entity;
  }

  #own({ position, angles_deg: [heading], is_destroyed }, aim) {
    const { name, side, shape } = this.vehicle;
    const entity = this.#row(`friend ${name}`, { name, side, is_live: true }, shape.role);
    return { entity, point: position.slice(0, 2), heading, turret: aim.gun.bearing_deg - heading, flags: is_destroyed ? FLAGS.destroyed : 0 };
  }

  #friends({ friends }) {
    const { side } = this.vehicle;
    return friends.map(({ name, point, heading, flags, altitude_m, role }) =>
      ({ entity: this.#row(`friend ${name}`, { name, side, is_live: false }, role), point, heading, flags, altitude_m }));
  }

  #strangers({ contacts, platforms }) {
    const seen = platforms.filter((it) => this.onLay && it.side !== this.vehicle.side);
    const reported = contacts.filter((contact) => !seen.some((it) => it.track === contact.track));
    const row = (track, name, side, kind) => this.#row(track, { name, side, is_live: false }, kind);
    return [
      ...seen.map(({ track, position, side, shape, altitude_m, is_destroyed }) =>
        ({ entity: row(track, "in view", side, shape.role), track, point: position.slice(0, 2), altitude_m, flags: is_destroyed ? FLAGS.destroyed : 0 })),
      ...reported.map(({ track, point, side, age_s, class: kind }) =>
        ({ entity: row(track, `${secondsText(age_s)} ago`, side, kind), point, isFaint: age_s > STALE_S })),
    ];
  }
}
