//! The rows of `plant.wgsl`'s table, for one frame: some for each kind and each slot, and none for a part.

use std::sync::Arc;

use glam::{DVec2, DVec3, DVec4, UVec4, Vec4, Vec4Swizzles};

use super::sizes::Sizes;
use crate::{
    fractal::{Body, Card, Finish, Foliage, Kind, Material, Mesh, Plant, Pose, Rule, Slot, Solid},
    shaders::world::{
        materials,
        plants::{
            lists::{BOXES, FIRST_MESH_LIST, NO_LIST, THIN_LIMBS},
            plant::{
                DECIDUOUS, FACING_UP, FIRST_FORM_TEXEL, FORM_TEXELS, KIND_TEXELS, RIGID, SLOT_TEXELS, SPINNING, UPRIGHT,
            },
            solids,
        },
    },
};

type SlotRow = [UVec4; SLOT_TEXELS as usize];

/// The kinds' rows come first, then the slots', and then the roots' slots.
#[derive(Default)]
pub(super) struct Table {
    kinds: Vec<[UVec4; KIND_TEXELS as usize]>,
    slots: Vec<SlotRow>,
    roots: Vec<SlotRow>,
    pub(super) uses: Uses,
}

/// What the rows make use of, so that pipelines can leave out the rest.
#[derive(Clone, Default)]
pub(super) struct Uses {
    pub(super) spins: bool,
    pub(super) varies: bool,
    pub(super) curves: bool,
    /// Whether any limb is more than a cone.
    pub(super) is_shaped: bool,
    /// Bits: of the solids that parts end in, of those that bear others, and of all materials.
    pub(super) tips: u32,
    pub(super) bearers: u32,
    pub(super) materials: u32,
    pub(super) meshes: Vec<Arc<Mesh>>,
    pub(super) cards: Vec<Arc<Card>>,
    /// For each level, the most slots that a kind has.
    pub(super) slots: Vec<u32>,
}

/// What a kind's row holds besides its rule.
struct Look {
    body: Foliage,
    clump: Option<Foliage>,
    is_shown: bool,
    sizes: Sizes,
    reach: f64,
    /// How far the wind moves it, and the phase of its sway.
    sway: [f64; 2],
    leaf_lag: f64,
    footing: f64,
}

fn words(numbers: impl Into<DVec4>) -> UVec4 {
    bytemuck::cast(numbers.into().as_vec4())
}

fn word(number: f64) -> u32 {
    (number as f32).to_bits()
}

/// The place of an item among those that have been met.
fn numbered<T>(met: &mut Vec<Arc<T>>, item: &Arc<T>) -> u32 {
    let known = met.iter().position(|other| Arc::ptr_eq(other, item));
    met.extend(known.is_none().then(|| item.clone()));
    known.unwrap_or(met.len() - 1) as u32
}

impl Table {
    /// Adds a plant's kinds, and its root as the next species. A root goes on into the ground by `footing`.
    pub(super) fn add_plant(&mut self, plant: &Plant, pose: &Pose, footing: f64) {
        let (skeleton, first_kind) = (&plant.skeleton, self.kinds.len());
        let (reaches, lags, sizes) = (skeleton.reaches(&pose.wind), skeleton.leaf_lags(), Sizes::of_kinds(plant));
        for (number, (kind, sizes)) in skeleton.kinds.iter().zip(&sizes).enumerate() {
            let look = Look {
                body: solid_look(kind, plant.finishes[number]),
                clump: (sizes.spans.x > 0.0).then(|| plant.foliage(pose, number)),
                is_shown: kind.level > 0 || plant.shows_root(),
                sizes: *sizes,
                reach: reaches[number],
                sway: [skeleton.give(kind, &pose.wind), pose.wind.sway_phase(kind)],
                leaf_lag: lags[number],
                footing: if kind.level == 0 && skeleton.is_planted { footing } else { 0.0 },
            };
            self.add_kind(kind, &look, skeleton.stride);
        }
        for kind in &skeleton.kinds {
            let span = |slot: &Slot| slot.size.mean * sizes[slot.kind].spans.x;
            let mut slots: Vec<_> = (0..).zip(&kind.slots).collect();
            slots.sort_by(|a, b| span(b.1).total_cmp(&span(a.1)));
            for (number, slot) in slots {
                let (child, grown) = (&skeleton.kinds[slot.kind], pose.growth_against_parent(kind.level + 1));
                let sizes = [grown, span(slot) * grown, child.rule.length, child.link(slot)];
                let row = self.slot_row(slot, first_kind + slot.kind, number, &child.rule, sizes);
                self.uses.varies |= skeleton.is_planted || pose.season.kept_of(&child.rule) < 1.0;
                self.slots.push(row);
            }
        }
        let sizes = [pose.growth[0], 0.0, skeleton.root_lift(), skeleton.root_link()];
        let rule = &skeleton.kinds[skeleton.root].rule;
        let root = self.slot_row(&Slot::straight(0), first_kind + skeleton.root, 0, rule, sizes);
        self.roots.push(raised(root, pose.site.y - plant.ground));
    }

    /// Adds the limb that a plant stands on, if it has one, as the next species.
    pub(super) fn add_stem(&mut self, plant: &Plant, pose: &Pose, footing: f64) {
        let Some((stem, finish)) = plant.stem() else { return self.roots.push(Default::default()) };
        let root =
            self.add_fixture(&stem, solid_look(&stem, finish), footing, [pose.growth[0], plant.skeleton.root_link()]);
        self.roots.push(raised(root, pose.site.y - plant.ground));
    }

    /// Adds the land under a forest as the next species.
    pub(super) fn add_land(&mut self, body: &Body, color: Vec4) {
        let rule = Rule { length: 0.0, ..Rule::default() }.into();
        let land = Kind { rule, level: 0, size: 1.0, body: body.clone(), slots: Vec::new(), tips: 1.0 };
        let look = Foliage { material: Material::Auto, ..solid_look(&land, Finish { ends: [color; 2], weyl: [0; 4] }) };
        let root = self.add_fixture(&land, look, 0.0, [1.0, 0.0]);
        self.roots.push(root);
    }

    /// The texels, and the first of those of the roots.
    pub(super) fn texels(mut self) -> (Vec<UVec4>, u32, Uses) {
        let first_slot = self.kinds.len() as u32 * KIND_TEXELS;
        let mut slots_before = 0;
        for row in &mut self.kinds {
            row[0].z = first_slot + SLOT_TEXELS * slots_before;
            slots_before += row[0].w & 0xff;
        }
        let texels = [self.kinds.as_flattened(), self.slots.as_flattened(), self.roots.as_flattened()].concat();
        (texels, first_slot + SLOT_TEXELS * slots_before, self.uses)
    }

    /// Something that stands upright and still, and bears nothing. Returns its slot.
    fn add_fixture(&mut self, kind: &Kind, body: Foliage, footing: f64, [size, link]: [f64; 2]) -> SlotRow {
        let (sizes, reach) = (Sizes::of_fixture(), kind.body.lift.abs() + kind.body.radius());
        let look = Look { body, clump: None, is_shown: true, sizes, reach, sway: [0.0; 2], leaf_lag: 0.0, footing };
        self.add_kind(kind, &look, 1);
        let mut row = self.slot_row(&Slot::straight(0), self.kinds.len() - 1, 0, &kind.rule, [size, 0.0, 0.0, link]);
        row[1].x |= UPRIGHT << 8;
        row
    }

    fn add_kind(&mut self, Kind { rule, level, body, slots, .. }: &Kind, look: &Look, stride: u32) {
        let list = match &body.solid {
            _ if !look.is_shown => NO_LIST,
            Solid::None => NO_LIST,
            Solid::Limb(_) => THIN_LIMBS,
            Solid::Mesh(mesh) => FIRST_MESH_LIST + numbered(&mut self.uses.meshes, mesh),
            _ => BOXES,
        };
        let Sizes { spans, widest, areas, counts, .. } = look.sizes;
        let bytes = u32::from_le_bytes([slots.len() as u8, stride as u8, list as u8, 0]);
        let mut row = [UVec4::ZERO; KIND_TEXELS as usize];
        let (head, forms) = row.split_at_mut(FIRST_FORM_TEXEL as usize);
        let bending = [rule.gravity, rule.curl, rule.bend, rule.crook].map(f64::to_radians);
        head.copy_from_slice(&[
            UVec4::new(word(rule.length), word(look.reach + look.footing), 0, bytes),
            words(spans),
            words(widest),
            words(areas),
            words(counts),
            words(if rule.is_limb() { bending } else { [0.0; 4] }),
            words(body.radii()),
            words([look.sway[0], look.sway[1], rule.flare, look.footing]),
        ]);
        let (of_body, of_clump) = forms.split_at_mut(FORM_TEXELS as usize);
        of_body.copy_from_slice(&self.form_row(&look.body, 0.0));
        let own = 1 << (of_body[1].x & 0xff);
        *(if slots.is_empty() && !rule.is_limb() { &mut self.uses.tips } else { &mut self.uses.bearers }) |= own;
        if let Some(clump) = &look.clump {
            of_clump.copy_from_slice(&self.form_row(clump, look.leaf_lag));
            self.uses.tips |= 1 << (of_clump[1].x & 0xff);
        }
        self.uses.curves |= rule.is_curved() || (rule.is_limb() && look.sway[0] > 0.0);
        self.uses.is_shaped |= matches!(body.solid, Solid::Limb(_)) && (rule.flare > 0.0 || rule.width == 0.0);
        let most = &mut self.uses.slots;
        most.resize(most.len().max(*level as usize + 1), 0);
        most[*level as usize] = most[*level as usize].max(slots.len() as u32);
        self.kinds.push(row);
    }

    fn form_row(&mut self, look: &Foliage, leaf_lag: f64) -> [UVec4; FORM_TEXELS as usize] {
        let Foliage { body, finish, leafiness, material } = look;
        let (solid, outline) = match &body.solid {
            Solid::None => (solids::NO_SOLID, 0),
            // Where a mesh is too small to draw, the ellipsoid in its box stands in.
            Solid::Sphere | Solid::Mesh(_) => (solids::SPHERE, 0),
            Solid::Cube => (solids::CUBE, 0),
            Solid::Limb(_) => (solids::LIMB, 0),
            Solid::Card(card) => (solids::CARD, numbered(&mut self.uses.cards, card)),
            Solid::Leaf(blade) => {
                let [belly, cut] = [blade.belly + 1.0, blade.cut].map(|share| (100.0 * share).round() as u8);
                (solids::LEAF, u32::from_le_bytes([belly, blade.teeth as u8, cut, 0]))
            }
        };
        let material = material_number(*material);
        self.uses.materials |= 1 << material;
        [
            words(body.half_size.extend(body.lift)),
            UVec4::new(solid | material << 8, outline, word(*leafiness), word(leaf_lag)),
            bytemuck::cast(finish.ends[0]),
            bytemuck::cast(finish.ends[1]),
            finish.weyl.into(),
        ]
    }

    /// `grown` is a factor on its size.
    fn slot_row(
        &mut self,
        slot: &Slot,
        kind: usize,
        number: u32,
        rule: &Rule,
        [grown, span, length, link]: [f64; 4],
    ) -> SlotRow {
        let Slot { at, angle, turn, size, thickness, .. } = slot;
        let traits = [
            (rule.spins, SPINNING),
            (rule.faces_up, FACING_UP),
            (!rule.autumn.is_empty(), DECIDUOUS),
            (!rule.is_limb(), RIGID),
        ];
        let traits: u32 = traits.into_iter().filter_map(|(has, bit)| has.then_some(bit)).sum();
        self.uses.spins |= rule.spins;
        self.uses.varies |= slot.varies() || rule.faces_up || rule.twist > 0.0;
        let toward = DVec2::from_angle(turn.mean);
        [
            words([toward.x, toward.y, angle.mean, size.mean * grown]),
            UVec4::new((kind as u32) << 16 | traits << 8 | number, word(span), word(length), word(link)),
            words([at.mean, slot.chance, thickness.mean, thickness.spread]),
            words([at.spread, angle.spread, turn.spread, size.spread * grown]),
            words(slot.offset.extend(rule.twist.to_radians())),
        ]
    }
}

fn solid_look(Kind { rule, body, .. }: &Kind, finish: Finish) -> Foliage {
    Foliage { body: body.clone(), finish, leafiness: rule.is_foliage().into(), material: rule.material() }
}

/// A root's slot, with the root this far above its site.
fn raised(mut root: SlotRow, height: f64) -> SlotRow {
    root[4] = words((DVec3::Y * height).extend(0.0)).xyz().extend(root[4].w);
    root
}

pub(super) fn material_number(material: Material) -> u32 {
    match material {
        Material::Furrowed => materials::FURROWED,
        Material::Papery => materials::PAPERY,
        Material::Scaly => materials::SCALY,
        Material::Weathered => materials::WEATHERED,
        Material::Foliage => materials::FOLIAGE,
        Material::Plain => materials::PLAIN,
        Material::Stone => materials::STONE,
        Material::Glossy => materials::GLOSSY,
        Material::Metal => materials::METAL,
        Material::Glowing => materials::GLOWING,
        // No rule is left at that, so it stands for the land's.
        Material::Auto => materials::TURF,
    }
}
