
### Errors and notes about levels and maps.

## Words that many errors share

level-did-you-mean = 是想写 `{ $nearest }` 吗？
level-use-one-of = 请使用 `{ $names }` 之一
level-start = 起点
level-goal = 终点
level-the-end = { $end }
level-not-a = `{ $text }` 不是有效的{ $what }
level-kind-slides = 滑行方式
level-kind-diagonals = 斜走方式
level-kind-corners = 拐角规则
level-kind-shrinks = 缩小方式
level-kind-event = 事件类型
level-kind-format = 格式
level-kind-mode = 模式
level-clauses = { $one }；{ $other }
level-fault-at = { $fault }（位于 { $cell }）
level-fault-for = { $fault }（见 `{ $name }`）
level-use = 这里应填：{ $what }
level-limit = 上限是 { $most }
level-limit-number = 上限是 10^18
level-is-zero = `{ $name }` 是 0
level-missing = 缺少 `{ $key }`
level-fix-agree = 请让两者一致
level-input-large = 输入太大
level-fix-input-large = 除竞赛迷宫外，上限是 1 GiB
level-unreadable = 无法读取 `{ $path }`：{ $cause }
level-fix-path = 路径是相对于写有它的那个文件而言的
level-not-a-file = 它不是文件
level-system-cause = { $kind ->
        [NotFound] 文件不存在
        [PermissionDenied] 没有权限
        [IsADirectory] 它是文件夹
       *[other] 系统报告 { $cause }
    }

## TOML, and the values of keys

level-toml = { $kind ->
        [duplicate-key] 这个键重复了
        [key-with-no-value] 这个键后面缺少 `=` 和值
        [missing-value] 缺少值
        [missing-value-for-key] 这个键缺少值
        [string-values-must-be-quoted] 文本必须放在引号里
        [missing-opening-quote] 缺少开头的引号
        [invalid-basic-string] 双引号里的文本没有结束，或含有不允许的字符
        [invalid-literal-string] 单引号里的文本没有结束，或含有不允许的字符
        [invalid-multi-line-basic-string] 多行文本缺少结尾的 `"""`，或含有不允许的字符
        [invalid-multi-line-literal-string] 多行文本缺少结尾的 `'''`，或含有不允许的字符
        [missing-escaped-value] 反斜杠后面不是有效的转义
        [too-few-unicode-value-digits] 转义中的十六进制数字不够
        [unclosed-array] 列表缺少结尾的 `]`
        [unclosed-table] 表名缺少结尾的 `]`
        [unclosed-array-table] 表名缺少结尾的 `]]`
        [unclosed-inline-table] 表缺少结尾的 `{"}"}`
        [missing-comma-between-array-elements] 列表的两项之间缺少逗号
        [missing-comma-between-key-value-pairs] 表的两项之间缺少逗号
        [missing-assignment-between-key-value-pairs] 键和值之间缺少 `=`
        [extra-comma-in-array] 列表里多了一个逗号
        [extra-comma-in-inline-table] 表里多了一个逗号
        [invalid-unquoted-key] 含有符号或汉字的键必须放在引号里
        [unquoted-keys-cannot-be-empty] 这里缺少键名
        [unexpected-key-or-value] 这一行后面有多余的内容
        [unexpected-leading-zero] 数字不能以 0 开头
        [invalid-boolean] 这不是 `true` 或 `false`，而文本必须放在引号里
        [invalid-float] 这不是数，而文本必须放在引号里
       *[other] TOML 语法有误：{ $cause }
    }
level-fix-toml = 关卡是 TOML 文件：文本放在引号里，地图放在两行 `'''` 之间，标题写在 `#` 之后
level-fix-backslash = 双引号里的反斜杠表示转义：请用 `/` 写路径，或改用单引号
level-cannot-be = `{ $name }` 不能是 `{ $found }`
level-cannot-be-this = `{ $name }` 不能是{ $kind ->
        [string] 这段文本
        [array] 这个列表
        [table] 这个表
        [integer] 这个整数
        [float] 这个小数
        [datetime] 这个日期
       *[other] 这个 `{ $kind }`
    }
level-use-or-name = 这里应填：{ $what }；也可以填 `header` 中的名字
level-want-table = 一个表，例如 `[{ $name }]`
level-unknown-key = 未知的键 `{ $name }`
level-fix-missing = 请加上它，例如 `{ $key } = { $example }`
level-want-list = 一个列表，例如：{ $example }
level-want-whole = 0 到 10^18 之间的整数
level-want-signed = -10^18 到 10^18 之间的整数
level-want-small = 不太大的非负整数
level-want-flag = `true` 或 `false`
level-want-text = 放在引号里的文本
level-want-direction = `"up"`、`"down"`、`"left"` 或 `"right"`
level-want-counters = 计数器的表，例如 `{"{"} coins = 1 {"}"}`
level-want-cell = 表示格子的 [行, 列]
level-move-under = 请把它移到 { $tables } 下面
level-either = { $one } 或 { $other }
level-move-up = 请把它往上移，放到第一个 `[表名]` 行之前

## Level files

level-want-costs = 写在两行 `'''` 之间的数，地图的每一行占一行
level-fix-costs = 请为这张 { $rows }×{ $columns } 地图的每一格给出代价
level-costs-rows = `costs` 的行数比地图多
level-costs-row = `costs` 的这一行有 { $count } 个数
level-not-cost = `{ $word }` 不是代价
level-fix-not-cost = 请填一个数，墙则填 `inf`
level-want-need = 一个数（表示至少这么多）、[下限, 上限] 或 `"all"`
level-want-lower-first = [{ $high }, { $low }]，较小的数在前
level-name-meaningless = `{ $name }` 在这张地图上没有含义
level-fix-name-meaningless = 请给出行和列、文本地图中的符号，或者 Tiled 或 LDtk 地图中的对象
level-name-absent = 地图上没有叫 `{ $name }` 的东西
level-name-ambiguous = 叫 `{ $name }` 的东西不止一个，例如在 { $one } 和 { $other }
level-fix-name-ambiguous = 请给出起点的行和列
level-point-off-map = 点 { $point } 在地图之外
level-fix-point-off-map = 请先写 x 再写 y；地图两个角上的格子位于 { $first } 和 { $last }
level-near-wall = 位于 { $cell } 的{ $end }到墙的距离在半径之内
level-fix-near-wall = 请移动{ $end }，或减小半径（现在是 { $radius }）
level-note-radius = 到墙的距离在半径之内的格子也算作墙
level-note-idle-consumed = `consume_keys` 中有 `{ $name }`，但没有叫这个名字的钥匙或门
level-empty-folder = 文件夹里没有关卡
level-fix-empty-folder = 请给出存放关卡或 Tiled、LDtk、ROS、文本地图的文件夹；图片请逐个指定
level-no-images = 这个版本编译时没有包含读取图片的功能
level-fix-no-images = 请开启 `mazewise` 的 `images` 特性
level-no-editors = 这个版本编译时没有包含读取 Tiled 和 LDtk 地图的功能
level-fix-no-editors = 请开启 `mazewise` 的 `tiled` 特性
level-note-rest = 输入按 `rest` 迷宫读取；如果开头的数是地图的大小，请加上 `--format map`
level-is-problem = 这是题目文件，不是关卡
level-fix-is-problem = 请用 `--problem` 指定它，再给出评测输入
level-fix-no-map = 请指定地图，或用 `--rules` 给出这个文件
level-backslash = 地图的路径里有反斜杠
level-want-drawing = 直接画出的地图，或文本地图的文件名
level-want-picture = 图片的文件名
level-want-editor-map = 一张 Tiled 或 LDtk 地图的文件名
level-want-collection = 一个 LDtk 世界或推箱子关卡集的文件名
level-idle-table = `{ $key }` 对这个 `map` 不起作用
level-fix-idle-table = 请删去它，或把 `map` 改为{ $needed }
level-map-is-level = `map` 指向了另一个关卡
level-fix-map-is-level = 请直接指定那个关卡的地图，并用 `--rules` 共用规则
level-legend-symbol = 图例中的 `{ $name }` 不是单个符号
level-fix-legend-symbol = 请为每个符号单独写一项
level-end-as-tile = 起点和终点不是格子的种类
level-fix-end-as-tile = 请改用地面，再把它的位置设为起点或终点
level-visit-wall = `{ $item }` 是墙
level-fix-visit-wall = 请指定路线能够经过的东西
level-want-time = 一个时间，或先最小值后最大值，例如 [40, 60]
level-item-absent = 地图上没有叫 `{ $item }` 的东西
level-fix-item-absent = 请指定地图上确实存在的符号或对象
level-want-cells = 格子或符号的列表，例如 `[[0, 0], "S"]`
level-cell-off-map = { $cell } 在地图之外
level-fix-cell-off-map = 地图有 { $rows } 行、{ $columns } 列，从 0 开始数
level-not-in-counters = `[counters]` 中没有 `{ $name }`
level-want-consumed = `true`、`false` 或名字的列表
level-want-patrols = 每个巡逻者一个 `[[patrol]]` 表
level-patrols-many = 巡逻者太多，或路线太长
level-fix-patrols-many = 上限是 { $patrols } 个巡逻者，路线总共 { $cells } 格
level-beside-script = 使用脚本时，`{ $name }` 不起作用
level-fix-beside-script = 请删去它，把这条规则写进脚本
level-is-script = 这些规则是脚本，不能构成迷宫
level-fix-is-script = 请使用 `solve`、`verify`、`check`、`earliest` 或 `show`；在 Python 中用 `Puzzle.load`，在 Rust 中用 `Game::load`
level-both-starts = 关卡同时有 `start` 和 `starts`
level-fix-both-starts = 请只保留一个
level-radius = 半径不能是 { $radius }
level-want-radius = 不小于 0 的长度，以地图自身的单位计
level-want-tile = 一个词，例如 `"wall"`；或一个表，例如 `{"{"} cost = 3 {"}"}`
level-want-written = `{ $text }`
level-not-tile = `{ $word }` 不是格子的种类
level-both-keys = `{ $name }` 同时有 `{ $one }` 和 `{ $other }`
level-fix-both-keys = `{ $keys }` 中只能保留一个
level-want-cost = 不小于 0 的数
level-want-beat = 1（开）或 0（关）

## Writing a level

level-write-custom = 关卡文件无法表达用 Rust 写的规则
level-fix-write-custom = 请在添加这条规则之前写出迷宫
level-write-walled-end = 关卡的{ $end }不能在墙上，而这个迷宫在 { $cell } 处正是如此
level-fix-write-walled-end = 请把那一格改为地面，或移动{ $end }（`--{ $flag } R,C`）
level-write-kinds = 迷宫中格子的种类太多
level-fix-write-kinds = 关卡中每种格子要用一个符号，而 Unicode 只有大约一百万个
level-write-large = 迷宫太大，无法写成关卡
level-fix-write-large = 关卡文件的上限是 1 GiB

## Input that is no maze

level-unreadable-kind = 输入看起来是{ $what }，无法读取
level-no-maze = 输入不是迷宫：它看起来是{ $what }
level-not-format = { $cause }；若按 `{ $format }` 格式读，{ $reason }
level-fix-formats = 请给出竞赛迷宫、关卡、文本地图、图片，或者 Tiled、LDtk、ROS 或 Moving AI 地图
level-like-tiff = 一张 TIFF 图片
level-like-heic = 一张 HEIC 或 AVIF 图片，或一段视频
level-like-svg = 一张 SVG 图片
level-fix-as-png = 请把它另存为 PNG、JPEG、GIF 或 BMP
level-like-pdf = 一个 PDF 文件
level-fix-pdf = 请把那一页另存为 PNG
level-like-zip = 一个 ZIP 压缩包或 Office 文件
level-fix-zip = 请先解压，或把表格另存为 CSV
level-like-gzip = 一个 `gzip` 压缩包
level-fix-gzip = 请先解压
level-like-numpy = 一个 NumPy 数组
level-fix-numpy = 请在 Python 中把它传给 `Maze.from_array`
level-like-markup = 一个 XML 或 HTML 文件
level-like-world = 一个 Tiled 世界文件，里面只有地图的清单
level-fix-world = 请逐个给出其中的地图，或把它们所在的文件夹交给 `check`
level-like-export = 一个 LDtk 简化导出文件，里面的值没有名字
level-fix-export = 请给出 `.ldtk` 文件
level-like-json = 一个 JSON 文件
level-like-yaml = 一个 YAML 文件
level-like-scenario = 一个 Moving AI 场景文件
level-fix-scenario = 请把它交给 `batch`，写在它的地图之后
level-like-pointer = 一个 Git LFS 指针文件
level-fix-pointer = 请运行 `git lfs pull`
level-like-program = 一个程序
level-fix-program = 请给出迷宫；要测试程序，请用 `stress`
level-like-path = 一个路径
level-fix-like-path = 请给出文件本身
level-like-toml = 一个 TOML 或 INI 文件
level-like-text = 普通文字
level-lacks-map-tag = 它没有 `<map>`
level-lacks-key = 它没有 `{ $key }`
level-lacks-board = 它没有包含玩家、箱子和目标点的棋盘
level-has-map = 它含有 `map`
level-lacks-numbers = 它不是以两个数开头的
level-lacks-type = 它不是以 `type octile` 开头的
level-lacks-rows = 它的各行是文字，而不是一行行格子

## Text maps

level-two-starts = 地图有两个起点
level-fix-two-starts = 请只保留一个，或用 `starts = ["S"]` 把它们都设为入口
level-fix-symbol-absent = 请把这个符号放到地图上
level-ragged = 地图各行长短不一：这一行有 { $count } 格，而其他行有 { $columns } 格
level-fix-ragged = 请让每行的格数相同；空格不算格子，地面请写成 `.`
level-fix-shrink-symbol = `shrink` 迷宫需要首行，例如 `9 5`；如果是关卡，请把这个符号加到 `[legend]` 中
level-fix-symbol = 默认的符号是 `. # S T X % $ a-f A-F` 和 `1-9`；请用 `--wall`、`--floor`、`--start-symbol` 或 `--goal-symbol` 说明它是什么，或写在关卡的 `[legend]` 中
level-map-two-ways = 这张地图有两种读法。其一，{ $one }；其二，{ $other }
level-fix-map-two-ways = 请加上你想要的那种读法的选项
level-outcome-way = 按 `{ $flags }` 读，有 { $count } 格地面，从 { $start } 能走到 { $goal }
level-outcome-no-way = 按 `{ $flags }` 读，有 { $count } 格地面，从 { $start } 走不到 { $goal }
level-outcome-inverted = 如果 0 是墙，即{ $outcome }
level-note-assumed = 这张地图按 `{ $flags }` 读取
level-no-floor = 按 `{ $flags }` 读，地图上没有地面
level-fix-no-floor = 请用 `--wall` 和 `--floor` 说明各符号的含义
level-start-on-one = 起点所在的格子是 1，也就是墙
level-fix-start-on-one = 请移动起点；如果 0 才是墙，请加上 `--invert`
level-digit = `{ $digit }` 在由 0 和 1 组成的地图中没有含义
level-fix-digit = 请说明它是什么，例如用 `--wall 1{ $digit }` 或 `--floor { $digit }`；关卡的 `[legend]` 可以为它设定代价
level-gap-symbol = 位于 { $cell } 的缺口本应是起点或终点，但它的符号表示陷阱、钥匙、门或代价
level-fix-gap-symbol = 请用 `--start-symbol` 和 `--goal-symbol`，或 `--start` 和 `--goal` 指明起点和终点
level-note-gap = { $end }是边界上位于 { $cell } 的缺口
level-not-cell = `{ $word }` 不是格子
level-fix-not-cell = 矩阵只能含 0 和 1；在 Python 中，`Maze.from_array` 可以接受代价和其他编码
level-empty-cell = 这一行有一格是空的
level-fix-empty-cell = 请把它填上
level-note-caption = 地图下方的文字被当作说明
level-note-title = 第一行被当作标题，而不是地图的一行
level-note-size = 地图上方的数被当作地图的大小
level-even-spaces = 每行的空格一样多，无法判断它们是不是格子
level-line-of-spaces = 有一整行或一整列都是空格，无法判断它们是不是格子
level-fix-spaces = 如果空格是地面，请加上 `--floor ' '`；否则请删去它们
level-note-spaces = 空格被当作地面
level-note-short-rows = 较短的行在末尾用地面补齐
level-note-wide-cells = 每一格占两个字符宽
level-note-fences = 线条被当作 { $rows }×{ $columns } 个格子之间的栅栏

## Moving AI and Sokoban

level-fix-header = 文件头有四行：`type octile`、`height H`、`width W` 和 `map`
level-header-short = 文件头不完整
level-not-size = `{ $value }` 不是有效的大小
level-unknown-type = 未知的类型 `{ $value }`
level-header-line = 这一行不属于 Moving AI 的文件头
level-header-size = 文件头缺少高度或宽度
level-height = 高度是 { $height }，但后面有 { $count } 行
level-width = 这一行有 { $count } 格，但宽度是 { $width }
level-fix-moving-ai-ends = Moving AI 地图没有起点和终点，其中 `S` 是沼泽，`T` 是树：请给出 `--start R,C` 和 `--goal R,C`
level-fix-moving-ai-symbol = Moving AI 地图使用的符号是 `. G S @ O T W`
level-scenario-empty = 场景文件为空
level-fix-scenario-empty = 请给出 Moving AI 的 `.scen` 文件
level-scenario-no-rows = 场景文件没有数据行
level-fix-scenario-no-rows = 请为每次查询写一行
level-scenario-fields = 这一行不足 9 个字段
level-fix-scenario-row = 每行依次是：分组、地图、宽度、高度、起点 x、起点 y、终点 x、终点 y、长度
level-scenario-field = `{ $word }` 不是{ $what }
level-scenario-whole = 非负整数
level-scenario-length = 有效的长度
level-no-board = 没有找到推箱子的棋盘
level-fix-no-board = 请用 `#` 画出它的墙
level-several-boards = 文件里有 { $count } 个推箱子关卡
level-fix-several-boards = 请用 `--level` 选一个，给出标题或从 1 开始的编号
level-board-name = 文件里没有叫 `{ $name }` 的关卡，或者不止一个
level-fix-board-name = 请给出 1 到 { $count } 的编号，或者标题：{ $titles }
level-board-symbol = `{ $symbol }` 在推箱子关卡中没有含义
level-fix-board-symbol = 请使用 `# @ + $ * .` 和空格
level-board-counts = 这个推箱子关卡有 { $players } 个 `@`、{ $boxes } 个 `$` 和 { $goals } 个 `.`
level-fix-board-counts = 玩家应恰有一个，箱子应与目标点一样多；如果它不是推箱子关卡，请加上 `--format map`

## Pictures and ROS maps

level-reading-dark = 只有深色像素是墙（`--threshold 128`）
level-reading-grey = 深色和灰色像素都是墙（`--threshold 206`）
level-reading-coloured = 墙有多种颜色（`--floor-colour`）
level-reading-trail = 彩色线条是路线而不是墙（`--wall-colour`）
level-reading-inverted = 背景是深色，墙是浅色（`--invert`）
level-note-reading = 图片按这种方式读取：{ $meaning }
level-picture-two-ways = 这张图片有两种读法。其一，{ $one }；其二，{ $other }
level-fix-picture-two-ways = 请加上你想要的那种读法的选项；如果它需要颜色，可以写 `white` 或 `#ffe0a0` 等
level-if = 如果{ $meaning }，则{ $outcome }
level-outcome-no-route = 没有路线
level-outcome-steps = 路线有 { $steps } 步
level-not-colour = `{ $text }` 不是颜色
level-fix-not-colour = 请使用 `#rrggbb`，或 `{ $names }` 之一
level-image-damaged = 无法解码图片：{ $cause }
level-fix-image-damaged = 请把它重新保存为 PNG
level-image-empty = 图片为空
level-fix-image-empty = 图片至少要有一个像素
level-image-large = { $width }×{ $height } 像素的图片太大
level-fix-image-large = 请缩小图片；上限是 { $most } 像素（20000×20000）
level-image-short = 图片声明有 { $width }×{ $height } 像素，但只有 { $bytes } 字节
level-fix-image-short = 文件可能不完整，请重新保存
level-animation = 这张图片是动画，而且各帧不同
level-fix-animation = 请把需要的那一帧保存为 PNG
level-note-marks = 绿色和红色被当作标记，因此算作地面；加上 `--threshold 128` 则按亮度判断
level-note-outside = 迷宫以外的部分算作墙
level-note-way-round = 路线可能从迷宫外面绕过去；把起点和终点放在迷宫的开口处即可避免
level-note-opening = 根据标记，{ $end }是位于 { $cell } 的开口
level-note-mark = { $end }是位于 { $cell } 的标记
level-doubt-marks = 图片中{ $marks }
level-doubt-gaps = 图片中没有绿色或红色标记，边界上{ $gaps }
level-green-mark = 绿色标记
level-red-mark = 红色标记
level-gap = 缺口
level-found-none = 没有{ $what }
level-found-one = 有一个{ $what }，位于 { $cell }
level-found-several = 有 { $count } 个{ $what }，位于 { $cells }
level-fix-picture-ends = { $doubt }：请画一个绿色标记和一个红色标记，或给出 `--start R,C` 和 `--goal R,C`；如果墙是浅色的，请加上 `--invert`
level-want-brightness = 0 到 255 之间的亮度
level-want-positive = 不小于 1 的整数
level-no-pixels = 一格的宽度不能是 0 像素
level-fix-no-pixels = 请使用不小于 1 的整数
level-grid-lines = 图片中有与墙同色的网格线
level-fix-grid-lines = 请去掉网格线，或给出 `--threshold` 或 `--wall-colour`
level-buried-mark = 有一个标记被轮廓线或墙围住了
level-fix-buried-mark = 请去掉围住它的部分；如果本该如此，请给出 `--threshold 128`
level-stray-colour = 无法确定起点和终点：图中有杂色，而且从缺口出发无路可走
level-fix-stray-colour = 请给出 `--start` 和 `--goal`
level-ros-flags = ROS 地图自己规定了图片的读法
level-fix-ros-flags = 请修改其中的 `free_thresh` 或 `negate`，或单独给出它的图片
level-want-resolution = 一个像素的边长（米），例如 0.05
level-want-origin = `[x, y, yaw]`，例如 [-10.0, -10.0, 0.0]
level-want-free = 0 到 1 之间的数，例如 0.196
level-want-occupied = 一个数，例如 0.65
level-want-bit = 0 或 1
level-want-file = 文件名
level-wrong = `{ $key }` 的值不对
level-fix-ros-key = 它应该是：{ $wanted }
level-note-ros = 一格是 { $resolution } 米，用时按格数计算；只有确知空闲的区域才是地面
level-note-ros-unknown = 这个 `free_thresh` 会把表示未知区域的灰色当作空闲，与 `map_server` 相同；用 0.196 则不会
level-fix-ros-ends = ROS 地图没有起点和终点：请给出 `--start-xy X,Y` 和 `--goal-xy X,Y`，单位是米
level-yaml = YAML 格式有误：{ $cause }
level-fix-yaml = 请把每一行写成 `键: 值`

## Tiled and LDtk

level-note-art-left-out = 部分图像没有画出：{ $cause }
level-note-no-art = 地图没有可以绘制的图像
level-note-guess = { $what }取自 `{ $written }`，{ $place }
level-guess-patrols = 巡逻者
level-guess-entrances = 地图没有起点，因此入口
level-guess-keys = 钥匙
level-guess-doors = 门
level-guess-traps = 陷阱
level-guess-walls = 墙
level-guess-one-way = 单向格
level-guess-at = 位于 { $cell }
level-guess-cells = 共 { $cells } 格
level-guess-fences = 共 { $cells } 格，另有 { $edges } 条边作为栅栏
level-two-starts-at = 地图有两个起点，分别位于 { $one } 和 { $other }
level-fix-two-starts-at = 请用 `id` 或 `name` 只选其中一个
level-patrol-leaves = 对象 { $id } 画出的巡逻路线超出了地图
level-fix-patrol-leaves = 请把它的各个点移到地图内
level-note-no-tileset = 有些图块编号（例如 { $gid }）不属于任何图块集，因此没有属性
level-want-entries = 每类东西一个 `[[tiled]]` 表
level-no-selector = 这个条目没有指定要选什么
level-fix-no-selector = 请加上 `layer`、`name`、`class`、`property` 或 `shapes`
level-want-name = `{"{"} { $word } = … {"}"}`；或者加上 `named_by`，指明由哪个属性给出
level-want-nameable = `"key"`、`"door"`、`"link"` 或 `"to"`，因为这个条目有 `named_by`
level-want-entry = 至少一项
level-want-property = 一个名字，例如 `"solid"`；或一个表，例如 `{"{"} item = "key" {"}"}`
level-json = JSON 格式有误：{ $cause }
level-fix-json = 请在编辑器中重新保存这个文件
level-xml = XML 格式有误：{ $cause }
level-fix-xml = 请在 Tiled 中重新保存这个文件
level-fix-damaged = 请改正它，或在编辑器中重新保存这个文件
level-value-count = 声明了 { $width }×{ $height } 个值，但实际存有 { $count } 个
level-not-point = `{ $name }` 不是 `[x, y]` 的形式
level-several-levels = 这个世界有 { $count } 个互不相连的关卡
level-fix-several-levels = 请用 `--level` 选一个
level-no-such-level = 这个世界没有关卡 `{ $name }`
level-world-empty = 这个世界是空的
level-fix-world-empty = 请添加一个带图层的关卡
level-note-laid-out = { $count } 个关卡被拼成了一张地图；用 `--level 名字` 可以只读取一个
level-contents = 地图中有{ $names }
level-contents-none = 地图中没有任何名字
level-contents-layers = 图层 { $names }
level-contents-objects = 对象名 { $names }
level-contents-classes = 类 { $names }
level-contents-properties = 属性 { $names }
level-contents-terrains = 地形 { $names }
level-editor-large = { $width }×{ $height } 个图块的地图太大
level-fix-editor-large = 编辑器地图的上限是 { $most } 个图块
level-note-no-walls = 看不出哪些是墙；{ $contents }
level-idle-entry = 地图上没有符合这个条目的东西
level-idle-everywhere = 所有地图上都没有符合这个条目的东西
level-fix-idle-everywhere = 请改正或删去它
level-doubt-start = 有 { $count } 格符合 `{ $written }`；{ $contents }
level-fix-editor-ends = 请给出 `--start` 和 `--goal`（写成 `R,C` 或对象的名字），或在关卡中添加 `[[tiled]]` 条目；{ $doubt }
level-layers-large = 加上这个 { $width }×{ $height } 个图块的图层后，地图太大
level-fix-layers-large = 所有图层合计的上限是 { $most } 个图块
level-encoding = 未知的编码 `{ $name }`
level-compression = 未知的压缩方式 `{ $name }`
level-tile-count = 声明了 { $width }×{ $height } 个图块，但实际存有 { $count } 个
level-tile-excess = 声明了 { $width }×{ $height } 个图块，但实际存有更多
level-tile-data = 图块数据已损坏：{ $cause }
level-wrong-tag = 这是 `<{ $found }>`，不是 `<{ $tag }>`
level-fix-wrong-tag = 请给出 Tiled 的 `{ $tag }` 文件
level-empty-template = 模板里没有对象
level-orientation = 地图的方向是 `{ $name }`
level-fix-orientation = 迷宫是方格网，所以只能读取正交地图
level-fix-map-empty = 请在地图上画些东西
level-note-infinite = 这是无限地图，它左上角的格子记为 [0, 0]（Tiled 中 x { $x }，y { $y }）
level-not-points = `points` 不是 `x,y` 的列表
level-note-project = 类的默认值取自 `{ $file }`
level-too-deep = 文件嵌套太深
level-fix-too-deep = 上限是 { $most } 层
level-attribute = `{ $attribute }` 不能是 `"{ $text }"`
level-lacks-attribute = 这个 `{ $tag }` 缺少 `{ $attribute }`
level-not-tile-id = `{ $word }` 不是图块编号
level-fix-not-tile-id = 请使用整数，没有图块则用 0

## A maze's cells, tiles and settings

level-cell-count = 为 { $rows }×{ $columns } 的地图给出了 { $count } 个格子
level-fix-cell-count = 应给出 { $count } 个
level-costs-many-rows = 代价的行数太多
level-costs-few-rows = 代价的行数太少
level-costs-row-length = 代价的第 { $row } 行长度不对
level-off-map = { $what } { $cell } 在地图之外，地图只有 { $rows } 行、{ $columns } 列
level-fix-off-map = 位置写作 [行, 列]，从 0 开始
level-fix-off-map-swapped = 位置写作 [行, 列]，从 0 开始：是不是把两者写反了？
level-a-tile = 格子
level-an-edit = 要修改的格子
level-patrol-cell = 第 { $number } 个巡逻者经过的格子
level-end-on-wall = { $end } { $cell } 在墙上
level-fix-end-on-wall = 请选择一格地面；位置写作 [行, 列]，从 0 开始
level-lock-names = 地图上的钥匙和门共有 { $count } 种名字
level-lock-items = 地图上共有 { $count } 个钥匙和门
level-fix-lock-items = 使用 `consume_keys` 时上限是 { $most }
level-block-on-start-at = 起点 { $cell } 上有一个箱子
level-fix-block-on-start-at = 请另选一个起点
level-no-start = 迷宫没有起点
level-fix-no-start = 请在地图上放一个 `S`，或设置 `start`（`--start R,C`）
level-no-goal = 迷宫没有终点
level-fix-no-goal = 请在地图上放一个 `T`，设置 `goal`（`--goal R,C`），或用 `needs` 或 `collect_keys` 规定通关条件
level-deadline = `deadline` 不能是 { $time }
level-fix-negative = 请使用不小于 0 的数
level-fix-range = 请使用 0 到 10^18 之间的数
level-fix-deadline-fraction = 请使用整数；只有 `diagonals = "octile"` 或实数代价才允许小数
level-fix-zero = 请使用不小于 1 的整数
level-too-large = `{ $name }` 太大
level-pulse-length = 脉冲有 { $count } 项
level-fix-pulse-length = 应有 1 到 { $most } 项，例如 [1, 1, 0]
level-cost = 代价不能是 { $cost }
level-fix-cost = 请使用不小于 0 的数，墙则用 `inf`
level-name-length = { $what }的名字有 { $length } 个字符
level-fix-name-length = 应有 1 到 { $most } 个字符
level-key-or-door = 钥匙或门
level-link = 通道
level-plate = 压力板
level-block = 箱子
level-counter = 计数器
level-not-direction = `{ $action }` 不是方向
level-fix-not-direction = 请使用 `up`、`down`、`left` 或 `right`
level-wall-property = 墙不能带有其他属性
level-fix-wall-property = 请删去这个属性，或把这种格子改为地面
level-tile-number = 格子的属性中有一个数太大
level-size-count = `sizes` 有 { $count } 项
level-fix-size-count = 应有 1 到 { $most } 项，例如 [3, 1]
level-size = 体型不能是 { $size }
level-fix-size = 请使用 1 到 { $most } 之间的数
level-size-order = 体型 { $sizes } 不是递减的
level-fix-size-order = 请从大到小列出，每种只写一次
level-no-every = 角色有多种体型，但没有设置 `every`
level-fix-no-every = 请设置 `every`，即每种体型持续的时间
level-slow-shrinking = 缩小所需的时间太长
level-fix-slow-shrinking = 所有阶段合计的上限是 4×10^18
level-finish-size = `finish_size` 是 { $size }，但体型最小只能到 { $smallest }
level-fix-finish-size = 请调高它，或添加更小的体型
level-no-turning = 角色有朝向，但没有规定转身需要多久
level-fix-no-turning = 请设置 `turning_ticks`
level-patrol-empty = 第 { $number } 个巡逻者的路线是空的
level-fix-patrol-empty = 路线至少要有一格
level-needs-small-body = `{ $key }` 要求体型为 1
level-fix-climbs = 请删去 `climbs`，或删去较大的体型
level-fix-needs-small-body = 请删去它，或删去较大的体型
level-clash = { $what }按整数时间计时，不能与{ $fractions }同时使用
level-key-clash = `{ $key }` 按整数时间计时，不能与{ $fractions }同时使用
level-clash-sizes = 体型变化
level-clash-shield = 护盾
level-clash-patrol = 巡逻者
level-clash-pulse = 脉冲
level-octile = 用时为 √2 的斜走
level-real-costs = 实数代价（例如 { $cell } 处的 { $cost }）
level-fix-octile = 请使用 `diagonals = "tick"`
level-fix-real-costs = 请使用不超过 10^9 的整数代价
level-shield-ticks = 地图上有护盾，但没有规定它持续多久
level-fix-shield-ticks = 在关卡文件中，请添加 `[shield]` 表并写上 `ticks = 3` 之类的设置；在代码中，请设置 `shield_ticks`
level-not-bare = { $what }所在的格子不是普通地面
level-fix-not-bare = 它只能放在地面、起点或终点上，且该格除 `cost`、`fence`、`plate` 和 `block` 外不能有其他属性
level-link-cells = 通道 `{ $name }` { $cells }
level-link-one-cell = 只出现在一个格子上
level-link-many-cells = 出现在 { $count } 个格子上
level-fix-link-cells = 每个名字应恰好出现在两个格子上；单向通道请用 `to = [行, 列]`
level-leads-to = 有一个格子通往 { $cell }，但那里{ $trouble }
level-leads-off-map = 在地图之外
level-leads-to-wall = 是墙
level-leads-to-itself = 就是它自己
level-fix-leads-to = 请另选一格地面；位置写作 [行, 列]，从 0 开始
level-block-on-start = 起点上有一个箱子
level-fix-block-on-start = 请移动箱子或起点
level-blocks-many = 箱子太多

## Counters

level-counters-many = 关卡有 { $count } 个计数器
level-counter-fault = 计数器 `{ $name }` { $what }
level-counter-large = 中有一个数太大
level-counter-plates = 统计的是压力板上的箱子
level-fix-counter-plates = 请把它从 `[counters]` 中删去：压力板会自动建立计数器
level-counter-bounds = 的 `max` 是 { $max }，小于它的 `min`（{ $min }）
level-fix-counter-bounds = 请调高 `max`，或调低 `min`
level-counter-start = 的初始值是 { $start }，但它{ $range }
level-fix-counter-start = 请修改 `start`，或放宽 `min` 和 `max`
level-counter-pace = 的 `pace` 是 0
level-fix-counter-pace = 请使用不小于 1 的整数；想走得更快，请调高关卡的 `pace`
level-counter-fades = 按整数时间衰减，不能与{ $fractions }同时使用
level-range-between = 只能在 { $min } 到 { $max } 之间
level-range-from = 不能小于 { $min }
level-no-counter = 没有名为 `{ $name }` 的计数器
level-fix-no-counter = 请在 `[counters]` 下添加 `{ $name } = 0`
level-fix-counter-nearest = 是想写 `{ $nearest }` 吗？否则请在 `[counters]` 下添加 `{ $name } = 0`
level-fix-counter-known = 请使用 `{ $names }` 之一，或在 `[counters]` 下添加 `{ $name } = 0`
level-changes-plates = 有一个格子会改变 `{ $name }`，但它统计的是压力板上的箱子
level-fix-changes-plates = 请为这个格子另设一个计数器
level-sets-outside = 有一个格子把 `{ $name }` 设为 { $value }，但它{ $range }
level-fix-sets-outside = 请修改这个值，或放宽计数器的 `min` 和 `max`
level-adds-for-ever = 有一个格子可以让 `{ $name }` 无限增加
level-fix-adds-for-ever = 请给格子加上 `once = true`，或给计数器设置 `max`：`{ $name } = {"{"} max = 9 {"}"}`
level-toggles-outside = 有一个格子让 `{ $name }` 在 0 和 1 之间切换，但它{ $range }
level-fix-toggles-outside = 请放宽计数器的 `min` 和 `max`

## Solving

level-nothing-beside = { $cell } 旁边没有角色能站的格子
level-fix-nothing-beside = 请把终点选在障碍物的边缘，或用 `toward` 尽量靠近它
level-free-cycles = 有些最优路线会在代价为 0 的格子上绕圈，因此无法计数或排序
level-fix-free-cycles = 请把这些格子的代价设为大于 0
level-field-wall = { $cell } 是墙，距离场中没有它的用时
level-fix-field-wall = 请对迷宫使用 `solve`
level-start-fraction = 有一个起点的时间是小数，但迷宫的规则按整数时间计时
level-fix-start-fraction = 请使用整数时间
level-no-goals = 没有终点
level-fix-no-goals = 请至少给出一个格子及其数值
level-end-value = 位于 { $cell } 的{ $what }不能是 { $time }
level-start-time = 起点的时间
level-goal-value = 终点的数值
