//! The ways in which a pixel's colour can say whether it is a wall or a mark.

use image::DynamicImage;

use super::decode::each_row;
use crate::error::Error;

/// Red, green and blue.
pub(super) type Colour = [i32; 3];

pub(super) const MIDDLE_GREY: u8 = 128;
/// What ROS writes for a place that the robot hasn't seen. Other mappers use darker greys.
const UNKNOWN_GREY: i32 = 205;

/// A smaller difference may be only shading, or the noise of compression.
const FAINTEST: i32 = 50;

/// From a name, or as a web page writes it.
pub(super) fn parse(text: &str) -> Result<Colour, Error> {
    const NAMES: [&str; 8] = ["black", "blue", "green", "cyan", "red", "magenta", "yellow", "white"];
    let word = text.trim().trim_start_matches('#').to_lowercase();
    match (NAMES.iter().position(|name| *name == word), u32::from_str_radix(&word, 16)) {
        (Some(bits), _) => Ok([2, 1, 0].map(|part| 255 * (bits as i32 >> part & 1))),
        (_, Ok(bytes)) if word.len() == 6 => Ok([16, 8, 0].map(|shift| (bytes >> shift & 255) as i32)),
        _ => Err(told!("level-not-colour", "level-fix-not-colour", text = text, names = NAMES.join(", "))),
    }
}

/// The colour that the pixel shows on a white page.
pub(super) fn over_white([red, green, blue, alpha]: [u8; 4]) -> Colour {
    [red, green, blue].map(|part| 255 - i32::from(255 - part) * i32::from(alpha) / 255)
}

fn brightness([red, green, blue]: Colour) -> i32 {
    (299 * red + 587 * green + 114 * blue + 500) / 1000
}

fn distance(one: Colour, other: Colour) -> i32 {
    (0..3).map(|part| (one[part] - other[part]).abs()).max().unwrap_or(0)
}

fn is_unknown_grey(colour @ [red, green, blue]: Colour) -> bool {
    red == green && green == blue && (MIDDLE_GREY.into()..=UNKNOWN_GREY).contains(&brightness(colour))
}

/// 0 for a green, 1 for a red and 2 for a blue, as paint programs and web pages have them. Orange and teal are none.
pub(super) fn mark([red, green, blue]: Colour) -> Option<usize> {
    let chroma = red.max(green).max(blue) - red.min(green).min(blue);
    if chroma < 60 {
        return None;
    }
    // Hues from 75° to 165°, and from 340° to 17°.
    let is_green = green > red.max(blue) + 60 || 4 * (green - red.max(blue)) >= chroma;
    let is_red = red > green.max(blue) + 80 && green < blue + 60
        || red > green.max(blue) && (-20 * chroma..=17 * chroma).contains(&(60 * (green - blue)));
    [is_green, is_red, blue > red + 80 && blue > green + 40].iter().position(|&is| is)
}

/// Which pixels are walls.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Walls<'a> {
    Darker(u8),
    NotDarker(u8),
    /// Darker than middle grey, or an occupancy map's grey for the unknown.
    DarkOrUnknown,
    /// Further than `tolerance` from the floor's colour.
    Unlike {
        floor: Colour,
        tolerance: i32,
    },
    /// Near one of the first colours, or far from all of the second. If there are both, the nearest decides.
    Named(&'a [Vec<Colour>; 2]),
}

impl Walls<'_> {
    #[inline]
    pub fn include(self, colour: Colour) -> bool {
        match self {
            Self::Darker(threshold) => brightness(colour) < threshold.into(),
            Self::NotDarker(threshold) => brightness(colour) >= threshold.into(),
            Self::DarkOrUnknown => brightness(colour) < MIDDLE_GREY.into() || is_unknown_grey(colour),
            Self::Unlike { floor, tolerance } => distance(colour, floor) > tolerance,
            Self::Named(lists) => {
                match lists.each_ref().map(|list| list.iter().map(|&it| distance(it, colour)).min()) {
                    [Some(wall), floor] => wall <= floor.unwrap_or(255).min(4 * FAINTEST),
                    [None, floor] => floor > Some(FAINTEST),
                }
            }
        }
    }
}

/// How much of a picture has each colour.
pub(super) struct Census {
    pub pixels: u64,
    /// In any of the greys for the unknown, in ROS's own, in a colour that is floor by its brightness, and in white.
    pub unknown: u64,
    ros_unknown: u64,
    pub light: u64,
    white: u64,
    /// For each of 16 levels of red, green and blue: the pixels, and one of their colours.
    bins: Vec<(u64, Colour)>,
}

impl Census {
    pub fn new(image: &DynamicImage) -> Self {
        let pixels = u64::from(image.width()) * u64::from(image.height());
        let mut census =
            Self { pixels, unknown: 0, ros_unknown: 0, light: 0, white: 0, bins: vec![(0, [0; 3]); 1 << 12] };
        each_row(image, |_, row| {
            for run in row.chunk_by(|one, next| one == next) {
                let (colour, count) = (over_white(run[0]), run.len() as u64);
                let bin = &mut census.bins[colour.iter().fold(0, |bin, part| bin << 4 | part >> 4) as usize];
                *bin = (bin.0 + count, colour);
                census.unknown += count * u64::from(is_unknown_grey(colour));
                census.ros_unknown += count * u64::from(colour == [UNKNOWN_GREY; 3]);
                census.light += count * u64::from(!Walls::DarkOrUnknown.include(colour) && mark(colour).is_none());
                census.white += count * u64::from(distance(colour, [255; 3]) < 16);
            }
        });
        census
    }

    /// A scan of grey paper may have ROS's grey too, but no white floor. If a map `has_ends`, any grey will do.
    pub fn is_occupancy_map(&self, has_ends: bool) -> bool {
        2 * self.white > self.light && 50 * if has_ends { self.unknown } else { self.ros_unknown } > self.pixels
    }

    /// If only the walls' colours are given, the floor's are those that are common and unlike them. Then a blurred pixel
    /// goes to whichever is nearer.
    pub fn completed(&self, [walls, floor]: &[Vec<Colour>; 2]) -> [Vec<Colour>; 2] {
        let is_floor = |it: &&(u64, Colour)| {
            50 * it.0 > self.pixels && walls.iter().all(|&wall| distance(wall, it.1) > 2 * FAINTEST)
        };
        let common = self.bins.iter().filter(is_floor).map(|it| it.1);
        [walls.clone(), if floor.is_empty() { common.collect() } else { floor.clone() }]
    }

    /// Whether the two make the same of each colour, so that only one need be tried.
    pub fn agree(&self, walls: Walls, known: Walls) -> bool {
        self.bins.iter().all(|&(count, colour)| count == 0 || walls.include(colour) == known.include(colour))
    }

    /// The walls if the lighter of the two main colours is the floor; the same with pale walls too; and if the darker is.
    pub fn contrasts(&self) -> [Option<Walls<'static>>; 3] {
        const LEAST_CONTRAST: i32 = 30;
        let commonest = |unlike: Option<Colour>| {
            let is_wanted = |colour| unlike.is_none_or(|first| distance(colour, first) > LEAST_CONTRAST);
            self.bins.iter().filter(|it| 500 * it.0 > self.pixels && is_wanted(it.1)).max().map(|it| it.1)
        };
        let Some((first, second)) = commonest(None).zip(commonest(commonest(None))) else { return [None; 3] };
        let [light, dark] = if brightness(first) >= brightness(second) { [first, second] } else { [second, first] };
        let half = distance(light, dark) / 2;
        [(light, half), (light, half.min(FAINTEST)), (dark, half)]
            .map(|(floor, tolerance)| Some(Walls::Unlike { floor, tolerance }))
    }
}
