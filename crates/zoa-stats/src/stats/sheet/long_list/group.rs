//! The members of one group, within one order of a long list.

use crate::stats::groups::Leaders;

#[derive(Debug, Default)]
pub(super) struct Group {
    /// Each one's position in the order, lowest first, with its flat, percent and more.
    members: Vec<(usize, [f64; 3])>,
    pub(super) leaders: Leaders,
    /// Whether a leader has gone since they were last found.
    has_vacancy: bool,
}

crate::clone_reusing_buffers!(Group { members, leaders, has_vacancy });

impl Group {
    pub(super) fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    pub(super) fn clear(&mut self) {
        self.members.clear();
        self.leaders = Leaders::default();
        self.has_vacancy = false;
    }

    pub(super) fn add(&mut self, position: usize, parts: [f64; 3]) {
        let later = self.members.iter().rev().take_while(|(other, _)| *other > position).count();
        self.members.insert(self.members.len() - later, (position, parts));
        self.leaders.enter(position, parts);
    }

    pub(super) fn remove(&mut self, position: usize) {
        if let Ok(index) = self.members.binary_search_by_key(&position, |(other, _)| *other) {
            self.members.remove(index);
        }
        self.has_vacancy |= self.leaders.positions().any(|leader| leader == position);
    }

    /// Follows the modifiers from `position` on, which move up by one.
    pub(super) fn make_room_at(&mut self, position: usize) {
        for (member, _) in self.members.iter_mut().rev().take_while(|(it, _)| *it >= position) {
            *member += 1;
        }
        self.leaders.make_room_at(position);
    }

    /// Finds the leaders again if one has gone, and says whether it had to.
    pub(super) fn fill_vacancies(&mut self) -> bool {
        if !std::mem::take(&mut self.has_vacancy) {
            return false;
        }
        self.leaders = Leaders::default();
        for (position, parts) in &self.members {
            self.leaders.enter(*position, *parts);
        }
        true
    }
}
