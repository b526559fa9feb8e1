//! The help in Chinese. Tests hold it to the commands and flags that there are.

type Pairs = &'static [(&'static str, &'static str)];

pub const COMMANDS: Pairs = &[
    ("mazewise", "求网格迷宫的精确最短路线，角色的状态可以在途中变化"),
    ("solve", "输出最短用时；没有路线时输出 -1"),
    ("verify", "回放一条路线：输出它的用时及与最短用时的差距，或它违反的第一条规则"),
    ("check", "检查关卡：能否通关，玩家会不会陷入死局，是否符合设计者的预期"),
    ("batch", "求解 Moving AI 场景文件的每一行，并与公布的长度比较"),
    ("earliest", "输出每格的最早到达时间；无法到达时输出 -1"),
    ("to-go", "输出从每格出发到通关的最短用时；没有路线时输出 -1"),
    ("show", "画出迷宫和最优路线：显示在终端里，或存为图片、可回放的网页"),
    ("play", "在浏览器里试玩关卡。每次保存后页面都会更新，并显示是否仍可通关"),
    ("convert", "把任意迷宫、图片或地图写成关卡文件"),
    ("gen", "生成一道题的输入，或供评测用的整套测试数据"),
    ("stress", "对拍：用大量迷宫测试你的程序，找出让它出错的最小迷宫"),
    ("completions", "输出 shell 的命令补全脚本"),
];

/// The names of some commands, and the arguments that they share, each by the name of its field.
#[rustfmt::skip]
const ARGUMENTS: &[(&str, Pairs)] = &[
    ("mazewise", &[
        ("lang", "说明文字的语言：en 或 zh [默认：跟随系统]"),
    ]),
    ("solve verify earliest to-go show play convert", &[
        ("file", "迷宫文件，可以是任何支持的格式；写 `-` 或省略则读取标准输入"),
        ("problem", "按这道题的格式读取评测输入：内置题目的名字或题号，或题目文件"),
        ("case", "与 --problem 同用，只取第几组数据，从 1 开始"),
    ]),
    ("solve verify check batch earliest to-go show play convert", &[
        ("format", "shrink、traps、rest、level、map、movingai、image、ros、tiled、ldtk 或 sokoban [默认：自动判断]"),
        ("rules", "按这个文件里的规则读取地图，它可以是脚本（.py）或不含 `map` 的关卡"),
        ("start", "从这一格（从 0 开始计数）或叫这个名字的对象出发。`earliest` 可以给出多格"),
        ("goal", "以这一格或叫这个名字的对象为终点。重复使用可给出多个终点"),
        ("start_xy", "起点坐标，使用地图自己的单位：ROS 为米，Tiled 和 LDtk 为像素"),
        ("goal_xy", "终点坐标，使用地图自己的单位。重复使用可给出多个终点"),
        ("radius", "中心与墙的中心相距不超过此值的格子都不可通行；使用地图自己的单位，没有则按格计"),
        ("sizes", "角色的边长，或依次变化的各个边长，例如 5,3,1"),
        ("every", "每种体型持续多少个单位时间"),
        ("diagonals", "斜着走的方式：none、tick 或 octile"),
        ("corners", "斜着经过拐角的规则：avoid、brush 或 squeeze"),
        ("threshold", "图片中比这个值（0 到 255）暗的像素是墙 [默认：128，灰色算墙]"),
        ("pixels_per_cell", "图片中一格的边长是多少像素 [默认：1]"),
        ("invert", "图片中较亮的部分是墙；矩阵中 0 是墙"),
        ("wall_colour", "图片中墙的颜色，例如 `black` 或 `#2040a0,red`"),
        ("floor_colour", "图片中地面的颜色"),
        ("wall", "文本地图中，这些符号都是墙"),
        ("floor", "文本地图中，这些符号都是地面"),
        ("start_symbol", "文本地图中起点的符号"),
        ("goal_symbol", "文本地图中终点的符号"),
        ("level", "只读取 LDtk 世界中的这一关，或推箱子关卡集中这个标题或编号的一关"),
        ("time_limit", "超过这么多秒就停止，退出状态为 3 [默认：不限]"),
        ("memory_limit", "所需内存超过这么多 MB 就停止 [默认：空闲内存的一半]"),
        ("verbose", "显示用了哪个引擎、哪种放宽后的迷宫，以及扩展了多少个状态"),
    ]),
    ("solve show", &[
        ("beside", "以这一格旁边最优的一格为终点，这一格本身可以是墙"),
        ("toward", "以这一格为终点；如果角色到不了，就改为能到达的最近一格"),
    ]),
    ("solve verify", &[
        ("steps", "在 JSON 中加上角色每个动作之后的状态"),
    ]),
    ("verify show", &[
        ("route", "一串动作，例如 `right*2 down wait`，也可用字母 U、D、L、R、W"),
        ("route_file", "从文件读取路线；写 `-` 则读取标准输入"),
    ]),
    ("check play", &[
        ("strict", "统计所有死局，能量耗尽和无处可躲也算在内"),
        ("eased", "放宽检查，结论也更弱：判断死局时不考虑会动的危险、火和能量上限"),
        ("min_room", "少于这么多格的房间即使无法到达也不报告"),
    ]),
    ("convert gen", &[
        ("output", "写入这个文件，而不是标准输出"),
    ]),
    ("gen stress", &[
        ("problem", "shrink、traps、rest、内置题目的名字或题号，或题目文件"),
        ("reference", "用这个标程给出正确答案，例如 ./std 或 \"python3 std.py\""),
        ("seed", "随机种子，种子相同则迷宫相同 [默认：每次不同]"),
        ("count", "迷宫的个数 [默认：一套测试数据有 20 到 50 个；`stress` 另用 3 秒测试小迷宫]"),
        ("max_size", "最大迷宫的大小 [默认：按题面]"),
        ("no_route", "也使用无解的 shrink 迷宫，并要求输出 -1；题面没有规定此时输出什么"),
    ]),
    ("solve", &[
        ("json", "以 JSON 输出求解状态、用时、路线和经过的格子"),
        ("explain", "同时用文字讲解路线，或说明为什么没有路线"),
        ("count", "同时统计最优路线的条数和它们经过的格子数"),
        ("first", "按这个移动顺序给出第一条最优路线，例如 DLRU 或 \"down left\" [默认：UDLR]"),
    ]),
    ("verify", &[
        ("json", "以 JSON 输出结论"),
    ]),
    ("check", &[
        ("files", "迷宫文件或所在的文件夹，可以是任何支持的格式；写 `-` 或省略则读取标准输入"),
        ("deny_warnings", "关卡有警告或有东西无法到达时，也算未通过"),
        ("quality", "同时统计最优路线，并列出拿掉后不改变最短用时的部件"),
        ("baseline", "只有出现这个基线文件之外的问题才算未通过"),
        ("save_baseline", "把目前发现的问题存入这个文件，供 --baseline 使用"),
        ("json", "为每个文件输出一行 JSON"),
        ("github", "同时把每个问题输出为 GitHub Actions 的批注"),
    ]),
    ("batch", &[
        ("map", "地图文件，可以是任何支持的格式"),
        ("scenario", "Moving AI 的 `.scen` 场景文件"),
        ("threads", "同时进行多少个搜索 [默认：每个核心一个]"),
        ("json", "以 JSON 输出每行的用时，以及计算所花的秒数"),
        ("no_compare", "不与公布的长度比较，那些长度只在地图本身的规则下成立"),
    ]),
    ("earliest", &[
        ("deadline", "略去用时超过此值的格子，可用来求角色的移动范围 [默认：按关卡]"),
        ("json", "以 JSON 输出各格的时间，无法到达为 null"),
    ]),
    ("to-go", &[
        ("deadline", "略去用时超过此值的格子 [默认：按关卡]"),
        ("json", "以 JSON 输出各格的用时和最佳的第一步"),
    ]),
    ("show", &[
        ("output", "保存为 .svg、.png、.gif 或 .html，而不是画在终端里"),
        ("play", "在终端里播放路线动画"),
        ("full", "不论窗口大小，输出所有格子和所有事件"),
        ("softlock", "不画最优路线，改画 `check` 找到的最快陷入死局的走法"),
        ("way", "与 --softlock 同用，画出 `check` 所列的第几种走法"),
        ("bypass", "画出第一条不符合关卡 `[expect]` 表的路线，例如绕过了某个谜题的路线"),
        ("art", "以 Tiled 或 LDtk 地图的图块作为底图"),
        ("strict", "与 --softlock 同用，像 `check --strict` 那样统计所有死局"),
        ("eased", "与 --softlock 同用，像 `check --eased` 那样放宽检查"),
        ("to_go", "把从每格出发的最短用时画成热力图，并标出最佳的第一步"),
        ("deadline", "画出在此时间内能到达的格子。与 --to-go 同用时，画出在此时间内能走到终点的格子"),
        ("title", "标题 [默认：文件名]"),
    ]),
    ("play", &[
        ("port", "监听 127.0.0.1 的这个端口 [默认：任一空闲端口]"),
        ("no_open", "只输出地址，不打开浏览器"),
    ]),
    ("gen", &[
        ("set", "把一套测试数据写入这个文件夹或 .zip 文件：01.in、01.ans、02.in 等"),
        ("judge", "与 --set 同用，按这个评测系统的格式写出：hydro、luogu 或 icpc"),
        ("size", "行数和列数；与 --set 同用时指最大的迷宫 [默认：15]"),
        ("ticks", "首行中除大小以外的数，例如 k [默认：在题面的范围内选取]"),
        ("family", "random、open、winding、long、backtrack、waiting、edge、cramped、no-route 或 worst [默认：random]"),
    ]),
    ("stress", &[
        ("time_limit", "每个迷宫的时限，单位为秒 [默认：与评测机相同]"),
        ("memory_limit", "程序可用的内存，单位为 MB [默认：与评测机相同，Java、Node 和 PyPy 为其四倍]"),
        ("stack", "栈的大小，单位为 MB，在 Windows 上无效 [默认：评测机的内存限制]"),
        ("reduce_time", "最多用多少秒化简出错的迷宫"),
        ("save", "把出错的迷宫保存到哪里 [默认：PROBLEM-failure.txt]"),
        ("json", "以 JSON 输出结论、出错的迷宫及其答案"),
        ("program", "你的程序及其参数。它应从标准输入读取迷宫，并输出答案"),
    ]),
    ("completions", &[
        ("shell", "为哪种 shell 生成"),
    ]),
];

/// The command, the id and the help of each argument.
pub fn arguments() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    ARGUMENTS.iter().flat_map(|&(commands, shared)| {
        commands.split(' ').flat_map(move |command| shared.iter().map(move |&(id, help)| (command, id, help)))
    })
}

/// Headings, what clap adds, and the sentences under the examples, by their English. They are replaced in this order.
pub const FRAME: Pairs = &[
    ("Commands:", "命令："),
    ("Arguments:", "参数："),
    ("Options:", "选项："),
    ("Reading the maze:", "读取迷宫："),
    ("Limits:", "限制："),
    ("Examples:", "示例："),
    ("Example:", "示例："),
    ("[OPTIONS]", "[选项]"),
    ("<COMMAND>", "<命令>"),
    ("[default: ", "[默认："),
    ("[alias: ", "[别名："),
    ("[possible values: ", "[可选值："),
    ("Print this message or the help of the given subcommand(s)", "显示本帮助，或指定命令的帮助"),
    ("Print help for the subcommand(s)", "要查看帮助的命令"),
    ("Print help", "显示帮助"),
    ("Print version", "显示版本"),
    ("Here --time-limit is for each search.", "这里的 --time-limit 针对每一次搜索。"),
    (
        "Exit status: 0 answered, 1 the thing tested failed, 2 bad input or usage, 3 stopped at a limit.",
        "退出状态：0 已给出答案，1 被检查的对象未通过，2 输入或用法有误，3 达到上限而停止。",
    ),
];

/// What the parsers of values say, ours and the standard library's, by their English.
pub const BAD_VALUES: Pairs = &[
    ("use en or zh", "请使用 en 或 zh"),
    ("give a number of seconds, such as 2.5", "请给出秒数，例如 2.5"),
    ("give more than 0 seconds", "秒数应大于 0"),
    ("give a row and a column, counting from 0, such as 2,5", "请给出行和列，从 0 开始计数，用半角逗号隔开，例如 2,5"),
    ("give x and y, such as -1.5,2", "请给出 x 和 y，用半角逗号隔开，例如 -1.5,2"),
    ("invalid digit found in string", "请给出一个非负整数"),
    ("cannot parse integer from empty string", "请给出一个非负整数"),
    ("number too large to fit in target type", "这个数太大，请给出小一些的数"),
    ("number too small to fit in target type", "请给出一个非负整数"),
    ("number would be zero for non-zero type", "请给出大于 0 的整数"),
    ("invalid float literal", "请给出一个数，例如 2.5"),
    ("cannot parse float from empty string", "请给出一个数，例如 2.5"),
    ("too many characters in string", "请只给出一个字符"),
    ("cannot parse char from empty string", "请给出一个字符"),
];
