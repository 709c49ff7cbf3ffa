use glam::{Vec2, Vec3};
use proptest::prelude::*;
use serde_json::{Map, Value, json};

use super::*;
use crate::{model::Corner, output::glb::Glb};

const SQUARE: [Vec3; 4] = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::new(1.0, 1.0, 0.0)];

fn png(color: [u8; 3]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(2, 2, color.into()).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// The first of the files is the model.
fn loaded(files: &[(&str, &[u8])]) -> Result<Model, String> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    load(&folder.path().join(files[0].0))
}

/// A square that faces +Z, as `edit` leaves it.
fn glb(edit: impl FnOnce(&mut Value, &mut Glb)) -> Vec<u8> {
    let (mut glb, mut bytes) = (Glb::default(), Vec::new());
    let attributes =
        json!({ "POSITION": glb.add_positions(&SQUARE), "TEXCOORD_0": glb.add_vertices(&SQUARE.map(Vec3::truncate)) });
    let primitive = json!({ "attributes": attributes, "indices": glb.add_triangles(&[[0, 1, 2], [2, 1, 3]]) });
    let mut document =
        json!({ "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }], "meshes": [{ "primitives": [primitive] }] });
    edit(&mut document, &mut glb);
    glb.write(&mut bytes).unwrap();
    let file = ::gltf::Glb::from_slice(&bytes).unwrap();
    let mut whole: Map<String, Value> = serde_json::from_slice(&file.json).unwrap();
    whole.append(document.as_object_mut().unwrap());
    ::gltf::Glb { json: serde_json::to_vec(&whole).unwrap().into(), ..file }.to_vec().unwrap()
}

fn from_glb(edit: impl FnOnce(&mut Value, &mut Glb)) -> Result<Model, String> {
    loaded(&[("a.glb", &glb(edit))])
}

/// One triangle of 16-bit positions, eight bytes apart, whose second corner is changed by a sparse accessor.
fn quantized(uri: &str) -> (Value, Vec<u8>) {
    let sparse = json!({ "count": 1, "indices": { "bufferView": 1, "componentType": 5123 }, "values": { "bufferView": 1, "byteOffset": 2 } });
    let document = json!({
        "asset": { "version": "2.0" },
        "extensionsRequired": ["KHR_mesh_quantization"],
        "buffers": [{ "uri": uri, "byteLength": 32 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 22, "byteStride": 8 }, { "buffer": 0, "byteOffset": 24, "byteLength": 8 }],
        "accessors": [{ "bufferView": 0, "componentType": 5122, "count": 3, "type": "VEC3", "sparse": sparse }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
    });
    (document, [0, 0, 0, 9, 1, 1, 1, 9, 0, -5, 0, 9, 1, 7, 0, 0].into_iter().flat_map(i16::to_le_bytes).collect())
}

fn bounds(model: &Model) -> [[f64; 3]; 2] {
    model.bounds().map(|corner| (corner * 1e4).round().to_array().map(|side| side / 1e4))
}

#[test]
fn nodes_place_their_meshes_and_a_mirror_keeps_them_facing_out() {
    let model = from_glb(|document, _| {
        document["nodes"] = json!([
            { "children": [1, 2], "translation": [0, 0, 5] },
            { "mesh": 0, "scale": [-2, 1, 1] },
            { "mesh": 0, "matrix": [1, 0, 0, 0, 0, 3, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1] },
            { "mesh": 0, "translation": [99, 0, 0] },
        ]);
    });
    let model = model.unwrap();
    assert_eq!(bounds(&model), [[-2.0, 0.0, 5.0], [2.0, 3.0, 5.0]]);
    assert!(
        model.triangles.iter().all(|triangle| triangle.facing().z > 0.0)
            && model.corners().all(|at| at.normal == Vec3::Z)
    );
}

#[test]
fn strips_and_instances_are_unfolded() {
    let model = from_glb(|document, glb| {
        let shifts = glb.add_values(&[Vec3::ZERO, Vec3::Z]);
        document["nodes"][0]["extensions"] =
            json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": shifts } } });
        document["meshes"][0]["primitives"] =
            json!([{ "attributes": { "POSITION": 0 }, "mode": 5 }, { "attributes": { "POSITION": 0 }, "mode": 1 }]);
    });
    let model = model.unwrap();
    assert_eq!((model.triangles.len(), bounds(&model)), (4, [[0.0; 3], [1.0; 3]]));
    assert!(model.triangles.iter().all(|triangle| triangle.facing().z == 1.0));
}

#[test]
fn a_skin_stands_as_its_joints_do_and_not_as_its_node() {
    let model = from_glb(|document, glb| {
        let attributes = &mut document["meshes"][0]["primitives"][0]["attributes"];
        attributes["JOINTS_0"] = glb.add_vertices(&[[0.0_f32, 1.0, 0.0, 0.0]; 4]).into();
        attributes["WEIGHTS_0"] = glb.add_vertices(&[[0.5_f32, 0.5, 0.0, 0.0]; 4]).into();
        document["nodes"] =
            json!([{ "mesh": 0, "skin": 0, "scale": [9, 9, 9] }, { "children": [2] }, { "translation": [0, 4, 0] }]);
        (document["skins"], document["scenes"][0]["nodes"]) = (json!([{ "joints": [1, 2] }]), json!([0, 1]));
    });
    assert_eq!(bounds(&model.unwrap()), [[0.0, 2.0, 0.0], [1.0, 3.0, 0.0]]);
}

#[test]
fn a_texture_is_transformed_and_a_missing_one_is_noted() {
    let textured = |uri: &str| {
        glb(|document, _| {
            let moved = json!({ "offset": [0, 1], "rotation": std::f32::consts::FRAC_PI_2, "scale": [0.5, 0.25] });
            let info = json!({ "index": 0, "extensions": { "KHR_texture_transform": moved } });
            document["materials"] =
                json!([{ "pbrMetallicRoughness": { "baseColorTexture": info, "baseColorFactor": [1, 0, 1, 1] } }]);
            (document["textures"], document["images"]) = (json!([{ "source": 0 }]), json!([{ "uri": uri }]));
            document["meshes"][0]["primitives"][0]["material"] = 0.into();
        })
    };
    let model = loaded(&[("a.glb", &textured("my%20skin.png")), ("my skin.png", &png([9, 8, 7]))]).unwrap();
    let Corner { uv, color, .. } = model.triangles[1].corners[2];
    assert!(uv.distance(Vec2::new(0.25, 0.5)) < 1e-6 && color == [255, 0, 255, 255], "{uv} {color:?}");
    assert_eq!(
        (model.textures[0].picture[(0, 0)].0, model.notes.len(), model.companions.len()),
        ([9, 8, 7, 255], 0, 1)
    );
    for (uri, expected) in
        [("gone.png", "`gone.png` is left out: there is no such file"), ("https://example.invalid/a.png", "network")]
    {
        let model = loaded(&[("a.glb", &textured(uri))]).unwrap();
        assert!(model.textures.is_empty() && model.notes[0].contains(expected), "{:?}", model.notes);
    }
}

#[test]
fn quantized_strided_and_sparse_positions_are_read_from_a_file_or_a_uri() {
    let (beside, bytes) = quantized("a.bin");
    let (inline, _) =
        quantized(&format!("data:,{}", bytes.iter().map(|byte| format!("%{byte:02x}")).collect::<String>()));
    for text in [format!("\u{feff}{beside:#}").replace('\n', "\r\n"), inline.to_string()] {
        let model = loaded(&[("a.GLTF", text.as_bytes()), ("a.bin", &bytes)]).unwrap();
        assert_eq!(bounds(&model), [[0.0, -5.0, 0.0], [7.0, 0.0, 0.0]]);
    }
}

#[test]
fn an_objs_materials_are_found_however_they_are_named() {
    let obj =
        "mtllib my cow.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.5 0.25\nusemtl Red #1\nf 1 2 3\nusemtl hide\nf 1/1 2/1 3/1";
    let mtl = "newmtl Red #1\r\nKd 1 0 0\r\nnewmtl unused\r\nmap_Kd gone.png\r\nnewmtl hide\r\nKd 0 0 0\r\nmap_Kd -s 2 2 1 -clamp on C:\\art\\my hide.png";
    let model =
        loaded(&[("a.obj", obj.as_bytes()), ("my cow.mtl", mtl.as_bytes()), ("my hide.png", &png([1, 2, 3]))]).unwrap();
    let [plain, textured] = [0, 1].map(|at| (model.triangles[at].texture, model.triangles[at].corners[0]));
    assert_eq!((plain.0, plain.1.color, model.notes.len()), (None, [255, 0, 0, 255], 0));
    assert_eq!((textured.0, textured.1.color, textured.1.uv), (Some(0), Corner::WHITE, Vec2::new(1.0, 0.5)));
}

#[test]
fn a_model_that_cannot_be_read_says_why() {
    let (whole, text) = (glb(|_, _| {}), |uri| quantized(uri).0.to_string().into_bytes());
    let crowd = |document: &mut Value, glb: &mut Glb| {
        let shifts = glb.add_values(&vec![Vec3::ZERO; MAX_TRIANGLES / 2 + 1]);
        document["nodes"][0]["extensions"] =
            json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": shifts } } });
    };
    for (name, bytes, expected) in [
        ("a.glb", whole[..whole.len() - 1].to_vec(), "cut short"),
        ("a.glb", b"glTF\x02\0\0\0\0\0\0\0".to_vec(), "cut short"),
        ("a.glb", b"version https://git-lfs".to_vec(), "not valid glTF"),
        ("a.fbx", Vec::new(), "export it as a .glb"),
        ("a.gltf", text("a.bin"), "its buffer `a.bin` cannot be read: there is no such file"),
        ("a.gltf", text("http://example.invalid/a.bin"), "not fetched from a network"),
        ("a.gltf", text("%5C%5Cexample.invalid%5Ca.bin"), "not fetched from a network"),
        ("a.glb", glb(|document, _| document["extensionsRequired"] = json!(["KHR_draco_mesh_compression"])), "Draco"),
        ("a.glb", glb(|document, _| document["nodes"][0]["children"] = json!([0])), "node 0 is in the scene twice"),
        ("a.glb", glb(|document, _| document["nodes"][0]["mesh"] = 7.into()), "there is no mesh 7"),
        ("a.glb", glb(|document, _| document["nodes"][0]["scale"] = json!([0, 0, 0])), "it has no faces"),
        ("a.glb", glb(crowd), "2000002 triangles, and 2000000 is the most"),
    ] {
        let message = loaded(&[(name, &bytes)]).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}

proptest! {
    #[test]
    fn a_damaged_glb_gives_a_finite_model_or_an_error(changes in prop::collection::vec((any::<prop::sample::Index>(), b'0'..=b'9' + 9), 1..4)) {
        let mut bytes = glb(|_, _| {});
        let places: Vec<usize> = (0..bytes.len()).filter(|&at| !bytes[at].is_ascii_graphic() || bytes[at].is_ascii_digit()).collect();
        changes.iter().for_each(|(place, byte)| bytes[*place.get(&places)] = if *byte > b'9' { 0xff } else { *byte });
        let model = loaded(&[("a.glb", &bytes)]);
        prop_assert!(model.iter().flat_map(Model::corners).all(|corner| corner.position.is_finite() && corner.uv.is_finite()));
    }
}
