// What each engine must show. These run in the page, on the files that `scripts/check-readers` writes.
import * as THREE from "three";

const SIDE = 96;
const SHEET_FRAMES = 6;

function expect(condition, message) {
  if (!condition) throw new Error(message);
}

/** The RGBA bytes of a picture or a canvas, over black. */
function pixels(source) {
  const context = new OffscreenCanvas(SIDE, SIDE).getContext("2d");
  context.fillRect(0, 0, SIDE, SIDE);
  context.drawImage(source, 0, 0);
  return context.getImageData(0, 0, SIDE, SIDE).data;
}

async function baked(folder, map, index) {
  const response = await fetch(`/${folder}/${map}_${String(index).padStart(4, "0")}.png`);
  return pixels(await createImageBitmap(await response.blob(), { colorSpaceConversion: "none" }));
}

/** The mean difference in color, as a share of the whole range. */
function difference(a, b) {
  return a.reduce((sum, value, at) => sum + Math.abs(value - b[at]), 0) / (0.75 * a.length * 255);
}

async function expectSheetFrames(shown) {
  expect(shown.length === SHEET_FRAMES, `${shown.length} frames were played`);
  for (const [index, picture] of shown.entries()) {
    expect(difference(picture, await baked("frames", "frame", index)) < 0.002, `frame ${index} is not the baked one`);
  }
}

export async function pixi() {
  const app = new PIXI.Application();
  await app.init({ width: SIDE, height: SIDE, autoStart: false, preserveDrawingBuffer: true });
  PIXI.Assets.setPreferences({ preferWorkers: false });
  const sheet = await PIXI.Assets.load("/pixi.json");
  expect(sheet.linkedSheets.length > 0, "there is only one page");
  const sprite = app.stage.addChild(PIXI.AnimatedSprite.fromFrames(sheet.data.animations.pixi));
  Object.assign(sprite, { autoUpdate: false }).play();
  await expectSheetFrames(sprite.textures.map(() => {
    app.render();
    sprite.update({ deltaTime: 1 });
    return pixels(app.canvas);
  }));
}

export async function phaser() {
  const shown = await new Promise((resolve) => {
    const scene = {
      preload() {
        this.load.aseprite("sheet", "/phaser.png", "/phaser.json");
      },
      create() {
        this.anims.createFromAseprite("sheet");
        const sprite = this.add.sprite(0, 0, "sheet").setOrigin(0).play("phaser");
        const shown = [];
        this.game.events.on("postrender", () => (shown[sprite.frame.name] = pixels(this.game.canvas)));
        sprite.anims.skipMissedFrames = false;
        sprite.on("animationcomplete", () => resolve(shown));
      },
    };
    new Phaser.Game({ type: Phaser.CANVAS, width: SIDE, height: SIDE, banner: false, audio: { noAudio: true }, scene });
  });
  await expectSheetFrames(shown);
}

/** A plan of 6 by 6 cells and two rooms, drawn from its Tiled map. */
export async function tiled() {
  const { cells, doors, entrances } = await (await fetch("/level.json")).json();
  const shown = await new Promise((resolve) => {
    const scene = {
      preload() {
        this.load.tilemapTiledJSON("level", "/level.tmj").image("tiles", "/level_tiles.png");
      },
      create() {
        const map = this.make.tilemap({ key: "level" }), tiles = map.addTilesetImage("plan", "tiles");
        ["floor", "walls"].forEach((layer) => map.createLayer(layer, tiles));
        this.game.events.on("postrender", () => resolve(pixels(this.game.canvas)));
      },
    };
    new Phaser.Game({ type: Phaser.CANVAS, width: SIDE, height: SIDE, banner: false, audio: { noAudio: true }, scene });
  });
  const at = (x, y) => shown.slice(4 * (16 * y * SIDE + 16 * x)).slice(0, 3);
  for (const [y, row] of cells.entries()) {
    for (const [x, room] of row.entries()) {
      expect((`${at(x + 0.5, y + 0.5)}` === `${at(0.5, 0.5)}`) === (room === cells[0][0]), `cell ${x}, ${y} has the wrong floor`);
      const isDoor = [...doors, ...entrances].some(({ position }) => position[0] === x && position[1] === y + 0.5);
      expect((at(x, y + 0.5)[0] < 99) === (room !== row[x - 1] && !isDoor), `cell ${x}, ${y} has the wrong wall`);
    }
  }
}

/** Returns a function that draws the object, lit, in a view this many units from its middle to its edge. */
function stage(object, reach, ...lights) {
  const renderer = new THREE.WebGLRenderer({ alpha: true });
  renderer.setSize(SIDE, SIDE);
  const scene = new THREE.Scene().add(object, new THREE.AmbientLight("white", 3), ...lights);
  const camera = new THREE.OrthographicCamera(-reach, reach, reach, -reach, -5, 5);
  return () => {
    renderer.render(scene, camera);
    return pixels(renderer.domElement);
  };
}

async function gltfLoader() {
  return new (await import("/modules/three/examples/jsm/loaders/GLTFLoader.js")).GLTFLoader();
}

export async function gltf(name) {
  const shown = stage((await (await gltfLoader()).loadAsync(`/${name}`)).scene, 1.7)();
  const green = shown.filter((value, at) => at % 4 === 1 && value > shown[at - 1] + 10 && value > shown[at + 1] + 20).length;
  expect(green > 0.2 * SIDE * SIDE, `only ${green} pixels are leaves`);
}

async function material(folder) {
  const lava = await (await import(`/${folder}/material.js`)).loadLava();
  const draw = stage(new THREE.Mesh(new THREE.PlaneGeometry(2, 2), lava.material), 1);
  return { lava, at: (progress) => (lava.setProgress(progress), draw()) };
}

/** Played backward, at points that are not the export's own steps. */
export async function story(name) {
  const { lava, at } = await material(name);
  const frames = [...Array(24).keys()].reverse();
  const errors = async (map) => {
    lava.material.uniforms.show_heat.value = map === "heat";
    return Promise.all(frames.map(async (index) => difference(at(index / 23), await baked(`${name}-frames`, map, index))));
  };
  const heat = (await errors("heat")).reduce((a, b) => a + b) / frames.length, color = Math.max(...(await errors("frame")));
  expect(heat < 0.03, `the heat is off by ${heat}`);
  expect(color < 0.03, `the color is off by ${color}`);
  return `heat within ${(100 * heat).toFixed(2)}%, color within ${(100 * color).toFixed(1)}%`;
}

export async function floor() {
  const { at } = await material("floor");
  expect(at(0).some((value, index) => index % 4 === 0 && value > 240), "nothing glows");
  expect(difference(at(0), at(0.5)) > 0.005 && difference(at(0), at(0.9999)) < 0.0005, "it does not move, or does not loop");
}

/** For each pixel, whether it passes a test of its red, green and blue. */
function mask(picture, test) {
  return Array.from({ length: SIDE * SIDE }, (_, at) => test(...picture.subarray(4 * at, 4 * at + 3)));
}

const glowing = (picture) => mask(picture, (red, _, blue) => red > blue + 64);
const covered = (picture) => mask(picture, (red, green) => red + green > 12);
const count = (pixels) => pixels.filter(Boolean).length;
const overlap = (a, b) => count(a.map((is, at) => is && b[at])) / count(a.map((is, at) => is || b[at]));

export async function lit() {
  const lava = await (await import("/melt/material.js")).loadLava();
  const sun = new THREE.DirectionalLight("white", 6);
  const draw = stage(new THREE.Mesh(new THREE.PlaneGeometry(2, 2), lava.material), 1, sun);
  lava.setProgress(11 / 23);
  const [left, right] = [-1, 1].map((x) => (sun.position.set(x, 0, 0.3), draw()));
  expect(difference(left, right) > 0.02, "the sun's place changes nothing");
  expect(overlap(glowing(left), glowing(await baked("melt-frames", "frame", 11))) > 0.7, "its cracks are not the bake's");
}

export async function prop() {
  const lava = await (await import("/golem/material.js")).loadLava();
  const { scene } = await (await gltfLoader()).loadAsync("/golem/model.glb");
  const draw = stage(scene.translateY(-1), 1.2);
  const worn = glowing(draw());
  scene.getObjectByProperty("isMesh", true).material = lava.material;
  const [cold, hot] = [0, 0.7].map((progress) => (lava.setProgress(progress), glowing(draw())));
  expect(count(cold) < 5 && overlap(hot, worn) > 0.5, `${count(cold)} pixels glow at first, and ${overlap(hot, worn)} fit later`);
}

export async function flipbook() {
  const book = await (await import("/book_motion.js")).loadFlipbook();
  const draw = stage(new THREE.Mesh(new THREE.PlaneGeometry(2, 2), book.material), 1);
  for (const frame of [0, 2, 4]) {
    expect(difference((book.setFrame(frame), draw()), await baked("book-frames", "frame", frame)) < 0.002, `frame ${frame} is wrong`);
  }
}

export async function plates() {
  const { scene, animations } = await (await gltfLoader()).loadAsync("/plates.glb");
  const mixer = new THREE.AnimationMixer(scene), draw = stage(scene.rotateX(Math.PI / 2), 5);
  mixer.clipAction(animations[0]).play();
  const [before, after] = [0, 0.2].map((seconds) => (mixer.setTime(seconds), count(glowing(draw()))));
  expect(after > 150 && after > 4 * before, `${before} pixels glow, and then ${after}`);
}

export async function tree() {
  const oak = await (await import("/game oak.js")).loadTree(await gltfLoader());
  const impostor = await (await import("/impostor/impostor.js")).loadImpostor();
  const [draw, drawImpostor] = [oak.object, impostor].map((object) => stage(object.translateY(-1.4).rotateY(0.5), 1.9));
  const [calm, blown] = [0, 4].map((speed) => (oak.wind.set(speed, 0, 0), covered(draw())));
  const [moved, alike] = [blown, covered(drawImpostor())].map((other) => overlap(calm, other));
  expect(count(calm) > 1500 && moved < 0.9 && moved > 0.5, `in the wind it overlaps itself by ${moved}`);
  expect(alike > 0.7, `the impostor overlaps it by ${alike}`);
}

export async function ktx() {
  const { KTX2Loader } = await import("/modules/three/examples/jsm/loaders/KTX2Loader.js");
  const map = await new KTX2Loader().detectSupport(new THREE.WebGLRenderer()).loadAsync("/decal.ktx2");
  // Compressed rows cannot be turned over as they are loaded.
  const card = new THREE.Mesh(new THREE.PlaneGeometry(2, -2), new THREE.MeshBasicMaterial({ map, transparent: true, side: THREE.DoubleSide }));
  const error = difference(stage(card, 1)(), await baked("ktx", "frame", 20));
  expect(map.mipmaps.length === 7 && error < 0.01, `it has ${map.mipmaps.length} levels, and is off by ${error}`);
}
