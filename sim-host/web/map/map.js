// The map that every page shares. Points are [east, north] in metres, and angles are degrees clockwise.
//
//   const map = new TacticalMap(container, scene, { onSelect(entity), onPoint(point) });
//   map.show({ platforms, shots, impacts, ways, ...overlay });   // as often as you like; it draws once a frame
//   map.fit(points);  map.reveal(point);  map.frame(points);  map.select(entity);
//
// scene:    `page::Scene`. An entity is its position in `scene.roster`.
// platform: { entity, point, heading?, turret? (from the hull), flags? (a `Pose`'s),
//             altitude_m?, side? (if it is taken for another), isFaint?, note? }
// shot:     { from?, to, side, outcome? ("hit" or "kill"), strength? (0 to 1) }
// way:      { points, colour, isDraft? }
// impact:   { point, isShell, strength? }
// overlay:  any of these lists, as `readOverlay` makes them:
//   smoke, flares: { point, radius_m }      obstacles: { kind, corners, label?, isUnmarked? }
//   lanes: { ends, width_m, isOpen }        riders: [team, carrier]
// A platform whose flags say that it is mounted is not drawn. Its carrier stands for it.
// A tap on a platform selects it. A tap on bare ground selects null, unless `onPoint` returns true.
// The map itself shows the place under the pointer, and with its Sight button what can be seen from a point.
import { element } from "../page.js";
import { Camera, distance } from "./camera.js";
import { degreesOfPoint, mgrsText } from "./earth.js";
import { AREA_COLOUR, COVER_COLOURS, Ground, ROUTE_COLOUR } from "./ground.js";
import { LANE_COLOUR, OBSTACLE_COLOUR, drawLane, drawObstacle } from "./obstacles.js";
import { FLARE_COLOUR, SMOKE_COLOUR, drawFlares, drawImpact, drawSmoke, drawWay } from "./overlays.js";
import { FLAGS, drawLabels, drawPlatform, drawRing, drawShot } from "./symbols.js";
import { HIDDEN_COLOUR, Viewshed } from "./viewshed.js";

const TAP_REACH_PX = 20;
const MOST_LABELS = 120;
/** How much of the map framed points may take, which leaves them clear of its buttons and notes. */
const FRAME_FILL = 0.75;
const NO_LAYERS = { shots: [], impacts: [], ways: [], smoke: [], flares: [], obstacles: [], lanes: [], riders: [] };

/** A thinned track can leave a wreck some centimetres in the air. */
const isAloft = (platform) => platform?.altitude_m >= 0.5;

/** A recording's `Pose`, as serde writes it, as a platform. */
export function platformOfPose({ entity, position_cm, heading, turret, flags }) {
  const degrees = (angle) => (angle * 360) / 65536;
  return { entity, point: position_cm.map((cm) => cm / 100), heading: degrees(heading), turret: degrees(turret), flags };
}

export class TacticalMap {
  /** Those that are drawn, each with the entities of the `teams` in it. */
  platforms = [];
  selected = null;
  #layers = NO_LAYERS;
  #canvas = element("canvas", { tabIndex: 0, ariaLabel: "Map. Shift and arrows pan; plus and minus zoom." });
  #backdrop = element("canvas");
  #about = element("div", { className: "map-about" });
  #place = element("div", { className: "map-place" });
  #sightButton = element("button", { title: "Show what can be seen from a point", ariaPressed: "false", onclick: () => this.#toggleSight() }, "Sight");
  #viewshed = null;
  /** Where on the canvas the pointer is, or a finger last was. */
  #pointer = null;
  #isBackdropStale = true;
  #isQueued = false;
  /** What to fit again when the size changes, until someone moves the camera. */
  #fitted = null;

  constructor(container, scene, handlers = {}) {
    Object.assign(this, { scene, handlers, ground: new Ground(scene) });
    this.camera = new Camera(() => {
      [this.#isBackdropStale, this.#fitted] = [true, null];
      this.#queue();
    });
    this.camera.listen(this.#canvas, (at) => this.#tap(at));
    for (const kind of ["pointerdown", "pointermove"]) this.#canvas.addEventListener(kind, (event) => this.#point([event.offsetX, event.offsetY]));
    this.#canvas.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && this.#point(null));
    container.classList.add("map");
    container.prepend(this.#canvas, element("div", { className: "map-notes" }, this.#about, this.#place), this.#buttons(), this.#key());
    this.fit([]);
    new ResizeObserver(() => this.#resize()).observe(container);
  }

  show({ platforms, ...layers }) {
    this.#layers = { ...NO_LAYERS, ...layers };
    const isMounted = (platform) => platform.flags & FLAGS.mounted;
    const alive = new Set(platforms.filter((it) => isMounted(it) && !(it.flags & FLAGS.destroyed)).map((it) => it.entity));
    const teamsIn = ({ entity }) => this.#layers.riders.filter(([team, carrier]) => carrier === entity && alive.has(team)).map(([team]) => team);
    this.platforms = platforms.filter((it) => !isMounted(it)).map((it) => ({ ...it, teams: teamsIn(it) }));
    this.#queue();
  }

  /** Shows all of these points, or with none the whole ground. */
  fit(points) {
    this.camera.fit(points.length ? points : [this.ground.origin, this.ground.corner]);
    this.#fitted = points;
  }

  /** Pans to a point, unless it is well in view. */
  reveal(point) {
    const [[x, y], { width, height }] = [this.camera.toScreen(point), this.camera];
    if (Math.abs(x / width - 0.5) > 0.42 || Math.abs(y / height - 0.5) > 0.42) this.camera.look(point);
  }

  /** Looks at these points as closely as leaves them all well in view. */
  frame(points) {
    this.camera.fit(points, FRAME_FILL);
  }

  /** Gives the map the keyboard. */
  focus() {
    this.#canvas.focus({ preventScroll: true });
  }

  select(entity) {
    this.selected = entity;
    this.#queue();
  }

  /** The selected platform, or the carrier that it is in. */
  get #chosen() {
    return this.platforms.find((it) => it.entity === this.selected || it.teams.includes(this.selected));
  }

  #platformAt(at) {
    const gap = (platform) => distance(this.camera.toScreen(platform.point), at);
    return this.platforms.filter((it) => gap(it) < TAP_REACH_PX).sort((a, b) => gap(a) - gap(b))[0];
  }

  #buttons() {
    const button = (text, title, onclick) => element("button", { title, ariaLabel: title, onclick }, text);
    return element("div", { className: "map-buttons" },
      button("+", "Zoom in", () => this.camera.zoom(1.5)),
      button("−", "Zoom out", () => this.camera.zoom(1 / 1.5)),
      button("Fit", "Show all forces", () => this.fit(this.platforms.map((it) => it.point))),
      this.#sightButton);
  }

  get #isChoosingViewpoint() {
    return this.#sightButton.ariaPressed === "true" && !this.#viewshed;
  }

  #toggleSight() {
    this.#sightButton.ariaPressed = String(this.#sightButton.ariaPressed !== "true");
    [this.#viewshed, this.#isBackdropStale] = [null, true];
    this.#queue();
  }

  #point(at) {
    this.#pointer = at;
    this.#showPlace();
  }

  #showPlace() {
    const parts = this.#pointer ? this.#describePlace(this.camera.toGround(this.#pointer).map(Math.round)) : [];
    if (this.#isChoosingViewpoint) parts.unshift("Tap the point to look from");
    this.#place.textContent = parts.filter(Boolean).join(" · ");
  }

  #describePlace(point) {
    const metres = `${point[0]} E ${point[1]} N`;
    if (!this.ground.contains(point)) return [metres, "off the map"];
    const degrees = degreesOfPoint(this.scene.origin_nanodeg, point);
    const [height_m, cover] = [Math.round(this.ground.heightAt(...point)), this.ground.coverAt(...point)];
    const latLon = degrees.map((it) => it.toFixed(5)).join(",");
    return [metres, latLon, mgrsText(degrees), `height ${height_m} m`, cover !== "open" && cover, this.#describeSight(point)];
  }

  /** With the pointer on an aircraft, the line of sight goes up to that. */
  #describeSight(point) {
    if (!this.#viewshed) return "";
    const under = this.#platformAt(this.#pointer);
    return isAloft(under) ? this.#viewshed.describe(under.point, under.altitude_m) : this.#viewshed.describe(point);
  }

  #key() {
    const swatch = (name, colour) => element("div", {}, element("i", { style: `background: ${colour}` }), name);
    const notes = [
      "Thin line: hull; thick: gun", "Slash: damaged; cross: destroyed", "Number: teams aboard", "Dashed shot: no hit", "Orange ring: hit or kill",
      "Orange star: a shell fell; small ×: a miss", "Dashed obstacle: not marked", "Dashed lane: not yet open",
    ];
    return element("details", { className: "map-key" }, element("summary", {}, "Key"),
      ...this.ground.patches.map(({ name }) => swatch(name, COVER_COLOURS[name])),
      swatch("route", ROUTE_COLOUR), swatch("area", AREA_COLOUR), swatch("hidden from the Sight point", HIDDEN_COLOUR),
      swatch("minefield (dots) or ditch (teeth)", OBSTACLE_COLOUR), swatch("lane", LANE_COLOUR),
      swatch("smoke", SMOKE_COLOUR), swatch("lit by a flare", FLARE_COLOUR),
      ...notes.map((note) => element("div", {}, note)));
  }

  #tap(at) {
    const nearest = this.#platformAt(at);
    if (this.#isChoosingViewpoint) return this.#lookFrom(nearest?.point ?? this.camera.toGround(at), isAloft(nearest) ? nearest.altitude_m : 0);
    if (!nearest && this.handlers.onPoint?.(this.camera.toGround(at))) return;
    this.select(nearest?.entity ?? null);
    this.handlers.onSelect?.(this.selected);
  }

  #lookFrom(point, altitude_m) {
    if (!this.ground.contains(point)) return;
    [this.#viewshed, this.#isBackdropStale] = [new Viewshed(this.ground, point, altitude_m), true];
    this.#queue();
  }

  #resize() {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    if (!width || !height) return;
    Object.assign(this.camera, { width, height });
    for (const canvas of [this.#canvas, this.#backdrop]) {
      Object.assign(canvas, { width: Math.ceil(width * devicePixelRatio), height: Math.ceil(height * devicePixelRatio) });
    }
    if (this.#fitted) this.fit(this.#fitted);
    this.#isBackdropStale = true;
    this.#draw();
  }

  #queue() {
    if (this.#isQueued) return;
    this.#isQueued = true;
    requestAnimationFrame(() => {
      this.#isQueued = false;
      if (this.camera.width) this.#draw();
    });
  }

  #clearPen(canvas) {
    const pen = canvas.getContext("2d");
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, this.camera.width, this.camera.height);
    return pen;
  }

  #draw() {
    const { camera } = this;
    if (this.#isBackdropStale) this.#drawBackdrop();
    const [pen, marks] = [this.#clearPen(this.#canvas), this.#marks()];
    pen.drawImage(this.#backdrop, 0, 0, camera.width, camera.height);
    this.#drawLayers(pen);
    marks.toReversed().forEach((mark) => drawPlatform(pen, mark));
    if (marks[0]?.isSelected) drawRing(pen, marks[0].at, marks[0].size + 5, "#7a2fd0", 2.5);
    // In a crowd, names other than the crews' would hide the battle.
    drawLabels(pen, marks.filter((mark) => marks.length <= MOST_LABELS || mark.isLive || mark.isSelected), marks);
    this.ground.drawScale(pen, camera);
    this.#about.textContent = this.#describe(this.#chosen);
    this.#showPlace();
    const { obstacles, lanes } = this.#layers;
    const lists = { ...this.#layers, platforms: this.platforms, marked: obstacles.filter((it) => !it.isUnmarked), open: lanes.filter((it) => it.isOpen) };
    for (const [name, list] of Object.entries(lists)) this.#canvas.dataset[name] = list.length;
  }

  #drawLayers(pen) {
    const [{ camera }, { flares, obstacles, lanes, smoke, ways, shots, impacts }] = [this, this.#layers];
    drawFlares(pen, camera, flares);
    obstacles.forEach((obstacle) => drawObstacle(pen, camera, obstacle));
    drawSmoke(pen, camera, smoke);
    lanes.forEach((lane) => drawLane(pen, camera, lane));
    ways.forEach((way) => drawWay(pen, camera, way));
    shots.forEach((shot) => drawShot(pen, camera, shot));
    impacts.forEach((impact) => drawImpact(pen, camera, impact));
  }

  #drawBackdrop() {
    const pen = this.#clearPen(this.#backdrop);
    this.ground.draw(pen, this.camera);
    this.#viewshed?.draw(pen, this.camera);
    this.#isBackdropStale = false;
  }

  /** The platforms in view, the most important first. */
  #marks() {
    const [{ camera, scene }, chosen] = [this, this.#chosen];
    const size = [10, 12, 15, 20][[0.07, 0.16, 0.35, Infinity].findIndex((scale) => camera.scale < scale)];
    const marks = this.platforms.map((platform) => {
      const { name, side, is_live: isLive } = scene.roster[platform.entity];
      const [kind, isSelected] = [scene.legend.roles[platform.entity], platform === chosen];
      const at = camera.toScreen(platform.point);
      return { ...platform, side: platform.side ?? side, name, kind, at, isLive, isSelected, size: size + (isLive ? 3 : 0) };
    });
    const rank = (mark) => 4 * mark.isSelected + 2 * mark.isLive - (mark.flags & FLAGS.destroyed);
    const isInView = ({ at: [x, y] }) => x > -30 && y > -30 && x < camera.width + 30 && y < camera.height + 30;
    return marks.filter(isInView).sort((a, b) => rank(b) - rank(a));
  }

  #describe(platform) {
    if (!platform) return "";
    const member = this.scene.roster[platform.entity];
    const [east, north] = platform.point.map(Math.round);
    const states = Object.keys(FLAGS).filter((word) => platform.flags & FLAGS[word]);
    const state = platform.flags & FLAGS.destroyed ? "destroyed" : states.join(", ");
    const altitude = isAloft(platform) && `${Math.round(platform.altitude_m)} m above the ground`;
    const teams = platform.teams.length > 0 && `carries ${platform.teams.map((team) => this.scene.roster[team].name).join(", ")}`;
    return [member.name, `${member.side} ${member.platform}`, `${east} E ${north} N`, altitude, state, teams, platform.note].filter(Boolean).join(" · ");
  }
}
