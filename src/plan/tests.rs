//! Seeded properties of plans, on outlines with wings and courtyards.

use std::collections::BTreeSet;

use image::GrayAlphaImage;

use super::*;
use crate::{
    grid::{NONE, SIDES, places},
    scene::fixtures::plan_scene,
};

const FIVE_ROOMS: &str = "plan.rooms=8,4,4,2,2";

/// `#` is floor, and each character is this many pixels.
fn picture(rows: &[&str], scale: u32) -> Pictures {
    let is_floor = |x: u32, y: u32| rows[(y / scale) as usize].as_bytes()[(x / scale) as usize] == b'#';
    let (width, height) = (rows[0].len() as u32 * scale, rows.len() as u32 * scale);
    let outline = GrayAlphaImage::from_fn(width, height, |x, y| [255, 255 * u8::from(is_floor(x, y))].into());
    Pictures { outline: Some(outline), placement: None }
}

fn grow(keys: &str, pictures: &Pictures, seed: u64) -> FloorPlan {
    FloorPlan::new(&plan_scene(keys).settings.plan, pictures, DVec2::new(1.5, 1.0), seed).unwrap()
}

fn area_match(plan: &FloorPlan) -> f64 {
    let floor: usize = plan.rooms.iter().map(|room| room.area).sum();
    plan.rooms.iter().map(|room| room.wanted.min(room.area as f64 / floor as f64)).sum()
}

fn assert_sound(plan: &FloorPlan) {
    let cells = &plan.cells;
    assert!(cells.cells.iter().all(|&label| (NONE..plan.rooms.len() as Label).contains(&label)), "a cell has no room");
    assert_eq!(cells.pieces().count(), plan.rooms.len(), "a room is in pieces");
    for (label, room) in (0..).zip(&plan.rooms) {
        assert_eq!(room.area, cells.cells.iter().filter(|&&own| own == label).count());
    }
    assert!(places(cells.size()).all(|at| {
        plan.timeline.pushes.get(plan.timeline.push_of[at] as usize).map_or(NONE, |push| push.run.room) == cells[at]
    }));

    let mut groups: Vec<usize> = (0..plan.rooms.len()).collect();
    assert_eq!(plan.entrances.len(), cells.map(|label| label.min(0)).pieces().count());
    for door in plan.doors.iter().chain(&plan.entrances) {
        let across = (door.ends[1] - door.ends[0]).signum().perp().as_dvec2();
        let sides = [0.5, -0.5].map(|step| cells.label((door.middle() + across * step).floor().as_ivec2()));
        assert_eq!(sides, door.rooms, "a door is not in its rooms' wall");
    }
    for door in &plan.doors {
        let [kept, merged] = door.rooms.map(|room| groups[room as usize]);
        groups.iter_mut().filter(|group| **group == merged).for_each(|group| *group = kept);
    }
    assert_eq!(
        BTreeSet::from_iter(groups).len(),
        cells.map(|label| label.min(0)).pieces().count(),
        "a room cannot be reached"
    );
}

/// A room with a cell that no 2x2 square of its own covers.
fn slivers(plan: &FloorPlan) -> usize {
    let cells = &plan.cells;
    let is_stout = |at: IVec2| {
        (0..4).any(|side| {
            [SIDES[side], SIDES[(side + 1) % 4], SIDES[side] + SIDES[(side + 1) % 4]]
                .iter()
                .all(|&step| cells.label(at + step) == cells[at])
        })
    };
    places(cells.size())
        .filter(|&at| cells[at] != NONE && !is_stout(at))
        .map(|at| cells[at])
        .collect::<BTreeSet<_>>()
        .len()
}

fn plain_shapes(plan: &FloorPlan) -> usize {
    let corners = |room: &Room| {
        let ways: Vec<IVec2> = room.region.rings[0].edges().map(|(from, to)| (to - from.at).signum()).collect();
        (0..ways.len()).filter(|&index| ways[index] != ways[(index + 1) % ways.len()]).count()
    };
    plan.rooms.iter().filter(|room| corners(room) <= 6).count()
}

#[test]
fn rooms_match_their_areas_and_look_like_rooms() {
    let courtyard =
        picture(&["#########", "#########", "###...###", "###...###", "#########", "#########", "##.....##"], 4);
    let wings = picture(&["##.##.##", "########", "########", "##.##.##", "##.##.##"], 5);
    for (keys, pictures, least_match, least_plain) in [
        ("plan.outline=rectangle plan.grid=22x18", &Pictures::default(), 0.97, 0.98),
        ("", &Pictures::default(), 0.97, 0.9),
        ("", &courtyard, 0.95, 0.8),
        ("", &wings, 0.93, 0.6),
    ] {
        let params = &plan_scene(&format!("{FIVE_ROOMS} {keys}")).settings.plan;
        let plans: Vec<FloorPlan> =
            (0..200).map(|seed| FloorPlan::new(params, pictures, DVec2::ONE, seed).unwrap()).collect();
        plans.iter().for_each(assert_sound);
        assert!(plans.iter().all(|plan| plan.doors.len() == 4));
        let mean = plans.iter().map(area_match).sum::<f64>() / 200.0;
        let plain = plans.iter().map(plain_shapes).sum::<usize>() as f64 / 1000.0;
        assert!(mean >= least_match && plain >= least_plain, "{keys}: {mean} of the area, {plain} plain");
        assert_eq!(plans.iter().map(slivers).sum::<usize>(), 0, "{keys}");
    }
}

#[test]
fn crowded_and_ragged_floors_are_still_sound() {
    let ragged = picture(&["#.#.###..##", "#######..##", "#.#...#....", "###.#.#.###", "..#####.#.#"], 3);
    for seed in 0..40 {
        for rooms in [3, 9, 60] {
            assert_sound(&grow(
                &format!("plan.rooms={rooms} plan.attempts=3 plan.u_shapes={}", seed % 2 == 0),
                &ragged,
                seed,
            ));
        }
        assert_sound(&grow(
            "plan.rooms=24 plan.outline=rectangle plan.grid=12x8 plan.attempts=2",
            &Pictures::default(),
            seed,
        ));
        assert_sound(&grow(
            "plan.rooms=7 plan.polygon=[0.5,0],[1,0.4],[0.6,0.5],[0.9,1],[0,0.8] plan.attempts=5",
            &Pictures::default(),
            seed,
        ));
    }
}

#[test]
fn zones_seeds_and_wishes_are_kept() {
    let rooms = "plan.outline=rectangle plan.rooms=[{name='hall',size=3,neighbors=['bed','den']},{name='den',size=4,neighbors={bath=-2}},\
        {name='bed',size=3,zone='night',seed=[0.9,0.1]},{name='bath',zone='night',seed=[0.9,0.8]},{size=2,zone='night'},{seed=[0.05,0.95]}]";
    let mut unmet = 0;
    for seed in 0..60 {
        let plan = grow(rooms, &Pictures::default(), seed);
        assert_sound(&plan);
        let room_at = |x: f64, y: f64| plan.cells[(DVec2::new(x, y) * plan.cells.size().as_dvec2()).as_ivec2()];
        assert_eq!([room_at(0.9, 0.1), room_at(0.9, 0.8), room_at(0.05, 0.95)], [2, 3, 5]);
        assert_eq!(plan.cells.map(|label| if (2..5).contains(&label) { 0 } else { NONE }).pieces().count(), 1);

        let has_door = |rooms: [Label; 2]| plan.doors.iter().any(|door| door.rooms == rooms);
        let faults = [!has_door([0, 1]), !has_door([0, 2]), plan.rooms[1].region.neighbors().contains(&3)];
        assert_eq!(plan.notes.len(), faults.iter().filter(|&&fault| fault).count());
        unmet += plan.notes.len();
    }
    assert!(unmet <= 9, "{unmet} of 180 wishes were not met");
}

#[test]
fn rooms_start_where_the_placement_picture_is_light() {
    let placement = Some(GrayImage::from_fn(2, 1, |x, _| [255 * x as u8].into()));
    for seed in 0..20 {
        let plan = grow(
            "plan.rooms=4 plan.outline=rectangle plan.grid=30x20",
            &Pictures { outline: None, placement: placement.clone() },
            seed,
        );
        let mut pushes = plan.timeline.pushes.clone();
        pushes.sort_by(|a, b| a.start.total_cmp(&b.start));
        assert!(pushes[..4].iter().all(|push| push.run.first.x >= 15));
    }
}

#[test]
fn free_runs_lie_along_the_rooms_as_they_grow() {
    let plan = grow(FIVE_ROOMS, &Pictures::default(), 1);
    assert!(plan.timeline.free_runs(0.0).is_empty() && plan.timeline.free_runs(1.0).is_empty());
    for next in plan.timeline.pushes.iter().filter(|push| push.run.length > 1 && push.start < 0.7) {
        assert!(plan.timeline.free_runs(next.start).contains(&next.run), "{next:?} was not on offer");
    }
}
