// The crew's station: joins the link, the controls, the view and the instruments.
import { byId, pageData } from "../page.js";
import { Aim } from "./aim.js";
import { turnBetween } from "./angles.js";
import { Chart } from "./chart.js";
import { Input } from "./input.js";
import { NodeLink } from "./link.js";
import { Motion } from "./motion.js";
import { fillBriefing, showBanner, showResult } from "./notices.js";
import { setUpPanel, showPanel } from "./panel.js";
import { Reticle } from "./reticle.js";
import { Sound } from "./sound.js";
import { FLYING_GEAR } from "./view/aircraft.js";
import { View } from "./view/view.js";

/** Gunfire stays in the states for a second. It is remembered for longer, so that it is heard once. */
const GUNFIRE_MEMORY_S = 10;
const screenTime = () => performance.now() / 1000;

class Crew {
  state = { phase: "waiting" };
  /** These begin anew with each vehicle and each run, at the first state that has the vehicle in it. */
  aim = null;
  chart = null;
  weaponIndex = 0;
  ranging = null;
  speed_m_s = 0;
  sound = new Sound();
  #reticle;
  #known = new Map();
  #frame_s = screenTime();

  constructor({ scene, light }) {
    this.scene = scene;
    this.#reticle = new Reticle(byId("reticle"), light !== "day");
    this.view = View.open(byId("view"), scene, light);
    byId("station").classList.toggle("map-only", !this.view);
    byId("no-webgl").hidden = Boolean(this.view);
    this.input = new Input((action) => this.#act(action), (right, up) => this.aim?.turn(right * this.aim.field_deg, up * this.aim.field_deg, this.pace));
    this.link = new NodeLink({
      onSeats: (seats) => this.#takeSeats(seats),
      onState: (state) => this.#takeState(state),
      onLost: (why) => this.#lose(why),
      hands: () => this.#hands(),
    });
    byId("start").onclick = () => this.toggleBriefing();
    byId("formation").onchange = () => this.#choose("formation", (formation) => this.command("follow", formation));
    byId("word").onchange = () => this.#choose("word", (word) => this.link.do({ do: "signal", word }));
    for (const type of ["pointerup", "keydown"]) addEventListener(type, () => this.sound.wake());
    this.link.start();
    this.#drawFrames();
  }

  /** How many seconds of the run pass in each of the screen's. */
  get pace() {
    return this.state.phase === "running" ? this.state.speed : 0;
  }

  get weapon() {
    return this.state.weapons[this.weaponIndex % this.state.weapons.length];
  }

  fire() {
    if (this.aim.seat === "commander") {
      this.aim.layOn(this.aim.commander);
      this.aim.sit("gunner");
    } else if (this.weapon) {
      this.link.do({ do: "fire", weapon: this.weapon.number, line: { ...this.aim.gun } });
    }
  }

  /** The range is read from a state that the node makes after it has heard where the sight points. */
  lase() {
    this.ranging = { t_s: this.state.t_s, isAwaited: true, due_s: screenTime() + 0.2 };
  }

  point(what, more = {}) {
    this.link.do({ do: what, at: this.#pointer(), ...more });
  }

  command(word, formation) {
    this.link.do({ do: "command", unit: byId("wing").value, word, formation, at: this.#pointer() });
  }

  toggleBriefing() {
    const briefing = byId("briefing");
    briefing.hidden = !briefing.hidden;
    if (briefing.hidden) return;
    document.exitPointerLock?.();
    byId("frame-time").textContent = this.view?.describeSpeed() ?? "";
    this.link.takeSeat().catch(() => {});
  }

  #act(action) {
    const isBriefed = byId("briefing").hidden;
    if (!isBriefed && ["fire", "show-help"].includes(action.id) && this.link.vehicle) this.toggleBriefing();
    else if (isBriefed && this.aim && (!action.needs || action.needs(this.link.vehicle))) action.run(this);
  }

  #choose(id, take) {
    if (byId(id).value && this.aim) take(byId(id).value);
    byId(id).value = "";
    byId(id).blur();
  }

  #pointer() {
    return this.chart.mark ? { place: this.chart.mark } : { line: this.aim.line };
  }

  #hands() {
    if (!this.aim) return {};
    const view = this.view ? this.aim.view : { ...this.aim.view, field_deg: 360 };
    return { throttle: this.input.throttle, steering: this.input.steering, gun_deg: this.aim.gun.bearing_deg, view };
  }

  #takeSeats(seats) {
    const { vehicle } = this.link;
    fillBriefing(this.scene.scenario, vehicle, seats, (name) => this.link.takeSeat(name).catch(() => {}));
    if (!vehicle) showBanner({});
    if (vehicle && vehicle.name === this.seatName) return;
    [this.seatName, this.aim, byId("briefing").hidden] = [vehicle?.name, null, false];
    if (vehicle) setUpPanel(vehicle, (action) => this.#act(action));
  }

  #begin({ own }) {
    const { vehicle } = this.link;
    Object.assign(this, { aim: new Aim(vehicle, own.angles_deg), motion: new Motion(), weaponIndex: 0, ranging: null });
    this.chart = new Chart(byId("chart"), this.scene, vehicle, this.view ? null : (track) => (this.followed = track));
    this.view?.begin(vehicle);
  }

  #takeState(state) {
    const [before, now_s] = [this.state, screenTime()];
    this.state = state;
    showBanner(state);
    showResult(state.result, this.seatName);
    if (state.phase === "ready" && byId("briefing").hidden) this.link.do({ do: "start" });
    byId("start").textContent = state.phase === "ready" ? "Start" : "Take your seat";
    if (state.run !== before.run || !state.own) this.aim = null;
    if (!state.own || state.name !== this.seatName) return;
    if (!this.aim) this.#begin(state);
    this.motion.update({ ...state.own, t_s: state.t_s }, now_s, this.pace);
    this.view?.take(state, now_s, this.pace);
    state.gunfire.forEach((it) => this.#takeGunfire(it, now_s));
    this.#known.forEach((heard_s, key) => now_s - heard_s > GUNFIRE_MEMORY_S && this.#known.delete(key));
    const wasLoading = before.weapons?.find((it) => it.number === this.weapon?.number)?.loading_s > 0;
    if (wasLoading && !this.weapon.loading_s) this.sound.play("loaded");
    this.sound.hum(this.pace && !state.own.is_destroyed ? this.speed_m_s : null);
    this.#readRangefinder(state, now_s);
    this.#followOnMap(state);
    this.chart.show(state, this.aim);
  }

  #takeGunfire(gunfire, now_s) {
    const key = `${gunfire.kind} ${gunfire.shot}`;
    const isNew = !this.#known.has(key);
    this.#known.set(key, now_s);
    if (!isNew) return;
    this.view?.showGunfire(gunfire);
    this.sound.hear(gunfire, turnBetween(this.aim.line.bearing_deg, gunfire.at.bearing_deg));
    if (["hit", "near_miss"].includes(gunfire.kind)) this.#reticle.noteThreat(gunfire.at.bearing_deg, now_s);
    if (gunfire.kind === "hit") byId("veil").animate({ background: [gunfire.is_heavy ? "#ff8a3de0" : "#ff8a3d50", "#0000"] }, 700);
  }

  #readRangefinder({ centre, platforms, t_s }, now_s) {
    if (!this.ranging?.isAwaited || now_s < this.ranging.due_s) return;
    const seen = platforms.find((it) => it.track === centre?.track);
    const whose = seen?.side && { [this.link.vehicle.side]: "FRIEND", neutral: "NEUTRAL" }[seen.side];
    const what = seen && (seen.is_destroyed ? "wreck" : [whose ?? (seen.side && "enemy"), seen.shape.class ?? "unknown"].filter(Boolean).join(" "));
    const range_m = centre && Math.hypot(centre.at.range_m, seen?.altitude_m ?? 0);
    this.ranging = { t_s, range_m, flies: seen && FLYING_GEAR.includes(seen.shape.gear), what: centre ? what : "no echo" };
  }

  /** With only the map to go by, the gun stays on the platform that was last tapped. */
  #followOnMap({ platforms }) {
    const seen = platforms.find((it) => it.track === this.followed);
    if (seen) this.aim.layOn(seen.at);
    else this.followed = undefined;
  }

  #lose(why) {
    // A run that is over has no more to say, and its process may have ended.
    if (this.state.result) return;
    this.state = { ...this.state, phase: "lost" };
    showBanner({ ...this.state, why });
    this.sound.hum(null);
  }

  #drawFrames() {
    requestAnimationFrame(() => this.#drawFrames());
    const now_s = screenTime();
    const time_s = Math.min(now_s - this.#frame_s, 0.5);
    this.#frame_s = now_s;
    this.input.poll(time_s);
    if (!this.aim) return;
    const { aim, state } = this;
    const own = this.motion.at(now_s);
    const isSlaved = !aim.vehicle.lays || state.is_turret_held || state.own.is_destroyed;
    aim.limits_deg = this.weapon?.elevation_deg ?? aim.limits_deg;
    aim.advance(time_s * this.pace, own.angles_deg, isSlaved ? own.angles_deg[3] : undefined);
    this.speed_m_s = own.speed_m_s;
    if (this.link.vehicle) showPanel(this);
    this.#reticle.draw(aim, own.angles_deg[0], now_s);
    // The result's sheet hides the view, and the computer has a review to draw.
    if (!state.result) this.view?.draw(aim, { ...own, eye_m: state.own.eye_m }, now_s, this.pace);
  }
}

new Crew(pageData());
