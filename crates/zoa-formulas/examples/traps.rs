//! Formulas over a game's own data: traps whose damage a designer writes as text.

use zoa_formulas::{Formula, FormulaFault, FormulaFaults, Name, Names, Values};

#[derive(Debug)]
enum Field {
    Depth,
    VictimWeight,
}

struct TrapNames;

impl Names for TrapNames {
    type Bound = Field;

    fn bind(&mut self, name: &Name<'_>) -> Result<Field, FormulaFault> {
        match &name.prefix {
            _ if name.arguments.is_some() => Err(name.unknown_function([])),
            None if name.word.is("depth") => Ok(Field::Depth),
            Some(who) if who.is("victim") && name.word.is("weight") => Ok(Field::VictimWeight),
            _ => Err(FormulaFault::unknown("name", &name.word, ["depth", "weight"])),
        }
    }

    fn check_dice(&self) -> Result<(), String> {
        Ok(())
    }
}

struct Fall {
    tier: u32,
    depth: f64,
    weight: f64,
    /// A game would use its own generator.
    rolls: std::array::IntoIter<f64, 2>,
}

impl Values<Field> for Fall {
    fn value(&mut self, field: &Field) -> f64 {
        match field {
            Field::Depth => self.depth,
            Field::VictimWeight => self.weight,
        }
    }

    fn rank(&self) -> u32 {
        self.tier
    }

    fn random(&mut self) -> f64 {
        self.rolls.next().unwrap_or(0.0)
    }
}

fn main() -> Result<(), FormulaFaults> {
    let pit = Formula::compile("2d6 + [1, 3, 8] * depth * victim.weight / 80", &mut TrapNames)?;

    let mut fall = Fall { tier: 2, depth: 4.0, weight: 120.0, rolls: [0.9, 0.2].into_iter() };
    println!("{} = {}", pit.with_values(&mut fall), pit.evaluate(&mut fall));

    if let Err(faults) = Formula::compile("2dept + victim.wieght", &mut TrapNames) {
        println!("{faults}");
    }
    Ok(())
}
