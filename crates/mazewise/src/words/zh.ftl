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
need-at-least = { $counter } 至少为 { $low }
need-exactly = { $counter } 恰好为 { $low }
need-between = { $counter } 在 { $low } 到 { $high } 之间
thing-at = 位于 { $cell } 的{ $thing }
both = { $one }，并且{ $other }
listed = { $one }、{ $other }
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
event-takes-key = 拾取{ $key }
event-opens = 打开{ $door }
event-unlocks = 打开{ $door }，用掉一把钥匙
event-charges = 充满能量
event-climbs = 翻上一堵墙
event-turns = 转身朝{ $direction }
event-slides = 滑到 { $cell }
event-is-carried = 被传送到 { $cell }
event-takes-link = 走楼梯 { $name } 到 { $cell }
event-gains = 获得 { $amount }：{ $counter } 现在是 { $value }
event-loses = 失去 { $amount }：{ $counter } 现在是 { $value }
event-toggles = 拉动拉杆：{ $counter } 现在是 { $value }
event-weighs = 改变了压力板上的重量：{ $counter } 现在是 { $value }
event-passes-gate = 通过一道要求 { $need } 的闸门
event-pushes = 把箱子推到 { $cell }
event-crumbles = 离开 { $cell }，那里的地面随即塌陷
event-finishes = 完成

## Violations. An action is spelled as in a route, in every language.

refused-move = 时间 { $time }，从 { $from } 到 { $to } 的 `{ $action }`：{ $cause }
refused-move-off-map = 时间 { $time }，从 { $from } 出发的 `{ $action }`：{ $cause }
refused-stay = 时间 { $time }，在 { $from } 的 `{ $action }`：{ $cause }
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
key-not-on-map = 地图上没有{ $key }，打不开{ $door }
key-none-left = 钥匙不够用，打不开{ $door }
key-too-far = { $key } 离得太远，没法用来打开{ $door }
key-behind-door = { $key } 被锁在{ $door } 后面
key-out-of-reach = 拿不到{ $key }，打不开{ $door }
key-unknown = { $door } 挡住了去路

## Soft-locks

stuck = 时间 { $time }，`{ $action }` 之后被困在 { $cell }：角色{ $deeds }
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
flaw-merged-keys = 钥匙和门 { $names } 被当成了同一个名字，其中任何钥匙都能开其中任何门
flaw-keyless-door = { $cell } 处的门 `{ $name }` 没有钥匙
flaw-with-nearest = { $flaw }；最接近的名字是 `{ $name }`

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
caption-to-go = 从每格出发的最短用时，从零（蓝色）到 { $duration }（橙色）。
caption-map = { $rows }×{ $columns } 的迷宫。

## A picture's legend

sign-start = 起点
sign-goal = 终点
sign-route = 路线
sign-shielded = 护盾生效
sign-wait = 等待
sign-body = 身体
sign-fault = 失败之处
sign-heat = 最佳的第一步与剩余用时
sign-reached = 可以到达
sign-stuck = 会困在这里
sign-lost = 此后无法到达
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
sign-link = 楼梯 { $name }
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
page-overlay-no-start = 最早到达时间：没有起点
page-earliest = 最早
page-never = 无法到达
page-events = 事件
page-earlier = 更早的事件
page-later = 之后的事件
page-legend = 图例
page-help = 空格播放，← → 单步，[ ] 跳到事件，↑ ↓ 调速，+ − 0 缩放，Shift 加方向键平移，A 显示最早到达时间。
page-no-script = 回放需要启用 JavaScript。
