use rand_core::{Infallible, Rng, SeedableRng, TryRng};
use rand_pcg::Pcg64Mcg;
use zoa_stats::{ActorId, Checksum};

/// An actor's own generator, so that one actor never changes another's rolls.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ActorRng(Pcg64Mcg);

impl ActorRng {
    pub(crate) fn new(world_seed: u64, actor_seed: u64) -> Self {
        // Mixed first, so that actor 1 of world 2 and actor 2 of world 1 differ.
        let mixed = Pcg64Mcg::seed_from_u64(world_seed).next_u64();
        Self(Pcg64Mcg::seed_from_u64(mixed ^ actor_seed))
    }

    /// Another generator that follows from this one, and takes no draw from it.
    pub(crate) fn second_stream(&self) -> Self {
        Self(Pcg64Mcg::seed_from_u64(self.0.clone().next_u64()))
    }

    /// What one hit rolls with on one recipient.
    #[inline]
    pub(crate) fn of_hit(seed: [u32; 2], recipient: ActorId) -> Self {
        // The seed is random already, so it is enough to spread the id over all the bits.
        let seed = u64::from(seed[1]) << 32 | u64::from(seed[0]);
        let spread =
            u128::from(recipient.0 ^ seed).wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645);
        Self(Pcg64Mcg::new(spread.rotate_left(64) ^ u128::from(seed)))
    }

    /// In small words, lowest first, because many JSON tools round a large number.
    pub(crate) fn save(&self) -> [u32; 4] {
        [0, 32, 64, 96].map(|shift| (self.0.state() >> shift) as u32)
    }

    pub(crate) fn add_to(&self, sum: &mut Checksum) {
        let state = self.0.state();
        sum.add((state as u64, (state >> 64) as u64));
    }

    pub(crate) fn load(words: [u32; 4]) -> Self {
        Self(Pcg64Mcg::new(
            words.into_iter().rfold(0, |state, word| state << 32 | u128::from(word)),
        ))
    }

    /// A number from 0 up to, but never reaching, 1.
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// Whether something with this chance happens. It draws even at 0 and at 1.
    pub fn chance(&mut self, chance: f64) -> bool {
        self.fraction() < chance
    }

    /// One throw of a die: from 1 to `sides`.
    pub fn die(&mut self, sides: u32) -> u32 {
        1 + ((u128::from(self.0.next_u64()) * u128::from(sides)) >> 64) as u32
    }
}

impl TryRng for ActorRng {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}
