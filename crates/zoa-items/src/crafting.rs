//! Changing an item that exists. To change a worn one, take it off and put it on again.

use rand_core::Rng;
use zoa_stats::AsId;

use crate::catalog::CompiledItem;
use crate::pool::Pool;
use crate::rolling::OwnRarity;
use crate::rolls::Roll;
use crate::{Affix, Item, ItemCatalog, ItemRefusal, RollName, kind};

impl ItemCatalog {
    /// Adds an affix, with each roll at its middle. Its levels and weights do not count here, so a
    /// game can craft what never drops.
    ///
    /// # Errors
    /// As [`check_add_affix`](Self::check_add_affix).
    pub fn add_affix(
        &self,
        item: &mut Item,
        affix: impl AsId<kind::Affix>,
    ) -> Result<(), ItemRefusal> {
        self.check_add_affix(item, &affix)?;
        let affix = self.plain_affix(affix)?;
        item.data_mut().affixes.push(affix);
        Ok(())
    }

    /// The dry run of [`add_affix`](Self::add_affix).
    ///
    /// # Errors
    /// If the item has an affix of that group, or its rarity allows no more of that kind, or no more
    /// at all. An item with no rarity has neither limit.
    pub fn check_add_affix(
        &self,
        item: &Item,
        affix: impl AsId<kind::Affix>,
    ) -> Result<(), ItemRefusal> {
        let (_, rarity) = self.definitions_of(item)?;
        let (_, new) = self.find_affix(affix)?;
        let present = || item.affixes().iter().filter_map(|it| self.find_affix(it.id()).ok());
        if let Some((holder, _)) = present().find(|(_, other)| other.group == new.group) {
            return Err(ItemRefusal::GroupTaken(holder.clone()));
        }
        if let Some((id, rarity)) = rarity
            && let Some(kind) = &new.definition.kind
            && let Some(&most) = rarity.limits.get(kind)
            && present().filter(|(_, other)| other.kind == new.kind).count() >= most as usize
        {
            return Err(ItemRefusal::KindFull { rarity: id.clone(), kind: kind.clone(), most });
        }
        check_room(item, rarity)
    }

    /// Adds one more affix, picked and rolled as those of a new item are.
    ///
    /// # Errors
    /// As [`check_roll_affix`](Self::check_roll_affix).
    pub fn roll_affix(
        &self,
        item: &mut Item,
        rng: &mut (impl Rng + ?Sized),
    ) -> Result<(), ItemRefusal> {
        if let Some(picked) = self.open_pool(item)?.pick(rng.next_u64()) {
            self.add_rolled(&[picked.affix], &mut item.data_mut().affixes, rng);
        }
        Ok(())
    }

    /// The dry run of [`roll_affix`](Self::roll_affix).
    ///
    /// # Errors
    /// If its rarity allows no more affixes, or none is left that it can roll.
    pub fn check_roll_affix(&self, item: &Item) -> Result<(), ItemRefusal> {
        self.open_pool(item).map(drop)
    }

    /// Takes an affix off an item, even one that is no longer defined.
    ///
    /// # Errors
    /// As [`check_remove_affix`](Self::check_remove_affix).
    pub fn remove_affix(
        &self,
        item: &mut Item,
        affix: impl AsId<kind::Affix>,
    ) -> Result<(), ItemRefusal> {
        self.check_remove_affix(item, &affix)?;
        item.data_mut().affixes.retain(|other| other.id != affix);
        Ok(())
    }

    /// The dry run of [`remove_affix`](Self::remove_affix).
    ///
    /// # Errors
    /// If the item lacks that affix, or always has it.
    pub fn check_remove_affix(
        &self,
        item: &Item,
        affix: impl AsId<kind::Affix>,
    ) -> Result<(), ItemRefusal> {
        let (_, compiled) = self.find_item(item.id())?;
        match item.affix(&affix) {
            None => Err(ItemRefusal::NoSuchAffix(affix.as_id().as_str().into())),
            Some(own) if compiled.definition.affixes.contains(&own.id) => {
                Err(ItemRefusal::FixedAffix(own.id.clone()))
            }
            Some(_) => Ok(()),
        }
    }

    /// Sets one roll: `"armor"` of the item's own, or `("plated", "armor")` of an affix.
    ///
    /// # Errors
    /// As [`check_set_roll`](Self::check_set_roll).
    pub fn set_roll(
        &self,
        item: &mut Item,
        roll: impl Into<RollName>,
        value: f64,
    ) -> Result<(), ItemRefusal> {
        let name = roll.into();
        let (position, roll) = self.find_roll(item, &name, value)?;
        let data = item.data_mut();
        let rolls = position.map_or(&mut data.rolls, |position| &mut data.affixes[position].rolls);
        rolls.insert(&name.name, roll);
        Ok(())
    }

    /// The dry run of [`set_roll`](Self::set_roll).
    ///
    /// # Errors
    /// If the item has no such roll, or that cannot have this number.
    pub fn check_set_roll(
        &self,
        item: &Item,
        roll: impl Into<RollName>,
        value: f64,
    ) -> Result<(), ItemRefusal> {
        self.find_roll(item, &roll.into(), value).map(drop)
    }

    /// Rolls an item's affixes again, at its level and rarity. Its own numbers stay, and so do the
    /// affixes that it always has, with theirs.
    ///
    /// # Errors
    /// As [`check_reroll`](Self::check_reroll).
    pub fn reroll_affixes(
        &self,
        item: &mut Item,
        rng: &mut (impl Rng + ?Sized),
    ) -> Result<(), ItemRefusal> {
        let (compiled, rarity) = self.definitions_of(item)?;
        item.data_mut().affixes.retain(|affix| compiled.definition.affixes.contains(&affix.id));
        let mut positions = self.positions_of(item.affixes().iter().map(Affix::id));
        let kept = positions.len();
        let rarity = rarity.map(|(_, rarity)| rarity);
        self.pick_affixes(&mut positions, compiled, item.level(), rarity, rng);
        self.add_rolled(&positions[kept..], &mut item.data_mut().affixes, rng);
        Ok(())
    }

    /// Rolls each number of an item and its affixes again.
    ///
    /// # Errors
    /// As [`check_reroll`](Self::check_reroll).
    pub fn reroll_numbers(
        &self,
        item: &mut Item,
        rng: &mut (impl Rng + ?Sized),
    ) -> Result<(), ItemRefusal> {
        let (compiled, _) = self.definitions_of(item)?;
        let data = item.data_mut();
        compiled.ranges.roll(&mut data.rolls, rng);
        for affix in &mut data.affixes {
            if let Some(compiled) = self.0.affixes.get(&affix.id) {
                compiled.ranges.roll(&mut affix.rolls, rng);
            }
        }
        Ok(())
    }

    /// The dry run of [`reroll_affixes`](Self::reroll_affixes) and
    /// [`reroll_numbers`](Self::reroll_numbers).
    ///
    /// # Errors
    /// If the item or its rarity is no longer defined.
    pub fn check_reroll(&self, item: &Item) -> Result<(), ItemRefusal> {
        self.definitions_of(item).map(drop)
    }

    fn definitions_of(&self, item: &Item) -> Result<(&CompiledItem, OwnRarity<'_>), ItemRefusal> {
        let (_, compiled) = self.find_item(item.id())?;
        Ok((compiled, item.rarity().map(|id| self.find_rarity(id)).transpose()?))
    }

    fn open_pool(&self, item: &Item) -> Result<Pool, ItemRefusal> {
        let (compiled, rarity) = self.definitions_of(item)?;
        check_room(item, rarity)?;
        let present = self.positions_of(item.affixes().iter().map(Affix::id));
        let pool = self.pool(compiled, item.level(), rarity.map(|(_, it)| it), &present);
        if pool.candidates.is_empty() { Err(ItemRefusal::NothingToRoll) } else { Ok(pool) }
    }

    /// The position of the affix that has it, if one does, and the roll with this number.
    fn find_roll(
        &self,
        item: &Item,
        name: &RollName,
        value: f64,
    ) -> Result<(Option<usize>, Roll), ItemRefusal> {
        self.find_item(item.id())?;
        let part = self.parts(item).find(|it| it.affix.map(|(_, id)| id) == name.affix.as_ref());
        let found = part.and_then(|part| Some((part.affix, part.ranges.get(&name.name)?)));
        let (affix, range) = found.ok_or_else(|| ItemRefusal::NoSuchRoll(name.to_string()))?;
        let index =
            range.index_of(value).ok_or(ItemRefusal::OutOfRange { range: *range, value })?;
        Ok((affix.map(|(position, _)| position), Roll::at(range, index)))
    }
}

/// An affix that is no longer defined keeps its room, in case it comes back.
fn check_room(item: &Item, rarity: OwnRarity<'_>) -> Result<(), ItemRefusal> {
    let Some((id, rarity)) = rarity else { return Ok(()) };
    let most = rarity.affixes.most();
    if item.affixes().len() < most as usize {
        Ok(())
    } else {
        Err(ItemRefusal::Full { rarity: id.clone(), most })
    }
}
