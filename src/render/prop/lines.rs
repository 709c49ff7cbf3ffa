//! The tables of `lines.wgsl`: a prop's heated strokes, its closed segments, and its rivers' chords.

use glam::{Vec2, Vec3, Vec4};
use half::f16;

use crate::{
    color::byte,
    lava::{
        Segment,
        prop::{Contest, Lists, Node, Prop, Stroke, stroke},
    },
    render::drainage::{self, Reach, River, Station},
    shaders::prop::{
        course::{CHORD_MARGIN, RANK_GAIN},
        lines::{FIRST_OPPOSED, THROUGH_WALL, WHOLLY_OPPOSED},
    },
};

const _: () = assert!(
    THROUGH_WALL == stroke::THROUGH_WALL && FIRST_OPPOSED == stroke::OPPOSED[0] && WHOLLY_OPPOSED == stroke::OPPOSED[1]
);

/// A lone source wells up within this share of the prop's longest side.
const VENT_RADIUS: f32 = 0.2;

type Line = [[u32; 4]; 2];

pub(in crate::render) fn halves(pair: Vec2) -> u32 {
    bytemuck::cast(pair.to_array().map(|half| f16::from_f32(half).to_bits()))
}

pub(super) fn signed_bytes(values: Vec4) -> u32 {
    bytemuck::cast(values.to_array().map(|value| (value * 127.0).round() as i8))
}

fn line(&Stroke { start, along, normal, .. }: &Stroke, tag: u16, [first, second]: [u32; 2]) -> Line {
    let [x, y, z] = start.to_array().map(f32::to_bits);
    let tagged = halves(Vec2::new(along.z, 0.0)) | u32::from(tag) << 16;
    [[x, y, z, signed_bytes(normal.extend(0.0))], [halves(along.truncate()), tagged, first, second]]
}

fn table(lists: &Lists, lines: impl Iterator<Item = Line>) -> Vec<[u32; 4]> {
    let (lines, texel): (Vec<Line>, _) = (lines.collect(), |entry: &u32| lists.ends.len() as u32 + 2 * entry);
    let starts = [&0].into_iter().chain(&lists.ends);
    let headers = starts.zip(&lists.ends).map(|(start, end)| [texel(start), texel(end), 0, 0]);
    headers.chain(lists.entries.iter().flat_map(|&index| lines[index as usize])).collect()
}

pub(super) fn heated(strokes: &[Stroke], lists: &Lists) -> Vec<[u32; 4]> {
    table(lists, strokes.iter().map(|stroke| line(stroke, 0, [stroke.temperature, stroke.radius].map(halves))))
}

/// A plate's id is even, as the ground's are.
pub(super) fn joints(prop: &Prop) -> Vec<[u32; 4]> {
    let word = |plate: u32| (2 + 2 * plate) << 8 | u32::from(byte(prop.plate_arrivals[plate as usize]));
    let joint = |segment: &Segment| line(&Stroke::between(prop.web.ends(segment)), 0, segment.plates.map(word));
    table(&prop.nearest, prop.web.segments.iter().map(joint))
}

pub(super) fn courses(prop: &Prop) -> Vec<[u32; 4]> {
    let node = |vertex: u32| prop.web.vertices[vertex as usize].node;
    let costs: Vec<f64> = (0..prop.web.vertices.len() as u32).map(|vertex| prop.cost(vertex)).collect();
    let reach = |(segment, resistance): (&Segment, &f64)| {
        let mut ends = segment.ends;
        ends.sort_by_key(|&end| (prop.cost(end).to_bits(), end));
        Reach { ends, step: node(ends[1]).position - node(ends[0]).position, cost: prop.cost(ends[0]) + resistance }
    };
    let main = prop.web.segments.iter().zip(&prop.resistance).filter(|(segment, _)| segment.is_main());
    let mut rivers = drainage::rivers(main.map(reach).collect(), &costs, |vertex| node(vertex).position);
    if rivers.is_empty() {
        rivers.push(River::straight([Vec3::ZERO, Vec3::Y]));
    }

    let vent_radius = VENT_RADIUS * prop.hull.size.max_element() / (prop.sources.len().max(1) as f32).cbrt();
    let vent = |place: Vec3| {
        let distances = prop.sources.iter().map(|source| node(source.0).position.distance(place));
        1.0 - distances.fold(vent_radius, f32::min) / vent_radius
    };
    let chord = |number: usize, rank: f32, ends: &[Station; 2]| {
        let between = Stroke::between(ends.map(|end| Node { position: end.place, ..node(end.vertex) }));
        let stroke = Stroke { radius: Vec2::X * RANK_GAIN * rank, ..between };
        let traits = u32::from_le_bytes([ends[0].vigor, vent(ends[0].place), rank, 0.0].map(byte));
        (stroke, line(&stroke, number as u16, [ends[0].along.to_bits(), traits]))
    };
    let chords = rivers
        .iter()
        .enumerate()
        .flat_map(|(number, river)| river.stations.array_windows().map(move |ends| chord(number, river.rank, ends)));
    let (strokes, lines): (Vec<_>, Vec<_>) = chords.unzip();
    let contest = Contest { values: |at: Vec3| [at.y - at.z], floors: [f32::MIN], margin: CHORD_MARGIN };
    table(&prop.tracts.lists(&strokes, &contest), lines.into_iter())
}
