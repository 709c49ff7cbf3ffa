// Lava for three.js, baked by Emberwood.
//
//     const lava = await loadLava();
//     scene.add(new THREE.Mesh(new THREE.PlaneGeometry(lava.aspect, 1), lava.material));
//     lava.setProgress(0.5); // from 0 to 1, at any speed and in either direction
import * as THREE from "three";

const TIMES = ["times_a", "times_a_fine", "times_b", "times_b_fine", "times_c", "times_c_fine"];
const NAMES = [...TIMES, "ground", "cracked", "melted", "last", "ramp"];

const fragmentShader = `
uniform sampler2D ${NAMES.join(", ")};
uniform float progress;
uniform bool show_heat;
varying vec2 at;

@SHARED@
void main() {
	vec3 a = decode_times(texture(times_a, at).rgb, texture(times_a_fine, at).rgb);
	vec3 b = decode_times(texture(times_b, at).rgb, texture(times_b_fine, at).rgb);
	vec3 c = decode_times(texture(times_c, at).rgb, texture(times_c_fine, at).rgb);
	float heat = risen(a, b, c, progress) * (1.0 - cooled(c, progress));
	vec3 glow = texture(ramp, vec2(heat, 0.5)).rgb;
	vec3 shore = texture(ramp, vec2(0.7, 0.5)).rgb;
	gl_FragColor = story_color(a, b, c, progress, glow, shore, texture(ground, at), texture(cracked, at), texture(melted, at), texture(last, at));
	#include <colorspace_fragment>
	if (show_heat) gl_FragColor = vec4(vec3(heat), 1.0);
}`;

const vertexShader = `
varying vec2 at;
void main() {
	at = uv;
	gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}`;

/** @param {string | URL} folder where the textures are */
export async function loadLava(folder = import.meta.url) {
  const uniforms = { progress: { value: 0 }, show_heat: { value: false } };
  await Promise.all(NAMES.map(async (name) => {
    const texture = await new THREE.TextureLoader().loadAsync(new URL(`${name}.png`, folder).href);
    if (TIMES.includes(name)) {
      // A mipmap would round the two bytes of a time apart.
      texture.generateMipmaps = false;
      texture.minFilter = THREE.LinearFilter;
    } else {
      texture.colorSpace = THREE.SRGBColorSpace;
    }
    uniforms[name] = { value: texture };
  }));
  return {
    material: new THREE.ShaderMaterial({ uniforms, vertexShader, fragmentShader, transparent: true }),
    aspect: @ASPECT@,
    seconds: @SECONDS@,
    /** @param {number} progress */
    setProgress(progress) {
      uniforms.progress.value = progress;
    },
  };
}
