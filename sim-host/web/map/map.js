// The map that every page shares. Points are [east, north] in metres, and angles are degrees clockwise.
//
//   const map = new TacticalMap(container, scene, { onSelect(entity), onPoint(point) });
//   map.show({ platforms, shots });   // as often as you like; it draws once a frame
//   map.fit(points);  map.reveal(point);  map.select(entity);
//
// scene:    `page::Scene`. An entity is its position in `scene.roster`.
// platform: { entity, point, heading?, turret? (from the hull), flags? (a `Pose`'s),
//             side? (if it is taken for another), isFaint?, note? }
// shot:     { from?, to, side, outcome? ("hit" or "kill"), strength? (0 to 1) }
// A tap on a platform selects it. A tap on bare ground selects null, unless `onPoint` returns true.
import { element } from "../page.js";
import { Camera, distance } from "./camera.js";
import { AREA_COLOUR, COVER_COLOURS, Ground, ROUTE_COLOUR } from "./ground.js";
import { FLAGS, drawLabels, drawPlatform, drawRing, drawShot } from "./symbols.js";

const TAP_REACH_PX = 20;
const MOST_LABELS = 120;

/** A recording's `Pose`, as serde writes it, as a platform. */
export function platformOfPose({ entity, position_cm, heading, turret, flags }) {
  const degrees = (angle) => (angle * 360) / 65536;
  return { entity, point: position_cm.map((cm) => cm / 100), heading: degrees(heading), turret: degrees(turret), flags };
}

export class TacticalMap {
  platforms = [];
  shots = [];
  selected = null;
  #canvas = element("canvas", { tabIndex: 0, ariaLabel: "Map. Shift and arrows pan; plus and minus zoom." });
  #backdrop = element("canvas");
  #about = element("div", { className: "map-about" });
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
    container.classList.add("map");
    container.prepend(this.#canvas, this.#buttons(), this.#key(), this.#about);
    this.fit([]);
    new ResizeObserver(() => this.#resize()).observe(container);
  }

  show({ platforms, shots = [] }) {
    Object.assign(this, { platforms, shots });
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

  select(entity) {
    this.selected = entity;
    this.#queue();
  }

  #buttons() {
    const button = (text, title, onclick) => element("button", { title, ariaLabel: title, onclick }, text);
    return element("div", { className: "map-buttons" },
      button("+", "Zoom in", () => this.camera.zoom(1.5)),
      button("−", "Zoom out", () => this.camera.zoom(1 / 1.5)),
      button("Fit", "Show all forces", () => this.fit(this.platforms.map((it) => it.point))));
  }

  #key() {
    const swatch = (name, colour) => element("div", {}, element("i", { style: `background: ${colour}` }), name);
    const notes = ["Thin line: hull; thick: gun", "Slash: damaged; cross: destroyed", "Dashed shot: no hit", "Orange ring: hit or kill"];
    return element("details", { className: "map-key" }, element("summary", {}, "Key"),
      ...this.ground.patches.map(({ name }) => swatch(name, COVER_COLOURS[name])),
      swatch("route", ROUTE_COLOUR), swatch("area", AREA_COLOUR), ...notes.map((note) => element("div", {}, note)));
  }

  #tap(at) {
    const gap = (platform) => distance(this.camera.toScreen(platform.point), at);
    const [nearest] = this.platforms.filter((it) => gap(it) < TAP_REACH_PX).sort((a, b) => gap(a) - gap(b));
    if (!nearest && this.handlers.onPoint?.(this.camera.toGround(at))) return;
    this.select(nearest?.entity ?? null);
    this.handlers.onSelect?.(this.selected);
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
    if (this.#isBackdropStale) this.ground.draw(this.#clearPen(this.#backdrop), camera);
    this.#isBackdropStale = false;
    const [pen, marks] = [this.#clearPen(this.#canvas), this.#marks()];
    pen.drawImage(this.#backdrop, 0, 0, camera.width, camera.height);
    this.shots.forEach((shot) => drawShot(pen, camera, shot));
    marks.toReversed().forEach((mark) => drawPlatform(pen, mark));
    if (marks[0]?.isSelected) drawRing(pen, marks[0].at, marks[0].size + 5, "#7a2fd0", 2.5);
    // In a crowd, names other than the crews' would hide the battle.
    drawLabels(pen, marks.filter((mark) => marks.length <= MOST_LABELS || mark.isLive || mark.isSelected), marks);
    this.ground.drawScale(pen, camera);
    this.#about.textContent = this.#describe(this.platforms.find((it) => it.entity === this.selected));
    this.#canvas.dataset.platforms = this.platforms.length;
  }

  /** The platforms in view, the most important first. */
  #marks() {
    const { camera, scene } = this;
    const size = [10, 12, 15, 20][[0.07, 0.16, 0.35, Infinity].findIndex((scale) => camera.scale < scale)];
    const marks = this.platforms.map((platform) => {
      const { name, side, is_live: isLive } = scene.roster[platform.entity];
      const [kind, isSelected] = [scene.setting.classes[platform.entity], platform.entity === this.selected];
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
    return [member.name, `${member.side} ${member.platform}`, `${east} E ${north} N`, state, platform.note].filter(Boolean).join(" · ");
  }
}
