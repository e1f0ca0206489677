// Runs `spm` and headless Chromium. $SPM names the program, and $CHROMIUM a browser that is not on the PATH.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const SPM = resolve(process.env.SPM ?? fileURLToPath(new URL("../../target/debug/spm", import.meta.url)));
export const LAPTOP = { width: 1366, height: 768 };
export const TABLET = { width: 820, height: 1180 };
const QUIET = [
  "--disable-gpu", "--disable-quic", "--no-first-run",
  "--disable-background-networking", "--disable-component-update", "--disable-sync",
];

/** A new folder, which goes when the tests end. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "spm-web-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** What `spm` prints. It throws unless the exit status is 0. */
export function spm(cwd, ...args) {
  return execFileSync(SPM, args, { cwd, encoding: "utf8", stdio: "pipe" });
}

export function launch() {
  const folders = process.env.PATH.split(delimiter);
  const paths = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => folders.map((it) => join(it, name)));
  const executablePath = process.env.CHROMIUM ?? paths.find(existsSync);
  if (!executablePath) throw new Error("chromium is not on the PATH: install it, or set CHROMIUM");
  return chromium.launch({ executablePath, args: QUIET });
}

/** Opens a page. `errors` collects what goes wrong in it, and `requests` all that it asks for besides itself. */
export async function open(browser, url, viewport = LAPTOP) {
  const page = await browser.newPage({ viewport });
  const [errors, requests] = [[], []];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || requests.push(request.url()));
  await page.goto(url);
  return { page, errors, requests };
}
