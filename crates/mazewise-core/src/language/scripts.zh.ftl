
### Errors in scripts, in pictures and in the use of the program.

## What a script may not have

py-too-long = 脚本太长
py-fix-too-long = 上限是 256 KiB
py-too-deep = 这里嵌套得太深
py-fix-too-deep = 最多嵌套 { $most_nesting } 层；请把其中几部分先存入变量
py-fix-never-changed = 请把会变化的东西都放进状态，常量用一个表达式（例如推导式）一次建好；搜索会自己记住访问过哪些状态
py-global = 脚本不能修改函数外的变量
py-del = 脚本不能使用 `del`
py-class = 脚本不能定义类
py-fix-class = 请改用元组和函数
py-try = 脚本不能使用 `try`
py-fix-try = 请先判断，例如用 `inside(r, c)` 或 `in`
py-raise = 脚本不能使用 `raise`
py-fix-raise = 请改用 `assert`
py-match = 脚本不能使用 `match`
py-fix-match = 请改用 `if` 和 `elif`
py-statement = 脚本不支持这种语句
py-fix-statement = 请只使用赋值、`def`、`if`、`for`、`while`、`return` 和 `yield`
py-f-string = 脚本不支持 f-string
py-fix-f-string = 请从常量元组或字典中取出字符串
py-inner-yield = `yield` 不能写在表达式里
py-fix-inner-yield = 请让它单独占一行
py-walrus = 推导式里不能使用 `:=`
py-fix-walrus = 请写成 `for name in [value]`
py-slices = 有多个下标时不能使用切片
py-fix-slices = 每个下标请给出一个数
py-expression = 脚本不支持这种表达式
py-fix-expression = 请只使用数、字符串、元组，以及它们的运算和函数调用
py-matrix = 脚本不支持 `@`
py-fix-matrix = 请改用 `*`
py-outside-loop = 这条语句不在循环里
py-fix-outside-loop = 要退出函数，请用 `return`
py-outside-function = 这条语句不在函数里
py-fix-outside-function = 请把它缩进到某个 `def` 之下
py-empty-yield = 这个 `yield` 没有产生任何东西
py-fix-empty-yield = 请在它后面写一个状态
py-decorator = 脚本里的函数不能有装饰器
py-fix-remove = 请把它删去
py-import = 脚本不能导入 `{ $name }`
py-fix-import-math = 可用的名字有 `{ $names }`
py-fix-import-given = 只能导入脚本本来就有的名字，例如 `from mazewise import at, move`
py-fix-import-queue = 请把它删去：搜索和队列由 mazewise 负责
py-fix-import = 脚本只能导入 `math`，或从 `mazewise` 导入它本来就有的名字
py-change = 脚本不能修改列表、字典或地图
py-changing-method = 脚本不能用 `{ $name }` 修改任何东西
py-two-stars = 有两项带星号
py-fix-two-stars = 请只保留一个
py-star-parameter = 脚本里的函数不能有 `**` 参数
py-fix-star-parameter = 请逐个写出参数
py-same-parameter = 有两个参数都叫这个名字
py-fix-same-parameter = 请给它们起不同的名字
py-lost-return = 这个函数里还有 `yield`，所以它的返回值会被丢掉
py-fix-lost-return = 请用 `yield` 产生移动，用不带值的 `return` 结束
py-complex = 脚本不支持复数
py-fix-complex = 请改用二元组 `(r, c)`
py-is = 脚本里的 `is` 只能与 None 比较
py-fix-is = 请改用 `==` 或 `!=`
py-method-named = 这个方法不接受关键字参数
py-fix-named = 请按顺序给出参数，不写名字
py-star-argument = 脚本里的调用不能使用 `**`
py-fix-star-argument = 请逐个写出参数及其名字
py-no-method = 脚本里没有 `.{ $name }`
py-fix-no-method = 可用的方法有 `{ $methods }`，math 中有 `{ $math }`
py-comprehension = 脚本不支持这个推导式
py-fix-comprehension = 最多只能有 { $most_clauses } 个普通子句
py-recursion = 脚本不能使用递归
py-fix-recursion = 请改用 `while` 循环；`moves` 只需产生下一步的状态，搜索会从它们继续

## Names that a script lacks

py-undefined = `{ $name }` 没有定义
py-fix-nearest = 是想写 `{ $nearest }` 吗？
py-fix-undefined = 请先给它赋值
py-no-name = 脚本里没有 `{ $name }`
py-fix-print = 请把它删去；`solve --explain` 会显示路线上的每个状态
py-fix-input = 地图已经读入：请使用 `grid`、`rows`、`columns` 和 `at(r, c)`
py-fix-search = 搜索由 mazewise 负责：只需用 `yield` 产生每个后继状态
py-fix-map = 请写成推导式，例如 `[f(x) for x in items if x]`
py-fix-next = 请改用带 `return` 的 `for` 循环，或者用 `min`
py-fix-frozenset = 常量请用 `set`；在状态里请用排好序的元组，或一个整数的二进制位
py-fix-round = 对非负数可以写 `int(x + 0.5)`
py-fix-pow = 请写成 `a ** b`
py-fix-str = 请从常量中取出字符串，例如 `"0123456789"[n]`
py-fix-math = 请在开头加上 `import math`
py-fix-write-out = 请自己写出它的计算过程

## Syntax errors. The English is the parser's own.

py-fix-syntax = 脚本是 Python 代码：请检查这里的括号、冒号和缩进
py-syntax = 语法错误：{ $text }
py-expected = 这里应是 { $expected }，却遇到了 { $found }
py-stray-symbol = 无法识别字符 `{ $symbol }`（代码里的标点要用半角）
py-block-after-statement = { $keyword } 语句之后应有缩进的代码块
py-block-after-clause = { $keyword } 子句之后应有缩进的代码块
py-block-after-def = 函数定义之后应有缩进的代码块
py-expected-expression = 这里应是一个表达式
py-expected-statement = 这里应是一条语句
py-expected-name = 这里应是一个名字
py-indent = 这里不应缩进
py-unindent = 这一行的缩进与外面任何一层都对不齐
py-open-string = 字符串缺少结尾的引号
py-early-end = 脚本还没写完就结束了
py-target = 不能给它赋值
py-one-line = 语句之间要用换行或分号隔开
py-positional-late = 位置参数不能写在关键字参数之后
py-token-newline = <换行>
py-token-indent = <缩进>
py-token-dedent = <缩进结束>
py-token-end = <文件结尾>
py-token-name = <名字>
py-token-int = <整数>
py-token-float = <小数>
py-token-string = <字符串>

## What a script defines, and its states

py-in-state = { $cause }，当时的状态是 { $state }
py-time-overflow = 时间溢出了
py-fix-time-overflow = 请使用更小的代价
py-no-definition = 这不是函数
py-fix-no-definition = 请使用 `def` 或 `lambda`
py-no-moves = 脚本没有定义 `moves`
py-fix-no-moves = 请加上 `def moves(r, c):`，并在其中用 `yield` 产生每个后继状态
py-no-start = 脚本没有定义 `start`
py-fix-no-start = 请加上它，例如 `start = find("S")`
py-negative-cost = 代价 { $cost } 是负数
py-fix-negative-cost = 代价不能小于 0；收益请放进状态
py-not-function = `{ $name }` 是 { $function }，不是函数
py-fix-not-function = 请写成 `def { $name }({ $fields }):`
py-parameter-count = `{ $name }` 有 { $parameters } 个参数，但状态有 { $fields } 个字段
py-fix-parameter-count = 起点的每个字段都应对应一个参数
py-goal-yields = `goal` 里有 `yield`，所以它的结果总会被当成真
py-fix-goal-yields = 请改用 `return`
py-goal-silent = `goal` 没有返回值
py-fix-goal-silent = 请在判断条件前写上 `return`
py-moves-returns = `moves` 里没有 `yield`
py-fix-moves-returns = 每个后继状态请用 `yield` 而不是 `return` 给出；`return` 给出第一个就结束了
py-not-state = { $value } 不能作为状态或状态的一部分
py-fix-state-list = 请改用元组：把 `[…]` 写成 `(…)`，或调用 `tuple`
py-fix-state-set = 请用一个整数的二进制位，或长度固定、排好序的元组来表示集合
py-fix-state-float = 请使用整数：用 `//` 做除法，或用 `int` 取整
py-fix-state = 状态是由整数、布尔值、字符或这类元组构成的元组
py-state-large = 状态太大
py-fix-state-large = 最多含 { $most_leaves } 个数；请只保留会变化的东西
py-start-not-tuple = 起点是 { $first }，不是元组
py-fix-start-not-tuple = 请给出行、列和其他字段
py-field-count = { $state } 不是含 { $count } 个字段的状态
py-fix-field-count = 状态总是 `({ $fields })`；移动要用 `yield` 产生
py-shape = `{ $name }` 变成了 { $field }，结构与起点的不同
py-fix-shape = 每个字段的类型和每个元组的长度都不能变；已经消失的东西可以用 (-1, -1) 这样的值表示
py-count-earliest = 有带 `earliest` 的移动时，无法对最优路线计数或排序
py-fix-count-earliest = 请去掉 --count 和 --first

## Calls in a script

py-fix-parameters = 它的参数是 `{ $parameters }`
py-too-many = 传给 `{ $function }` 的值有 { $count } 个，太多了
py-idle-argument = 传给 `{ $function }` 的这个 `{ $name }` 是多余的
py-bad-arguments = `{ $function }` 不能接受这些参数
py-fix-bad-arguments = 请给出多个值，或一个元组
py-named = `{ $function }` 在这里不接受关键字参数
py-lacks = `{ $function }` 缺少参数 `{ $name }`
py-foreign-named = 找不到源码的函数不接受关键字参数
py-fix-foreign = 请修正这个函数
py-no-items = 传给 `{ $function }` 的序列是空的
py-fix-no-items = 请加上 `default=`
py-cannot-take = `{ $function }` 不能接受参数 { $given }
py-fix-cannot-take = 请检查参数的个数和类型

## Faults while a script runs

py-symbol-kind = 无法判断 '{ $symbol }' 是哪一类字符
py-fix-symbol-kind = 请用 `in` 判断
py-value-large = 这个值太大，或嵌套得太深
py-fix-value-large = 最多嵌套 { $most_depth } 层，总共最多 { $most_weight } 个元素
py-unhashable = { $value } 不能作为字典的键，也不能放进集合
py-fix-unhashable = 请使用数、字符串和元组
py-no-order = { $value } 和 { $other } 不能比较大小
py-fix-no-order = 请比较两个数、两个字符串或两个元组
py-incomparable = 这两个值不能比较
py-fix-incomparable = 请把它们的元素转成元组或集合再比较
py-whole-array = 不能比较整个数组
py-fix-whole-array = 请给每一维都写上下标
py-zero-step = 步长不能是 0
py-fix-zero-step = 请先判断步长
py-no-key = 字典里没有键 { $index }
py-fix-no-key = 请先用 `in` 判断，或改用 `.get`
py-index-negative = 下标 { $index } 小于 0
py-index-range = 下标 { $index } 越界：只有 { $length } 个元素
py-fix-index = 请先判断，例如用 `inside(r, c)`；或改用 `at(r, c)`，它在地图外返回 "#"
py-overflow = 整数超出了 64 位
py-fix-overflow = 请让它小于 2**63，或把它拆成两个字段
py-zero-division = 除数是 0
py-fix-zero-division = 请先判断除数
py-operands = `{ $sign }` 不能用于 { $left } 和 { $right }
py-fix-operand-text = 请用 `int` 或 `ord` 把字符转成数
py-fix-operands = 请检查运算符两边的值
py-negative-shift = 移位的位数 { $other } 是负数
py-fix-negative-shift = 请先判断位数
py-set-xor = 脚本里的集合不支持 `^`
py-fix-set-xor = 请写成 `(a - b) | (b - a)`
py-power = { $base } ** { $exponent } 不是实数，或者太大
py-fix-power = 请先判断底数
py-not-in = { $item } 不在 { $items } 中
py-fix-not-in = 请先用 `in` 判断
py-spent-generator = 这个生成器已经用过了
py-fix-spent-generator = 请用 `tuple(…)` 存下它的元素，再遍历这个元组
py-assertion = 这个断言不成立
py-fix-assertion = 请修正规则或断言
py-unpack = { $value } 有 { $items } 个元素，却要赋给 { $names } 个变量
py-fix-unpack = 每个元素应对应一个变量
py-unassigned = `{ $name }` 还没有值
py-fix-unassigned = 请先给它赋值；函数里一旦给某个名字赋值，就读不到同名的全局变量
py-in-place = 这会原地修改 { $left }
py-fix-in-place = 请写成完整形式，例如 `a = a + b`
py-no-attribute = { $object } 没有脚本可用的 `.{ $name }`
py-fix-no-attribute = 请事先算好，存入变量
py-not-on-map = 地图上没有 { $symbols }
py-fix-not-on-map = 请在地图上放一个，或改用 `find_all`
py-exp = exp({ $exponent }) 溢出了
py-fix-exp = 请让指数小于 709
py-nan = NaN 不能参与排序
py-fix-nan = 请把它去掉
py-sparse-keys = 这些键相距太远，无法编号
py-fix-sparse-keys = 这部分改为解释执行

## A value of the wrong type. Each `py-a-` follows "is not".

py-is-not = { $value } 不是{ $wanted }
py-fix-digit = 请用 `int` 把数字字符转成数
py-fix-float = 请用 `//` 做除法，或用 `int` 取整
py-fix-none = 函数结束时如果没有执行 `return`，结果就是 None
py-fix-type = 请检查这个表达式的结果
py-fix-digits = 请先判断，例如用 `.isdigit()`
py-a-whole-number = 整数
py-a-number = 数
py-a-string = 字符串
py-a-truth = 真或假
py-a-collection = 字符串、元组、列表、集合或字典
py-a-array-index = 数组的下标
py-a-indexable = 可以取下标的值
py-a-sequence = 字符串、元组或列表
py-a-plain-value = 数、字符串或元组
py-a-time = 有效的时间
py-a-start-time = 有效的出发时刻
py-a-drawn-thing = 由行、列和标签构成的元组
py-a-function = 函数
py-a-iterable = 可以遍历的值
py-a-code = 字符的编码
py-a-symbol = 单个字符
py-a-numeral = 用数字写成的整数
py-a-numeral-in-base = 这种进制下的整数
py-a-sized = 有长度的值
py-a-pair = 二元组
py-a-square = 可以开平方的数
py-a-container = 容器

## Values that Python would not print in full

py-value-range = <range 对象>
py-value-function = <函数>
py-value-generator = <生成器>
py-value-module = <模块>
py-value-object = <模块或对象>
py-value-within = { $before }{ $value }{ $after }

## A route through a script

py-route-count = `{ $count }` 不是重复次数
py-fix-route-count = 重复请写成 `right*3` 这样
py-route-long = 路线太长
py-fix-route-long = 上限是一千万步

## Pictures

draw-no-extension = 文件名没有扩展名，无法确定图片格式
draw-extension = 图片不能保存为 `.{ $extension }`
draw-fix-extension = 文件名请以 .svg、.png、.gif 或 .html 结尾
draw-maze-large = { $rows }×{ $columns } 的迷宫太大，{ $what }最多容纳 { $cells } 格（{ $side }×{ $side }）
draw-route-long = { $taken } 步的路线太长，{ $what }最多容纳 { $steps } 步
draw-svg = SVG 图片
draw-gif = GIF 动画
draw-page = 网页
draw-fix-svg = 请保存为 .png 或 .html
draw-fix-gif = 请保存为 .html 或 .png
draw-fix-page = 请保存为 .png
draw-no-route = 这个结果里没有可画的路线
draw-fix-no-route = 请用 `solve` 而不是 `solve_time` 求解

## The use of the program

use-unwritable = 无法写入 { $file }：{ $cause }
use-fix-unwritable = 请检查它所在的文件夹是否存在、是否可写
use-no-folder = 文件夹不存在
use-denied = 没有权限
use-is-folder = 这是一个文件夹
use-not-folder = 路径中有一段不是文件夹
use-disk-full = 磁盘空间不足
use-read-only = 磁盘是只读的
use-port-taken = 端口已被占用
use-no-output = 无法写出结果：{ $cause }
use-fix-no-output = 请检查输出被重定向到了哪里
use-unreadable = 无法读取 { $file }：{ $cause }
use-fix-unreadable = 请给出一个文本文件
use-searching = 搜索中：{ $states } 个状态，{ $memory }，{ $seconds } 秒
use-nearest = 角色能到达的离 { $target } 最近的位置是 { $nearest }
use-convert = `convert` 不能写出 .{ $other } 文件
use-fix-convert = 它写出的是关卡：请使用 .toml
use-idle-art = --art 只用于 Tiled 和 LDtk 地图，在这里不起作用
use-near-flags = --beside 或 --toward
use-map-alone = 只画出地图，因为{ $cause }；{ $fix }
use-no-way = 没有第 { $number } 种走法
use-fix-no-way = 请使用 1 到 { $count }
use-no-terminal = --play 需要终端，所以这里只画出静态图

## The report of `batch`

use-batch-ends = 场景文件的每一行都有自己的起点和终点
use-fix-batch-ends = 请去掉 --start 和 --goal
use-batch-size = 第 { $line } 行对应的地图宽 { $wide }、高 { $high }，但这张地图宽 { $columns }、高 { $rows }
use-batch-matched = 共 { $all } 行：{ $good } 行一致，{ $wrong } 行不一致，{ $skipped } 行跳过
use-batch-answered = 共 { $all } 行：{ $good } 行已求解，{ $wrong } 行不一致，{ $skipped } 行跳过
use-batch-times = 预处理 { $setup } 毫秒，搜索 { $search } 毫秒
use-batch-skipped = 已跳过，因为{ $cause }
use-batch-water = 已跳过，因为只有一端在水上
use-batch-differs = 最短用时是 { $time }，但文件里写的是 { $length }
use-batch-no-route = 没有路线，但文件里写的是 { $length }
use-batch-row = { $file } 第 { $line } 行：{ $problem }
