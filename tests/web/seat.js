// A test's hands and eyes at the crew's page.
import { open } from "./rig.js";

/** Without a graphics card every pixel costs, so tests take a small screen. */
export const SMALL = { width: 800, height: 480 };

export const turnBetween = (from_deg, to_deg) => ((((to_deg - from_deg) % 360) + 540) % 360) - 180;

/** Nor may drawing take all of the processor from `spm` and the test. */
function drawFewFrames() {
  const { requestAnimationFrame: request } = window;
  let waiting = [];
  window.requestAnimationFrame = (callback) => {
    if (waiting.push(callback) > 1) return;
    setTimeout(() => request((time_ms) => {
      const due = waiting;
      waiting = [];
      due.forEach((it) => it(time_ms));
    }), 90);
  };
}

export class Seat {
  /** Every body that the page has been sent, the latest state among them, and the controls that it last sent. */
  received = [];
  state = {};
  hands = {};

  /** Opens the page, and waits until it has a vehicle. `prepare(page)` runs before it loads. */
  static async take(browser, link, { viewport = SMALL, settings, prepare } = {}) {
    const seat = Object.assign(new Seat(), await open(browser, "about:blank", viewport, settings), { viewport });
    seat.page.on("response", (response) => response.text().then((body) => seat.#receive(response.url(), body), () => {}));
    seat.page.on("request", (request) => request.url().endsWith("/hands") && (seat.hands = request.postDataJSON().hands));
    if (viewport.width <= SMALL.width) await seat.page.addInitScript(drawFewFrames);
    await prepare?.(seat.page);
    await seat.page.goto(link);
    return seat;
  }

  #receive(url, body) {
    this.received.push(body);
    if (url.endsWith("/state") && body.startsWith("{")) this.state = JSON.parse(body);
  }

  async begin() {
    await this.until((state) => state.own && this.hands.view);
    await this.page.click("#start");
  }

  /** Waits for a state that `pick` makes something of, and gives that. */
  async until(pick, patience_s = 90) {
    for (const deadline_ms = Date.now() + patience_s * 1000; Date.now() < deadline_ms; await this.pause(20)) {
      const picked = pick(this.state);
      if (picked) return picked;
    }
    throw new Error(`no state had ${pick}: ${JSON.stringify(this.state)}`);
  }

  pause(time_ms) {
    return new Promise((resolve) => setTimeout(resolve, time_ms));
  }

  async press(...keys) {
    for (const key of keys) {
      const { field_deg } = this.hands.view;
      await this.page.keyboard.press(key);
      if (key === "z") await this.until(() => this.state.result || this.hands.view.field_deg !== field_deg);
    }
  }

  /** Drags the mouse until the middle of the view is within `within_deg` of the line that `wanted()` gives, or that gives none. */
  async lay(wanted, within_deg = 0.012) {
    const { width, height } = this.viewport;
    for (let line = wanted(); line; line = wanted()) {
      const { view } = this.hands;
      const miss_deg = [turnBetween(view.line.bearing_deg, line.bearing_deg), view.line.elevation_deg - line.elevation_deg];
      if (Math.hypot(...miss_deg) < within_deg) return true;
      // The page asks for a margin to each side of what it shows.
      const field_deg = view.field_deg - 24;
      const [x, y] = miss_deg.map((it) => Math.max(-width / 2, Math.min(width / 2, (it / field_deg) * Math.max(width, height))));
      await this.page.mouse.move(width / 2, height / 2 - 20);
      await this.page.mouse.down();
      // Without the detour a short drag would be a click, which takes the mouse.
      for (const detour of [6, 0]) await this.page.mouse.move(width / 2 + x, height / 2 - 20 + y + detour);
      await this.page.mouse.up();
      await this.#settle(view);
    }
    return false;
  }

  /** Waits until the page has said that the view has moved, and then until it has come to rest. */
  async #settle(before) {
    let last = JSON.stringify(before);
    await this.until(() => JSON.stringify(this.hands.view) !== last, 2).catch(() => {});
    while (last !== (last = JSON.stringify(this.hands.view))) await this.pause(160);
  }

  /** The mean brightness, from 0 to 255, of what is drawn within so many pixels of the middle of the view. */
  brightness(reach_px = 2) {
    return this.page.evaluate((reach) => new Promise((resolve) => requestAnimationFrame(() => {
      const view = document.getElementById("view");
      const pen = new OffscreenCanvas(2 * reach, 2 * reach).getContext("2d");
      pen.drawImage(view, reach - view.width / 2, reach - view.height / 2);
      const greens = pen.getImageData(0, 0, 2 * reach, 2 * reach).data.filter((_, index) => index % 4 === 1);
      resolve(greens.reduce((sum, it) => sum + it, 0) / greens.length);
    })), reach_px);
  }
}
