//! The connected patches of a set of cells, found by joining the runs of each row to those of the row above.

use crate::grid::{Area, Bits, Cell, Shape};

pub(super) struct Patches {
    /// In reading order of their first cells.
    pub all: Vec<Patch>,
    /// In reading order.
    runs: Vec<PixelRun>,
}

#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub bounds: Area,
    pub cells: u64,
}

#[derive(Clone, Copy)]
pub(super) struct PixelRun {
    pub row: u32,
    pub first: u32,
    pub last: u32,
    /// Its place in `all`. While they are being joined, an earlier run of the same patch.
    pub patch: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Touch {
    ByEdges,
    ByCornersToo,
}

impl PixelRun {
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.first..=self.last).map(move |column| Cell::new(self.row, column))
    }
}

impl Patches {
    pub fn new(cells: &Bits, touch: Touch) -> Self {
        let mut runs = runs_of(cells);
        let slack = u32::from(touch == Touch::ByCornersToo);
        let mut above = 0;
        for this in 0..runs.len() {
            let PixelRun { row, first, last, .. } = runs[this];
            while (runs[above].row + 1, runs[above].last + slack) < (row, first) {
                above += 1;
            }
            for other in above..this {
                if runs[other].row == row || runs[other].first > last + slack {
                    break;
                }
                let [one, other] = [this, other].map(|run| root(&mut runs, run));
                runs[one.max(other)].patch = one.min(other) as u32;
            }
        }

        let mut all: Vec<Patch> = Vec::new();
        for this in 0..runs.len() {
            let PixelRun { row, first, last, patch: earlier } = runs[this];
            let bounds = Area { first: Cell::new(row, first), last: Cell::new(row, last) };
            if earlier as usize == this {
                runs[this].patch = all.len() as u32;
                all.push(Patch { bounds, cells: 0 });
            } else {
                runs[this].patch = runs[earlier as usize].patch;
            }
            let patch = &mut all[runs[this].patch as usize];
            patch.bounds = patch.bounds.joined(bounds);
            patch.cells += u64::from(last - first + 1);
        }
        Self { all, runs }
    }

    /// The runs of the patches that are `wanted`, by their places in `all`.
    pub fn runs(&self, wanted: impl Fn(usize) -> bool) -> impl Iterator<Item = PixelRun> {
        self.runs.iter().copied().filter(move |run| wanted(run.patch as usize))
    }

    pub fn bits(&self, shape: Shape, wanted: impl Fn(usize) -> bool) -> Bits {
        Bits::of(shape, self.runs(wanted).flat_map(PixelRun::cells))
    }

    /// The place in `all` of the patch that has `cell`.
    pub fn at(&self, cell: Cell) -> Option<usize> {
        let run = self.runs.get(self.runs.partition_point(|run| (run.row, run.last) < (cell.row, cell.column)))?;
        (run.row == cell.row && run.first <= cell.column).then_some(run.patch as usize)
    }

    /// For each patch, the cell nearest to its centre, and an `open` one if it has any. A tie goes up and left, as the
    /// cell of an even-sided body does.
    pub fn middles(&self, open: &Bits) -> Vec<Cell> {
        let cells = || self.runs.iter().flat_map(|run| run.cells().map(|cell| (run.patch as usize, cell)));
        let mut sums = vec![[0u64; 2]; self.all.len()];
        for (patch, cell) in cells() {
            sums[patch][0] += u64::from(cell.row);
            sums[patch][1] += u64::from(cell.column);
        }
        let mut best = vec![(true, u64::MAX, Cell::default()); self.all.len()];
        for (patch, cell) in cells() {
            let centre = Cell::from(sums[patch].map(|sum| (sum / self.all[patch].cells) as u32));
            best[patch] = best[patch].min((!open.has(cell), cell.manhattan(centre), cell));
        }
        best.into_iter().map(|(_, _, cell)| cell).collect()
    }
}

fn runs_of(cells: &Bits) -> Vec<PixelRun> {
    let mut runs = Vec::new();
    let last_column = cells.shape.columns - 1;
    for row in 0..cells.shape.rows {
        let next = |from: u32, value| {
            let rest = Area { first: Cell::new(row, from), last: Cell::new(row, last_column) };
            (from <= last_column).then(|| cells.find(rest, value)).flatten().map(|cell| cell.column)
        };
        let mut from = 0;
        while let Some(first) = next(from, true) {
            from = next(first, false).unwrap_or(last_column + 1);
            runs.push(PixelRun { row, first, last: from - 1, patch: runs.len() as u32 });
        }
    }
    runs
}

/// The earliest run that `run` is known to be joined to. It halves the way there as it goes.
fn root(runs: &mut [PixelRun], mut run: usize) -> usize {
    while runs[run].patch as usize != run {
        runs[run].patch = runs[runs[run].patch as usize].patch;
        run = runs[run].patch as usize;
    }
    run
}
