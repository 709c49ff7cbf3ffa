// A tree in the wind for three.js, baked by Emberwood.
//
//     const tree = await loadTree(new GLTFLoader());
//     scene.add(tree.object);
//     tree.setTime(seconds);
//     tree.wind.set(2, 0, 0); // in the tree's own space; a length of 1 is a breeze
import * as THREE from "three";

// Each level of detail, and where it starts in heights of the tree.
const LEVELS = [[@URL_NEAR@, 0], [@URL_MIDDLE@, 4], [@URL_FAR@, 10]];

const shared = `
uniform vec3 wind;
uniform float time, leafiness;

@SHARED@`;

function blowOn(material, uniforms) {
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms, { leafiness: { value: Number(material.name === "leaves") } });
    const added = (additions) => (line, chunk) => `${line}\n${additions[chunk] ?? ""}`;
    shader.vertexShader = `${shared}attribute vec2 sway;\n${shader.vertexShader}`.replace(/#include <(\w+)>/g, added({
      begin_vertex: "transformed += blown(transformed, sway, wind, time, leafiness);",
    }));
    shader.fragmentShader = (shared + shader.fragmentShader).replace(/#include <(\w+)>/g, added({
      map_fragment: `vec2 texel = vMapUv * vec2(textureSize(map, 0));
        diffuseColor.a = kept_cover(diffuseColor.a, dFdx(texel), dFdy(texel));`,
      // A card's normal is that of the crown, from either side.
      normal_fragment_begin: "tbn[2] *= faceDirection;",
    }));
  };
  return material;
}

/**
 * @param {{ loadAsync(url: string): Promise<{ scene: THREE.Group }> }} loader a GLTFLoader
 * @param {string | URL} folder where the .glb files are
 */
export async function loadTree(loader, folder = import.meta.url) {
  const uniforms = { wind: { value: new THREE.Vector3(1, 0, 0) }, time: { value: 0 } };
  const object = new THREE.LOD();
  for (const [name, start] of LEVELS) {
    const { scene } = await loader.loadAsync(new URL(name, folder).href);
    for (const mesh of scene.getObjectsByProperty("isMesh", true)) {
      mesh.geometry.setAttribute("sway", mesh.geometry.getAttribute("uv1"));
      const customDepthMaterial = blowOn(new THREE.MeshDepthMaterial({ name: mesh.material.name }), uniforms);
      Object.assign(mesh, { castShadow: true, receiveShadow: true, customDepthMaterial });
      blowOn(mesh.material, uniforms);
    }
    object.addLevel(scene, start * @HEIGHT@);
  }
  return {
    object,
    wind: uniforms.wind.value,
    /** @param {number} seconds */
    setTime(seconds) {
      uniforms.time.value = seconds;
    },
  };
}
