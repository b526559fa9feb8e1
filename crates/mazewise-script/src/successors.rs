//! The buffers in which a kernel or the interpreter hands moves to a search.

/// How many states are expanded before their successors are looked up.
pub(crate) const BATCH: usize = 128;

/// The moves from a batch of states. The buffers are longer than the part that is in use.
#[derive(Default)]
pub(crate) struct Successors {
    /// Each one's packed state, and then in its place, its number.
    pub words: Vec<u64>,
    pub times: Vec<u64>,
    /// For each state of the batch, how many successors it and those before it have.
    pub ends: Vec<u32>,
    pub count: usize,
}

impl Successors {
    /// Makes room for the moves of `states` states, and for `spare` more of `width` words. Returns the room without those.
    #[cfg(jit)]
    #[inline]
    pub fn make_room(&mut self, states: usize, spare: usize, width: usize) -> usize {
        let room = 16 * BATCH / width + 64;
        self.cover(states, room + spare, width);
        room
    }

    #[inline]
    pub fn cover(&mut self, states: usize, moves: usize, width: usize) {
        if self.times.len() < moves || self.ends.len() < states {
            self.words.resize(self.words.len().max(moves * width), 0);
            self.times.resize(self.times.len().max(moves), 0);
            self.ends.resize(self.ends.len().max(states), 0);
        }
    }

    pub fn numbers(&self) -> &[u64] {
        &self.words[..self.count]
    }

    /// The place in the batch of the state that a successor came from.
    pub fn origin(&self, successor: usize, states: usize) -> usize {
        self.ends[..states].partition_point(|&end| end as usize <= successor)
    }
}
