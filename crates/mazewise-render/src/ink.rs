//! The colours. The hues are Okabe and Ito's, which colour-blind readers can tell apart.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Ink {
    Paper,
    Floor,
    Grid,
    Wall,
    Text,
    Faint,
    /// For what is drawn on a strong colour.
    Bright,
    /// For what is drawn on a pale colour, in either theme.
    Dark,
    Route,
    /// The route's line, which in the dark theme must stand out from walls and shields.
    Trail,
    Shield,
    Goal,
    Trap,
    Pulse,
    Patrol,
    Charger,
    Cost,
    Fault,
    Gold,
    Violet,
    Green,
    Red,
    Blue,
    Silver,
    Wood,
}

impl Ink {
    /// Each ink, with its colour in the light theme and in the dark one.
    pub const ALL: [(Self, u32, u32); 25] = [
        (Self::Paper, 0xf6f4ef, 0x11151c),
        (Self::Floor, 0xffffff, 0x1b212c),
        (Self::Grid, 0xe7e5df, 0x29313f),
        (Self::Wall, 0x3a4559, 0x5d6b85),
        (Self::Text, 0x1d2433, 0xe9edf4),
        (Self::Faint, 0x666f80, 0x9aa5b8),
        (Self::Bright, 0xffffff, 0x11151c),
        (Self::Dark, 0x1d2433, 0x11151c),
        (Self::Route, 0x0066b2, 0x6cb8ff),
        (Self::Trail, 0x0066b2, 0xfff3c4),
        (Self::Shield, 0x56b4e9, 0x7fe0f0),
        (Self::Goal, 0x008a64, 0x35cfa0),
        (Self::Trap, 0xd55e00, 0xff8a47),
        (Self::Pulse, 0xe69f00, 0xf5b82e),
        (Self::Patrol, 0xb0508a, 0xe793c4),
        (Self::Charger, 0xf7dc3c, 0xf0e442),
        (Self::Cost, 0xb89b5e, 0x9c8552),
        (Self::Fault, 0xc4281c, 0xff7a6e),
        (Self::Gold, 0xb07c00, 0xe6b83e),
        (Self::Violet, 0x6b4fbb, 0xb39dff),
        (Self::Green, 0x1b7f79, 0x55c9bf),
        (Self::Red, 0xb8324b, 0xff8fa0),
        (Self::Blue, 0x2a4f9e, 0x8fb0ff),
        (Self::Silver, 0x6f7888, 0xbcc4d2),
        (Self::Wood, 0x8a5a2b, 0xd1a06b),
    ];

    /// Red, green and blue in the light theme, which files use.
    pub fn rgb(self) -> [u8; 3] {
        let [_, red, green, blue] = Self::ALL[self as usize].1.to_be_bytes();
        [red, green, blue]
    }

    /// The ink at `percent` of its strength.
    pub const fn thinned(self, percent: u8) -> Paint {
        Paint { ink: self, percent }
    }
}

/// An ink, and how opaque it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Paint {
    pub ink: Ink,
    pub percent: u8,
}

impl Paint {
    pub fn opacity(self) -> f32 {
        f32::from(self.percent) / 100.0
    }
}

impl From<Ink> for Paint {
    fn from(ink: Ink) -> Self {
        ink.thinned(100)
    }
}

#[test]
fn the_table_is_in_the_order_of_the_inks() {
    assert!(Ink::ALL.iter().enumerate().all(|(place, entry)| entry.0 as usize == place));
}
