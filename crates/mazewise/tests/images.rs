//! Maze pictures and occupancy maps.
#![cfg(feature = "images")]

mod reading;

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use mazewise::{Format, Loader, Maze, Position};
use reading::{assert_points, drawn, read, saved, time};

/// A picture with `/` between its rows, and `scale` pixels a symbol each way.
fn picture(symbols: &str, scale: u32) -> DynamicImage {
    let rows: Vec<&[u8]> = symbols.split('/').map(str::as_bytes).collect();
    let colour = |x: u32, y: u32| match rows[(y / scale) as usize][(x / scale) as usize] {
        b'#' => [0, 0, 0, 255],
        b'?' => [205, 205, 205, 255],
        b'_' => [0, 0, 0, 0],
        b'g' => [34, 177, 76, 255],
        b'h' => [0, 100, 0, 255],
        b'r' => [237, 28, 36, 255],
        b'o' => [255, 165, 0, 255],
        _ => [255; 4],
    };
    RgbaImage::from_fn(rows[0].len() as u32 * scale, rows.len() as u32 * scale, |x, y| Rgba(colour(x, y))).into()
}

fn encoded(image: DynamicImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn png(symbols: &str) -> Vec<u8> {
    encoded(picture(symbols, 1))
}

fn load(loader: Loader, bytes: &[u8]) -> Maze {
    loader.read(bytes).unwrap().maze
}

#[test]
fn every_encoding_gives_the_same_maze() {
    let image = picture("#.#/#../###", 1);
    let pngs = [
        image.to_luma8().into(),
        image.to_luma16().into(),
        image.to_rgb16().into(),
        image.to_luma_alpha8().into(),
        image,
    ];
    let others: [&[u8]; 8] = [
        b"P1\n3 3\n###\n###\n101\n100\n111\n",
        b"P1# a\n3# b\n3 # c\n101 # d\n100\n# e\n111",
        b"P5 3 3 255# a\n\0\xfe\0\0\xfe\xfe\0\0\0",
        b"P2\n# made by hand\n3 3\n15\n0 15 0\n0 15 15\n0 0 0\n",
        b"P2\r\n3 3\r\n# a comment\r\n1\r\n0 1 0\r\n0 1 1\r\n0 0 0",
        b"P5 3 3 255\n\0\xfe\0\0\xfe\xfe\0\0\0",
        b"P5\n3 3\n1000\n\0\0\x03\xe8\0\0\0\0\x03\xe8\x03\xe8\0\0\0\0\0\0",
        b"P1\n3 3\n101\n100\n111\n",
    ];
    for bytes in pngs.map(encoded).iter().map(Vec::as_slice).chain(others) {
        let loaded = read(bytes).unwrap_or_else(|error| panic!("{bytes:?}: {error}"));
        assert_eq!((loaded.format, &*drawn(&loaded.maze)), (Format::Image, "#S#/#.T/###"));
    }
}

#[test]
fn grey_is_wall_and_transparent_is_white() {
    let loaded = read(png("g?_o#.r")).unwrap();
    assert_eq!(drawn(&loaded.maze), "S#..#.T");
    assert!(loaded.notes[0].contains("grey"));
    assert_eq!(drawn(&load(Loader::new().threshold(128), &png("g?_o#.r"))), "S...#.T");
    assert_eq!(drawn(&load(Loader::new().threshold(206), &png("g?_o#.r"))), "S#.##.T");
    assert_eq!(drawn(&read(png("g?#?r")).unwrap().maze), "S.#.T", "grey is floor if nothing is lighter");
}

#[test]
fn one_dark_pixel_makes_its_cell_a_wall() {
    assert_eq!(drawn(&load(Loader::new().pixels_per_cell(2), &png("g..#r/...../....."))), "S#T/...");
    assert_eq!(drawn(&load(Loader::new().pixels_per_cell(5), &encoded(picture("g.#./...r", 5)))), "S.#./...T");
    assert!(Loader::new().pixels_per_cell(0).read(&png("g.r")[..]).is_err());
}

#[test]
fn ends_are_the_middles_of_marks_or_of_gaps() {
    let marked = read(encoded(picture("g...../.....r", 3))).unwrap().maze;
    assert_eq!((marked.start(), marked.goals()), (Some([1, 1].into()), &[[4, 16].into()][..]));
    assert_eq!(drawn(&read(png("#...#/#...#/#..../#####")).unwrap().maze), "#.S.#/#...#/#...T/#####");
    assert_eq!(drawn(&read(png("h.h/h.h/h.h")).unwrap().maze), "#S#/#.#/#T#", "a hedge isn't a mark");
    assert_eq!(drawn(&load(Loader::new().start([2, 1]), &png("#.#/#.#/#.#/#.#"))), "#T#/#.#/#S#/#.#");
}

#[test]
fn a_route_between_gaps_stays_out_of_the_margin() {
    let maze = read(png("......./.#.#.#./.#.#.#./.#...#./.#####./.......")).unwrap().maze;
    assert_eq!(time(&maze), "6");
    let marked = png("......./.#g#r#./.#.#.#./.#...#./.#####./.......");
    assert_eq!(time(&read(&marked).unwrap().maze), "6");
    let told = Loader::new().start([1, 2]).goal([1, 4]).read(&marked[..]).unwrap();
    assert_eq!(time(&told.maze), "6");
    assert_eq!(time(&load(Loader::new().start([0, 2]).goal([0, 4]), &marked)), "8");
}

#[test]
fn obstacles_are_no_maze_to_stay_inside() {
    let field = png(
        "..g........./..########../..#........./..#........./..#........./..########../..........#./..........#./..........#./..########../.........r..",
    );
    assert_eq!(time(&read(&field).unwrap().maze), "19");
    assert_eq!(time(&load(Loader::new().start([3, 10]).goal([7, 1]), &field)), "19");
}

#[test]
fn a_threshold_decides_on_colours_that_mark_no_end() {
    let (hedge, ends) = (png("...h../...h.."), Loader::new().start([0, 0]).goal([0, 5]));
    assert!(ends.read(&hedge[..]).unwrap().notes[0].contains("taken for marks"));
    assert_eq!(time(&load(ends.threshold(128), &hedge)), "-1");
}

#[test]
fn doubtful_ends_are_explained() {
    let cases = [
        ("g.g../....r", "2 green marks, at [0, 0], [0, 2]"),
        ("g....", "no red mark"),
        ("#.#/..#/#.#", "3 gaps"),
        ("###/#.#/###", "no gap"),
        ("...", "no gap"),
    ];
    for (symbols, reason) in cases {
        let error = read(png(symbols)).unwrap().maze.solve().unwrap_err();
        assert!(error.help().contains(reason), "{error}");
    }
}

#[test]
fn a_body_takes_the_way_that_it_fits() {
    let plan = png("#...#####/#.......#/#.......#/#.......#/##.##...#/#.......#/#.......#/#.......#/#...#####");
    let times = [1, 3, 4].map(|size| time(&load(Loader::new().sizes([size]), &plan)));
    assert_eq!(times, ["8", "14", "-1"]);
}

#[test]
fn a_level_can_name_an_image() {
    let image = encoded(picture("g?.../....r", 2));
    let level =
        |text: &str| saved("image_level", &[("a.toml", text.as_bytes()), ("Plan.PNG", &image), ("bad.png", b"no")]);
    let path = level("map = 'Plan.PNG'\ndiagonals = 'tick'\n[image]\nthreshold = 100\npixels_per_cell = 2");
    let maze = Maze::load(&path).unwrap();
    assert_eq!((&*drawn(&maze), &*time(&maze)), ("S..../....T", "4"));
    assert_eq!(drawn(&Loader::new().threshold(250).load(&path).unwrap().maze), "S#.../....T");

    let error = Maze::load(level("map = 'Plan.PNG'\n[image]\nthreshold = 256")).unwrap_err();
    assert_points(&error, "a.toml", 3, 13);
    assert!(Maze::load(level("map = 'bad.png'")).unwrap_err().path().unwrap().ends_with("bad.png"));
}

#[test]
fn huge_and_damaged_images_are_refused() {
    let whole = png("g.../...r");
    let cases: [(&[u8], &str); 5] = [
        (b"P5 100000 100000 255\n", "too large"),
        (b"P5 15000 15000 255\n\0", "only 20 bytes"),
        (b"P5 0 3 255\n", "empty"),
        (b"P5 4 4 255\n\0", "can't read the image"),
        (&whole[..whole.len() - 25], "can't read the image"),
    ];
    for (bytes, words) in cases {
        let error = read(bytes).unwrap_err();
        assert!(error.message().contains(words), "{error}");
    }
}

const PUZZLE: &str = "###.#####/#...#...#/#.###.#.#/#.....#.#/#######.#";

/// `PUZZLE` in a margin, at 6 pixels a symbol, in these colours.
fn puzzle(wall: [u8; 3], floor: [u8; 3]) -> RgbImage {
    let maze = picture(PUZZLE, 6).into_luma8();
    let is_wall =
        |x: u32, y: u32| maze.get_pixel_checked(x.wrapping_sub(20), y.wrapping_sub(20)).is_some_and(|it| it.0 == [0]);
    RgbImage::from_fn(94, 70, |x, y| Rgb(if is_wall(x, y) { wall } else { floor }))
}

fn with_box(mut image: RgbImage, [left, top, width, height]: [u32; 4], colour: [u8; 3]) -> RgbImage {
    (0..width * height).for_each(|nth| image.put_pixel(left + nth % width, top + nth / width, Rgb(colour)));
    image
}

#[test]
fn the_maze_is_found_whatever_else_the_picture_has() {
    let [black, white, green, red] = [[0; 3], [255; 3], [46, 139, 87], [255, 69, 0]];
    let plain = || puzzle(black, white);
    let arrows = |image| with_box(with_box(image, [39, 12, 4, 5], green), [63, 53, 4, 5], red);
    let framed = [[0, 0, 94, 2], [0, 68, 94, 2], [0, 0, 2, 70], [92, 0, 2, 70]];
    let trail = [
        [40, 20, 1, 9],
        [28, 28, 12, 1],
        [28, 28, 1, 13],
        [28, 40, 25, 1],
        [52, 28, 1, 13],
        [52, 28, 13, 1],
        [64, 28, 1, 22],
    ];
    let cases = [
        ("pale", puzzle([250, 220, 120], white)),
        ("dim", puzzle([10, 10, 40], [90, 90, 110])),
        ("dark", puzzle(white, black)),
        ("red", puzzle([200, 0, 0], white)),
        ("green on cream", puzzle([0, 255, 0], [255, 250, 230])),
        ("a speck", with_box(plain(), [3, 60, 2, 2], black)),
        ("a bump beside an opening", with_box(plain(), [60, 17, 1, 3], black)),
        ("a missing corner", with_box(plain(), [20, 20, 1, 1], white)),
        ("a frame", framed.into_iter().fold(plain(), |image, side| with_box(image, side, black))),
        ("a route", trail.into_iter().fold(plain(), |image, piece| with_box(image, piece, [255, 0, 0]))),
        ("grey paper", with_box(puzzle(black, [205; 3]), [0, 0, 30, 10], [215; 3])),
        ("a title bar", with_box(plain(), [0, 0, 94, 8], black)),
        ("a letter in an opening", with_box(plain(), [42, 18, 1, 4], black)),
        ("a pale watermark", with_box(plain(), [50, 50, 12, 9], [190; 3])),
        ("a red logo", with_box(plain(), [20, 62, 5, 5], red)),
        ("arrows", arrows(plain())),
        ("arrows on dark", arrows(puzzle(white, black))),
    ];
    let expected = time(&read(encoded(plain().into())).unwrap().maze);
    assert_eq!(expected, "85");
    for (what, image) in cases {
        let solved = read(encoded(image.into())).unwrap().maze.solve().map(|it| it.time().map(|time| time.to_string()));
        assert_eq!(solved, Ok(Some(expected.clone())), "{what}");
    }
    for format in [ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::Bmp] {
        let mut bytes = Cursor::new(Vec::new());
        DynamicImage::from(plain()).write_to(&mut bytes, format).unwrap();
        assert_eq!(time(&read(bytes.into_inner()).unwrap().maze), expected, "{format:?}");
    }
}

#[test]
fn a_round_maze_has_openings_too() {
    let is_wall = |x: f64, y: f64| {
        let on_ring = |radius: f64| (x.hypot(y) - radius).abs() < 1.5;
        on_ring(40.0) && x.abs() > 5.0 || on_ring(20.0)
    };
    let image =
        RgbImage::from_fn(
            101,
            101,
            |x, y| Rgb([255 * u8::from(!is_wall(f64::from(x) - 50.0, f64::from(y) - 50.0)); 3]),
        );
    let maze = read(encoded(image.into())).unwrap().maze;
    assert_eq!((maze.start(), &*time(&maze)), (Some([9, 50].into()), "126"));
}

#[test]
fn light_walls_can_be_asked_for() {
    assert_eq!(drawn(&load(Loader::new().invert(true), &png("##./#../###"))), "..#/.##/...");
    assert_eq!(drawn(&load(Loader::new().invert(true).threshold(210), &png("#?."))), "..#");
}

fn ros(yaml: &str, loader: &Loader) -> Result<mazewise::Loaded, mazewise::Error> {
    let image = b"P2 5 3 255  205 205 205 205 205  254 210 100 0 254  254 254 254 254 254";
    let yaml =
        format!("image: 'a b.pgm' # the scan\nresolution: 0.5\nfree_thresh: 0.196\noccupied_thresh: 0.65\n{yaml}");
    let folder = format!("ros{}", yaml.len());
    loader.load(saved(&folder, &[("map.yaml", yaml.as_bytes()), ("a b.pgm", image)]))
}

#[test]
fn a_ros_map_is_read_as_map_server_reads_it() {
    let read = |more: &str| drawn(&ros(&format!("origin: [-1, 2, 0]\n{more}"), &Loader::new()).unwrap().maze);
    assert_eq!(read(""), "#####/..##./.....");
    assert!(ros("origin: [0, 0, -nan]\n#", &Loader::new()).is_ok());
    assert_eq!(read("negate: true"), "#####/###.#/#####");
    assert_eq!(read("mode: raw"), "#####/###.#/#####");
    assert_points(&ros("origin: [1, 2]", &Loader::new()).unwrap_err(), "`origin` is wrong", 5, 1);
    assert_points(&ros("origin: [1, 2, 0]\nmode: ternary", &Loader::new()).unwrap_err(), "`trinary`?", 6, 1);
}

#[test]
fn ends_and_a_radius_are_in_metres() {
    let loader = Loader::new().start(Position::Xy([-1.0, 2.0])).goal(Position::Xy([1.2, 2.3]));
    let loaded = ros("origin:\n- -1.0\n- 2.0\n- 0.0", &loader).unwrap();
    assert_eq!((&*drawn(&loaded.maze), loaded.frame.centre([2, 0])), ("#####/..##./S...T", [-0.75, 2.25]));
    assert_eq!(drawn(&ros("origin: [-1, 2, 0.0]", &loader.clone().radius(0.5)).unwrap().maze), "#####/#####/S.##T");
    assert!(ros("origin: [-1, 2, 0.00]", &loader.radius(1.0)).unwrap_err().message().contains("within the radius"));
    let turned = ros("origin: [0, 0, 1.5707963267948966]", &Loader::new()).unwrap().frame;
    assert_eq!(turned.cell_at([-0.2, 2.2]), Some([2, 4].into()));
}

#[test]
fn two_readings_that_disagree_are_refused_until_a_colour_is_given() {
    let bytes = encoded(picture("#.#####/#.....#/#oooo.#/#.....#/#.#####", 4));
    let error = read(&bytes).unwrap_err();
    assert!(error.message().contains("several colours (--floor-colour)"), "{error}");
    let told = [Loader::new().floor_colour("white"), Loader::new().wall_colour("black").wall_colour("#ffa500")];
    assert_eq!(told.map(|loader| time(&load(loader, &bytes))), ["49", "49"]);
    assert_eq!(time(&load(Loader::new().threshold(128), &bytes)), "19");
}
