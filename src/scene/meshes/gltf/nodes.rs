//! Where each mesh of a glTF scene stands.

use glam::{DMat4, DQuat, DVec3, Mat4, Quat, Vec3};
use gltf::json::{Index, Mesh, Node, Skin};

use super::document::{Document, broken};

const INSTANCING: &str = "EXT_mesh_gpu_instancing";

/// A node that shows a mesh.
pub(super) struct Shown<'a> {
    pub(super) mesh: &'a Mesh,
    /// One for each copy.
    pub(super) transforms: Vec<DMat4>,
    pub(super) skin: Option<&'a Skin>,
}

fn own_transform(node: &Node) -> DMat4 {
    node.matrix.map(|matrix| Mat4::from_cols_array(&matrix).as_dmat4()).unwrap_or_else(|| {
        let rotation = node.rotation.map_or(Quat::IDENTITY, |rotation| Quat::from_array(rotation.0));
        let [scale, shift] = [(node.scale, Vec3::ONE), (node.translation, Vec3::ZERO)]
            .map(|(given, usual)| given.map_or(usual, Vec3::from).as_dvec3());
        DMat4::from_scale_rotation_translation(scale, rotation.as_dquat().normalize(), shift)
    })
}

impl Document<'_> {
    /// For each node, its transform into the scene; or nothing if it is not in the scene.
    pub(super) fn transforms(&self) -> Result<Vec<Option<DMat4>>, String> {
        let (nodes, chosen) = (&self.root.nodes, self.root.scene.map(|scene| self.get(scene)).transpose()?);
        let roots = chosen.or(self.root.scenes.first()).map(|scene| scene.nodes.clone()).unwrap_or_else(|| {
            let mut children: Vec<_> = nodes.iter().flat_map(|node| node.children.iter().flatten()).collect();
            children.sort_unstable();
            (0..nodes.len() as u32).map(Index::new).filter(|node| children.binary_search(&node).is_err()).collect()
        });
        let mut transforms = vec![None; nodes.len()];
        let mut pending: Vec<_> = roots.into_iter().map(|root| (root, DMat4::IDENTITY)).collect();
        while let Some((index, outer)) = pending.pop() {
            let node = self.get(index)?;
            let transform = outer * own_transform(node);
            if transforms[index.value()].replace(transform).is_some() {
                return Err(broken(format!("node {index} is in the scene twice")));
            }
            pending.extend(node.children.iter().flatten().map(|&child| (child, transform)));
        }
        Ok(transforms)
    }

    /// A file with no nodes is a library of meshes, and shows them all.
    pub(super) fn shown<'a>(
        &'a self,
        transforms: &'a [Option<DMat4>],
    ) -> impl Iterator<Item = Result<Shown<'a>, String>> {
        let in_scene = self.root.nodes.iter().zip(transforms).filter_map(|(node, at)| Some((node, node.mesh?, (*at)?)));
        let shown = |(node, mesh, transform): (&Node, _, DMat4)| {
            Ok(Shown {
                mesh: self.get(mesh)?,
                transforms: self.instances(node)?.into_iter().map(|instance| transform * instance).collect(),
                skin: node.skin.map(|skin| self.get(skin)).transpose()?,
            })
        };
        let loose = self.root.meshes.iter().filter(|_| transforms.is_empty());
        in_scene.map(shown).chain(loose.map(|mesh| Ok(Shown { mesh, transforms: vec![DMat4::IDENTITY], skin: None })))
    }

    fn instances(&self, node: &Node) -> Result<Vec<DMat4>, String> {
        let extension = node.extensions.as_ref().and_then(|all| all.others.get(INSTANCING));
        let column = |name: &str| match extension.and_then(|extension| extension["attributes"][name].as_u64()) {
            Some(index) => self.read::<4>(Index::new(index as u32)),
            None => Ok(Vec::new()),
        };
        let (scales, rotations, shifts) = (column("SCALE")?, column("ROTATION")?, column("TRANSLATION")?);
        let instance = |at: usize| {
            DMat4::from_scale_rotation_translation(
                scales.get(at).map_or(DVec3::ONE, |scale| DVec3::from_slice(scale)),
                rotations.get(at).map_or(DQuat::IDENTITY, |&rotation| DQuat::from_array(rotation).normalize()),
                shifts.get(at).map_or(DVec3::ZERO, |shift| DVec3::from_slice(shift)),
            )
        };
        Ok((0..scales.len().max(rotations.len()).max(shifts.len()).max(1)).map(instance).collect())
    }

    /// For each joint, what takes a vertex to where the scene's nodes hold it.
    pub(super) fn joints(&self, skin: &Skin, transforms: &[Option<DMat4>]) -> Result<Vec<DMat4>, String> {
        let unbound = skin.inverse_bind_matrices.map(|index| self.read::<16>(index)).transpose()?.unwrap_or_default();
        let joint = |(number, &node): (usize, &Index<Node>)| {
            let own = own_transform(self.get(node)?);
            Ok(transforms[node.value()].unwrap_or(own)
                * unbound.get(number).map_or(DMat4::IDENTITY, DMat4::from_cols_array))
        };
        skin.joints.iter().enumerate().map(joint).collect()
    }
}
