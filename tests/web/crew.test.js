// The crew's page, played as a person would play it. All traffic stays on the loopback.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { launch, scratch, shows, spm, start } from "./rig.js";
import { Seat, turnBetween } from "./seat.js";

const SCENARIO = fileURLToPath(new URL("crew.toml", import.meta.url));
const LIMIT = { timeout: 420_000 };
const browser = await launch();
after(() => browser.close());

function post(link, path, body) {
  const { origin, hash } = new URL(link);
  return fetch(`${origin}/${path}`, { method: "POST", headers: { Authorization: `Bearer ${hash.slice(1)}` }, body });
}

async function sit(t, link, options) {
  const seat = await Seat.take(browser, link, options);
  t.after(() => seat.page.close());
  return seat;
}

/** Starts `spm play` and takes a seat. `order(line)` does what the instructor's page would. */
async function play(t, scenario, options, ...more) {
  const folder = scratch();
  const run = start(t, folder, "play", scenario, "--no-open", "--watch", "--out", "played", "--json", ...more);
  const [link, instructor] = await Promise.all(["crew's", "instructor's"].map(run.linkOf));
  return { folder, run, link, seat: await sit(t, link, options), order: (line) => post(instructor, "order", line) };
}

function eventsOf(folder, recording) {
  spm(folder, "export", recording, "--what", "events", "--output", "events.csv");
  return readFileSync(join(folder, "events.csv"), "utf8");
}

const distanceTo = ([east, north], { point }) => Math.hypot(point[0] - east, point[1] - north);

test("a crew qualifies on the range through the sight, and gets its score and the review", LIMIT, async (t) => {
  const { seat, order, run } = await play(t, "gunnery");
  // A friend is near enough to be told from an enemy by day, and a neutral as soon as it is recognised.
  const target = () => seat.state.platforms.filter((it) => !["blue", "neutral"].includes(it.side)).sort((a, b) => a.at.range_m - b.at.range_m)[0];
  const skipUntil = async (pick) => {
    await order("speed 12");
    await seat.until((state) => state.result || pick(state));
    await order("speed 1");
    await seat.until((state) => state.result || state.speed === 1);
  };
  await seat.begin();
  while (!seat.state.result) {
    if (!target()) await seat.lay(() => ({ bearing_deg: 0, elevation_deg: 0 }), 3);
    await skipUntil(() => target() && !seat.state.weapons[0].loading_s);
    const { track } = target() ?? {};
    const seen = () => seat.state.platforms.find((it) => it.track === track);
    // As a gunner does with a crossing target, it lays ahead and fires as the target gets there.
    const ahead = (time_s) => {
      const [{ at, velocity_m_s }, own] = [seen() ?? {}, seat.state.own.position];
      const [east, north] = [0, 1].map((axis) => at?.position[axis] + velocity_m_s?.[axis] * time_s - own[axis]);
      return at && { bearing_deg: (Math.atan2(east, north) * 180) / Math.PI, elevation_deg: at.elevation_deg };
    };
    await seat.lay(() => ahead(2.5), 0.6);
    const [line, due_s] = [ahead(2.5), seat.state.t_s + 2.3];
    await seat.press("z");
    const isLaid = await seat.lay(() => seen() && line);
    await seat.press("z");
    if (!isLaid) continue;
    const isMoving = Math.hypot(...(seen()?.velocity_m_s ?? [])) > 0.1;
    if (isMoving && seat.state.t_s > due_s) continue;
    await seat.until((state) => !isMoving || state.t_s >= due_s);
    await seat.press("Space");
    await seat.until((state) => !seen() || (state.weapons[0].loading_s && state.weapons[0].loading_s < 13));
  }
  await shows(seat.page, "#verdict", /^Qualified/);
  const [review] = await Promise.all([seat.page.waitForEvent("popup"), seat.page.click("#review")]);
  await review.locator("canvas[data-platforms]").waitFor();
  assert.deepEqual(seat.errors, []);
  await Promise.all([review.close(), seat.page.close()]);
  const { status, output } = await run.ended;
  t.diagnostic(`${JSON.parse(output).gunnery[0].points} points`);
  assert.deepEqual([status, JSON.parse(output).gunnery[0].qualified], [0, true]);
});

test("what a hill or smoke hides is neither sent nor drawn, and nothing else of the enemy is", LIMIT, async (t) => {
  const { seat, link } = await play(t, SCENARIO);
  const strangers = () => seat.state.platforms.filter((it) => it.side !== "blue");
  const drawn = (count) => seat.page.locator(`#view[data-platforms="${count}"]`).waitFor();
  await seat.begin();
  await seat.press("z", "t");
  const ahead = await seat.until(() => strangers()[0]);
  await seat.lay(() => ahead.at);
  await seat.press("r");
  await shows(seat.page, "#readout", "700 m", "enemy tank");
  const hot = await seat.brightness();
  await seat.lay(() => ({ ...ahead.at, bearing_deg: 1 }));
  assert.ok(hot > 130 && (await seat.brightness()) < 110, `the tank is ${hot} bright`);

  await seat.press("z");
  await seat.lay(() => ({ bearing_deg: 39.8, elevation_deg: 0 }), 0.1);
  await drawn(0);
  assert.ok((await seat.brightness(12)) < 110);

  await seat.lay(() => ahead.at, 1);
  await seat.press("t", "g");
  await seat.until((state) => state.smoke.length === 1 && !state.platforms.length);
  await drawn(0);
  await seat.press("t");
  await drawn(1);

  const states = seat.received.filter((it) => it.includes('"platforms"') && it.startsWith("{")).map((it) => JSON.parse(it));
  assert.deepEqual([...new Set(states.flatMap((it) => it.platforms.map(({ position }) => position.slice(0, 2).join())))], ["0,700"]);
  assert.ok(seat.received.length > 50 && !seat.received.some((it) => it.includes("secret")));
  const deed = JSON.stringify({ browser: await seat.page.evaluate(() => sessionStorage.browser), deeds: [{ do: "kill", entity: "A12" }] });
  const refusals = [post(link, "order", "pause"), post(link, "hands", deed), post(link.split("#")[0], "state", "{}"), fetch(link.replace("#", "review/"))];
  assert.deepEqual((await Promise.all(refusals)).map((it) => it.status), [400, 400, 403, 404]);
  assert.deepEqual(seat.errors, []);
});

test("a crew drives, commands its wingmen, reports and calls for fire, by pointing", LIMIT, async (t) => {
  const { seat, order, folder } = await play(t, SCENARIO);
  const wingmen = () => seat.state.friends.filter((it) => it.name.startsWith("W"));
  await seat.begin();
  await seat.lay(() => seat.state.platforms[0]?.at, 0.1);
  await seat.press("f", "Digit6");
  await shows(seat.page, "#news", "To W: halt");
  await order("speed 5");
  const [before, mark] = [wingmen(), await seat.until((state) => state.contacts[0])];
  await seat.page.keyboard.down("w");
  await seat.until((state) => state.own.position[1] > 100);
  await seat.page.keyboard.up("w");
  assert.deepEqual(wingmen().map((it) => it.point), before.map((it) => it.point));
  assert.deepEqual([mark.point, mark.class, seat.state.contacts[0].age_s > mark.age_s], [[0, 700], "tank", true]);

  await seat.page.selectOption("#formation", "line");
  await seat.until(({ own }) => wingmen().every((it) => Math.abs(it.point[1] - own.position[1]) < 25 && Math.abs(it.point[0]) > 30));

  await seat.press("m");
  const map = await seat.page.locator("#chart canvas[data-platforms]").boundingBox();
  await seat.page.mouse.click(map.x + map.width / 2 + 30, map.y + map.height / 2 + 10);
  const asked = seat.page.waitForRequest((it) => it.postData()?.includes('"move"'));
  await seat.press("Digit7");
  const { place } = (await asked).postDataJSON().deeds[0].at;
  await seat.until(() => wingmen().every((it) => distanceTo(place, it) < 110));
  assert.ok(place[0] > 300, `${place}`);

  await seat.press("m");
  await seat.lay(() => seat.state.platforms.find((it) => it.side === "red")?.at, 0.1);
  await seat.press("Digit8");
  await seat.until((state) => state.gunfire.some((it) => ["strike", "impact"].includes(it.kind)));
  await seat.press("Digit9", "c");
  await seat.until((state) => state.gunfire.some((it) => it.kind === "burst"));
  await order("end");
  await shows(seat.page, "#result", "Exercise over: A11");
  const events = eventsOf(folder, "played/Control.spmrec");
  for (const pattern of [/command,A11,W-1,.*halt/, /command,A11,W-1,.*follow/, /command,A11,W-1,.*move/, /command,A11,W-1,.*engage/,
    /report,A11,secret-ahead/, /call_for_fire,A11/, /fire,Guns/, /fire,W-\d,secret-ahead/]) assert.match(events, pattern);
  assert.deepEqual(seat.errors, []);
});

/** Counts the sounds that a page starts, and gives it a gamepad that the test can work. */
const withPadAndEars = (page) => page.addInitScript(() => {
  const pad = { connected: true, axes: [0, 0, 0, 0], buttons: Array.from({ length: 16 }, () => ({ pressed: false })) };
  const { start: startSound } = AudioBufferSourceNode.prototype;
  Object.assign(window, { pad, sounds: 0 });
  navigator.getGamepads = () => [null, pad];
  AudioBufferSourceNode.prototype.start = function (...times) {
    window.sounds += 1;
    startSound.apply(this, times);
  };
});

test("a gamepad and a tablet each take a vehicle, wait for the reload, and cannot miss a pause or a kill", LIMIT, async (t) => {
  const { seat, link, order } = await play(t, SCENARIO, { prepare: withPadAndEars }, "--as", "A12");
  await shows(seat.page, "#briefing", "you are A12", "Gamepad");
  const tablet = await sit(t, link, { viewport: { width: 600, height: 760 }, settings: { hasTouch: true, isMobile: true } });
  await shows(tablet.page, "#seats", "A12 · taken");
  await tablet.page.tap("#seats button:enabled");
  await shows(tablet.page, "#briefing", "you are A11");
  await seat.begin();
  await tablet.begin();

  await seat.page.evaluate(() => (window.pad.axes = [0, -1, 0.8, 0]));
  await seat.until(({ own }) => own.position[1] > 3 && own.angles_deg[3] > 5);
  await seat.page.evaluate(() => Object.assign(window.pad, { axes: [0, 0, 0, 0] }).buttons[7].pressed = true);
  await seat.until((state) => state.weapons[0].loading_s > 0);
  await seat.page.waitForFunction(() => window.sounds > 0);

  const touch = await tablet.page.context().newCDPSession(tablet.page);
  const fingers = (type, ...points) => touch.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  const stick = await tablet.page.locator("#stick").boundingBox();
  const thumb = [stick.x + stick.width / 2, stick.y + 5];
  await fingers("touchStart", thumb, [400, 300]);
  await fingers("touchMove", thumb, [300, 300]);
  await tablet.until(({ own }) => own.position[1] > 3 && turnBetween(0, own.angles_deg[3]) < -1);
  await fingers("touchEnd");
  await tablet.page.tap("#fire");
  await shows(tablet.page, "#gun", "41", "LOADING");
  await tablet.page.tap("#fire");
  await shows(tablet.page, "#news", "still loading");
  assert.equal(tablet.state.weapons[0].rounds, 41);

  await tablet.page.reload();
  await shows(tablet.page, "#briefing", "you are A11");
  await tablet.page.tap("#start");
  await order("pause");
  await Promise.all([seat, tablet].map((it) => shows(it.page, "#banner", "EXERCISE PAUSED")));
  await order("resume");
  await order("kill A11");
  await shows(tablet.page, "#banner", "YOU ARE DESTROYED");
  await seat.page.locator("#banner").waitFor({ state: "hidden" });
  assert.deepEqual([...seat.errors, ...tablet.errors], []);
});

test("with no WebGL the page says so, and the crew fights from the map", LIMIT, async (t) => {
  const withoutWebGl = (page) => page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind === "2d" ? getContext.call(this, kind, ...rest) : null;
    };
  });
  const { seat } = await play(t, SCENARIO, { prepare: withoutWebGl });
  await shows(seat.page, "#no-webgl:visible", "no WebGL");
  await seat.begin();
  // Itself, two wingmen, the other crew, the guns, and the enemy that is in view.
  const map = await seat.page.locator('#chart canvas[data-platforms="6"]').boundingBox();
  await seat.page.mouse.click(map.width / 2, map.y + map.height / 2 - (700 * 0.92 * map.height) / 4900);
  await shows(seat.page, ".map-about", "in view", "red tank");
  await seat.until((state) => state.centre?.track);
  await seat.press("Space");
  await seat.until((state) => state.gunfire.some((it) => it.kind === "strike"));
  assert.deepEqual(seat.errors, []);
});

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return String(port);
}

test("a real node's page carries on through a restart of the node, where the vehicle was", LIMIT, async (t) => {
  const [folder, port] = [scratch(), await freePort()];
  const startNode = () => start(t, folder, "node", SCENARIO, "--solo", "--crew", port);
  const first = startNode();
  const seat = await sit(t, await first.link);
  await seat.begin();
  await seat.page.keyboard.down("w");
  await seat.until((state) => state.own?.position[1] > 10);
  await seat.page.keyboard.up("w");
  // By then history has the halt.
  const { t_s } = seat.state;
  const { own } = await seat.until((state) => state.t_s > t_s + 10 && state);
  first.child.kill("SIGKILL");
  await shows(seat.page, "#banner", "NO CONTACT");
  const [second, lost_s] = [startNode(), seat.state.t_s];
  await seat.until((state) => state.t_s > lost_s + 8);
  assert.ok(Math.abs(seat.state.own.position[1] - own.position[1]) < 2, `${seat.state.own.position} is not ${own.position}`);
  assert.ok(await seat.page.locator("#banner").isHidden());
  await seat.press("Space");
  await shows(seat.page, "#gun", "41", "LOADING");
  second.child.stdin.end("end\n");
  await shows(seat.page, "#result", "Rounds fired", "Open the review");
  assert.equal(seat.state.result.rounds, 1);
  await seat.page.close();
  assert.equal((await second.ended).status, 0);
});
