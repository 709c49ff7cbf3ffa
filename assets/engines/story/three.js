// Lava for three.js, baked by Emberwood.
//
//     const lava = await loadLava();
//     scene.add(new THREE.Mesh(new THREE.PlaneGeometry(lava.aspect, 1), lava.material));
//     lava.setProgress(0.5); // from 0 to 1, at any speed and in either direction
//
// It takes the scene's lights. If there is only ambient light, or `material.uniforms.lit.value` is false, it shows the bake's own.
import * as THREE from "three";

const TIMES = ["times_a", "times_a_fine", "times_b", "times_b_fine", "times_c", "times_c_fine"];
const COLORS = ["keys_color", "keys_glow", "keys_albedo"];
const NAMES = [...TIMES, ...COLORS, "keys_normal", "keys_orm", "keys_flow"];

const declarations = `
uniform sampler2D ${NAMES.join(", ")};
uniform float progress, emission;
uniform bool lit;

@SHARED@
@HEAT@`;

// What each of the standard material's chunks is followed by.
const additions = {
  map_fragment: `
	#if NUM_DIR_LIGHTS + NUM_POINT_LIGHTS + NUM_SPOT_LIGHTS + NUM_HEMI_LIGHTS + NUM_RECT_AREA_LIGHTS > 0 || defined(USE_ENVMAP)
		bool is_lit = lit;
	#else
		bool is_lit = false;
	#endif
	vec2 at = vec2(vNormalMapUv.x, @THREE_V@);
	Between place = between_keys(keys_flow, at, progress);
	Story story;
	if (is_lit) story = lit_story(place, keys_glow, keys_albedo, keys_normal, keys_orm);
	else story = baked_story(place, keys_color);
	diffuseColor *= vec4(story.albedo * story.occlusion, story.alpha);`,
  metalnessmap_fragment: "roughnessFactor = story.roughness; metalnessFactor = story.metallic;",
  emissivemap_fragment: "normal = normalize(tbn * story.normal); totalEmissiveRadiance = story.emission * emission;",
  tonemapping_fragment: "if (!is_lit) gl_FragColor.rgb = totalEmissiveRadiance;",
  colorspace_fragment: `
	#ifdef SHOW_HEAT
		vec3 a = read_times(times_a, times_a_fine, at), b = read_times(times_b, times_b_fine, at);
		gl_FragColor = vec4(vec3(story_heat(a, b, read_times(times_c, times_c_fine, at), progress)), 1.0);
	#endif`,
};

/** @param {string | URL} folder where the textures are */
export async function loadLava(folder = import.meta.url) {
  const uniforms = { progress: { value: 0 }, emission: { value: 1 }, lit: { value: @IS_LIT@ } };
  await Promise.all(NAMES.map(async (name) => {
    const texture = await new THREE.TextureLoader().loadAsync(new URL(`${name}.png`, folder).href);
    Object.assign(texture, { flipY: false, magFilter: THREE.@THREE_FILTER@ });
    if (COLORS.includes(name)) texture.colorSpace = THREE.SRGBColorSpace;
    // A mipmap would round the two bytes of a time apart.
    if (TIMES.includes(name)) Object.assign(texture, { generateMipmaps: false, minFilter: THREE.LinearFilter });
    uniforms[name] = { value: texture };
  }));
  const material = new THREE.MeshStandardMaterial({ normalMap: uniforms.keys_normal.value, transparent: @IS_TRANSPARENT@ });
  material.customProgramCacheKey = () => declarations + additions.map_fragment;
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    const added = (line, chunk) => (chunk === "normal_fragment_maps" ? "" : `${line}\n${additions[chunk] ?? ""}`);
    shader.fragmentShader = declarations + shader.fragmentShader.replace(/#include <(\w+)>/g, added);
  };
  // A define, so that the times take no texture units until they are shown.
  const show_heat = {
    get value() {
      return Boolean(material.defines.SHOW_HEAT);
    },
    set value(isShown) {
      Object.assign(material, { defines: { ...material.defines, SHOW_HEAT: Boolean(isShown) }, needsUpdate: true });
    },
  };
  material.uniforms = { ...uniforms, show_heat };
  return {
    material,
    aspect: @ASPECT@,
    seconds: @SECONDS@,
    /** @param {number} progress */
    setProgress(progress) {
      uniforms.progress.value = progress;
    },
  };
}
