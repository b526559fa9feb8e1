
### Problem files, judges' inputs and test sets.

## Problem files

problem-is-level = 这是关卡文件，不是题目文件
problem-fix-is-level = 请删去 `map`，并加上 `[input]` 表
problem-stray = `{ $symbol }` 不在 `symbols` 中
problem-fix-stray = 请把它加进去
problem-symbols = `symbols` 必须把输入中的每个符号各写一次，且只能用 ASCII 字符
problem-fix-symbols = 请连在一起写，例如 ".#ST"
problem-counts = 这不是一个数量
problem-fix-counts = 请给出确切的数量，或最少和最多的数量
problem-meaningless = 符号 `{ $symbol }` 没有含义
problem-fix-meaningless = 请把它加入 `[legend]`，或用 --reference 给出标程
problem-seconds = 这不是时间限制
problem-fix-seconds = 请给出秒数，例如 1 或 0.5
problem-no-size = `header` 没有给出地图的大小
problem-fix-no-size = 请在 `header` 中写上 `rows` 和 `columns`；正方形地图只写 `n` 即可
problem-name = 数不能命名为 `{ $name }`
problem-fix-name = 请给每个数起一个不同的名字，并用空格隔开
problem-side = 这个边长太大
problem-fix-side = 地图边长的上限是 { $most }
problem-count = 用到这个数量时，它还没有被读入
problem-fix-count = 请给出一个数，或 `header`、`footer` 中更靠前的数的名字
problem-queries = 出现了第二个询问列表
problem-fix-queries = 请只在一个列表上保留 `queries = true`
problem-idle = 使用脚本时，`{ $key }` 不起作用
problem-fix-idle = 请删去它，把规则写进脚本
problem-sum = 这既不是数，也不是输入中某个数的名字
problem-fix-sum = 请写成 2 或 "k" 这样的形式
problem-bounds = 这不是下界和上界
problem-fix-bounds = 请写成 [1, 100] 或 [0, "rows - 1"] 这样的形式，只能用 +、- 和 *；其他条件可写在 `holds` 中
problem-template = 这段文字中有无法填入的占位符
problem-fix-template = 这里可用的占位符有 { $names }，其中的数还可以写成算式
problem-modulo = 模数是 0
problem-fix-modulo = 请给出 1000000007 这样的数
problem-script-order = 脚本中走法的顺序就是它产生这些走法的顺序
problem-fix-script-order = 请写 `first = true`，并按这个顺序 `yield`
problem-order = 这不是走法的顺序
problem-fix-order = 可用的走法是 { $moves }，可以用 `moves` 改名
problem-moves = 这不是走法的名字
problem-fix-moves = 请给出依次表示上、下、左、右的四个字母，例如 "NSWE"；或给出一张从走法到写法的表
problem-no-scripts = 这个版本不能运行脚本
problem-fix-no-scripts = 请启用 `scripts` 特性
problem-too-hard = 在这些范围内，迷宫的状态多到超出了评测的内存限制
problem-fix-too-hard = 请在 `counts` 中限制各符号的数量，或调低 --max-size

## A judge's input

input-rows = 行号
input-columns = 列号
input-off-map = `{ $name }` 是 { $value }，不在地图内
input-fix-off-map = 这里的{ $lines }是 { $least } 到 { $most }
input-number = `{ $name }` 是 { $value }，于是{ $cause }
input-fix-number = 请改正这个数；题目规则在 `{ $sum }` 中用到它
input-ragged = 第 { $row } 行有 { $length } 格，而第一行有 { $size } 格
input-json = 这不是 JSON 格式的网格
input-fix-json = 请写成 `[[0,1],[0,0]]` 或 `["S.","#T"]` 这样的形式，并使用双引号
input-cell = `{ $word }` 既不是整数，也不是题目中的符号
input-fix-cell = 请改正这一格
input-negative = 一格的代价不能是 { $word }
input-fix-negative = 如果它另有含义，请把规则写成脚本
input-digits = `{ $word }` 是一个数，但这道题的每一格只能是一个符号
input-fix-digits = 请用空格把各位数字隔开；如果每格是一个数，请在 `[input]` 中给出范围，例如 `cells = [1, 99]`

## Questions that a script can't answer

script-map-large = { $rows }×{ $columns } 的地图太大
script-fix-map-large = 脚本的地图最多 2^30 格
script-none = 这个关卡没有脚本
script-fix-none = 请加上 `script = "game.py"`，或把它当作普通迷宫读入
script-lacks-goal = 脚本没有 `goal`
script-fix-lacks-goal = 请加上 `def goal({ $fields }):`，返回该状态是否算通关
script-no-place = 状态的开头不是 { $count } 个整数
script-fix-no-place = 请把角色的位置放在最前面，每一维一个字段
script-circle = 最佳路线上有一个由代价为 0 的走法构成的环
script-fix-circle = 请给其中一步加上代价，或去掉 --count 和 --first
script-no-cell = 状态中没有可以画出的位置
script-fix-no-cell = 请让前两个字段是角色的行和列

## Test sets, and mistakes

gen-judge = 评测系统
gen-left-out = 没能为这道题造出 `{ $family }` 迷宫，已略过这一类
gen-exists = { $file } 已经存在
gen-fix-exists = 请删除它，或换一个名字
gen-needs-checker = 任何一条最佳路线都算对，所以评测时需要你自己提供 Special Judge；若在题目中写上 `first` 就不需要了
gen-needs-statement = 请在 problem_statement/problem.en.tex 中写好题面
gen-needs-solution = 请在 problem_statement/problem.en.tex 中写好题面，并把标程放进 submissions/accepted
mistake-late-mark = 出队时才标记已访问，于是到某个状态有几条最短路，它就入队几次：请在入队时标记
mistake-overflow = 整数类型太小：答案（例如 { $answer }）一旦超出 { $bits } 位的范围就会出错，请改用更宽的类型

## Flags

use-this-command = 这个命令
use-end-flags = --start 或 --goal
use-reading-flag = 读取迷宫的选项
use-first-order = --first 后面的顺序
use-two-starts = --start 出现了不止一次
use-fix-two-starts = 请只保留一个；只有 `earliest` 可以有多个起点
use-named-start = 多个起点中有一个是名字
use-fix-named-start = 请都写成 R,C 的形式
use-temporary = 无法写入临时文件：{ $cause }
use-fix-temporary = 请为临时文件腾出一些空间

## Conditions and words in a problem's input

problem-condition = 这不是对输入中各个数的比较
problem-fix-condition = 请写成 "rows * columns <= 100000" 或 "a != c or b != d" 这样的形式
input-word = `{ $name }` 不能是 `{ $word }`
input-fix-word = 它应是 { $words } 之一
stress-smaller = 没能造出符合题意、大小为 { $size } 的迷宫；这里最大的是 { $largest }
