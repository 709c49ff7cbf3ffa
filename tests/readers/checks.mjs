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
function stage(object, reach) {
  const renderer = new THREE.WebGLRenderer({ alpha: true });
  renderer.setSize(SIDE, SIDE);
  const scene = new THREE.Scene().add(object, new THREE.AmbientLight("white", 3));
  const camera = new THREE.OrthographicCamera(-reach, reach, reach, -reach, -5, 5);
  return () => {
    renderer.render(scene, camera);
    return pixels(renderer.domElement);
  };
}

export async function gltf(name) {
  const { GLTFLoader } = await import("/modules/three/examples/jsm/loaders/GLTFLoader.js");
  const shown = stage((await new GLTFLoader().loadAsync(`/${name}`)).scene, 1.7)();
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
  const [heat, color] = [await errors("heat"), await errors("frame")].map((all) => all.reduce((a, b) => a + b) / all.length);
  expect(heat < 0.03, `the heat is off by ${heat}`);
  expect(color < 0.08, `the color is off by ${color}`);
  return `heat within ${(100 * heat).toFixed(2)}%, color within ${(100 * color).toFixed(1)}%`;
}

export async function floor() {
  const { at } = await material("floor");
  expect(at(0).some((value, index) => index % 4 === 0 && value > 240), "nothing glows");
  expect(difference(at(0), at(0.5)) > 0.005 && difference(at(0), at(0.9999)) < 0.0005, "it does not move, or does not loop");
}
