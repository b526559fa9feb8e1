//! One test case, apart from any text.

/// Stands in [`Instance::cells`] for a cell that is a number.
pub(crate) const NUMBER: u8 = 1;

/// One test case.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Instance {
    /// The rows and the columns of one layer.
    pub size: [usize; 2],
    /// The input's other numbers, in order, but for those that only count something.
    pub numbers: Vec<u64>,
    /// The symbols, row by row and layer by layer.
    pub cells: Vec<u8>,
    /// Where a problem's cells are numbers, one for each.
    pub(crate) values: Vec<i64>,
    /// The items of each list that follows the map.
    pub(crate) lists: Vec<Vec<Vec<i64>>>,
}

impl Instance {
    /// For working out bounds, which need only the size.
    pub(crate) fn of_size(size: [usize; 2]) -> Self {
        Self { size, ..Self::default() }
    }

    pub(crate) fn area(&self) -> usize {
        self.size[0] * self.size[1]
    }

    pub(crate) fn layers(&self) -> usize {
        (self.cells.len() / self.area().max(1)).max(1)
    }

    /// The row within its layer, and the column.
    pub(crate) fn place(&self, index: usize) -> [usize; 2] {
        [index / self.size[1] % self.size[0], index % self.size[1]]
    }

    /// Its map made of these rows and columns of each layer, which may come twice or be left out.
    pub(crate) fn of_lines(&self, [rows, columns]: &[Vec<usize>; 2]) -> Self {
        let tops =
            (0..self.layers()).flat_map(|layer| rows.iter().map(move |row| layer * self.area() + row * self.size[1]));
        let indices = tops.flat_map(|top| columns.iter().map(move |column| top + column));
        Self {
            size: [rows.len(), columns.len()],
            numbers: self.numbers.clone(),
            cells: indices.clone().map(|index| self.cells[index]).collect(),
            values: indices.map_while(|index| self.values.get(index).copied()).collect(),
            lists: self.lists.clone(),
        }
    }
}
