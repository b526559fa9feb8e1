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
need-at-least = { $counter } at { $low } or more
need-exactly = { $counter } at exactly { $low }
need-between = { $counter } from { $low } to { $high }
thing-at = { $thing } at { $cell }
both = { $one } and { $other }
listed = { $one }, { $other }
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
event-takes-key = picks up { $key }
event-opens = opens { $door }
event-unlocks = opens { $door }, using up a key
event-charges = fills its energy
event-climbs = climbs a wall
event-turns = turns to face { $direction }
event-slides = slides to { $cell }
event-is-carried = is carried to { $cell }
event-takes-link = takes the stairs { $name } to { $cell }
event-gains = gains { $amount }: { $counter } is now { $value }
event-loses = loses { $amount }: { $counter } is now { $value }
event-toggles = pulls the lever: { $counter } is now { $value }
event-weighs = changes the load on the plates: { $counter } is now { $value }
event-passes-gate = passes a gate that needs { $need }
event-pushes = pushes a block to { $cell }
event-crumbles = leaves the floor at { $cell } to crumble
event-finishes = finishes

## Violations. An action is spelled as in a route, in every language.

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
key-not-on-map = the map has no { $key } for { $door }
key-none-left = no key is left for { $door }
key-too-far = { $key } is too far out of the way for { $door }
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
flaw-merged-keys = the keys and doors { $names } were given one name, so any of those keys opens any of those doors
flaw-keyless-door = the door `{ $name }` at { $cell } has no key
flaw-with-nearest = { $flaw }; the nearest name is `{ $name }`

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
caption-to-go = The time to go from each cell, from none (blue) to { $duration } (orange).
caption-map = A maze of { $rows }×{ $columns } cells.

## A picture's legend

sign-start = start
sign-goal = goal
sign-route = route
sign-shielded = shielded
sign-wait = wait
sign-body = body
sign-fault = where it fails
sign-heat = best first move, and time to go
sign-reached = can be reached
sign-stuck = stuck here
sign-lost = out of reach by then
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
page-overlay-no-start = Earliest arrival: there is no start
page-earliest = earliest
page-never = out of reach
page-events = Events
page-earlier = Earlier events
page-later = Later events
page-legend = Legend
page-help = Space plays, ← → step, [ ] jump between events, ↑ ↓ set the speed, + − 0 zoom, Shift and arrows pan, A shows the earliest arrival.
page-no-script = This replay needs JavaScript.
