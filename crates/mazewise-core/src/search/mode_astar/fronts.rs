//! The cells that each mode reached in each of the last few ticks, as bit planes that advance a block at a time.
//!
//! ```text
//!   fresh[now][mode] = ( fresh[now − ticks][from], shifted each way, and the mask; for each predecessor ) less seen[mode]
//! ```

use fearless_simd::{Level, dispatch};

use super::blocks::{Block, Planes, block_at, each, for_cells, shifted};
use super::kinds::UNIQUE;
use super::modes::Modes;
use super::predecessors::Predecessors;
use super::program::{BlockProgram, Lane};
use crate::budget::{Budget, Lease, Limit, Table};
use crate::grid::{Bits, Cell, ones};
use crate::search::agenda::Agenda;
use crate::search::strips::{BLOCK, Strips};

/// A block's changes in one tick take this many bits of its history.
const SIDES: usize = 5;

const MOST_SHIFTS: usize = 32;

pub(super) struct Fronts {
    strips: Strips,
    /// By phase.
    programs: Vec<BlockProgram>,
    /// By mode.
    lane_of: Vec<usize>,
    lanes: usize,
    /// How many ticks are kept.
    depth: usize,
    /// By tick, lane and word. A `UNIQUE` cell is never fresh, since no predecessor says where it leads.
    fresh: Planes,
    seen: Planes,
    masks: Planes,
    /// Two planes: the `UNIQUE` cells, and those with the cells beside them, which the caller is told of.
    unique: Planes,
    is_watched: Table<bool>,
    /// For each shift, where its sources begin in `fresh` in this tick.
    sources: Vec<Vec<usize>>,
    /// For each block, the sides that changed in each of the last ticks.
    histories: Table<u64>,
    agenda: Agenda,
    /// If it is wanted: by mode, word and bit, one more than the time of each arrival.
    times: Option<Table<u32>>,
    _lease: Lease,
}

impl Fronts {
    /// `None` if a block would take too long.
    pub fn new(
        predecessors: &Predecessors,
        modes: &Modes,
        period: usize,
        keeps_times: bool,
        budget: &Budget,
    ) -> Result<Option<Self>, Limit> {
        const MOST_WORK_A_BLOCK: usize = 40;
        let mut phases = Vec::from_iter((0..period).map(|_| Vec::new()));
        let mut lane_of = Vec::new();
        for mode in 0..modes.len() {
            let phase: &mut Vec<usize> = &mut phases[modes.phase(mode) as usize];
            lane_of.push(phase.len());
            phase.push(mode);
        }
        let lanes = phases.iter().map(Vec::len).max().unwrap_or(1);
        let programs: Vec<_> =
            phases.iter().map(|modes| BlockProgram::new(predecessors, modes, &lane_of, lanes)).collect();
        if programs.iter().any(|program| program.work() > MOST_WORK_A_BLOCK || program.shifts.len() > MOST_SHIFTS) {
            return Ok(None);
        }
        let depth = 1 + predecessors.into.iter().flatten().map(|predecessor| predecessor.ticks).max().unwrap_or(1);

        let unique = &predecessors.planes[usize::from(UNIQUE)];
        let strips = Strips::new(unique.shape);
        let planes = |count: usize| Planes::new(count * strips.len(), budget);
        let mut masks = planes(predecessors.masks.len())?;
        for (&kinds, plane) in predecessors.masks.iter().zip(masks.chunks_mut(strips.len())) {
            strips.copy(
                &ones(kinds).fold(Bits::empty(unique.shape), |cells, kind| cells.with(&predecessors.planes[kind])),
                plane,
            );
        }
        let mut watched = planes(2)?;
        let (own, with_neighbours) = watched.split_at_mut(strips.len());
        strips.copy(unique, own);
        strips.copy(&unique.clone().touching(3), with_neighbours);
        Ok(Some(Self {
            is_watched: Table::of(
                with_neighbours.chunks(BLOCK).map(|block| block.iter().any(|&row| row != 0)),
                budget,
            )?,
            unique: watched,
            fresh: planes(depth * lanes)?,
            seen: planes(modes.len())?,
            masks,
            histories: Table::zeroed(strips.blocks.len(), budget)?,
            agenda: Agenda::new(strips.blocks),
            times: keeps_times.then(|| Table::zeroed(BLOCK * modes.len() * strips.len(), budget)).transpose()?,
            _lease: budget.lease(Agenda::bytes(strips.blocks))?,
            strips,
            programs,
            sources: Vec::from_iter((0..MOST_SHIFTS).map(|_| Vec::new())),
            lane_of,
            lanes,
            depth,
        }))
    }

    /// Whether a later tick could reach nothing.
    pub fn is_still(&self) -> bool {
        self.agenda.awake().is_empty()
    }

    /// When `mode` reached `cell`, if it has and times are kept.
    pub fn time(&self, mode: usize, cell: Cell) -> Option<u64> {
        let (word, bit) = self.strips.place(cell);
        let time = self.times.as_ref()?[(mode * self.strips.len() + word) * BLOCK + bit.trailing_zeros() as usize];
        time.checked_sub(1).map(u64::from)
    }

    /// Where the plane of a lane at `time` begins in `fresh`.
    fn plane(&self, time: usize, lane: usize) -> usize {
        (time % self.depth * self.lanes + lane) * self.strips.len()
    }

    /// Adds an arrival at the time of the latest tick, and says whether it is the first.
    pub fn add(&mut self, mode: usize, cell: Cell, time: usize) -> bool {
        let (word, bit) = self.strips.place(cell);
        let place = mode * self.strips.len() + word;
        if self.seen[place] & bit != 0 {
            return false;
        }
        self.seen[place] |= bit;
        let plane = self.plane(time, self.lane_of[mode]);
        self.fresh[plane + word] |= bit & !self.unique[word];
        if let Some(times) = &mut self.times {
            times[place * BLOCK + bit.trailing_zeros() as usize] = time as u32 + 1;
        }
        self.histories[word / BLOCK] |= (1 << SIDES) - 1;
        self.agenda.stir(word / BLOCK);
        true
    }

    /// Appends to `watched` each mode and cell, on or beside a `UNIQUE` one, that is reached at `time`.
    pub fn tick(&mut self, time: usize, watched: &mut Vec<(usize, Cell)>, budget: &Budget) -> Result<(), Limit> {
        let program = &self.programs[time % self.programs.len()];
        budget.spend(self.agenda.awake().len() * (1 + program.work()))?;
        let mut sources = std::mem::take(&mut self.sources);
        for (planes, shift) in sources.iter_mut().zip(&program.shifts) {
            planes.clear();
            planes.extend(shift.sources.iter().map(|&[ticks, lane]| self.plane(time + self.depth - ticks, lane)));
        }
        self.sources = sources;
        dispatch!(Level::new(), _simd => self.advance(time, watched));
        Ok(())
    }

    #[inline(always)]
    fn advance(&mut self, time: usize, watched: &mut Vec<(usize, Cell)>) {
        /// The lowest bit of each tick's part of a history.
        const EACH_TICK: u64 = ((1 << (SIDES * (Predecessors::MOST_TICKS + 1))) - 1) / ((1 << SIDES) - 1);
        #[repr(align(64))]
        struct Shifted([Block; MOST_SHIFTS]);

        let program = &self.programs[time % self.programs.len()];
        let first_plane = self.plane(time, 0);
        let strips = self.strips;
        let length = strips.len();
        let fresh = &mut self.fresh[..];
        let seen = &mut self.seen[..];
        let masks = &self.masks[..];
        let kept_history = (1 << (SIDES * (self.depth - 1))) - 1;
        let mut moved = Shifted([[0; BLOCK]; _]);
        self.agenda.tick(
            #[inline(always)]
            |block| {
                let at = block * BLOCK;
                for ((moved, shift), planes) in moved.0.iter_mut().zip(&program.shifts).zip(&self.sources) {
                    *moved = shifted(fresh, planes, at, strips.blocks.tall * BLOCK, shift.ways);
                }
                let mut all = [0; BLOCK];
                for (lane, Lane { mode, parts }) in program.lanes.iter().enumerate() {
                    let mut news = [0; BLOCK];
                    for &[shift, mask] in parts {
                        let mask = block_at(masks, mask * length + at);
                        news = each(|row| news[row] | moved.0[shift % MOST_SHIFTS][row] & mask[row]);
                    }
                    let own = mode * length + at;
                    let before = *block_at(seen, own);
                    news = each(|row| news[row] & !before[row]);
                    seen[own..own + BLOCK].copy_from_slice(&each(|row| before[row] | news[row]));
                    fresh[first_plane + lane * length + at..][..BLOCK].copy_from_slice(&news);
                    all = each(|row| all[row] | news[row]);
                }
                let columns = all.iter().fold(0, |columns, row| columns | row);

                for (lane, Lane { mode, .. }) in program.lanes.iter().enumerate() {
                    if !self.is_watched[block] && self.times.is_none() {
                        break;
                    }
                    let news = block_at(fresh, first_plane + lane * length + at);
                    let near = block_at(&self.unique, length + at);
                    for_cells(&each(|row| news[row] & near[row]), |row, bit| {
                        watched.push((*mode, strips.cell(at + row, bit)))
                    });
                    if let Some(times) = &mut self.times {
                        let times = &mut times[(mode * length + at) * BLOCK..][..BLOCK * BLOCK];
                        for_cells(news, |row, bit| times[(row * BLOCK + bit) % (BLOCK * BLOCK)] = time as u32 + 1);
                    }
                }

                let sides = [all[0], all[BLOCK - 1], columns & 1, columns >> 31, columns];
                let changes = sides.iter().rev().fold(0, |changes, &cells| changes << 1 | u64::from(cells != 0));
                let history = (self.histories[block] & kept_history) << SIDES | changes;
                self.histories[block] = history;
                [0, 1, 2, 3, 4].map(|side| history & EACH_TICK << side != 0)
            },
        );
    }
}
