// Runs each check of `checks.mjs` in headless Chromium. Arguments: the browser, the exported files' folder, and `node_modules`.
const { existsSync } = require("node:fs");
const { join } = require("node:path");
const { chromium } = require("playwright-core");

const [browserPath, files, modules] = process.argv.slice(2);
const IMPORTS = { three: "/modules/three/build/three.module.js" };
const PAGE = `<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>
  <script src="/modules/pixi.js/dist/pixi.min.js"></script><script src="/modules/phaser/dist/phaser.min.js"></script><body>`;

/**
 * Every request is answered from disk, the demo page's one for three.js too.
 * @type {(route: import("playwright-core").Route) => Promise<void>}
 */
function serve(route) {
  const path = decodeURIComponent(new URL(route.request().url()).pathname).replace(/^\/three@[\d.]+/, "/modules/three");
  if (path === "/") return route.fulfill({ contentType: "text/html", body: PAGE });
  const file = path === "/checks.mjs" ? join(__dirname, path) : path.startsWith("/modules/") ? join(modules, path.slice(9)) : join(files, path);
  return existsSync(file) ? route.fulfill({ path: file }) : route.fulfill({ status: 404 });
}

async function main() {
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-component-update"];
  const browser = await chromium.launch({ executablePath: browserPath, args });
  const inPage = (name, ...given) => async (page) => {
    await page.goto("http://localhost/");
    return page.evaluate(async ([name, given]) => (await import("/checks.mjs"))[name](...given), [name, given]);
  };
  const demo = (folder) => async (page) => {
    await page.goto(`http://localhost/${folder}/index.html`);
    await page.locator("#progress").fill("0.7");
    await page.waitForSelector('body[data-shown="0.7"]');
  };
  const checks = {
    "PixiJS plays a sheet of several pages": inPage("pixi"),
    "Phaser plays a sheet": inPage("phaser"),
    "Phaser draws a Tiled map": inPage("tiled"),
    "three.js loads the instanced glTF": inPage("gltf", "tree.glb"),
    "three.js loads the merged glTF": inPage("gltf", "tree-merged.glb"),
    "three.js replays a melt": inPage("story", "melt"),
    "three.js replays a decal that cools": inPage("story", "decal"),
    "three.js replays classic": inPage("story", "classic"),
    "three.js lights a story": inPage("lit"),
    "three.js plays a story on its model": inPage("prop"),
    "three.js plays a flipbook": inPage("flipbook"),
    "three.js shows a KTX 2 texture": inPage("ktx"),
    "three.js breaks the plates": inPage("plates"),
    "three.js blows on a tree, and its impostor has its outline": inPage("tree"),
    "three.js loops the floor": inPage("floor"),
    "the story's demo page runs": demo("melt"),
    "the floor's demo page runs": demo("floor"),
  };
  let failed = 0;
  for (const [name, check] of Object.entries(checks)) {
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.route("**/*", serve);
    const stalled = new Promise((_, reject) => setTimeout(reject, 180_000, new Error("it never finished")).unref());
    const result = await Promise.race([check(page), stalled]).catch((error) => void errors.push(error.message));
    console.log(`${errors.length ? "FAILED" : "ok"}: ${name}`, result ?? "", ...errors);
    failed += Math.sign(errors.length);
    await page.close();
  }
  await browser.close();
  console.log(`browser: ${Object.keys(checks).length - failed} passed, ${failed} failed`);
  process.exitCode = Math.sign(failed);
}

main();
