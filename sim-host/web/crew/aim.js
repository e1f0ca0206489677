// Where the crew looks, through what, and where the gun points. The gun is stabilised: it keeps its line as the hull turns.
import { clamp } from "../page.js";
import { toRadians, turnBetween } from "./angles.js";

/** The magnifications of each seat. At one, the longer side of the screen spans `PLAIN_FIELD_DEG`. */
const MAGNIFICATIONS = { driver: [1], gunner: [3, 10], commander: [1, 7] };
export const SEATS = Object.keys(MAGNIFICATIONS);
const PLAIN_FIELD_DEG = 66;
/** How low and how high anybody looks. The gunner is also held to the limits of the chosen weapon. */
const LOOKING_DEG = [-20, 85];
/** The gunner's handle asks for no more than the turret does in this long, so that it stops when the hand does. */
const HANDLE_LEAD_S = 0.4;
/** The node is asked for this much more to each side, so that nothing is missing when the view swings. */
const FIELD_MARGIN_DEG = 12;

export class Aim {
  seat = "gunner";
  zoom = 0;
  isThermal = false;
  /** The lowest and the highest that the chosen weapon can be laid. */
  limits_deg = LOOKING_DEG;

  constructor(vehicle, [heading_deg, pitch_deg, , turret_deg]) {
    this.vehicle = vehicle;
    this.isThermal = !vehicle.day && Boolean(vehicle.thermal);
    // It starts level, unless that would be into the slope that the vehicle stands on.
    const line = { bearing_deg: turret_deg, elevation_deg: Math.max(0, pitch_deg * Math.cos(toRadians(turret_deg - heading_deg))) };
    // The gun's line, the line that it is turning to, the commander's and the driver's.
    [this.gun, this.wanted, this.commander, this.hull] = [{ ...line }, { ...line }, { ...line }, line];
  }

  get magnification() {
    return MAGNIFICATIONS[this.seat][this.zoom] ?? 1;
  }

  get field_deg() {
    return PLAIN_FIELD_DEG / this.magnification;
  }

  /** The middle of the view. */
  get line() {
    return { ...{ driver: this.hull, gunner: this.gun, commander: this.commander }[this.seat] };
  }

  /** Whether the sight in use covers the view. A sight's arc turns with the turret. */
  get isInArc() {
    const sight = this.vehicle[this.isThermal ? "thermal" : "day"];
    return Boolean(sight) && Math.abs(turnBetween(this.gun.bearing_deg, this.line.bearing_deg)) <= sight.half_field_deg;
  }

  /** The limit of the weapon that the gun is at, or that the commander looks beyond, if any. */
  get stop() {
    const [{ elevation_deg }, [low_deg, high_deg]] = [this.seat === "commander" ? this.commander : this.gun, this.limits_deg];
    if (elevation_deg >= high_deg) return { way: "higher", limit_deg: high_deg };
    return elevation_deg <= low_deg ? { way: "lower", limit_deg: low_deg } : undefined;
  }

  /** What the node is told of the view. */
  get view() {
    return { line: this.line, field_deg: this.field_deg + 2 * FIELD_MARGIN_DEG, is_thermal: this.isThermal };
  }

  sit(seat) {
    if (seat === "commander" && this.seat !== seat) this.commander = { ...this.gun };
    this.seat = seat;
  }

  /** Moves the commander's view, or else the gun. */
  turn(right_deg, up_deg, pace) {
    const line = this.seat === "commander" ? this.commander : this.wanted;
    line.bearing_deg += right_deg;
    line.elevation_deg = clamp(line.elevation_deg + up_deg, ...LOOKING_DEG);
    if (line === this.wanted && right_deg) {
      const most_deg = this.vehicle.slew_deg_s * HANDLE_LEAD_S * Math.max(1, pace);
      line.bearing_deg = this.gun.bearing_deg + clamp(line.bearing_deg - this.gun.bearing_deg, -most_deg, most_deg);
    }
  }

  /** Has the gun turn to a line, by the shorter way. */
  layOn({ bearing_deg, elevation_deg }) {
    this.wanted = { bearing_deg: this.gun.bearing_deg + turnBetween(this.gun.bearing_deg, bearing_deg), elevation_deg };
  }

  /** Lets so much of the run's time pass. With `slaved_deg` something else turns the turret, and has it there. */
  advance(time_s, [heading_deg, pitch_deg], slaved_deg) {
    this.hull = { bearing_deg: heading_deg, elevation_deg: pitch_deg - 4 };
    if (slaved_deg !== undefined) this.gun.bearing_deg = this.wanted.bearing_deg = slaved_deg;
    const most_deg = this.vehicle.slew_deg_s * time_s;
    this.gun.bearing_deg += clamp(this.wanted.bearing_deg - this.gun.bearing_deg, -most_deg, most_deg);
    this.gun.elevation_deg = this.wanted.elevation_deg = clamp(this.wanted.elevation_deg, ...this.limits_deg);
  }
}
