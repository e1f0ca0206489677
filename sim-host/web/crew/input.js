// The keyboard, the mouse, a gamepad and fingers, brought together as two axes to drive, two to aim, and presses.
import { byId, clamp } from "../page.js";
import { ACTIONS } from "./actions.js";

/** Of each key that is held: its axis and its direction. */
const AXIS_KEYS = {
  KeyW: ["throttle", 1], KeyS: ["throttle", -1], KeyD: ["steering", 1], KeyA: ["steering", -1],
  ArrowRight: ["right", 1], ArrowLeft: ["right", -1], ArrowUp: ["up", 1], ArrowDown: ["up", -1], KeyE: ["right", 1], KeyQ: ["right", -1],
};
/** A held key or a stick at its stop sweeps this many fields of view in a second... */
const FIELDS_PER_S = 1.2;
/** ...which a key reaches after this long. It starts at a crawl, so that a tap lays finely. */
const KEY_RAMP_S = 1.5;
const DEAD_ZONE = 0.12;
const DRAG_SLOP_PX = 4;

const actionWithId = (id) => ACTIONS.find((it) => it.id === id);
const beyondDeadZone = (value = 0) => (Math.sign(value) * Math.max(0, Math.abs(value) - DEAD_ZONE)) / (1 - DEAD_ZONE);

export class Input {
  throttle = 0;
  steering = 0;
  /** Each key that is held, and for how long it has been. */
  #held = new Map();
  #padWasPressed = [];
  #stick = [0, 0];

  /** `onAction(action)` takes a press, and `onTurn(right, up)` a movement in fields of view. */
  constructor(onAction, onTurn) {
    Object.assign(this, { onAction, onTurn });
    this.#listenToKeys();
    this.#listenToView(byId("reticle"));
    this.#listenToStick(byId("stick"));
  }

  /** Reads what is held, once in each frame. */
  poll(time_s) {
    const axes = { throttle: -this.#stick[1], steering: this.#stick[0], right: 0, up: 0 };
    for (const [code, held_s] of this.#held) {
      const [axis, way] = AXIS_KEYS[code];
      const isAiming = axis === "right" || axis === "up";
      axes[axis] += way * (isAiming ? Math.min(1, 0.012 + (held_s / KEY_RAMP_S) ** 2) : 1);
      this.#held.set(code, held_s + time_s);
    }
    this.#readPad(axes);
    [this.throttle, this.steering] = [axes.throttle, axes.steering].map((it) => clamp(it, -1, 1));
    if (axes.right || axes.up) this.onTurn(axes.right * FIELDS_PER_S * time_s, axes.up * FIELDS_PER_S * time_s * 0.5);
  }

  #readPad(axes) {
    // A page that is served over a network without encryption may be given no gamepads.
    const pad = navigator.getGamepads?.().find((it) => it?.connected);
    if (!pad) return;
    const [steering, back, right, down] = [0, 1, 2, 3].map((axis) => beyondDeadZone(pad.axes[axis]));
    // The cube leaves most of the stick's travel for fine laying.
    Object.entries({ steering, throttle: -back, right: right ** 3, up: -(down ** 3) }).forEach(([axis, value]) => (axes[axis] += value));
    const isPressed = pad.buttons.map((it) => it.pressed);
    ACTIONS.filter((it) => isPressed[it.pad] && !this.#padWasPressed[it.pad]).forEach(this.onAction);
    this.#padWasPressed = isPressed;
  }

  #listenToKeys() {
    addEventListener("keydown", (event) => {
      const action = ACTIONS.find((it) => it.key === event.code);
      if (event.ctrlKey || event.metaKey || event.altKey || !(action || AXIS_KEYS[event.code])) return;
      // Otherwise the space bar would also press whichever button was last used.
      event.preventDefault();
      document.activeElement.blur();
      if (event.repeat) return;
      if (action) this.onAction(action);
      else this.#held.set(event.code, 0);
    });
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => this.#held.clear());
  }

  #listenToView(view) {
    const isLocked = () => document.pointerLockElement === view;
    const turn = (x, y) => this.onTurn(...[x, -y].map((it) => it / Math.max(view.clientWidth, view.clientHeight)));
    let drag = null;
    view.addEventListener("pointerdown", (event) => {
      if (isLocked()) return;
      drag = { id: event.pointerId, x: event.clientX, y: event.clientY, travel_px: 0 };
      view.setPointerCapture(event.pointerId);
    });
    view.addEventListener("pointermove", (event) => {
      if (isLocked()) return turn(event.movementX, event.movementY);
      if (drag?.id !== event.pointerId) return;
      const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
      drag = { ...drag, x: event.clientX, y: event.clientY, travel_px: drag.travel_px + Math.hypot(x, y) };
      turn(x, y);
    });
    view.addEventListener("pointerup", (event) => {
      const isClick = event.pointerType === "mouse" && drag?.travel_px < DRAG_SLOP_PX;
      drag = null;
      // A browser refuses for a moment after Esc, and dragging still works.
      if (isClick) view.requestPointerLock()?.catch(() => {});
    });
    view.addEventListener("mousedown", (event) => isLocked() && this.onAction(actionWithId(event.button === 2 ? "lase" : "fire")));
    view.addEventListener("contextmenu", (event) => event.preventDefault());
    view.addEventListener("wheel", (event) => event.deltaY && this.onAction({ run: ({ aim }) => (aim.zoom = Number(event.deltaY < 0)) }), { passive: true });
  }

  #listenToStick(stick) {
    const put = (place) => {
      this.#stick = place.map(beyondDeadZone);
      stick.firstElementChild.style.translate = place.map((it) => `${it * 46}px`).join(" ");
    };
    const follow = (event) => {
      const { left, top, width } = stick.getBoundingClientRect();
      put([event.clientX - left, event.clientY - top].map((it) => clamp((it / width - 0.5) * 2.6, -1, 1)));
    };
    stick.addEventListener("pointerdown", (event) => {
      stick.setPointerCapture(event.pointerId);
      follow(event);
    });
    stick.addEventListener("pointermove", (event) => stick.hasPointerCapture(event.pointerId) && follow(event));
    stick.addEventListener("lostpointercapture", () => put([0, 0]));
  }
}
