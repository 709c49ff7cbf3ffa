// A lava floor for three.js, baked by Emberwood. It needs lights, and looks best with tone mapping.
//
//     const lava = await loadLava();
//     scene.add(new THREE.Mesh(new THREE.PlaneGeometry(lava.aspect, 1), lava.material));
//     lava.setProgress(clock.getElapsedTime() / lava.seconds); // it repeats at each whole number
import * as THREE from "three";

const declarations = `
uniform sampler2D height_map, heat_map;
uniform float progress;

@SHARED@`;

const emission = `
	vec2 swayed = vEmissiveMapUv + sway(vEmissiveMapUv, texture(height_map, vEmissiveMapUv).r, progress);
	totalEmissiveRadiance *= texture(emissiveMap, swayed).rgb * brightness(swayed, texture(heat_map, swayed).r, progress);`;

/** @param {string | URL} folder where the textures are */
export async function loadLava(folder = import.meta.url) {
  const [map, emissiveMap, normalMap, orm, height, heat] = await Promise.all(
    ["albedo", "emissive", "normal", "orm", "height", "heat"].map(async (name) => {
      const texture = await new THREE.TextureLoader().loadAsync(new URL(`${name}.png`, folder).href);
      texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
      return texture;
    }),
  );
  map.colorSpace = emissiveMap.colorSpace = THREE.SRGBColorSpace;
  const uniforms = { progress: { value: 0 }, height_map: { value: height }, heat_map: { value: heat } };
  const material = new THREE.MeshStandardMaterial({ map, emissiveMap, normalMap, aoMap: orm, roughnessMap: orm, emissive: "white" });
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    shader.fragmentShader = declarations + shader.fragmentShader.replace("#include <emissivemap_fragment>", emission);
  };
  return {
    material,
    aspect: @ASPECT@,
    seconds: @SECONDS@,
    /** @param {number} progress */
    setProgress(progress) {
      uniforms.progress.value = progress % 1;
    },
  };
}
