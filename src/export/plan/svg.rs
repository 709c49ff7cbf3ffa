//! The last frame's drawing as SVG, with each room's name in it. A unit is a cell.

use glam::{DVec2, IVec2};

use crate::{
    color::Rgba,
    grid::{self, SIDES},
    plan::{
        FloorPlan, Room,
        drawing::{self, Figure, Mark},
    },
    scene::PlanScene,
};

/// The height of a label as a share of a typical room's side, and a letter's mean width as a share of that height.
const LABEL_HEIGHT: f64 = 0.095;
const LETTER_WIDTH: f64 = 0.6;
const LABEL_STYLE: &str =
    r#"font-family="sans-serif" text-anchor="middle" paint-order="stroke" stroke-width="5" stroke-linejoin="round""#;

pub(super) fn document(scene: &PlanScene) -> String {
    let PlanScene { settings, model: plan, .. } = scene;
    let (corner, size) = drawing::view(plan, settings.size.extent());
    let frame = format!(r#"x="{:.3}" y="{:.3}" width="{:.3}" height="{:.3}""#, corner.x, corner.y, size.x, size.y);
    let paper = settings.background.0.unwrap_or(drawing::PAPER.rgba());
    let colors: Vec<Rgba> = drawing::room_colors(plan, &settings.plan).into_iter().map(Rgba::from_srgb).collect();

    let mut lines = vec![format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="{:.3} {:.3} {:.3} {:.3}">"#,
        settings.size.width(),
        settings.size.height(),
        corner.x,
        corner.y,
        size.x,
        size.y
    )];
    let ([r, g, b, alpha], opaque) = (paper.0, u8::MAX);
    lines.push(format!(
        r#"<rect {frame} fill="{}" fill-opacity="{:.3}"/>"#,
        Rgba([r, g, b, opaque]),
        f64::from(alpha) / 255.0
    ));
    lines.push(r#"<g id="rooms" fill-rule="evenodd">"#.into());
    lines.extend(plan.rooms.iter().zip(&colors).map(|(room, &color)| floor(room, color)));
    lines.push(r#"</g><g id="walls" fill="none">"#.into());
    lines.extend(
        drawing::marks(plan, &settings.plan, 1.0).into_iter().filter(|mark| mark.ends[0] != mark.ends[1]).map(stroke),
    );
    lines.push(format!(r#"</g><g id="labels" {LABEL_STYLE} fill="{}">"#, settings.plan.wall_color));
    lines.extend(
        plan.rooms
            .iter()
            .zip(colors)
            .zip(label_places(plan))
            .map(|((room, color), place)| label(room, color, place, plan.room_side)),
    );
    lines.push("</g></svg>\n".into());
    lines.join("\n")
}

fn floor(room: &Room, color: Rgba) -> String {
    let ring = |ring: &grid::Ring| {
        let corners: Vec<String> = ring.0.iter().map(|corner| format!("{} {}", corner.at.x, corner.at.y)).collect();
        format!("M{}Z", corners.join("L"))
    };
    let path: String = room.region.rings.iter().map(ring).collect();
    format!(
        r#"<path id="room-{}" fill="{color}" d="{path}"><title>{}</title></path>"#,
        room.region.label,
        escaped(&room.name)
    )
}

fn stroke(Mark { figure, ends: [from, to], width, color }: Mark) -> String {
    let way = match figure {
        Figure::Bar => "L".into(),
        Figure::Arc(center) => {
            let is_clockwise = (from - center).perp_dot(to - center) > 0.0;
            format!("A{0:.3} {0:.3} 0 0 {1} ", center.distance(from), u8::from(is_clockwise))
        }
    };
    let color = Rgba::from_srgb(color);
    format!(
        r#"<path stroke="{color}" stroke-width="{width:.3}" d="M{:.3} {:.3}{way}{:.3} {:.3}"/>"#,
        from.x, from.y, to.x, to.y
    )
}

/// For each room, the middle of its most open part, and its width there.
fn label_places(plan: &FloorPlan) -> Vec<(DVec2, f64)> {
    let cells = &plan.cells;
    let is_inner = |cell: IVec2| SIDES.iter().all(|&side| cells.label(cell + side) == cells[cell]);
    let clearance = grid::Grid::from_fn(cells.size(), |cell| is_inner(cell).into()).clearance(1);
    let mut most_open = vec![(0, IVec2::NEG_ONE); plan.rooms.len()];
    for cell in grid::places(cells.size()).filter(|&cell| cells[cell] != grid::NONE) {
        let best = &mut most_open[cells[cell] as usize];
        *best = if clearance[cell] >= best.0 { (clearance[cell], cell) } else { *best };
    }
    let place = |(openness, cell): (u16, IVec2)| {
        let reach = |way: IVec2, least: u16| {
            let holds = |at: IVec2| cells.label(at) == cells[cell] && clearance[at] >= least;
            f64::from((1..).take_while(|&step| holds(cell + way * step)).last().unwrap_or(0))
        };
        let [up, right, down, left] = SIDES.map(|side| reach(side, openness));
        (
            cell.as_dvec2() + 0.5 + DVec2::new(right - left, down - up) / 2.0,
            1.0 + reach(IVec2::X, 0) + reach(IVec2::NEG_X, 0),
        )
    };
    most_open.into_iter().map(place).collect()
}

/// Its outline is the color of its floor, which hides any door's swing behind it.
fn label(room: &Room, color: Rgba, (middle, width): (DVec2, f64), room_side: f64) -> String {
    let height = (LABEL_HEIGHT * room_side).min(0.85 * width / (LETTER_WIDTH * room.name.chars().count() as f64));
    // Renderers round small font sizes, so the text is set large and scaled down.
    let transform = format!("translate({:.3} {:.3}) scale({:.5})", middle.x, middle.y, height / 16.0);
    format!(r#"<text transform="{transform}" y="5" font-size="16" stroke="{color}">{}</text>"#, escaped(&room.name))
}

/// XML cannot hold most control characters, even escaped.
fn escaped(text: &str) -> String {
    let escape = |character: char| match character {
        '&' | '<' | '>' | '"' | '\'' | '\t' | '\n' | '\r' => format!("&#{};", u32::from(character)),
        '\0'..' ' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER.into(),
        plain => plain.into(),
    };
    text.chars().map(escape).collect()
}
