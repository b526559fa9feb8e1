
### Errors in scripts, in pictures and in the use of the program.

## What a script may not have

py-too-long = the script is too long
py-fix-too-long = the limit is 256 KiB
py-too-deep = this is nested too deeply
py-fix-too-deep = the limit is { $most_nesting } levels; give some of the parts names
py-fix-never-changed = put whatever changes into the state, and make a constant with one expression, such as a comprehension; the search itself remembers which states it has visited
py-global = a script can't change a variable outside its function
py-del = a script can't use `del`
py-class = a script can't define a class
py-fix-class = use tuples and functions
py-try = a script can't use `try`
py-fix-try = test first, as with `inside(r, c)` or `in`
py-raise = a script can't use `raise`
py-fix-raise = use `assert`
py-match = a script can't use `match`
py-fix-match = use `if` and `elif`
py-statement = a script can't have this statement
py-fix-statement = keep to assignments, `def`, `if`, `for`, `while`, `return` and `yield`
py-f-string = a script can't have an f-string
py-fix-f-string = take the string from a constant tuple or dict
py-inner-yield = a script can't have `yield` inside an expression
py-fix-inner-yield = give it a line of its own
py-walrus = a script can't have `:=` inside a comprehension
py-fix-walrus = write `for name in [value]`
py-slices = a script can't have a slice among several indices
py-fix-slices = give a number for each
py-expression = a script can't have this expression
py-fix-expression = keep to numbers, strings, tuples, their operators and calls
py-matrix = a script has no `@`
py-fix-matrix = use `*`
py-outside-loop = this is not in a loop
py-fix-outside-loop = use `return` to leave a function
py-outside-function = this is not in a function
py-fix-outside-function = indent it under a `def`
py-empty-yield = this yields nothing
py-fix-empty-yield = give a state after it
py-decorator = a script's function can't have a decorator
py-fix-remove = remove it
py-import = a script can't import `{ $name }`
py-fix-import-math = it has `{ $names }`
py-fix-import-given = import only the names that a script is given, as in `from mazewise import at, move`
py-fix-import-queue = remove it: the search and its queue are ours
py-fix-import = a script can import only `math`, and its given names from `mazewise`
py-change = a script can't change a list, a dict or the map
py-changing-method = a script can't change anything with `{ $name }`
py-two-stars = two parts have a star
py-fix-two-stars = keep one
py-star-parameter = a script's function can't take `**`
py-fix-star-parameter = name each parameter
py-same-parameter = two parameters have this name
py-fix-same-parameter = give each its own
py-lost-return = this function also has `yield`, so what it returns is lost
py-fix-lost-return = write `yield` to make a move, and a bare `return` to stop
py-complex = a script has no complex numbers
py-fix-complex = use a pair `(r, c)`
py-is = a script can use `is` only with None
py-fix-is = use `==` or `!=`
py-method-named = this method takes no named arguments
py-fix-named = give them in order
py-star-argument = a script's call can't have `**`
py-fix-star-argument = name each argument
py-no-method = a script has no `.{ $name }`
py-fix-no-method = it has the methods `{ $methods }`, and math's `{ $math }`
py-comprehension = a script can't have this comprehension
py-fix-comprehension = keep to { $most_clauses } plain clauses
py-recursion = a script can't use recursion
py-fix-recursion = use a `while` loop; `moves` yields only the next states, and the search goes on from them

## Names that a script lacks

py-undefined = `{ $name }` is not defined
py-fix-nearest = did you mean `{ $nearest }`?
py-fix-undefined = give it a value first
py-no-name = a script has no `{ $name }`
py-fix-print = remove it; `solve --explain` shows each state of the route
py-fix-input = the map is already read: use `grid`, `rows`, `columns` and `at(r, c)`
py-fix-search = the search is ours: only `yield` each next state
py-fix-map = write a comprehension, such as `[f(x) for x in items if x]`
py-fix-next = use a `for` loop with `return`, or `min`
py-fix-frozenset = use `set` for a constant, and a sorted tuple or the bits of a number in a state
py-fix-round = write `int(x + 0.5)` for a number from 0
py-fix-pow = write `a ** b`
py-fix-str = take a string from a constant, such as `"0123456789"[n]`
py-fix-math = add `import math` at the top
py-fix-write-out = write it out

## Syntax errors. The English is the parser's own.

py-fix-syntax = a script is Python: check the brackets, the colons and the indents here
py-syntax = { $text }
py-expected = Expected { $expected }, found { $found }
py-stray-symbol = Got unexpected token { $symbol }
py-block-after-statement = Expected an indented block after { $keyword } statement
py-block-after-clause = Expected an indented block after { $keyword } clause
py-block-after-def = Expected an indented block after function definition
py-expected-expression = Expected an expression
py-expected-statement = Expected a statement
py-expected-name = Expected an identifier
py-indent = Unexpected indentation
py-unindent = unindent does not match any outer indentation level
py-open-string = missing closing quote in string literal
py-early-end = unexpected EOF while parsing
py-target = Invalid assignment target
py-one-line = Simple statements must be separated by newlines or semicolons
py-positional-late = Positional argument cannot follow keyword argument
py-token-newline = newline
py-token-indent = indent
py-token-dedent = dedent
py-token-end = end of file
py-token-name = name
py-token-int = int
py-token-float = float
py-token-string = string

## What a script defines, and its states

py-in-state = { $cause }, in the state { $state }
py-time-overflow = the time overflows
py-fix-time-overflow = use smaller costs
py-no-definition = this is not a function
py-fix-no-definition = use `def` or `lambda`
py-no-moves = the script has no `moves`
py-fix-no-moves = add `def moves(r, c):`, and `yield` each next state in it
py-no-start = the script has no `start`
py-fix-no-start = add one, such as `start = find("S")`
py-negative-cost = the cost { $cost } is negative
py-fix-negative-cost = keep costs from 0; put a gain into the state
py-not-function = `{ $name }` is { $function }, and not a function
py-fix-not-function = write `def { $name }({ $fields }):`
py-parameter-count = `{ $name }` takes { $parameters } parameters, but a state has { $fields } fields
py-fix-parameter-count = give it one parameter for each field of the start
py-goal-yields = `goal` has `yield`, so it would always seem true
py-fix-goal-yields = use `return`
py-goal-silent = `goal` returns nothing
py-fix-goal-silent = write `return` before its test
py-moves-returns = `moves` has no `yield`
py-fix-moves-returns = write `yield` in place of `return` for each next state; `return` would stop at the first
py-not-state = { $value } can't be a state, or a part of one
py-fix-state-list = use a tuple: write `(…)` in place of `[…]`, or call `tuple`
py-fix-state-set = keep a set as the bits of a number, or as a sorted tuple of one length
py-fix-state-float = use a whole number: divide with `//`, or round with `int`
py-fix-state = a state is a tuple of whole numbers, booleans, symbols and such tuples
py-state-large = the state is too large
py-fix-state-large = the limit is { $most_leaves } numbers; keep in it only what changes
py-start-not-tuple = the start is { $first }, which is not a tuple
py-fix-start-not-tuple = give the row, the column and any other fields
py-field-count = { $state } is not a state of { $count } fields
py-fix-field-count = a state is always `({ $fields })`; a move is made with `yield`
py-shape = `{ $name }` becomes { $field }, which has another shape than at the start
py-fix-shape = keep each field's type and each tuple's length; for something that is gone, use a value such as (-1, -1)
py-count-earliest = best routes can't be counted or ordered once a move has `earliest`
py-fix-count-earliest = leave out --count and --first

## Calls in a script

py-fix-parameters = it takes `{ $parameters }`
py-too-many = `{ $function }` is given { $count } values, which is too many
py-idle-argument = `{ $function }` has no use for this `{ $name }`
py-bad-arguments = `{ $function }` can't take these
py-fix-bad-arguments = give several values, or one tuple
py-named = `{ $function }` takes no named arguments here
py-lacks = `{ $function }` lacks `{ $name }`
py-foreign-named = a function without its source takes no named arguments
py-fix-foreign = mend the function
py-no-items = `{ $function }` is given no items
py-fix-no-items = add `default=`
py-cannot-take = `{ $function }` can't take { $given }
py-fix-cannot-take = check the number and the types of these

## Faults while a script runs

py-symbol-kind = can't tell what kind of symbol '{ $symbol }' is
py-fix-symbol-kind = test it with `in`
py-value-large = this value is too large, or nested too deeply
py-fix-value-large = keep it to { $most_depth } levels, and to { $most_weight } items in all
py-unhashable = { $value } can't be a key, or be in a set
py-fix-unhashable = use numbers, strings and tuples
py-no-order = { $value } and { $other } have no order
py-fix-no-order = compare two numbers, two strings or two tuples
py-incomparable = these can't be compared
py-fix-incomparable = compare tuples or sets of their items
py-whole-array = a whole array can't be compared
py-fix-whole-array = index it in each of its dimensions
py-zero-step = a step can't be 0
py-fix-zero-step = test it first
py-no-key = the dict has no key { $index }
py-fix-no-key = test with `in` first, or use `.get`
py-index-negative = the index { $index } is below 0
py-index-range = the index { $index } is out of range for { $length } items
py-fix-index = test it first, as with `inside(r, c)`; or use `at(r, c)`, which is "#" off the map
py-overflow = a whole number overflows 64 bits
py-fix-overflow = keep it below 2**63, or split it between two fields
py-zero-division = division by zero
py-fix-zero-division = test the divisor first
py-operands = `{ $sign }` can't take { $left } and { $right }
py-fix-operand-text = turn a symbol into a number with `int` or `ord`
py-fix-operands = check each side
py-negative-shift = a shift by { $other } is negative
py-fix-negative-shift = test the amount first
py-set-xor = a script's sets have no `^`
py-fix-set-xor = write `(a - b) | (b - a)`
py-power = { $base } ** { $exponent } is not a real number that fits
py-fix-power = test the base first
py-not-in = { $item } is not in { $items }
py-fix-not-in = test with `in` first
py-spent-generator = this generator has already been used
py-fix-spent-generator = keep its items with `tuple(…)`, and go through those
py-assertion = this assertion fails
py-fix-assertion = mend the rule, or the assertion
py-unpack = { $value } has { $items } items, for { $names } names
py-fix-unpack = give a name to each
py-unassigned = `{ $name }` has no value yet
py-fix-unassigned = assign it first; a function that assigns a name can't read the top level's of that name
py-in-place = this would change { $left } in place
py-fix-in-place = write it in full, as in `a = a + b`
py-no-attribute = { $object } has no `.{ $name }` that a script can use
py-fix-no-attribute = work it out beforehand, and keep it in a variable
py-not-on-map = the map has no { $symbols }
py-fix-not-on-map = put one on the map, or use `find_all`
py-exp = exp({ $exponent }) overflows
py-fix-exp = keep the exponent below 709
py-nan = a NaN has no place in a sort
py-fix-nan = leave it out
py-sparse-keys = the keys are too far apart to be numbered
py-fix-sparse-keys = this is left to the interpreter

## A value of the wrong type. Each `py-a-` follows "is not".

py-is-not = { $value } is not { $wanted }
py-fix-digit = turn a digit into a number with `int`
py-fix-float = divide with `//`, or round with `int`
py-fix-none = a function that ends without `return` gives None
py-fix-type = check what this expression gives
py-fix-digits = test it first, as with `.isdigit()`
py-a-whole-number = a whole number
py-a-number = a number
py-a-string = a string
py-a-truth = true or false
py-a-collection = a string, a tuple, a list, a set or a dict
py-a-array-index = an array's index
py-a-indexable = something that can be indexed
py-a-sequence = a string, a tuple or a list
py-a-plain-value = a number, a string or a tuple
py-a-time = a time
py-a-start-time = a time to start at
py-a-drawn-thing = a row, a column and a label
py-a-function = a function
py-a-iterable = something that a loop can go through
py-a-code = the code of a symbol
py-a-symbol = one symbol
py-a-numeral = written in digits
py-a-numeral-in-base = written in this base
py-a-sized = something with a length
py-a-pair = a pair
py-a-square = a number with a square root
py-a-container = a container

## Values that Python would not print in full

py-value-range = a range
py-value-function = a function
py-value-generator = a generator
py-value-module = a module
py-value-object = a module or object
py-value-within = { $before }{ $value }{ $after }

## A route through a script

py-route-count = `{ $count }` is not a count
py-fix-route-count = write a repeat as in `right*3`
py-route-long = the route is too long
py-fix-route-long = the limit is ten million moves

## Pictures

draw-no-extension = the name has no extension to tell the kind of picture
draw-extension = a picture can't be saved as `.{ $extension }`
draw-fix-extension = end the name with .svg, .png, .gif or .html
draw-maze-large = a maze of { $rows }×{ $columns } is too large for { $what }, which holds { $cells } cells ({ $side }×{ $side })
draw-route-long = a route of { $taken } steps is too large for { $what }, which holds { $steps } steps
draw-svg = an SVG
draw-gif = a GIF
draw-page = a page
draw-fix-svg = save it as .png or .html
draw-fix-gif = save it as .html or .png
draw-fix-page = save it as .png
draw-no-route = the solution has no route to draw
draw-fix-no-route = get it from `solve`, not `solve_time`

## The use of the program

use-unwritable = can't write { $file }: { $cause }
use-fix-unwritable = check that its folder exists and is writable
use-no-folder = no such folder
use-denied = permission denied
use-is-folder = is a directory
use-not-folder = not a directory
use-disk-full = no storage space
use-read-only = read-only filesystem or storage medium
use-port-taken = address in use
use-no-output = can't write the output: { $cause }
use-fix-no-output = check where it goes
use-unreadable = can't read { $file }: { $cause }
use-fix-unreadable = give a text file
use-searching = searching: { $states } states, { $memory }, { $seconds } s
use-nearest = the nearest that the walker can get to { $target } is { $nearest }
use-convert = `convert` can't write a .{ $other } file
use-fix-convert = it writes a level: use .toml
use-idle-art = --art is for Tiled and LDtk maps, so it changes nothing here
use-near-flags = --beside or --toward
use-map-alone = drawing the map alone, since { $cause }; { $fix }
use-no-way = there is no way { $number }
use-fix-no-way = use 1 to { $count }
use-no-terminal = --play needs a terminal, so this is the still drawing

## The report of `batch`

use-batch-ends = each row of a scenario has its own ends
use-fix-batch-ends = leave out --start and --goal
use-batch-size = line { $line } is for a map { $wide } wide and { $high } high, but this one is { $columns } by { $rows }
use-batch-matched = { $all } rows: { $good } match, { $wrong } differ, { $skipped } skipped
use-batch-answered = { $all } rows: { $good } answered, { $wrong } differ, { $skipped } skipped
use-batch-times = set-up { $setup } ms, search { $search } ms
use-batch-skipped = skipped, since { $cause }
use-batch-water = skipped, since only one end is on water
use-batch-differs = the least time is { $time }, but the file says { $length }
use-batch-no-route = there is no route, but the file says { $length }
use-batch-row = { $file }, line { $line }: { $problem }
