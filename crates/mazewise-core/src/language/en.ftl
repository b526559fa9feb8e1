### English. Every table has the same messages, and each message the same arguments.

## Names

cell-in-tiled = { $cell } (x { $x }, y { $y } in Tiled)
key = key { $name }
door = door { $name }
ticks = { $count ->
    [one] { $count } tick
   *[other] { $count } ticks
}
walker = the walker
body = the { $size }×{ $size } body
goal = the goal
wall = the wall at { $cell }
finish = finishing
up = up
down = down
left = left
right = right
diagonal = { $upright } and { $sideways }
action-straight = { $direction }
action-diagonal = { $upright }-{ $sideways }
action-wait = wait
action-rest = rest
action-go = go
action-stay = stay
link-by-noun = { $name }
need-at-least = { $counter } at { $low } or more
need-exactly = { $counter } at exactly { $low }
need-between = { $counter } from { $low } to { $high }
thing-at = { $thing } at { $cell }
both = { $one } and { $other }
listed = { $one }, { $other }
verbatim = { $text }
danger-trap = the trap at { $cell }
danger-pulse = the pulse at { $cell }
danger-timed = the timed trap at { $cell }
danger-fire = the fire at { $cell }
danger-patrol = patrol { $number }

## Events, each of which follows "the walker"

event-starts = starts
event-starts-large = starts as { $size }×{ $size }
event-waits = waits { $duration }
event-waits-to-finish = waits { $duration } to be small enough to finish
event-waits-to-fit = waits { $duration } to shrink: at { $size }×{ $size } there is no room to go on
event-waits-for = waits { $duration } for { $danger } to clear
event-waits-to-fade = waits { $duration } for a counter to fade
event-waits-to-time = waits { $duration } to time what lies ahead
event-rests = rests for { $duration }
event-shrinks = shrinks to { $size }×{ $size }
event-takes-shield = picks up a shield for { $duration }
event-crosses-trap = crosses a trap under its shield
event-crosses = crosses { $danger } under its shield
event-last-shielded = { $event }, which then runs out
event-takes-key = picks up { $key }
event-opens = opens { $door }
event-unlocks = opens { $door }, using up a key
event-charges = fills its energy
event-climbs = climbs a wall
event-turns = turns to face { $direction }
event-slides = slides to { $cell }
event-is-carried = is carried to { $cell }
event-takes-link = takes the { $link } to { $cell }
event-gains = gains { $amount }: { $counter } is now { $value }
event-loses = loses { $amount }: { $counter } is now { $value }
event-toggles = pulls the lever: { $counter } is now { $value }
event-weighs = changes the load on the plates: { $counter } is now { $value }
event-passes-gate = passes a gate that needs { $need }
event-pushes = pushes a block to { $cell }
event-crumbles = leaves the floor at { $cell } to crumble
event-finishes = finishes
event-script-starts = starts: { $fields }
event-script-moves = { $name }: { $fields }
event-script-plain = { $name }
script-reaches = the walker can get to { $count } of the map's { $cells } cells, and no state on them is a goal
script-nearest = the nearest that the walker gets to the goal at { $goal } is { $cell }, at time { $time }
script-on-goal = the walker gets to { $goal } at time { $time }, but never in a state that is a goal
script-no-goal = no state that can be reached is a goal
script-refused = at time { $time }, in the state { $fields }, there is no move `{ $name }`; the moves are `{ $names }`
script-over = at time { $time }, in the state { $fields }, there are no more moves, so `{ $name }` is not allowed
script-unfinished = the route ends at time { $time } in the state { $fields }, which is not a goal
script-stuck = stuck at time { $time }: no goal can be reached from { $fields }
script-no-start = the script has no start
script-fix-no-start = add one to `starts`
script-unexpected = the level expects a best time from { $least } to { $most }
script-growing = `{ $field }` kept growing, and had reached { $value }; if it has no bound, cap it with `min` or take it out of the state
script-flag = { $flag } has no use with a script
script-fix-flag = leave it out; the script has the start, the moves and the goal
slip-field = the field `{ $name }`
slip-number = the number `{ $name }`
slip-taken-more = taking { $what } for one more than it is
slip-taken-less = taking { $what } for one less than it is

## Violations

refused-move = at time { $time }, `{ $action }` from { $from } to { $to }: { $cause }
refused-move-off-map = at time { $time }, `{ $action }` from { $from }: { $cause }
refused-stay = at time { $time }, `{ $action }` at { $from }: { $cause }
obstacle-no-diagonals = this maze has no diagonal moves
obstacle-no-rest = a rest needs `shrinks = "rest"` and a size left
obstacle-no-waiting = this maze has no waiting
obstacle-edge = { $body } would leave the map
obstacle-wall = { $body } would hit the wall at { $cell }
obstacle-wall-no-climbs = { $body } would hit the wall at { $cell }, with no climbs left
obstacle-door = the walker has no key for { $door } at { $cell }
obstacle-corner = { $body } doesn't fit past the corner
obstacle-one-way = the one-way tile at { $cell } doesn't allow that direction
obstacle-fence = a fence is in the way
obstacle-gate = the gate at { $cell } needs { $need }, and it is at { $has }
obstacle-toll = the tile at { $cell } would take { $counter } from { $has } to below its least, { $min }
obstacle-crumbled = the floor at { $cell } has crumbled
obstacle-block = the block at { $cell } can't be pushed that way
obstacle-circle = the walker would go round for ever through { $cell }
obstacle-energy = the walker has no energy left
obstacle-on = { $body } would be on { $danger } without a shield
obstacle-hit = { $body } would be hit by { $danger } without a shield
obstacle-meet = { $body } would meet { $danger } without a shield
obstacle-pass-through = { $body } would pass through { $danger } without a shield
obstacle-custom = a custom rule forbids it
obstacle-overflow = the time would be too large to count exactly
ended = at time { $time }, the route ends on { $cell }, { $lack }
lack-goal = which is not a goal
lack-key = without { $key }
lack-need = but finishing needs { $need }, and it is at { $has }
lack-size = at size { $size }, but must finish at size { $most } or less
lack-time = past the deadline of { $deadline }

## Why there is no route

reason-none = no single change was found that opens the way
reason-given-up = the search for a change that opens the way was cut short
reason-walled-end = There is no route, since the end at { $cell } is a wall.
reason-deadline = the best time is { $time } and the deadline { $deadline }
reason-door = { $trouble }; without that door, the best time is { $time }
reason-shield = the shield needs { $needs } and has { $has }
reason-energy = the energy needs a capacity of { $needs } and has { $has }
reason-climbs = the walker needs { $needs ->
    [one] { $needs } climb
   *[other] { $needs } climbs
} over walls and has { $has }
reason-size = only a body of size { $fits } fits, and this one gets no smaller than { $smallest }
reason-blocked = { $thing } blocks the way; without it, the best time is { $time }
reason-need = { $asker } needs { $need }, and the walker misses that by { $miss }
reason-toll = the walker needs { $counter } of { $needs } and has { $has }
reason-fire = the fire is too quick: `fire_every` needs to be { $needs } and is { $has }
reason-no-waiting = the walker would have to wait; if it could, the best time is { $time }
snag-gate = the gate at { $cell }
snag-one-way = the one-way tile at { $cell }
snag-fence = the fence at { $cell }
snag-crumble = the crumbling floor at { $cell }
snag-block = the block at { $cell }
snag-slide = the slide at { $cell }
snag-toll = the toll at { $cell }
snag-jump = the one-way link at { $cell }
key-not-on-map = the map has no { $key } for { $door }
key-none-left = no key is left for { $door }
key-too-far = { $key } is too far out of the way for { $door }
key-stops-block = a block has to pass { $door }, and blocks can't enter doors
key-behind-door = { $key } lies behind { $door }
key-out-of-reach = { $key } can't be reached, and opens { $door }
key-unknown = { $door } blocks the way

## Soft-locks

stuck = stuck at time { $time } on { $cell }, after `{ $action }`: the walker { $deeds }
stuck-at-start = stuck at time { $time } on { $cell }, after the start: the walker { $deeds }
stuck-no-way-back = can't get back
stuck-left-with = is left with { $gauges }
left-shield = shield { $left }
left-energy = energy { $left }
left-climbs = climbs { $left }

## What else the checker finds

thing-pickup = { $name } pickup
thing-lever = { $name } lever
thing-object = object
thing-room = a room of { $cells ->
    [one] 1 cell
   *[other] { $cells } cells
  }
thing-named = { $thing } `{ $name }`
flaw-time = the best time is { $time }, but { $least } to { $most } is expected
flaw-bypass = `{ $name }` can be skipped: a route that never steps on it takes { $time }
flaw-missing = `{ $name }` must be visited, but it isn't on the map, and a route takes { $time } without it
flaw-out-of-reach = everything is expected to be in reach, but { $count ->
    [one] 1 thing isn't
   *[other] { $count } things aren't
  }
flaw-no-walls = no walls were found, so the whole map is floor; say what they are in a `[[tiled]]` entry
flaw-no-goal = the map has no goal; if that is meant, add `reach_all = true` to `[expect]`
flaw-edge-room = { $cells ->
    [one] the cell at { $cell }, on the map's edge, is
   *[other] the { $cells } cells at { $cell }, on the map's edge, are
} out of reach; if they are only scenery, add one to `at` in `[accept]`
flaw-keyless-door = the door `{ $name }` at { $cell } has no key
flaw-with-nearest = { $flaw }; the nearest name is `{ $name }`
flaw-dead-entrance = the level can't be finished
from-entrance = from the entrance at { $cell }, { $finding }
piece-plate = the plate at { $cell }

## A picture's caption

caption-best = The best route takes { $duration }.
caption-valid = This route is valid, and takes { $duration }.
caption-invalid = This route is invalid: { $violation }.
caption-softlock = A soft-lock: { $softlock }.
caption-finding = Not as expected: { $finding }.
caption-no-route = There is no route.
caption-no-route-because = There is no route: { $reason }.
caption-reach-stopped = { $caption } The search for what can be reached stopped.
caption-stopped = The search stopped at a limit, so nothing is proved.
caption-range = The walker's range, with the earliest time at each cell.
caption-range-by = The walker's range by time { $time }, with the earliest time at each cell.
caption-to-go = The time to go from each cell, from none (faint) to { $duration } (strong).
caption-map = A maze of { $rows }×{ $columns } cells.
caption-remarked = { $remark } { $caption }
caption-no-softlock = There is no soft-lock.
caption-no-hard-softlock = There is no soft-lock, unless losing counts (--strict).
caption-as-expected = The level is all that it expects.

## A picture's legend

sign-start = start
sign-goal = goal
sign-route = route
sign-shielded = shielded
sign-wait = wait
sign-body = body
sign-fault = where it fails
sign-obstacle = what is in the way
sign-heat = best first move, and time to go
sign-reached = can be reached
sign-stuck = stuck here
sign-lost = out of reach by then
sign-target = object that must be in reach
sign-floor = floor
sign-wall = wall
sign-cost = slow floor
sign-trap = trap
sign-pulse = pulse
sign-timed = timed trap
sign-fire = fire
sign-burning = reached by the fire
sign-ice = ice
sign-conveyor = conveyor
sign-one-way = one way
sign-fence = fence
sign-crumble = crumbling floor
sign-hole = crumbled
sign-block = block
sign-portal = one-way link
sign-link = link { $name }
sign-turn = turn
sign-gate = needs { $name }
sign-gain = gives { $name }
sign-toll = takes { $name }
sign-lever = lever { $name }
sign-plate = plate { $name }
sign-patrol = patrol
sign-shield = shield
sign-charger = charger

## Notes on the map

note-wait = wait { $ticks }
note-rest = rest { $ticks }
note-shrink = { $size }×{ $size } at time { $time }
square = { $size }×{ $size }

## The walker's state

field-time = time
field-cell = cell
field-size = size
field-shield = shield
field-energy = energy
field-climbs = climbs
field-facing = facing
field-counter = { $name }
field-keys = keys
none = none
latest-event = At { $time }, the walker { $event }.

## The terminal's picture

text-scaled = Scaled to fit: each cell here is { $rows }×{ $columns } of the maze's, and :: is partly wall.
text-cropped = Cropped to follow the walker.
text-more = ({ $count } more)

## The page's own labels. It is given every message that begins `page-`, so these take no arguments.

page-first = Go to the start (Home)
page-back = Step back (←)
page-play = Play or pause (Space)
page-forward = Step forward (→)
page-last = Go to the end (End)
page-speed = Speed (↑ ↓)
page-scrub = Time
page-in = Zoom in (+)
page-out = Zoom out (−)
page-fit = Fit the map (0)
page-overlay = Earliest arrival
page-overlay-stopped = Earliest arrival: the search stopped at a limit
page-earliest = earliest
page-never = out of reach
page-ramp = earliest arrival, from early to late
page-awaited = not reached yet
page-working = Working…
page-events = Events
page-earlier = Earlier events
page-later = Later events
page-legend = Legend
page-help = Space plays, ← → step, [ ] jump between events, ↑ ↓ set the speed, + − 0 zoom, Shift and arrows pan, A shows the earliest arrival.
page-no-script = This page needs JavaScript.
page-help-map = + − 0 zoom, and Shift and arrows pan.
page-scale = time to go
page-undo = Undo (Z)
page-redo = Redo (Y)
page-restart = Restart (R)
page-hint = Hint
page-hint-tip = Show the next best move (H)
page-rest = Play the rest
page-rest-tip = Play out a best way to finish (P)
page-copy = Copy route
page-copied = Copied. Give it to `mazewise verify --route`.
page-route = Your route
page-start = Start
page-choices = Moves
page-unstick = Undo to just before it
page-searching = Still searching…
page-findings = What `check` finds
page-quality = How good the puzzle is
page-broken = The last save is broken, so this is the level before it.
page-gone = `mazewise play` has ended. Run it again, and open its new address.
page-play-help = Arrows or WASD move, and so does a click or a tap. Space waits, 1 to 9 pick a move, Z undoes, Y redoes, R restarts, H hints, P plays the rest, + − 0 zoom.

## Errors in a contest maze, a judge's input or a route

error-no-file = can't read the input: there is no such file
error-unreadable = can't read the input: { $cause }
fix-file = check the file's name and permissions
error-empty = the input is empty
fix-empty = give a contest maze, a level or a map
error-binary = the input is binary data, not text
fix-binary = save text as UTF-8, or as UTF-16 with a byte order mark; save an image as PNG
error-not-utf8 = these bytes are not UTF-8
fix-not-utf8 = save the file again as UTF-8; it may be in GBK or another local encoding
error-carriage-return = a line ends in a bare carriage return
fix-carriage-return = save the file with LF or CRLF line endings
error-titles = there is more than one line above the header
fix-titles = keep at most a title line
error-header-short = the header lacks a number
fix-header = the header is two whole numbers, the size and then the ticks, such as `5 3`
error-header-long = the header has more than two numbers
fix-header-long = put each row on a line of its own
error-header-extra = there is more on this line than the header's numbers
fix-header-extra = the header is `{ $names }`, and each row has a line of its own
error-number-missing = the input ends before the number `{ $name }`
fix-number = the problem has the number `{ $name }` here
error-not-whole = `{ $word }` is not a whole number
error-negative = { $word } is negative
fix-negative = use a whole number from 0
error-number-large = { $word } is too large
fix-number-large = the limit is 10^18
error-wide-digits = `{ $word }` is not in plain digits
fix-wide-digits = type it again with half-width digits, 0 to 9
error-map-empty = the map is empty
fix-map-empty = give it at least one row and one column
error-map-large = a map of { $rows }×{ $columns } is too large
fix-map-large = the limit is { $side } a side and { $cells } cells ({ $square }×{ $square })
error-rows-missing = the header promises { $size } rows, but the input has { $rows }
fix-rows-missing = add the missing rows, or correct the header
error-rows-extra = there is more after the { $size } rows that the header promises
fix-rows-extra = remove it, or correct the first number
error-input-extra = there is more after the last case
fix-input-extra = remove it, or correct the numbers above
error-row-length = row { $row } has { $length } cells, but the header says { $size }
fix-row-length = give each row { $size } cells
error-symbol = unknown symbol `{ $symbol }`
error-symbol-foreign = `{ $symbol }` doesn't belong in a `{ $format }` maze
error-symbol-mixed = `{ $symbol }` is mixed with `.` and `#`
fix-symbol = `shrink` uses + and *; `traps` uses . # X and %; `rest` uses . # S and T
fix-problem-symbol = this problem uses { $symbols }
error-second-end = a second `{ $symbol }`
fix-second-start = a map has one start
error-no-symbol = this case has no `{ $symbol }`
fix-no-symbol = put one `{ $symbol }` on its map
error-unpaired = this case has { $count } of `{ $symbol }`
fix-unpaired = each `{ $symbol }` leads to one other, so there are two or none
error-missing-end = this `rest` maze has no `{ $symbol }`
fix-rest-ends = a `rest` maze has one S and one T
error-shrink-small = a `shrink` maze needs a size of at least 3
fix-shrink-small = its walker starts in row 3, column 3
error-repeat = `*{ $word }` is not a repeat
fix-repeat = write a whole number, as in `up*3`
error-action = `{ $word }` is not an action
fix-action = use one of `{ $actions }` (letters are U, D, L, R and W)
fix-action-nearest = did you mean `{ $nearest }`? (letters are U, D, L, R and W)
error-played = the moves so far are not allowed: { $violation }
fix-played = give only moves that the rules allow
error-problem = `{ $name }` is neither a problem nor a file
fix-problem = use one of `{ $names }`, or a problem file
error-no-maze = no maze of size { $size } keeps to this problem
fix-no-maze = give a larger size, or check the problem's bounds and counts
error-family = this problem has no `{ $name }` family
fix-family = use one of `{ $names }`

## Slips in a problem file's rules. Each follows "your answers match".

slip-forgets = a visited flag that forgets { $what }, which forbids coming back in another state
slip-one-more = a limit that is one too generous: { $what }
slip-one-less = a limit that is one too strict: { $what }
slip-ignores = taking `{ $symbols }` for plain floor
slip-keys = the keys held
slip-shield = the shield that is left
slip-energy = the moves left before a refill
slip-climbs = the walls that may be crossed
slip-counters = the counters
slip-counter = the counter `{ $name }`
slip-facing = the direction faced
slip-size = the body's size
slip-time = the time
slip-deadline = the deadline
slip-shrinking = the time to shrink
slip-fire = when the fire arrives

## Mistakes that `stress` names. Each follows "your answers match".

mistake-any-size = finishing at any size, when the body must be 1×1 at the goal
mistake-rest-room = a rest that is refused for lack of room, when resting needs none
mistake-never-waits = a walker that never waits
mistake-shrinks-early = a body that shrinks one tick early: its size is taken at arrival, or its footprint is checked at the old cell
mistake-covers-goal = a goal that counts once the body covers it, when the centre must reach it
mistake-finishes-small = a body that must be 1×1 at the goal, when any size will do
mistake-whole-wait = a wait that always costs a whole k, when it need only last until the body shrinks
mistake-misses-five = a search that misses n = 5, where the start is the goal
mistake-shrinks-late = a body that shrinks one tick late
mistake-overhangs = a body that may hang over the edge of the map
mistake-one-flag = one visited flag a cell, which forbids coming back with a shield
mistake-two-flags = two visited flags a cell, shielded or not, which forbid coming back with more shield
mistake-shield-short = a shield that is one step short
mistake-shields-add = shields that add up, when a pickup should reset the shield to K
mistake-traps-open = traps that never block, as when an unshielded trap is taken for a pickup
mistake-shield-long = a shield that lasts one step too long
mistake-only-forward = a walker that only moves right and down
mistake-hangs-at-five = hanging or crashing at n = 5, where the start is the goal: test for the goal on leaving the queue
mistake-waits-for-ever = waiting for ever at 1×1, which queues every cell again at each tick: wait only while the body can shrink
mistake-unmarked-shield = no visited check while shielded, which tries all of up to 4^K walks: keep the most shield seen at each cell
mistake-zero = printing 0 when there is no route
mistake-hangs = a search that hangs or gives no answer when there is no route
mistake-infinity = printing a large number, your "infinity", when there is no route
mistake-one-more = an answer that is always one too many, as when cells are counted in place of steps
mistake-one-less = an answer that is always one too few
mistake-extra-output = the right answer with extra output: remove prompts, debugging and `system("pause")`
mistake-letter-case = the right answer in the wrong letter case
mistake-carried-over = something left over from an earlier case, since each case alone is right: clear the queue and the visited flags
mistake-first-case = stopping after the first case: read cases in a loop
mistake-stack = recursion that is too deep for the stack: use a queue, or a stack of your own. Most judges give as much stack as memory, which on Windows is `g++ -Wl,--stack,268435456`
mistake-memory = more memory than the limit: mark a state as visited when it joins the queue, and check the sizes of arrays

## The report of `stress`

doing-testing = testing, size { $size }
doing-reducing = reducing, size { $size }
doing-timing = timing, size { $size }
doing-naming = looking for a known mistake, size { $size }
stress-right = right on { $count ->
    [one] { $count } maze
   *[other] { $count } mazes
}
stress-passed = passed: { $right } up to size { $size }, with --seed { $seed }
stress-slowest = The slowest run took { $seconds } s, of { $limit } s allowed.
stress-no-route-left-out = Mazes with no route are tried only with --no-route.
stress-size = size { $size }
stress-size-reduced = size { $found }, reduced to size { $size }
stress-wrong = wrong: { $right }, then wrong at { $size }
stress-crash = crash: { $right }, then crashed at { $size }
stress-timeout = timeout: { $right }, too slow at { $size } (the limit is { $limit } s)
stress-memory = memory: { $right }, then over { $megabytes } MB at { $size }
stress-endless = { $verdict }: { $right }, then an endless loop at { $size }
stress-expected = expected: { $answer }
stress-yours = yours:    { $answer }
stress-no-route = { $answer } (there is no route)
stress-nothing = nothing
stress-ended = It ended with { $status }
stress-mistake = Your answers match { $mistake }.
stress-saved = The maze is saved in { $file }
stress-unsaved = can't write { $file }; name a file with --save
stress-repeat = To repeat this run: { $command }
stress-no-memory = there isn't enough free memory to solve a maze
stress-fix-no-memory = lower --max-size
growth = Its time grows { $law } with { $what }: { $quick } s at { $low }, and { $slow } s at { $high }.
growth-size = the size
growth-number = { $name }
growth-exponential = exponentially
growth-power = to about the power { $power }
advice-endless = So small a maze takes no time: look for a loop that never ends, a state that is queued again and again, or a depth-first search that unmarks cells and so tries every path.
advice-slow-start = If it is slow to start, raise --time-limit. Otherwise look for an endless loop, such as one that misses the end of the input.
advice-timeout = To go on checking its answers, raise --time-limit or lower --max-size.
advice-alone = The right number is there, but a judge wants it alone: no prompts, debugging or leading space.
advice-streams = It must read standard input and print to standard output, not use files.
reference-failed = the reference program crashed or took a minute on: { $input }
reference-fix = mend it, or make the problem file's bounds say what the statement promises
run-source = { $name } is source code, not a program
run-fix-source = compile it with `{ $compile }`, then end the command with `-- { $command }`
run-missing = can't run { $name }: not found
run-failed = can't run { $name }: { $cause }
run-fix-words = no shell is used, so give the program and its arguments as separate words, without quotes
run-fix-interpreter = name the interpreter too: `-- { $command }`
run-fix-folder = for a program in this folder, write `{ $command }`
run-fix-missing = check its name and folder, and that it has been compiled
run-fix-program = give a compiled program, or an interpreter and a script, such as `-- { $python } a.py`

## The other commands

label-error = error
label-help = help
note = note: { $text }
error-at = { $cause } (line { $line }, column { $column })
rules-shrink = `shrink` rules (大胖子走迷宫): the body goes from 5×5 to 3×3 to 1×1 by the clock
rules-traps = `traps` rules (迷宫与陷阱): a shield protects for the next K steps
rules-rest = `rest` rules: the body shrinks by resting and must finish as 1×1; the contest's 大胖子走迷宫 differs, and uses + and *
no-case = the input has no case { $case }
fix-no-case = it has { $count }
first-case = this is the first of { $count } cases; --case N takes another
every-cell = this problem has an answer for each cell, and so no one route
fix-every-cell = leave out --json and --explain, or draw it with `show --to-go`
square-header = `n` is both sides of a square map; for a map of n by m, write `header = "rows columns"`
cells-from-one = Cells are (row, column), counted from 1 as in the statement.
cells-from-zero = Cells are [row, column], counted from 0.
route = route: { $route }
route-abridged = { $first } … { $last } (--json has all of it)
nearest-is-start = the nearest that the walker gets is { $cell }, where it starts
nearest-by = the nearest that the walker gets is { $cell }, by: { $route }
stopped = stopped, so nothing is proved
best-routes = best routes: { $count }; cells on them: { $cells }
stopped-time = stopped at the time limit, so nothing is proved; raise --time-limit
stopped-memory = stopped at the memory limit, so nothing is proved; raise --memory-limit
stopped-range = stopped because the time grew too large to count exactly; lower the costs
verify-best = valid, and no route is quicker
verify-slower = valid, but { $slower } slower than the best, which takes { $best }
verify-stopped = valid; the search for the best ended with `{ $status }`
verify-invalid = invalid: { $violation }
gen-wrote = wrote { $count } tests to { $folder }, with --seed { $seed }
gen-seed = made with --seed { $seed }
gen-size = this problem has no maze of size { $size }
gen-fix-size = its sizes are at least { $least } and at most { $most }
gen-folder = can't use the folder { $folder }: { $cause }
gen-tests = { $folder } already holds tests, such as { $file }
gen-fix-folder = name a new or empty folder in a place that is writable
check-best = best time { $time }
check-no-route = can't be finished
check-no-goal = it has no goal
check-in-reach = it has no goal, and the walker can always get back to its start
check-softlocks = { $best }, but it has { $count ->
    [one] a soft-lock
   *[other] { $count } ways into a soft-lock
}
check-unmet = { $best }, but it isn't what it expects
check-denied = { $best }; a warning fails it
check-stopped = { $best }; the rest of the check { $stopped }
check-warning = warning: { $warning }
check-unreached = never reached: { $thing }
check-more = and { $count } more; --json lists all
check-not-quickest = the first way may not be the quickest
check-other-ways = there may be other ways
check-eased = as --eased asks, soft-locks were judged without pulses, patrols, timed traps, fire or a limit on energy
check-best-of = best time { $time }, and a route from each of { $count } entrances
check-no-route-from-each = can't be finished from every entrance
check-in-reach-of-entrance = it has no goal, and the walker can always get to an entrance
check-numbered = { $number }. { $finding }
check-summary = checked { $count }: { $passed } passed, { $failed } failed
check-summary-known = , { $count } with only known findings
check-summary-stopped = , { $count } stopped at a limit
check-summary-unreadable = , { $count } couldn't be read
check-summary-more = { $summary }; { $more }
check-skipped = skipped { $count ->
    [one] 1 other file
   *[other] { $count } other files
}
check-idle-entry = the entry at line { $line } of the rules selects nothing here
check-known = { $count ->
    [one] 1 finding is
   *[other] { $count } findings are
} in the baseline
baseline-saved = saved { $count } findings to { $file }
baseline-mended = { $count } of the baseline's findings are gone; save it again so that they can't come back
error-baseline = this is not a baseline of `check`
fix-baseline = name a file that --save-baseline wrote, or a new one for it to write
quality-routes = best routes: { $count }
quality-uncounted = the best routes weren't counted: { $why }
quality-all-needed = no piece can be removed without changing the best time
quality-none-yet = no spare piece was found, but not all were tried
quality-spare = each of these can be removed without changing the best time:
quality-some-spare = each of these can be removed without changing the best time, and not all were tried:

## Playing a level

error-listen = can't listen on that port: { $cause }
fix-listen = leave out --port, and a free one is chosen
play-serving = the page follows each save; Ctrl-C ends it
play-no-browser = no browser could be opened, so open that address yourself
play-forbidden = Use the whole address that `mazewise play` printed.
play-move = { $name }{ $more }
play-open = Can still finish, at time { $time }. Moves to go: { $count }.
play-way-back = There is no goal. Can still get back to a start, at time { $time }. Moves to go: { $count }.
play-at-start = There is no goal, so this says whether the walker can get back to a start. It is on one.
play-too-late = the deadline, { $deadline }, is now too near
play-finished = Finished at time { $time }. The best is { $best }.
play-finished-best = Finished at time { $time }, which is the best.
play-no-route = There is no route from this start.
play-stuck = Can't finish since move { $number }: { $how }
play-hint = Best move: { $name }
