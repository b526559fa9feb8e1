
### Problem files, judges' inputs and test sets.

## Problem files

problem-is-level = this is a level, not a problem file
problem-fix-is-level = remove `map`, and add an `[input]` table
problem-stray = `{ $symbol }` is not in `symbols`
problem-fix-stray = add it there
problem-symbols = `symbols` must have each of the input's symbols once, in ASCII
problem-fix-symbols = write them in a row, such as ".#ST"
problem-counts = this is not a count
problem-fix-counts = give how many there are, or the least and the most
problem-meaningless = the symbol `{ $symbol }` has no meaning
problem-fix-meaningless = add it to `[legend]`, or give a program with --reference
problem-seconds = this is not a time limit
problem-fix-seconds = give some seconds, such as 1 or 0.5
problem-no-size = the header doesn't give the size
problem-fix-no-size = name `rows` and `columns` in `header`, or `n` alone for a square
problem-name = a number can't be called `{ $name }`
problem-fix-name = give each a word of its own, with spaces between
problem-side = this side is too long
problem-fix-side = the limit for a map is { $most }
problem-count = this count isn't known when it is needed
problem-fix-count = give a number, or the name of one that comes earlier in `header` or `footer`
problem-queries = a second list is of queries
problem-fix-queries = keep `queries = true` on only one
problem-idle = `{ $key }` has no use beside a script
problem-fix-idle = remove it, and write the rule in the script
problem-sum = this is neither a number nor a name from the input
problem-fix-sum = give such as 2 or "k"
problem-bounds = these are not the least and the most
problem-fix-bounds = give such as [1, 100] or [0, "rows - 1"], with only +, - and *; `holds` takes other conditions
problem-template = this text has a blank that can't be filled in
problem-fix-template = the blanks here are { $names }, and a number may be part of a sum
problem-modulo = the modulus is 0
problem-fix-modulo = give such as 1000000007
problem-script-order = a script's moves are in the order in which it yields them
problem-fix-script-order = write `first = true`, and yield them in this order
problem-order = this is not an order of moves
problem-fix-order = the moves are { $moves }; `moves` can rename them
problem-moves = these are not the names of moves
problem-fix-moves = give four letters for up, down, left and right, such as "NSWE"; or a table from each move to its word
problem-no-scripts = this build can't run scripts
problem-fix-no-scripts = turn on the `scripts` feature
problem-too-hard = a maze within these bounds has more states than fit in the judge's memory
problem-fix-too-hard = say in `counts` how many of each symbol there may be, or lower --max-size

## A judge's input

input-rows = rows
input-columns = columns
input-off-map = `{ $name }` is { $value }, which is off the map
input-fix-off-map = the { $lines } here are { $least } to { $most }
input-number = `{ $name }` is { $value }, and then { $cause }
input-fix-number = correct this number; the problem's rules use it in `{ $sum }`
input-ragged = row { $row } has { $length } cells, but the first has { $size }
input-json = this is not a grid in JSON
input-fix-json = write such as `[[0,1],[0,0]]` or `["S.","#T"]`, with double quotes
input-cell = `{ $word }` is neither a whole number nor one of the problem's symbols
input-fix-cell = correct this cell
input-negative = a cell can't cost { $word }
input-fix-negative = if it means something else, write the rules as a script
input-digits = `{ $word }` is one number, but this problem's cells are single symbols
input-fix-digits = put spaces between its digits; or for numbers, give their bounds in `[input]`, as in `cells = [1, 99]`

## Questions that a script can't answer

script-map-large = a map of { $rows }×{ $columns } is too large
script-fix-map-large = the limit for a script is 2^30 cells
script-none = this level has no script
script-fix-none = add `script = "game.py"`, or read it as a maze
script-lacks-goal = the script has no `goal`
script-fix-lacks-goal = add `def goal({ $fields }):`, which returns whether a state finishes
script-no-place = a state doesn't begin with { $count } whole numbers
script-fix-no-place = put the walker's place first, with a field for each dimension
script-circle = a circle of moves that cost nothing lies on a best route
script-fix-circle = give one of them a cost, or leave out --count and --first
script-no-cell = a state has no cell to draw
script-fix-no-cell = make its first two fields the walker's row and column

## Test sets, and mistakes

gen-judge = judge
gen-left-out = no `{ $family }` maze was found for this problem, so that family is left out
gen-exists = { $file } is already there
gen-fix-exists = remove it, or give another name
gen-needs-checker = any best route is right, so the judge needs a checker of your own; with `first` in the problem, it needs none
gen-needs-statement = write the statement in problem_statement/problem.en.tex
gen-needs-solution = write the statement in problem_statement/problem.en.tex, and put a solution in submissions/accepted
mistake-late-mark = marking a state as seen only when it leaves the queue, so that it is queued once for every best route to it: mark it when it joins
mistake-overflow = a number type that is too small: it fails once the answer no longer fits in { $bits } bits, as { $answer } doesn't, so use a wider one

## Flags

use-this-command = this command
use-end-flags = --start or --goal
use-reading-flag = a flag for reading a maze
use-first-order = an order after --first
use-two-starts = --start is given more than once
use-fix-two-starts = keep one; only `earliest` takes several
use-named-start = one of several starts is a name
use-fix-named-start = give each as R,C
use-temporary = can't write a temporary file: { $cause }
use-fix-temporary = free some space for temporary files

## Conditions and words in a problem's input

problem-condition = this is not a comparison of the input's numbers
problem-fix-condition = write such as "rows * columns <= 100000" or "a != c or b != d"
input-word = `{ $name }` can't be `{ $word }`
input-fix-word = it is one of { $words }
stress-smaller = no maze of size { $size } was found that keeps to the problem; the largest here is { $largest }
