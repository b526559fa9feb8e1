### Simplified Chinese. Every table has the same messages, and each message the same arguments.

## Names

cell-in-tiled = { $cell }（Tiled 中 x { $x }，y { $y }）
key = 钥匙 { $name }
door = 门 { $name }
ticks = { $count } 个单位时间
walker = 角色
body = 体型为 { $size }×{ $size } 的角色
goal = 终点
wall = 位于 { $cell } 的墙
finish = 通关
up = 上
down = 下
left = 左
right = 右
diagonal = { $sideways }{ $upright }
action-straight = 向{ $direction }
action-diagonal = 向{ $sideways }{ $upright }
action-wait = 等待
action-rest = 休息
action-go = 移动
action-stay = 原地不动
link-by-noun = { $name }
need-at-least = { $counter } 至少为 { $low }
need-exactly = { $counter } 恰好为 { $low }
need-between = { $counter } 在 { $low } 到 { $high } 之间
thing-at = 位于 { $cell } 的{ $thing }
both = { $one }，并且{ $other }
listed = { $one }、{ $other }
verbatim = { $text }
danger-trap = 位于 { $cell } 的陷阱
danger-pulse = 位于 { $cell } 的脉冲
danger-timed = 位于 { $cell } 的定时陷阱
danger-fire = 位于 { $cell } 的火
danger-patrol = 第 { $number } 个巡逻者

## Events, each of which follows "the walker"

event-starts = 出发
event-starts-large = 以 { $size }×{ $size } 的体型出发
event-waits = 等待 { $duration }
event-waits-to-finish = 等待 { $duration }，缩小到可以通关的体型
event-waits-to-fit = 等待 { $duration }以便缩小：{ $size }×{ $size } 的体型无法继续前进
event-waits-for = 等待 { $duration }，避开{ $danger }
event-waits-to-fade = 等待 { $duration }，让计数器衰减
event-waits-to-time = 等待 { $duration }，为前方的路把握时机
event-rests = 休息 { $duration }
event-shrinks = 缩小为 { $size }×{ $size }
event-takes-shield = 拾取护盾，持续 { $duration }
event-crosses-trap = 靠护盾穿过陷阱
event-crosses = 靠护盾穿过{ $danger }
event-last-shielded = { $event }，护盾随即耗尽
event-takes-key = 拾取{ $key }
event-opens = 打开{ $door }
event-unlocks = 打开{ $door }，用掉一把钥匙
event-charges = 充满能量
event-climbs = 翻上一堵墙
event-turns = 转身朝{ $direction }
event-slides = 滑到 { $cell }
event-is-carried = 被传送到 { $cell }
event-takes-link = 经{ $link } 到达 { $cell }
event-gains = 获得 { $amount }：{ $counter } 现在是 { $value }
event-loses = 失去 { $amount }：{ $counter } 现在是 { $value }
event-toggles = 拉动拉杆：{ $counter } 现在是 { $value }
event-weighs = 改变了压力板上的重量：{ $counter } 现在是 { $value }
event-passes-gate = 通过一道要求 { $need } 的闸门
event-pushes = 把箱子推到 { $cell }
event-crumbles = 离开 { $cell }，那里的地面随即塌陷
event-finishes = 完成
event-script-starts = 出发：{ $fields }
event-script-moves = { $name }：{ $fields }
event-script-plain = { $name }
script-reaches = 角色能到达地图 { $cells } 格中的 { $count } 格，其中没有一个状态是终点
script-nearest = 角色离终点 { $goal } 最近的位置是 { $cell }，时间为 { $time }
script-on-goal = 角色在时间 { $time } 到达 { $goal }，但状态始终不满足终点条件
script-no-goal = 能到达的状态中没有终点
script-refused = 时间 { $time }，状态 { $fields } 下没有动作 `{ $name }`；可用的动作是 `{ $names }`
script-over = 时间 { $time }，状态 { $fields } 下已没有动作，不能再执行 `{ $name }`
script-unfinished = 路线在时间 { $time } 结束于状态 { $fields }，它不是终点
script-stuck = 时间 { $time } 陷入死局：从 { $fields } 无法到达终点
script-no-start = 脚本没有起点
script-fix-no-start = 请在 `starts` 中加一个
script-unexpected = 关卡预期的最短用时是 { $least } 到 { $most }
script-growing = `{ $field }` 不断增长，已达到 { $value }；如果它没有上限，请用 `min` 限制它，或把它从状态中去掉
script-flag = { $flag } 不能与脚本同时使用
script-fix-flag = 请去掉它；起点、动作和终点都由脚本决定
slip-field = 字段 `{ $name }`
slip-number = 数 `{ $name }`
slip-taken-more = 把{ $what } 多算了 1
slip-taken-less = 把{ $what } 少算了 1

## Violations

refused-move = 时间 { $time }，从 { $from } { $action }走到 { $to }：{ $cause }
refused-move-off-map = 时间 { $time }，从 { $from } { $action }走：{ $cause }
refused-stay = 时间 { $time }，在 { $from } { $action }：{ $cause }
obstacle-no-diagonals = 这个迷宫不能斜着走
obstacle-no-rest = 休息需要 `shrinks = "rest"`，并且还有更小的体型
obstacle-no-waiting = 这个迷宫不能等待
obstacle-edge = { $body }会走出地图
obstacle-wall = { $body }会撞到 { $cell } 处的墙
obstacle-wall-no-climbs = { $body }会撞到 { $cell } 处的墙，而翻墙次数已用完
obstacle-door = 角色没有钥匙，打不开 { $cell } 处的{ $door }
obstacle-corner = { $body }无法斜穿拐角
obstacle-one-way = 位于 { $cell } 的单向格不允许这个方向
obstacle-fence = 有栅栏挡路
obstacle-gate = 位于 { $cell } 的闸门要求 { $need }，而现在是 { $has }
obstacle-toll = 位于 { $cell } 的格子会让 { $counter } 从 { $has } 降到下限 { $min } 以下
obstacle-crumbled = 位于 { $cell } 的地面已经塌陷
obstacle-block = 位于 { $cell } 的箱子不能朝这个方向推
obstacle-circle = 角色会不停地绕圈经过 { $cell }
obstacle-energy = 角色的能量已耗尽
obstacle-on = { $body }没有护盾，却会踩到{ $danger }
obstacle-hit = { $body }没有护盾，却会被{ $danger }击中
obstacle-meet = { $body }没有护盾，却会遇到{ $danger }
obstacle-pass-through = { $body }没有护盾，却会迎面穿过{ $danger }
obstacle-custom = 自定义规则不允许这样做
obstacle-overflow = 时间过大，无法精确计算
ended = 时间 { $time }，路线在 { $cell } 结束，{ $lack }
lack-goal = 但那里不是终点
lack-key = 但还缺少{ $key }
lack-need = 但通关要求 { $need }，而现在是 { $has }
lack-size = 此时体型为 { $size }，而通关时不能超过 { $most }
lack-time = 已超过时限 { $deadline }

## Why there is no route

reason-none = 没有找到只改一处就能打通的办法
reason-given-up = 寻找打通办法的搜索提前停止了
reason-walled-end = 位于 { $cell } 的起点或终点是墙，所以没有路线。
reason-deadline = 最短时间是 { $time }，而时限是 { $deadline }
reason-door = { $trouble }；去掉这扇门，最短时间是 { $time }
reason-shield = 护盾需要持续 { $needs }，而现在只有 { $has }
reason-energy = 能量上限需要达到 { $needs }，而现在只有 { $has }
reason-climbs = 角色需要翻墙 { $needs } 次，而现在只能翻 { $has } 次
reason-size = 只有体型为 { $fits } 的角色才能通过，而这个角色最小只能到 { $smallest }
reason-blocked = { $thing }挡住了去路；去掉它，最短时间是 { $time }
reason-need = { $asker }要求 { $need }，而角色还差 { $miss }
reason-toll = 角色的 { $counter } 需要达到 { $needs }，而现在只有 { $has }
reason-fire = 火蔓延得太快：`fire_every` 需要达到 { $needs }，而现在是 { $has }
reason-no-waiting = 角色必须等待；如果可以等待，最短时间是 { $time }
snag-gate = 位于 { $cell } 的闸门
snag-one-way = 位于 { $cell } 的单向格
snag-fence = 位于 { $cell } 的栅栏
snag-crumble = 位于 { $cell } 的易塌地面
snag-block = 位于 { $cell } 的箱子
snag-slide = 位于 { $cell } 的滑道
snag-toll = 位于 { $cell } 的消耗格
snag-jump = 位于 { $cell } 的单向通道
key-not-on-map = 地图上没有{ $key }，打不开{ $door }
key-none-left = 钥匙不够用，打不开{ $door }
key-too-far = { $key } 离得太远，没法用来打开{ $door }
key-stops-block = 箱子必须经过{ $door }，但箱子不能推进门
key-behind-door = { $key } 被锁在{ $door } 后面
key-out-of-reach = 拿不到{ $key }，打不开{ $door }
key-unknown = { $door } 挡住了去路

## Soft-locks

stuck = 时间 { $time }，{ $action }之后被困在 { $cell }：角色{ $deeds }
stuck-at-start = 时间 { $time }，一出发就被困在 { $cell }：角色{ $deeds }
stuck-no-way-back = 无法返回
stuck-left-with = 只剩下{ $gauges }
left-shield = 护盾 { $left }
left-energy = 能量 { $left }
left-climbs = 翻墙次数 { $left }

## What else the checker finds

thing-pickup = { $name } 道具
thing-lever = { $name } 拉杆
thing-object = 对象
thing-room = 一个 { $cells } 格的房间
thing-named = { $thing } `{ $name }`
flaw-time = 最短时间为 { $time }，但预期是 { $least } 到 { $most }
flaw-bypass = `{ $name }` 可以被绕过：一条不经过它的路线用时 { $time }
flaw-missing = `{ $name }` 必须经过，但地图上没有它，不经过它的路线用时 { $time }
flaw-out-of-reach = 预期所有东西都能到达，但有 { $count } 个到不了
flaw-no-walls = 没有找到墙，整张地图都是空地；请用 `[[tiled]]` 条目指明哪些是墙
flaw-no-goal = 地图没有终点；如果本该如此，请在 `[expect]` 中加上 `reach_all = true`
flaw-edge-room = 地图边缘 { $cell } 处的 { $cells } 个格子无法到达；如果它们只是布景，请把其中一格加到 `[accept]` 的 `at` 中
flaw-keyless-door = { $cell } 处的门 `{ $name }` 没有钥匙
flaw-with-nearest = { $flaw }；最接近的名字是 `{ $name }`
flaw-dead-entrance = 无法通关
from-entrance = 从 { $cell } 处的入口出发，{ $finding }
piece-plate = 位于 { $cell } 的压板

## A picture's caption

caption-best = 最短用时 { $duration }。
caption-valid = 这条路线有效，用时 { $duration }。
caption-invalid = 这条路线无效：{ $violation }。
caption-softlock = 死局：{ $softlock }。
caption-finding = 不符合预期：{ $finding }。
caption-no-route = 没有可行路线。
caption-no-route-because = 没有可行路线：{ $reason }。
caption-reach-stopped = { $caption }对可到达范围的搜索已停止。
caption-stopped = 搜索达到上限而停止，没有结论。
caption-range = 可以到达的范围，以及每格的最早到达时间。
caption-range-by = 时刻 { $time } 及之前可以到达的范围，以及每格的最早到达时间。
caption-to-go = 从每格出发的最短用时，从零（浅色）到 { $duration }（浓色）。
caption-map = { $rows }×{ $columns } 的迷宫。
caption-remarked = { $remark }{ $caption }
caption-no-softlock = 没有死局。
caption-no-hard-softlock = 没有死局；若把失败也算在内，请用 --strict。
caption-as-expected = 关卡完全符合预期。

## A picture's legend

sign-start = 起点
sign-goal = 终点
sign-route = 路线
sign-shielded = 护盾生效
sign-wait = 等待
sign-body = 身体
sign-fault = 失败之处
sign-obstacle = 挡路的格子
sign-heat = 最佳的第一步与剩余用时
sign-reached = 可以到达
sign-stuck = 会困在这里
sign-lost = 此后无法到达
sign-target = 必须能到达的对象
sign-floor = 地面
sign-wall = 墙
sign-cost = 减速地面
sign-trap = 陷阱
sign-pulse = 脉冲
sign-timed = 定时陷阱
sign-fire = 火源
sign-burning = 火已蔓延到
sign-ice = 冰面
sign-conveyor = 传送带
sign-one-way = 单向格
sign-fence = 栅栏
sign-crumble = 易塌地面
sign-hole = 已塌陷
sign-block = 箱子
sign-portal = 单向传送
sign-link = 通道 { $name }
sign-turn = 转身
sign-gate = 需要 { $name }
sign-gain = 获得 { $name }
sign-toll = 消耗 { $name }
sign-lever = 拉杆 { $name }
sign-plate = 压力板 { $name }
sign-patrol = 巡逻者
sign-shield = 护盾
sign-charger = 充电站

## Notes on the map

note-wait = 等待 { $ticks }
note-rest = 休息 { $ticks }
note-shrink = 时间 { $time } 缩小为 { $size }×{ $size }
square = { $size }×{ $size }

## The walker's state

field-time = 时间
field-cell = 位置
field-size = 体型
field-shield = 护盾
field-energy = 能量
field-climbs = 翻墙次数
field-facing = 朝向
field-counter = { $name }
field-keys = 钥匙
none = 无
latest-event = 时间 { $time }，角色{ $event }。

## The terminal's picture

text-scaled = 已缩小显示：这里的一格是迷宫的 { $rows }×{ $columns } 格，:: 表示部分是墙。
text-cropped = 只显示角色周围的区域。
text-more = （另有 { $count } 项）

## The page's own labels. It is given every message that begins `page-`, so these take no arguments.

page-first = 回到起点 (Home)
page-back = 上一步 (←)
page-play = 播放或暂停 (空格)
page-forward = 下一步 (→)
page-last = 跳到终点 (End)
page-speed = 速度 (↑ ↓)
page-scrub = 时间
page-in = 放大 (+)
page-out = 缩小 (−)
page-fit = 显示全图 (0)
page-overlay = 最早到达时间
page-overlay-stopped = 最早到达时间：搜索达到上限，已省略
page-earliest = 最早
page-never = 无法到达
page-ramp = 最早到达时间：从早到晚
page-awaited = 尚未到达
page-working = 正在计算…
page-events = 事件
page-earlier = 更早的事件
page-later = 之后的事件
page-legend = 图例
page-help = 空格播放，← → 单步，[ ] 跳到事件，↑ ↓ 调速，+ − 0 缩放，Shift 加方向键平移，A 显示最早到达时间。
page-no-script = 本页面需要 JavaScript。
page-help-map = + − 0 缩放，Shift 加方向键平移。
page-scale = 剩余用时
page-undo = 撤销（Z）
page-redo = 重做（Y）
page-restart = 重新开始（R）
page-hint = 提示
page-hint-tip = 显示下一步最佳走法（H）
page-rest = 走完剩余路线
page-rest-tip = 自动走完一条最佳路线（P）
page-copy = 复制路线
page-copied = 已复制，可交给 `mazewise verify --route` 验证。
page-route = 你的路线
page-start = 起点
page-choices = 可选走法
page-unstick = 撤销到卡死之前
page-searching = 仍在搜索…
page-findings = `check` 的发现
page-quality = 谜题质量
page-broken = 最近一次保存有误，这里显示的是此前的关卡。
page-gone = `mazewise play` 已结束。请重新运行并打开新的地址。
page-play-help = 方向键或 WASD 移动，也可点击或轻触。空格等待，1 至 9 选择走法，Z 撤销，Y 重做，R 重新开始，H 提示，P 走完剩余路线，+ − 0 缩放。

## Errors in a contest maze, a judge's input or a route

error-no-file = 无法读取输入：文件不存在
error-unreadable = 无法读取输入：{ $cause }
fix-file = 请检查文件名和权限
error-empty = 输入为空
fix-empty = 请提供竞赛迷宫、关卡或地图
error-binary = 输入是二进制数据，不是文本
fix-binary = 文本请保存为 UTF-8 或带 BOM 的 UTF-16；图片请保存为 PNG
error-not-utf8 = 这些字节不是 UTF-8
fix-not-utf8 = 请把文件另存为 UTF-8；它现在可能是 GBK（ANSI）等本地编码
error-carriage-return = 有一行只以回车符结尾
fix-carriage-return = 请用 LF 或 CRLF 换行符保存文件
error-titles = 首行数字之前有不止一行文字
fix-titles = 最多保留一行标题
error-header-short = 首行缺少一个数
fix-header = 首行是两个整数，先是边长，再是时长，例如 `5 3`
error-header-long = 首行多于两个数
fix-header-long = 地图的每一行请单独占一行
error-header-extra = 这一行除了首行的数还有别的内容
fix-header-extra = 首行应为 `{ $names }`，地图的每一行单独占一行
error-number-missing = 输入在 `{ $name }` 之前就结束了
fix-number = 按题目，这里应是 `{ $name }`
error-not-whole = `{ $word }` 不是整数
error-negative = { $word } 是负数
fix-negative = 请使用不小于 0 的整数
error-number-large = { $word } 太大
fix-number-large = 上限是 10^18
error-wide-digits = `{ $word }` 不是半角数字
fix-wide-digits = 请用半角数字 0 到 9 重新输入
error-map-empty = 地图为空
fix-map-empty = 至少要有一行一列
error-map-large = { $rows }×{ $columns } 的地图太大
fix-map-large = 上限是边长 { $side }、共 { $cells } 格（{ $square }×{ $square }）
error-rows-missing = 首行说有 { $size } 行，但输入只有 { $rows } 行
fix-rows-missing = 请补上缺少的行，或改正首行
error-rows-extra = 首行说有 { $size } 行，但之后还有内容
fix-rows-extra = 请删去多余内容，或改正第一个数
error-input-extra = 最后一组数据之后还有内容
fix-input-extra = 请删去多余内容，或改正前面的数
error-row-length = 第 { $row } 行有 { $length } 格，但首行说是 { $size } 格
fix-row-length = 每行都应有 { $size } 格
error-symbol = 未知符号 `{ $symbol }`
error-symbol-foreign = `{ $format }` 迷宫中不应有 `{ $symbol }`
error-symbol-mixed = `{ $symbol }` 与 `.` 和 `#` 混用了
fix-symbol = `shrink` 用 + 和 *；`traps` 用 . # X 和 %；`rest` 用 . # S 和 T
fix-problem-symbol = 本题使用的符号是 { $symbols }
error-second-end = 出现了第二个 `{ $symbol }`
fix-second-start = 地图只能有一个起点
error-no-symbol = 这组数据里没有 `{ $symbol }`
fix-no-symbol = 请在地图上放一个 `{ $symbol }`
error-unpaired = 这组数据里有 { $count } 个 `{ $symbol }`
fix-unpaired = `{ $symbol }` 成对出现，应有两个或者没有
error-missing-end = 这个 `rest` 迷宫没有 `{ $symbol }`
fix-rest-ends = `rest` 迷宫恰有一个 S 和一个 T
error-shrink-small = `shrink` 迷宫的边长至少为 3
fix-shrink-small = 角色从第 3 行第 3 列出发
error-repeat = `*{ $word }` 不是重复次数
fix-repeat = 请写一个整数，例如 `up*3`
error-action = `{ $word }` 不是动作
fix-action = 可用的动作有 `{ $actions }`（也可用字母 U、D、L、R、W）
fix-action-nearest = 是想写 `{ $nearest }` 吗？（也可用字母 U、D、L、R、W）
error-played = 已走的步骤不合规则：{ $violation }
fix-played = 请只给出规则允许的步骤
error-problem = `{ $name }` 既不是题目名，也不是文件
fix-problem = 可用的题目有 `{ $names }`，也可以给出题目文件
error-no-maze = 无法生成符合本题的大小为 { $size } 的迷宫
fix-no-maze = 请增大尺寸，或检查题目文件中的范围和数量
error-family = 这道题没有 `{ $name }` 这一类迷宫
fix-family = 请使用 `{ $names }` 之一

## Slips in a problem file's rules. Each follows "your answers match".

slip-forgets = 访问标记没有记录{ $what }，因此不能以另一种状态再次经过同一格
slip-one-more = 限制宽松了 1：{ $what }
slip-one-less = 限制严格了 1：{ $what }
slip-ignores = 把 `{ $symbols }` 当成了普通空地
slip-keys = 持有的钥匙
slip-shield = 剩余的护盾
slip-energy = 补给前还能走的步数
slip-climbs = 还能穿过的墙数
slip-counters = 计数器
slip-counter = 计数器 `{ $name }`
slip-facing = 朝向
slip-size = 体型
slip-time = 时间
slip-deadline = 时限
slip-shrinking = 缩小所需的时间
slip-fire = 火到达的时间

## Mistakes that `stress` names. Each follows "your answers match".

mistake-any-size = 以任意体型到达就算完成，而题目要求到达终点时是 1×1
mistake-rest-room = 因空间不足而不允许休息，而休息并不需要空间
mistake-never-waits = 从不原地等待
mistake-shrinks-early = 提前一个时刻变瘦：用的是到达时的体型，或者检查的是原来那一格周围的范围
mistake-covers-goal = 身体盖住终点就算到达，而题目要求中心到达终点
mistake-finishes-small = 要求到达终点时是 1×1，而任何体型都可以
mistake-whole-wait = 每次等待都算整整 k 个时刻，而只需等到变瘦为止
mistake-misses-five = 漏掉了 n = 5 的情况，此时起点就是终点
mistake-shrinks-late = 晚了一个时刻才变瘦
mistake-overhangs = 允许身体伸出地图边界
mistake-one-flag = 每格只有一个访问标记，因此不能带着无敌状态走回头路
mistake-two-flags = 每格只区分有无无敌状态，因此不能带着更多的剩余步数再次经过
mistake-shield-short = 无敌状态少算了一步
mistake-shields-add = 无敌步数叠加了，而捡到道具应当重置为 K
mistake-traps-open = 陷阱从不挡路，例如没有无敌状态时把陷阱当成了道具
mistake-shield-long = 无敌状态多算了一步
mistake-only-forward = 只会向右和向下走
mistake-hangs-at-five = 在 n = 5 时卡死或崩溃，此时起点就是终点：应在出队时判断终点
mistake-waits-for-ever = 变成 1×1 后仍然一直等待，每个时刻都把每一格重新入队：只在还能变瘦时才等待
mistake-unmarked-shield = 无敌状态下不检查访问标记，最多要尝试 4^K 种走法：应记录每格出现过的最大剩余步数
mistake-zero = 无解时输出了 0
mistake-hangs = 无解时卡死或没有输出
mistake-infinity = 无解时输出了一个很大的数，即你的“无穷大”
mistake-one-more = 答案总是多 1，例如数的是格子而不是步数
mistake-one-less = 答案总是少 1
mistake-extra-output = 答案正确但有多余输出：请去掉提示语、调试输出和 `system("pause")`
mistake-letter-case = 答案正确但大小写不对
mistake-carried-over = 上一组数据的状态没有清空，因为每组单独运行都是对的：请清空队列和访问标记
mistake-first-case = 只处理了第一组数据：请用循环读入每一组
mistake-stack = 递归太深导致栈溢出：请改用队列或手写栈。多数评测机的栈与内存限制一样大，在 Windows 上相当于 `g++ -Wl,--stack,268435456`
mistake-memory = 超出内存限制：请在入队时就标记已访问，并检查数组大小

## The report of `stress`

doing-testing = 测试中，大小 { $size }
doing-reducing = 化简中，大小 { $size }
doing-timing = 计时中，大小 { $size }
doing-naming = 查找常见错误，大小 { $size }
stress-right = 答对 { $count } 个迷宫
stress-passed = 通过：{ $right }，最大为 { $size }，使用 --seed { $seed }
stress-slowest = 最慢的一次用时 { $seconds } 秒，时限为 { $limit } 秒。
stress-no-route-left-out = 加上 --no-route 才会测试无解的迷宫。
stress-size = 大小为 { $size } 的迷宫
stress-size-reduced = 大小为 { $found } 的迷宫（已化简到 { $size }）
stress-wrong = 答案错误：{ $right }，随后在{ $size }上出错
stress-crash = 运行错误：{ $right }，随后在{ $size }上崩溃
stress-timeout = 超时：{ $right }，在{ $size }上太慢（时限 { $limit } 秒）
stress-memory = 超出内存：{ $right }，随后在{ $size }上超过 { $megabytes } MB
stress-endless = 死循环（{ $verdict }）：{ $right }，随后在{ $size }上无法结束
stress-expected = 正确答案：{ $answer }
stress-yours = 你的输出：{ $answer }
stress-no-route = { $answer }（无解）
stress-nothing = 没有输出
stress-ended = 程序结束状态：{ $status }
stress-mistake = 你的结果符合这个常见错误：{ $mistake }。
stress-saved = 迷宫已保存到 { $file }
stress-unsaved = 无法写入 { $file }；请用 --save 指定文件
stress-repeat = 重现本次运行：{ $command }
stress-no-memory = 可用内存不足，无法求解迷宫
stress-fix-no-memory = 请调低 --max-size
growth = 用时随{ $what }{ $law }增长：{ $low } 时 { $quick } 秒，{ $high } 时 { $slow } 秒。
growth-size = 边长
growth-number = 参数 { $name } 
growth-exponential = 呈指数
growth-power = 约按 { $power } 次方
advice-endless = 这么小的迷宫不该耗时：请检查是否有无法结束的循环、反复入队的状态，或回溯时取消标记、枚举所有路径的深度优先搜索。
advice-slow-start = 如果程序启动较慢，请调高 --time-limit；否则请检查死循环，例如读到输入末尾后没有退出。
advice-timeout = 如需继续检查答案，请调高 --time-limit 或调低 --max-size。
advice-alone = 输出里有正确的数，但评测机只接受答案本身：不要有提示语、调试输出或前导空格。
advice-streams = 程序应从标准输入读取、向标准输出打印，不要读写文件。
reference-failed = 标程在这组输入上崩溃或运行超过一分钟：{ $input }
reference-fix = 请修正标程，或让题目文件中的范围与题面一致
run-source = { $name } 是源代码，不是可执行程序
run-fix-source = 请先用 `{ $compile }` 编译，再在命令末尾写 `-- { $command }`
run-missing = 无法运行 { $name }：找不到该程序
run-failed = 无法运行 { $name }：{ $cause }
run-fix-words = 这里不经过 shell，请把程序和参数分开写，不要加引号
run-fix-interpreter = 请同时写出解释器：`-- { $command }`
run-fix-folder = 当前文件夹里的程序请写成 `{ $command }`
run-fix-missing = 请检查名称和路径，并确认已经编译
run-fix-program = 请给出编译好的程序，或解释器加脚本，例如 `-- { $python } a.py`

## The other commands

label-error = 错误
label-help = 建议
note = 提示：{ $text }
error-at = { $cause }（第 { $line } 行，第 { $column } 列）
rules-shrink = 按 `shrink`（大胖子走迷宫）的规则：体型随时间从 5×5 变为 3×3，再变为 1×1
rules-traps = 按 `traps`（迷宫与陷阱）的规则：捡到道具后的 K 步内无敌
rules-rest = 按 `rest` 的规则：靠休息变瘦，且须以 1×1 到达；竞赛原题大胖子走迷宫与此不同，使用 + 和 *
no-case = 输入中没有第 { $case } 组数据
fix-no-case = 共有 { $count } 组
first-case = 这是 { $count } 组数据中的第一组；可用 --case N 选择其他组
every-cell = 这道题每个格子都有一个答案，没有单独的一条路线
fix-every-cell = 请去掉 --json 和 --explain，或用 `show --to-go` 画出来
square-header = `n` 表示正方形地图的边长；n 行 m 列的地图请写 `header = "rows columns"`
cells-from-one = 位置写作 (行, 列)，与题面一样从 1 开始。
cells-from-zero = 位置写作 [行, 列]，从 0 开始。
route = 路线：{ $route }
route-abridged = { $first } … { $last }（完整路线见 --json）
nearest-is-start = 角色能到达的最近位置是起点 { $cell }
nearest-by = 角色能到达的最近位置是 { $cell }，路线：{ $route }
stopped = 已停止，没有结论
best-routes = 最优路线数：{ $count }；它们经过的格子数：{ $cells }
stopped-time = 达到时间上限而停止，没有结论；请调高 --time-limit
stopped-memory = 达到内存上限而停止，没有结论；请调高 --memory-limit
stopped-range = 用时大到无法精确计算而停止；请调低代价
verify-best = 路线有效，且没有更快的路线
verify-slower = 路线有效，但比最短用时 { $best } 慢 { $slower }
verify-stopped = 路线有效；对最短用时的搜索以 `{ $status }` 结束
verify-invalid = 路线无效：{ $violation }
gen-wrote = 已把 { $count } 组数据写入 { $folder }，使用 --seed { $seed }
gen-seed = 使用 --seed { $seed } 生成
gen-size = 本题没有大小为 { $size } 的迷宫
gen-fix-size = 大小应在 { $least } 到 { $most } 之间
gen-folder = 无法使用文件夹 { $folder }：{ $cause }
gen-tests = { $folder } 里已经有测试数据，例如 { $file }
gen-fix-folder = 请在可写的位置指定一个新的或空的文件夹
check-best = 最短用时 { $time }
check-no-route = 无法通关
check-no-goal = 没有终点
check-in-reach = 没有终点，角色总能回到起点
check-softlocks = { $best }，但有 { $count } 种走法会进入死局
check-unmet = { $best }，但不符合预期
check-denied = { $best }；因有警告而未通过
check-stopped = { $best }；其余检查{ $stopped }
check-warning = 警告：{ $warning }
check-unreached = 无法到达：{ $thing }
check-more = 另有 { $count } 项；--json 会全部列出
check-not-quickest = 第一种走法不一定是最快的
check-other-ways = 可能还有其他走法
check-eased = 按 --eased 的要求，判断死局时没有考虑脉冲陷阱、巡逻、定时陷阱、火和能量上限
check-best-of = 最短用时 { $time }，{ $count } 个入口都能通关
check-no-route-from-each = 并非每个入口都能通关
check-in-reach-of-entrance = 没有终点，角色总能回到某个入口
check-numbered = { $number }. { $finding }
check-summary = 已检查 { $count } 个：{ $passed } 个通过，{ $failed } 个未通过
check-summary-known = ，{ $count } 个只有已知问题
check-summary-stopped = ，{ $count } 个因达到上限而停止
check-summary-unreadable = ，{ $count } 个无法读取
check-summary-more = { $summary }；{ $more }
check-skipped = 跳过了 { $count } 个其他文件
check-idle-entry = 规则第 { $line } 行的条目在这里没有选中任何东西
check-known = 基线中已有 { $count } 项
baseline-saved = 已把 { $count } 项问题存入 { $file }
baseline-mended = 基线中有 { $count } 项问题已消失；请重新保存基线，以免它们再次出现
error-baseline = 这不是 `check` 的基线文件
fix-baseline = 请指定由 --save-baseline 写出的文件，或给它一个新文件名
quality-routes = 最优路线数：{ $count }
quality-uncounted = 没有统计最优路线：{ $why }
quality-all-needed = 拿掉任何一个部件都会改变最短用时
quality-none-yet = 没有发现多余的部件，但没有全部试过
quality-spare = 以下每个部件单独拿掉都不改变最短用时：
quality-some-spare = 以下每个部件单独拿掉都不改变最短用时（没有全部试过）：

## Playing a level

error-listen = 无法监听该端口：{ $cause }
fix-listen = 去掉 --port，程序会自动选一个空闲端口
play-serving = 每次保存后页面都会更新；按 Ctrl-C 结束
play-no-browser = 无法打开浏览器，请手动打开上面的地址
play-forbidden = 请使用 `mazewise play` 打印的完整地址。
play-move = { $name }{ $more }
play-open = 仍可通关，最早在时刻 { $time }，还需 { $count } 步。
play-way-back = 没有终点。仍可回到起点，最早在时刻 { $time }，还需 { $count } 步。
play-at-start = 没有终点，所以这里显示角色能否回到起点。它现在就在起点上。
play-too-late = 已经赶不上 { $deadline } 的截止时间
play-finished = 已通关，用时 { $time }。最短用时为 { $best }。
play-finished-best = 已通关，用时 { $time }，正是最短用时。
play-no-route = 从这个起点出发没有路线。
play-stuck = 从第 { $number } 步起已无法通关：{ $how }
play-hint = 最佳走法：{ $name }
