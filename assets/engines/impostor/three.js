// An impostor for three.js, baked by Emberwood. It takes the scene's lights, and casts no shadow.
//
//     scene.add(await loadImpostor());
import * as THREE from "three";

const declarations = `
varying vec3 on_card, to_eye, facing;
varying mat3 view_from_own;

@SHARED@`;

// What each of the material's chunks is followed by.
const additions = {
  begin_vertex: `
	mat4 own_from_view = inverse(modelViewMatrix);
	facing = normalize(isOrthographic ? own_from_view[2].xyz : own_from_view[3].xyz - CENTER);
	on_card = transformed = card_corner(2.0 * uv - 1.0, facing);
	to_eye = isOrthographic ? facing : own_from_view[3].xyz - on_card;
	view_from_own = normalMatrix;`,
  map_pars_fragment: "uniform sampler2D albedo_map, normal_map, depth_map;",
  map_fragment: `
	Glimpse seen = impostor_at(albedo_map, normal_map, depth_map, on_card, normalize(to_eye), facing);
	if (seen.alpha < @CUTOFF@) discard;
	diffuseColor.rgb *= seen.albedo;`,
  normal_fragment_maps: "normal = normalize(view_from_own * seen.normal);",
};

/** @param {string | URL} folder where the textures are */
export async function loadImpostor(folder = import.meta.url) {
  const uniforms = {};
  await Promise.all(["albedo", "normal", "depth"].map(async (name) => {
    const texture = await new THREE.TextureLoader().loadAsync(new URL(`${name}.png`, folder).href);
    uniforms[`${name}_map`] = { value: Object.assign(texture, { flipY: false }) };
  }));
  uniforms.albedo_map.value.colorSpace = THREE.SRGBColorSpace;
  const material = new THREE.MeshLambertMaterial();
  material.customProgramCacheKey = () => declarations;
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    for (const stage of ["vertexShader", "fragmentShader"]) {
      shader[stage] = declarations + shader[stage].replace(/#include <(\w+)>/g, (line, chunk) => `${line}\n${additions[chunk] ?? ""}`);
    }
  };
  const geometry = new THREE.PlaneGeometry();
  geometry.boundingSphere = new THREE.Sphere(new THREE.Vector3(@CENTER@), @RADIUS@);
  return new THREE.Mesh(geometry, material);
}
