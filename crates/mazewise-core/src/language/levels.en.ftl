
### Errors and notes about levels and maps.

## Words that many errors share

level-did-you-mean = did you mean `{ $nearest }`?
level-use-one-of = use one of `{ $names }`
level-start = start
level-goal = goal
level-the-end = the { $end }
level-not-a = `{ $text }` is not a { $what }
level-kind-slides = kind of slides
level-kind-diagonals = kind of diagonals
level-kind-corners = corner rule
level-kind-shrinks = way to shrink
level-kind-event = kind of event
level-kind-format = format
level-kind-mode = mode
level-clauses = { $one }; { $other }
level-fault-at = { $fault }, at { $cell }
level-fault-for = { $fault }, for `{ $name }`
level-use = use { $what }
level-limit = the limit is { $most }
level-limit-number = the limit is 10^18
level-is-zero = `{ $name }` is 0
level-missing = `{ $key }` is missing
level-fix-agree = make the two agree
level-input-large = the input is too large
level-fix-input-large = the limit is 1 GiB, except for contest mazes
level-unreadable = can't read { $path }: { $cause }
level-fix-path = a path is relative to the file that gives it
level-not-a-file = it is not a file
level-system-cause = { $cause }

## TOML, and the values of keys

level-toml = { $cause }
level-fix-toml = a level is TOML: text goes in quotes, the map between lines of ''', and a title after #
level-fix-backslash = between double quotes a backslash begins an escape: write a path with /, or in single quotes
level-cannot-be = `{ $name }` can't be { $found }
level-cannot-be-this = `{ $name }` can't be this { $kind }
level-use-or-name = use { $what }, or a name from the header
level-want-table = a table, such as `[{ $name }]`
level-unknown-key = unknown key `{ $name }`
level-fix-missing = add it, as in `{ $key } = { $example }`
level-want-list = a list, such as { $example }
level-want-whole = a whole number from 0 to 10^18
level-want-signed = a whole number from -10^18 to 10^18
level-want-small = a small whole number, not negative
level-want-flag = true or false
level-want-text = text in quotes
level-want-direction = "up", "down", "left" or "right"
level-want-counters = a table of counters, such as {"{"} coins = 1 {"}"}
level-want-cell = [row, column] for a cell
level-move-under = move it under { $tables }
level-either = { $one } or { $other }
level-move-up = move it up, above the first `[table]` line

## Level files

level-want-costs = numbers between lines of ''', a line for each row
level-fix-costs = give a cost for each cell of the { $rows }×{ $columns } map
level-costs-rows = `costs` has more rows than the map
level-costs-row = this row of `costs` has { $count } numbers
level-not-cost = `{ $word }` is not a cost
level-fix-not-cost = use a number, or `inf` for a wall
level-want-need = a number for at least that, [low, high], or "all"
level-want-lower-first = [{ $high }, { $low }], with the lower first
level-name-meaningless = `{ $name }` means nothing on this map
level-fix-name-meaningless = give a row and a column, a symbol of a text map, or an object of a Tiled or LDtk map
level-name-absent = nothing on the map is called `{ $name }`
level-name-ambiguous = more than one thing is called `{ $name }`, as at { $one } and { $other }
level-fix-name-ambiguous = give the start's row and column
level-point-off-map = the point { $point } is off the map
level-fix-point-off-map = give x and then y; its corner cells are at { $first } and { $last }
level-near-wall = the { $end } at { $cell } is within the radius of a wall
level-fix-near-wall = move the { $end }, or lower the radius from { $radius }
level-note-radius = a cell within the radius of a wall counts as a wall
level-note-idle-consumed = `consume_keys` has `{ $name }`, but no key or door has that name
level-empty-folder = the folder has no levels
level-fix-empty-folder = give a folder of levels, or of Tiled, LDtk, ROS or text maps; name pictures one by one
level-no-images = this build can't read images
level-fix-no-images = turn on mazewise's `images` feature
level-no-editors = this build can't read Tiled or LDtk maps
level-fix-no-editors = turn on mazewise's `tiled` feature
level-note-rest = this is read as a `rest` maze; if the numbers are its size, add --format map
level-is-problem = this is a problem file, not a level
level-fix-is-problem = give it with --problem, and then the judge's input
level-fix-no-map = name the map, or give this file with --rules
level-backslash = the map's path has a backslash
level-want-drawing = a drawing, or the name of a text map
level-want-picture = the name of a picture
level-want-editor-map = the name of a Tiled or LDtk map
level-want-collection = the name of an LDtk world or a Sokoban collection
level-idle-table = `{ $key }` has no use with this `map`
level-fix-idle-table = remove it, or make `map` { $needed }
level-map-is-level = `map` names another level
level-fix-map-is-level = name that level's map, and share rules with --rules
level-legend-symbol = the legend's `{ $name }` is not one symbol
level-fix-legend-symbol = give each symbol an entry of its own
level-end-as-tile = a start or a goal is not a tile
level-fix-end-as-tile = use floor, and give its cell as the start or goal
level-visit-wall = { $item } is a wall
level-fix-visit-wall = name something that a route can step on
level-want-time = a time, or the least and then the most, such as [40, 60]
level-item-absent = nothing on the map is called { $item }
level-fix-item-absent = name a symbol or an object that is there
level-want-cells = a list of cells or symbols, such as [[0, 0], "S"]
level-cell-off-map = { $cell } is off the map
level-fix-cell-off-map = the map has { $rows } rows and { $columns } columns, counted from 0
level-not-in-counters = `{ $name }` is not in `[counters]`
level-want-consumed = true, false, or a list of names
level-want-patrols = one `[[patrol]]` table for each
level-patrols-many = the patrols are too many or too long
level-fix-patrols-many = the limit is { $patrols } patrols, with { $cells } cells in all
level-beside-script = `{ $name }` has no use beside a script
level-fix-beside-script = remove it, and write the rule in the script
level-is-script = these rules are a script, which makes no maze
level-fix-is-script = use `solve`, `verify`, `check`, `earliest` or `show`; or `Puzzle.load` in Python, or `Game::load` in Rust
level-both-starts = the level has both `start` and `starts`
level-fix-both-starts = keep only one
level-radius = the radius can't be { $radius }
level-want-radius = a length of 0 or more, in the map's own units
level-want-tile = a word such as "wall", or a table such as {"{"} cost = 3 {"}"}
level-want-written = { $text }
level-not-tile = `{ $word }` is not a kind of tile
level-both-keys = `{ $name }` has both `{ $one }` and `{ $other }`
level-fix-both-keys = keep only one of `{ $keys }`
level-want-cost = a number from 0
level-want-beat = 1 for on and 0 for off

## Writing a level

level-write-custom = a level can't say a rule written in Rust
level-fix-write-custom = write the maze before adding the rule
level-write-walled-end = a level can't have its { $end } on a wall, as this maze has at { $cell }
level-fix-write-walled-end = make that cell floor, or move the { $end } (--{ $flag } R,C)
level-write-kinds = the maze has too many kinds of tile
level-fix-write-kinds = a level has one symbol for each kind, and Unicode has about a million
level-write-large = the maze is too large for a level
level-fix-write-large = the limit for a level file is 1 GiB

## Input that is no maze

level-unreadable-kind = the input looks like { $what }, which can't be read
level-no-maze = the input is no maze: it looks like { $what }
level-not-format = { $cause }; for the format `{ $format }`, { $reason }
level-fix-formats = give a contest maze, a level, a text map, a picture, or a Tiled, LDtk, ROS or Moving AI map
level-like-tiff = a TIFF picture
level-like-heic = a HEIC or AVIF picture, or a video
level-like-svg = an SVG picture
level-fix-as-png = save it as PNG, JPEG, GIF or BMP
level-like-pdf = a PDF
level-fix-pdf = save the page as a PNG
level-like-zip = a ZIP archive or an Office file
level-fix-zip = unpack it, or save the sheet as CSV
level-like-gzip = a gzip archive
level-fix-gzip = unpack it
level-like-numpy = a NumPy array
level-fix-numpy = in Python, give it to `Maze.from_array`
level-like-markup = XML or HTML
level-like-world = a Tiled world, which only lists maps
level-fix-world = give its maps one by one, or their folder to `check`
level-like-export = LDtk's simplified export, which has no names for its values
level-fix-export = give the `.ldtk` file
level-like-json = JSON
level-like-yaml = YAML
level-like-scenario = a Moving AI scenario
level-fix-scenario = give it to `batch`, after its map
level-like-pointer = a Git LFS pointer
level-fix-pointer = run `git lfs pull`
level-like-program = a program
level-fix-program = give a maze; to test a program, use `stress`
level-like-path = a path
level-fix-like-path = give the file itself
level-like-toml = TOML or INI
level-like-text = ordinary text
level-lacks-map-tag = it has no <map>
level-lacks-key = it has no `{ $key }`
level-lacks-board = it has no board with a player, boxes and goals
level-has-map = it has a `map`
level-lacks-numbers = it doesn't begin with two numbers
level-lacks-type = it doesn't begin with `type octile`
level-lacks-rows = its lines are words, not rows of cells

## Text maps

level-two-starts = the map has two starts
level-fix-two-starts = keep only one, or make them all entrances with `starts = ["S"]`
level-fix-symbol-absent = put that symbol on the map
level-ragged = the map is ragged: this row has { $count } cells, and others have { $columns }
level-fix-ragged = give each row the same number of cells; spaces don't count, so write floor as `.`
level-fix-shrink-symbol = a `shrink` maze needs its header, such as `9 5`; in a level, add the symbol to `[legend]`
level-fix-symbol = the default symbols are . # S T X % $ a-f A-F and 1-9; say what it is with --wall, --floor, --start-symbol or --goal-symbol, or in a level's `[legend]`
level-map-two-ways = the map can be read in two ways: { $one }; and { $other }
level-fix-map-two-ways = give the flags for the one that is meant
level-outcome-way = with { $flags }, it has { $count } cells of floor, and a way from { $start } to { $goal }
level-outcome-no-way = with { $flags }, it has { $count } cells of floor, and no way from { $start } to { $goal }
level-outcome-inverted = if 0 is the wall, as { $outcome }
level-note-assumed = the map is read as with { $flags }
level-no-floor = with { $flags }, the map has no floor
level-fix-no-floor = say what is what, with --wall and --floor
level-start-on-one = the start is on a 1, which is a wall
level-fix-start-on-one = move it, or add --invert if the zeros are the walls
level-digit = `{ $digit }` means nothing in a map of zeros and ones
level-fix-digit = say what it is, as with --wall 1{ $digit } or --floor { $digit }; a level's `[legend]` can give it a cost
level-gap-symbol = the gap at { $cell } would be an end, but its symbol means a trap, a key, a door or a cost
level-fix-gap-symbol = say what is what, with --start-symbol and --goal-symbol, or --start and --goal
level-note-gap = the { $end } is the gap in the border at { $cell }
level-not-cell = `{ $word }` is not a cell
level-fix-not-cell = a matrix has 0 and 1; from Python, `Maze.from_array` takes costs and other codes
level-empty-cell = this row has an empty cell
level-fix-empty-cell = fill it in
level-note-caption = the words under the map are taken for a caption
level-note-title = the first line is taken for a title, not a row
level-note-size = the numbers above the map are taken for its size
level-even-spaces = each row has as many spaces, which may be cells or not
level-line-of-spaces = a whole row or column is spaces, which may be cells or not
level-fix-spaces = add --floor ' ' if they are floor, or else remove them
level-note-spaces = spaces are floor
level-note-short-rows = short rows are taken to end in floor
level-note-wide-cells = each cell is two characters wide
level-note-fences = the lines are fences between { $rows }×{ $columns } cells

## Moving AI and Sokoban

level-fix-header = the header is four lines: `type octile`, `height H`, `width W` and `map`
level-header-short = the header ends early
level-not-size = `{ $value }` is not a size
level-unknown-type = the type `{ $value }` is unknown
level-header-line = this line isn't part of a Moving AI header
level-header-size = the header lacks a size
level-height = the height is { $height }, but { $count } rows follow
level-width = this row has { $count } cells, but the width is { $width }
level-fix-moving-ai-ends = a Moving AI map has no ends, since S is swamp and T is trees: give --start R,C and --goal R,C
level-fix-moving-ai-symbol = a Moving AI map uses . G S @ O T and W
level-scenario-empty = the scenario is empty
level-fix-scenario-empty = give a Moving AI `.scen` file
level-scenario-no-rows = the scenario has no rows
level-fix-scenario-no-rows = give one for each query
level-scenario-fields = this row has fewer than 9 fields
level-fix-scenario-row = a row is: bucket, map, width, height, start x, start y, goal x, goal y, length
level-scenario-field = `{ $word }` is not { $what }
level-scenario-whole = a whole number from 0
level-scenario-length = a length
level-no-board = there is no Sokoban board
level-fix-no-board = draw its walls with `#`
level-several-boards = the file has { $count } Sokoban levels
level-fix-several-boards = pick one with --level, by its title or its number from 1
level-board-name = the file has no one level called `{ $name }`
level-fix-board-name = give a number from 1 to { $count }, or a title: { $titles }
level-board-symbol = `{ $symbol }` means nothing in a Sokoban level
level-fix-board-symbol = use # @ + $ * . and spaces
level-board-counts = this Sokoban level has { $players } of `@`, { $boxes } of `$` and { $goals } of `.`
level-fix-board-counts = give it one player, and as many boxes as goals; if it is no Sokoban level, add --format map

## Pictures and ROS maps

level-reading-dark = only dark pixels are walls (--threshold 128)
level-reading-grey = dark and grey pixels are walls (--threshold 206)
level-reading-coloured = there are walls of several colours (--floor-colour)
level-reading-trail = a coloured line is a route, not a wall (--wall-colour)
level-reading-inverted = the walls are light on dark (--invert)
level-note-reading = the picture is read as if { $meaning }
level-picture-two-ways = the picture can be read in two ways: { $one }; and { $other }
level-fix-picture-two-ways = give the flag for the one that is meant, with a colour such as `white` or `#ffe0a0` if it takes one
level-if = if { $meaning }, { $outcome }
level-outcome-no-route = there is no route
level-outcome-steps = the route has { $steps } steps
level-not-colour = `{ $text }` is not a colour
level-fix-not-colour = use `#rrggbb`, or { $names }
level-image-damaged = can't read the image: { $cause }
level-fix-image-damaged = save it again, as PNG
level-image-empty = the image is empty
level-fix-image-empty = give it at least one pixel
level-image-large = an image of { $width }×{ $height } pixels is too large
level-fix-image-large = scale it down; the limit is { $most } pixels (20000×20000)
level-image-short = the image declares { $width }×{ $height } pixels, but has only { $bytes } bytes
level-fix-image-short = it may be cut short: save it again
level-animation = the picture is an animation, and its frames differ
level-fix-animation = save the frame that is meant as a PNG
level-note-marks = green and red are taken for marks, so floor; --threshold 128 goes by their brightness
level-note-outside = what lies outside the maze is wall
level-note-way-round = a route may go round the outside of the maze; put the ends in its openings to prevent that
level-note-opening = the { $end } is the opening at { $cell }, by its mark
level-note-mark = the { $end } is the mark at { $cell }
level-doubt-marks = the picture has { $marks }
level-doubt-gaps = the picture has no green or red mark, and its border has { $gaps }
level-green-mark = green mark
level-red-mark = red mark
level-gap = gap
level-found-none = no { $what }
level-found-one = one { $what }, at { $cell }
level-found-several = { $count } { $what }s, at { $cells }
level-fix-picture-ends = { $doubt }: draw one green mark and one red, or give --start R,C and --goal R,C; for light walls, add --invert
level-want-brightness = a brightness from 0 to 255
level-want-positive = 1 or more
level-no-pixels = a cell can't be 0 pixels wide
level-fix-no-pixels = use 1 or more
level-grid-lines = the picture has grid lines in the walls' colour
level-fix-grid-lines = remove them, or give --threshold or --wall-colour
level-buried-mark = a mark is shut in by an outline or a wall
level-fix-buried-mark = remove that, or give --threshold 128 if it is meant
level-stray-colour = the ends aren't plain: there is stray colour, and no way from the gap
level-fix-stray-colour = give --start and --goal
level-ros-flags = a ROS map says for itself how its image is read
level-fix-ros-flags = change `free_thresh` or `negate` in it, or give its image by itself
level-want-resolution = the metres along a pixel, such as 0.05
level-want-origin = [x, y, yaw], such as [-10.0, -10.0, 0.0]
level-want-free = a number from 0 to 1, such as 0.196
level-want-occupied = a number such as 0.65
level-want-bit = 0 or 1
level-want-file = a file's name
level-wrong = `{ $key }` is wrong
level-fix-ros-key = make it { $wanted }
level-note-ros = a cell is { $resolution } m, and times count cells; only what is known to be free is floor
level-note-ros-unknown = this `free_thresh` makes the grey of unknown cells free, as it does in map_server; 0.196 doesn't
level-fix-ros-ends = a ROS map has no ends: give --start-xy X,Y and --goal-xy X,Y in metres
level-yaml = the YAML is damaged: { $cause }
level-fix-yaml = write each line as `key: value`

## Tiled and LDtk

level-note-art-left-out = some art is left out: { $cause }
level-note-no-art = the map has no art to draw
level-note-guess = { $what } from `{ $written }`, { $place }
level-guess-patrols = patrols
level-guess-entrances = the map has no start, so entrances
level-guess-keys = keys
level-guess-doors = doors
level-guess-traps = traps
level-guess-walls = walls
level-guess-one-way = one-way tiles
level-guess-at = at { $cell }
level-guess-cells = on { $cells } cells
level-guess-fences = on { $cells } cells, and as fences on { $edges } edges
level-two-starts-at = the map has two starts, at { $one } and { $other }
level-fix-two-starts-at = select only one, by its `id` or `name`
level-patrol-leaves = the patrol drawn by object { $id } leaves the map
level-fix-patrol-leaves = move its points onto the map
level-note-no-tileset = some tile ids, such as { $gid }, are in no tileset, so they have no properties
level-want-entries = one `[[tiled]]` table for each kind of thing
level-no-selector = this entry selects nothing
level-fix-no-selector = add `layer`, `name`, `class`, `property` or `shapes`
level-want-name = {"{"} { $word } = … {"}"}, or add `named_by` with a property that says it
level-want-nameable = "key", "door", "link" or "to", since the entry has `named_by`
level-want-entry = at least one entry
level-want-property = a name such as "solid", or a table such as {"{"} item = "key" {"}"}
level-json = the JSON is damaged: { $cause }
level-fix-json = save the file again in its editor
level-xml = the XML is damaged: { $cause }
level-fix-xml = save the file again in Tiled
level-fix-damaged = correct it, or save the file again in its editor
level-value-count = { $width }×{ $height } values are declared, but { $count } are stored
level-not-point = `{ $name }` is not [x, y]
level-several-levels = the world has { $count } separate levels
level-fix-several-levels = pick one with --level
level-no-such-level = the world has no level `{ $name }`
level-world-empty = the world is empty
level-fix-world-empty = give it a level with a layer
level-note-laid-out = { $count } levels are laid out as one map; --level NAME reads one
level-contents = the map has { $names }
level-contents-none = the map has no names
level-contents-layers = the layers { $names }
level-contents-objects = the object names { $names }
level-contents-classes = the classes { $names }
level-contents-properties = the properties { $names }
level-contents-terrains = the terrains { $names }
level-editor-large = a map of { $width }×{ $height } tiles is too large
level-fix-editor-large = the limit for a map from an editor is { $most } tiles
level-note-no-walls = nothing is obviously a wall; { $contents }
level-idle-entry = nothing on the map fits this entry
level-idle-everywhere = nothing on any of the maps fits this entry
level-fix-idle-everywhere = correct it, or remove it
level-doubt-start = `{ $written }` fits { $count } cells, and { $contents }
level-fix-editor-ends = give --start and --goal, as R,C or an object's name, or `[[tiled]]` entries in a level; { $doubt }
level-layers-large = the map is too large, at this layer of { $width }×{ $height } tiles
level-fix-layers-large = the limit is { $most } tiles in all layers together
level-encoding = the encoding `{ $name }` is unknown
level-compression = the compression `{ $name }` is unknown
level-tile-count = { $width }×{ $height } tiles are declared, but { $count } are stored
level-tile-excess = { $width }×{ $height } tiles are declared, but more are stored
level-tile-data = the tile data is damaged: { $cause }
level-wrong-tag = this is a <{ $found }>, not a <{ $tag }>
level-fix-wrong-tag = give a Tiled { $tag }
level-empty-template = the template has no object
level-orientation = the map is { $name }
level-fix-orientation = only orthogonal maps can be read, since a maze is a square grid
level-fix-map-empty = draw something on it
level-note-infinite = the map is infinite, and its top left cell is [0, 0] (x { $x }, y { $y } in Tiled)
level-not-points = `points` is not a list of x,y
level-note-project = classes have their defaults from { $file }
level-too-deep = the file is nested too deeply
level-fix-too-deep = the limit is { $most } levels
level-attribute = `{ $attribute }` can't be "{ $text }"
level-lacks-attribute = this { $tag } lacks `{ $attribute }`
level-not-tile-id = `{ $word }` is not a tile id
level-fix-not-tile-id = use a whole number, or 0 for no tile

## A maze's cells, tiles and settings

level-cell-count = { $count } cells were given for a map of { $rows }×{ $columns }
level-fix-cell-count = give { $count }
level-costs-many-rows = the costs have too many rows
level-costs-few-rows = the costs have too few rows
level-costs-row-length = row { $row } of the costs has the wrong length
level-off-map = { $what } { $cell } is off the map, which has { $rows ->
        [one] { $rows } row
       *[other] { $rows } rows
    } and { $columns ->
        [one] { $columns } column
       *[other] { $columns } columns
    }
level-fix-off-map = cells are [row, column], from 0
level-fix-off-map-swapped = cells are [row, column], from 0: are the two swapped?
level-a-tile = a tile
level-an-edit = an edit at
level-patrol-cell = patrol { $number }'s cell
level-end-on-wall = the { $end } { $cell } is on a wall
level-fix-end-on-wall = choose a floor cell; cells are [row, column], from 0
level-lock-names = the map has { $count } key and door names
level-lock-items = the map has { $count } keys and doors
level-fix-lock-items = the limit with `consume_keys` is { $most }
level-block-on-start-at = a block stands on the start, at { $cell }
level-fix-block-on-start-at = choose another start
level-no-start = the maze has no start
level-fix-no-start = put an S on the map, or set `start` (--start R,C)
level-no-goal = the maze has no goal
level-fix-no-goal = put a T on the map, set `goal` (--goal R,C), or ask for `needs` or `collect_keys`
level-deadline = `deadline` is { $time }
level-fix-negative = use a number from 0
level-fix-range = use a number from 0 to 10^18
level-fix-deadline-fraction = use a whole number; only `diagonals = "octile"` and real costs allow a fraction
level-fix-zero = use a whole number from 1
level-too-large = `{ $name }` is too large
level-pulse-length = a pulse has { $count } entries
level-fix-pulse-length = give it 1 to { $most } entries, such as [1, 1, 0]
level-cost = a cost is { $cost }
level-fix-cost = use a number from 0, or `inf` for a wall
level-name-length = a { $what } name has { $length } characters
level-fix-name-length = give it 1 to { $most }
level-key-or-door = key or door
level-link = link
level-plate = plate
level-block = block
level-counter = counter
level-not-direction = `{ $action }` is not a direction
level-fix-not-direction = use `up`, `down`, `left` or `right`
level-wall-property = a wall has another property
level-fix-wall-property = remove it, or make the tile floor
level-tile-number = a tile has a number that is too large
level-size-count = `sizes` has { $count } entries
level-fix-size-count = give 1 to { $most }, such as [3, 1]
level-size = a body size is { $size }
level-fix-size = use 1 to { $most }
level-size-order = the sizes { $sizes } don't decrease
level-fix-size-order = list each once, largest first
level-no-every = the body has several sizes but no `every`
level-fix-no-every = set `every`, the ticks for each size
level-slow-shrinking = the body takes too long to shrink
level-fix-slow-shrinking = the limit for all stages together is 4×10^18
level-finish-size = `finish_size` is { $size }, but the body never gets below { $smallest }
level-fix-finish-size = raise it, or add a smaller size
level-no-turning = the walker has a facing, but nothing says how long a turn takes
level-fix-no-turning = set `turning_ticks`
level-patrol-empty = patrol { $number } has an empty path
level-fix-patrol-empty = give it at least one cell
level-needs-small-body = `{ $key }` needs a body of size 1
level-fix-climbs = remove `climbs`, or the larger sizes
level-fix-needs-small-body = remove it, or the larger sizes
level-clash = { $fractions } clash with { $what }, which counts whole ticks
level-key-clash = `{ $key }` counts whole ticks, which clashes with { $fractions }
level-clash-sizes = a second body size
level-clash-shield = a shield
level-clash-patrol = a patrol
level-clash-pulse = a pulse
level-octile = octile diagonals
level-real-costs = real costs (such as { $cost }, at { $cell })
level-fix-octile = use `diagonals = "tick"`
level-fix-real-costs = use whole costs, up to 10^9
level-shield-ticks = the map has a shield, but nothing says how long it lasts
level-fix-shield-ticks = in a level file, add a `[shield]` table with `ticks = 3`, say; in code, set `shield_ticks`
level-not-bare = a { $what } is on a cell that isn't bare
level-fix-not-bare = keep to floor, a start or a goal, with no property but `cost`, `fence`, `plate` and `block`
level-link-cells = the link `{ $name }` is on { $cells }
level-link-one-cell = only one cell
level-link-many-cells = { $count } cells
level-fix-link-cells = put each name on two cells; for a way with no return, use `to = [row, column]`
level-leads-to = a tile leads to { $cell }, which { $trouble }
level-leads-off-map = is off the map
level-leads-to-wall = is a wall
level-leads-to-itself = is its own cell
level-fix-leads-to = choose another floor cell; cells are [row, column], from 0
level-block-on-start = a block stands on the start
level-fix-block-on-start = move the block, or the start
level-blocks-many = there is one block too many

## Counters

level-counters-many = the level has { $count } counters
level-counter-fault = the counter `{ $name }` { $what }
level-counter-large = has a number that is too large
level-counter-plates = counts blocks on plates
level-fix-counter-plates = remove it from `[counters]`: plates make their own
level-counter-bounds = has a `max` of { $max }, below its `min` of { $min }
level-fix-counter-bounds = raise `max`, or lower `min`
level-counter-start = starts at { $start }, and { $range }
level-fix-counter-start = change `start`, or widen `min` and `max`
level-counter-pace = has a pace of 0
level-fix-counter-pace = use a whole number from 1; to move faster, raise the level's `pace`
level-counter-fades = fades by whole ticks, which clashes with { $fractions }
level-range-between = may be only { $min } to { $max }
level-range-from = may be no less than { $min }
level-no-counter = there is no counter `{ $name }`
level-fix-no-counter = add `{ $name } = 0` under `[counters]`
level-fix-counter-nearest = did you mean `{ $nearest }`? Or add `{ $name } = 0` under `[counters]`
level-fix-counter-known = use one of `{ $names }`. Or add `{ $name } = 0` under `[counters]`
level-changes-plates = a tile changes `{ $name }`, which counts blocks on plates
level-fix-changes-plates = give it a counter of its own
level-sets-outside = a tile sets `{ $name }` to { $value }, but it { $range }
level-fix-sets-outside = change the value, or widen the counter's `min` and `max`
level-adds-for-ever = a tile can add to `{ $name }` without end
level-fix-adds-for-ever = give the tile `once = true`, or the counter a `max`: `{ $name } = {"{"} max = 9 {"}"}`
level-toggles-outside = a tile toggles `{ $name }` between 0 and 1, but it { $range }
level-fix-toggles-outside = widen the counter's `min` and `max`

## Solving

level-nothing-beside = the walker can't stand on any cell beside { $cell }
level-fix-nothing-beside = choose a goal at the edge of what is solid, or use `toward` to get as near as may be
level-free-cycles = the best routes can't be counted or put in order, since some go round cells that cost 0
level-fix-free-cycles = give those cells a cost above 0
level-field-wall = the field has no time on the wall at { $cell }
level-fix-field-wall = use `solve` on the maze
level-start-fraction = a start's time is a fraction, but the maze's rules count ticks
level-fix-start-fraction = use whole times
level-no-goals = there is no goal
level-fix-no-goals = give at least one cell, with its value
level-end-value = a { $what } is { $time }, at { $cell }
level-start-time = start's time
level-goal-value = goal's value
