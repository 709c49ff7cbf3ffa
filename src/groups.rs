//! Sets of numbers that can be merged.

pub(crate) struct Groups(Vec<u32>);

impl Groups {
    pub(crate) fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// The least of its group.
    pub(crate) fn first(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    /// Returns whether they were apart.
    pub(crate) fn merge(&mut self, members: [u32; 2]) -> bool {
        let [a, b] = members.map(|member| self.first(member));
        self.0[a.max(b) as usize] = a.min(b);
        a != b
    }
}
