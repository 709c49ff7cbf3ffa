// A flipbook for three.js, baked by Emberwood.
//
//     const book = await loadFlipbook();
//     scene.add(new THREE.Mesh(new THREE.PlaneGeometry(), book.material));
//     book.setFrame(seconds * book.fps); // it may fall between two
import * as THREE from "three";

const vertexShader = `
varying vec2 at;
void main() {
	at = vec2(uv.x, 1.0 - uv.y);
	gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}`;

const fragmentShader = `
uniform sampler2D colors, motions;
uniform float frame;
varying vec2 at;

@SHARED@
void main() {
	gl_FragColor = flipbook_at(colors, motions, at, frame);
	#include <colorspace_fragment>
}`;

/** @param {string | URL} folder where the motion's sheet is */
export async function loadFlipbook(folder = import.meta.url) {
  const load = (name) => new THREE.TextureLoader().loadAsync(new URL(name, folder).href);
  const [colors, motions] = await Promise.all([@URL_COLORS@, @URL_MOTIONS@].map(load));
  Object.assign(colors, { flipY: false, colorSpace: THREE.SRGBColorSpace });
  Object.assign(motions, { flipY: false, generateMipmaps: false, minFilter: THREE.LinearFilter });
  const uniforms = { colors: { value: colors }, motions: { value: motions }, frame: { value: 0 } };
  return {
    material: new THREE.ShaderMaterial({ uniforms, vertexShader, fragmentShader, transparent: true }),
    frames: @FRAME_COUNT@,
    fps: @FPS@,
    /** @param {number} frame */
    setFrame(frame) {
      uniforms.frame.value = frame;
    },
  };
}
