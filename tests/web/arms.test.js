// Obstacles, shells, aircraft and mounted teams, on the maps and through the sight. All traffic stays on the loopback.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { exported, folder, placeAt, run, screenOf, show } from "./reviews.js";
import { frames, launch, open, scratch, shows, spm, start } from "./rig.js";
import { Seat } from "./seat.js";

const SCENARIO = fileURLToPath(new URL("arms.toml", import.meta.url));
const LIMIT = { timeout: 180_000 };
const browser = await launch();
after(() => browser.close());

/** How many of each thing the map has drawn. */
async function drawn(page, ...names) {
  await frames(page);
  const counts = await page.locator("canvas[data-platforms]").evaluate((canvas) => ({ ...canvas.dataset }));
  return names.map((name) => Number(counts[name]));
}

async function detailsAt(page, point) {
  await page.mouse.click(...(await screenOf(page, point)));
  await frames(page);
  return page.textContent(".map-about");
}

test("an author's map has each role, the obstacles, an aircraft's height and a carrier's team", LIMIT, async () => {
  spm(folder, "check", SCENARIO, "--map", "arms.html");
  const page = await show("arms.html");
  const { roster, legend } = JSON.parse(await page.textContent("#page-data")).scene;
  assert.deepEqual(Object.fromEntries(roster.map((it, entity) => [it.name, legend.roles[entity]])), {
    "A11": "carrier", "TEAM": "infantry", "ENG-1": "engineer", "ENG-2": "bridge-layer", "GUNS": "howitzer", "MOR": "mortar",
    "AD": "air-defence", "LORRY": "truck", "INF-1": "infantry", "INF-2": "infantry", "HELI": "attack-helicopter",
  });
  assert.deepEqual(await drawn(page, "platforms", "obstacles"), [roster.length - 1, 3]);
  await page.click("#forces button:text('TEAM')");
  await shows(page, ".map-about", /^A11 .* carries TEAM$/);
  assert.match(await detailsAt(page, [-1500, 0]), /^HELI .* 200 m above the ground$/);

  // The hill hides the ground beneath the helicopter from the carrier, but not the helicopter, which sees over it too.
  const [carrier, helicopter, beside] = [await screenOf(page, [0, 0]), await screenOf(page, [-1500, 0]), await screenOf(page, [-1250, 0])];
  await page.click("button:text('Sight')");
  await page.mouse.click(...carrier);
  assert.match(await placeAt(page, ...beside), /hidden at/);
  assert.match(await placeAt(page, ...helicopter), /aircraft 200 m up in sight at 1500 m/);
  await page.dblclick("button:text('Sight')");
  await page.mouse.click(...helicopter);
  assert.match(await placeAt(page, ...carrier), /in sight at \d+ m from 200 m up/);
});

test("the review has smoke, flares, impacts, marks, lanes and riders as they were, and as each side knew them", LIMIT, async () => {
  const orders = ["fire-mission MOR 0 -300 smoke@1s", "fire-mission GUNS 900 900@1s", "fire-mission GUNS 0 0 illumination@60s", "dismount TEAM@20s"];
  run("arms", SCENARIO, ...orders.flatMap((order) => ["--order", order]));
  const events = exported("arms/A11.spmrec", "events");
  const timeOf = (kind) => Number(events.find((it) => it.kind === kind).t_s);
  const page = await show("arms/report.html");
  const at = async (time_s, view, ...names) => {
    await page.evaluate((hash) => (location.hash = hash), `t=${time_s}&view=${view}`);
    await page.waitForFunction((label) => document.getElementById("view").value === label, view);
    await shows(page, "#view-note", { Truth: "settled world" }[view] ?? "Other sides");
    return drawn(page, ...names);
  };
  assert.deepEqual(await at(1, "Truth", "platforms", "smoke", "flares", "impacts", "open"), [10, 0, 0, 0, 0]);
  assert.deepEqual(await at(timeOf("dismount") + 1, "Truth", "platforms"), [11]);
  assert.deepEqual(await at(timeOf("smoke_shell") + 1, "Truth", "smoke"), [1]);
  assert.deepEqual(await at(timeOf("miss") + 1, "Truth", "impacts"), [1]);
  assert.deepEqual(await at(timeOf("flare") + 1, "Truth", "flares"), [1]);
  const [begun, finished] = await at(timeOf("lane") - 2, "Truth", "lanes", "open");
  assert.ok(begun > 0 && finished === 0);
  assert.deepEqual(await at(239, "Truth", "smoke", "open"), [0, 2]);
  assert.deepEqual(await at(1, "Perceived by blue", "marked"), [1]);
  assert.deepEqual(await at(239, "Perceived by blue", "marked", "open"), [2, 2]);
  assert.deepEqual(await at(1, "Perceived by red", "marked"), [1]);
  assert.deepEqual(await at(239, "Perceived by red", "lanes"), [0]);

  await at(100, "Truth");
  assert.match(await detailsAt(page, [-1500, 0]), /^HELI .* 200 m above the ground$/);
  await page.selectOption("#kinds", "Obstacles");
  await shows(page, "#events", /ENG-\d found a minefield/, "ENG-1 opened a lane through the minefield", "ENG-2 opened a lane through the ditch");

  const overlays = await page.evaluate(async () => {
    const bytes = Uint8Array.from(atob(JSON.parse(document.getElementById("page-data").textContent).overlays), (it) => it.charCodeAt(0));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"))).json();
  });
  const [early, late] = overlays.filter((it) => it.flares_m.length).filter((_, index) => [0, 10].includes(index));
  assert.ok(Math.abs(late.flares_m[0][0] - early.flares_m[0][0] - 30) <= 1, "ten seconds of the wind");
});

test("a recording of 0.1.0 still has its platforms on the map", LIMIT, async () => {
  spm(folder, "report", fileURLToPath(new URL("../compat/0.1.0/A11.spmrec", import.meta.url)), "-o", "old.html");
  const page = await show("old.html");
  const { roster, setting, legend } = JSON.parse(await page.textContent("#page-data")).scene;
  assert.deepEqual(legend.roles, setting.classes);
  const [platforms, obstacles] = await drawn(page, "platforms", "obstacles");
  assert.ok(platforms > 0 && platforms <= roster.length);
  assert.equal(obstacles, setting.areas.filter((it) => it.is_mined).length);
});

describe("in a running exercise", { concurrency: true }, () => {
  test("an instructor gives a fire mission, and has teams mount and dismount", LIMIT, async (t) => {
    const { page, errors } = await open(browser, await start(t, scratch(), "run", SCENARIO, "--watch", "--speed", "15", "--duration", "1h").link);
    t.after(() => page.close());
    await shows(page, "#phase", "Running");
    await page.selectOption("#unit", "INF");
    await page.locator("#fire-mission[aria-disabled=true][title^='INF has no guns']").waitFor();
    await page.selectOption("#carriers", "LORRY");
    await page.locator("#mount[aria-disabled=false]").click();
    await shows(page, "#orders li", "mount INF LORRY", "settled");

    await page.selectOption("#unit", "MOR");
    await page.selectOption("#shell", "smoke");
    await page.locator("#fire-mission[aria-disabled=false]").click();
    await page.mouse.click(...(await screenOf(page, [0, -400])));
    await page.locator("#send[aria-disabled=false]").click();
    await shows(page, "#orders li", /fire-mission MOR -?\d\d? -[34]\d\d smoke/, "settled");
    await page.locator("canvas[data-platforms='8']:not([data-smoke='0'])").waitFor();

    await page.selectOption("#unit", "LORRY");
    await page.locator("#dismount[aria-disabled=false]").click();
    await shows(page, "#events", "INF-1 got out of LORRY", "INF-2 got out of LORRY");
    await page.click("#dismount");
    await shows(page, "#orders li", "dismount LORRY", "void", "nobody is aboard");
    assert.deepEqual(errors, []);
  });

  test("a crew lets its team out at a halt, lights the ground with a flare, finds the lanes, and looks up at a helicopter", LIMIT, async (t) => {
    const { linkOf } = start(t, scratch(), "play", SCENARIO, "--no-open", "--watch", "--speed", "20", "--duration", "1h", "--out", "played");
    const { origin, hash } = new URL(await linkOf("instructor's"));
    const setSpeed = (speed) => fetch(`${origin}/order`, { method: "POST", headers: { Authorization: `Bearer ${hash.slice(1)}` }, body: `speed ${speed}` });
    const seat = await Seat.take(browser, await linkOf("crew's"), { viewport: { width: 640, height: 400 } });
    const { page } = seat;
    t.after(() => page.close());
    await seat.begin();
    await shows(page, "#teams", "1 aboard");
    // It backs in a circle, so that it gets nowhere however long the test takes.
    for (const key of ["a", "s"]) await page.keyboard.down(key);
    await seat.until((state) => Math.hypot(...state.own.position.slice(0, 2)) > 3);
    await seat.press("o");
    await shows(page, "#warning", "Halt: your teams are waiting to get out");
    for (const key of ["s", "a"]) await page.keyboard.up(key);
    await shows(page, "#news", "TEAM has got out");
    await shows(page, "#teams", "1 on foot");
    await seat.press("i");
    await shows(page, "#news", "TEAM is aboard");

    await seat.lay(() => ({ bearing_deg: 0, elevation_deg: -2 }), 0.5);
    const dark = await seat.brightness(20);
    await seat.press("l");
    await seat.until((state) => state.flares.length);
    await setSpeed(1);
    const lit = await seat.brightness(20);
    await setSpeed(20);
    assert.ok(lit > 4 * dark, `${dark} in the dark, and ${lit} under the flare`);

    const { obstacles, lanes } = await seat.until((state) => state.lanes.filter((it) => it.isOpen).length === 2 && state);
    assert.deepEqual([obstacles.map((it) => it.kind), lanes.map((it) => it.through)], [["minefield", "ditch"], ["minefield", "ditch"]]);
    assert.ok(obstacles.every((it) => it.corners.every(([, north]) => north > 0)), "the minefield that nobody has found stays secret");

    await seat.press("3");
    await seat.until(() => seat.hands.view.field_deg === 90);
    await seat.lay(() => ({ bearing_deg: 0, elevation_deg: 60 }), 2);
    await shows(page, "#warning", "can be laid no higher than 45°");
    await seat.press("2", "t");
    await seat.until(() => seat.hands.view.is_thermal);
    await seat.lay(() => ({ bearing_deg: -90, elevation_deg: 7 }), 10);
    const helicopter = await seat.until((state) => state.platforms.find((it) => it.shape.class === "helicopter"));
    assert.ok(Math.abs(helicopter.position[2] - seat.state.own.position[2] - 200) < 2);
    await seat.press("m");
    await page.locator("#chart canvas[data-obstacles='2'][data-open='2'][data-riders='1']").waitFor();
    assert.deepEqual(seat.errors, []);
  });
});
