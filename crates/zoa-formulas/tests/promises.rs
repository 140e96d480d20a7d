//! Random formulas against a plain evaluator, which knows nothing of the parser.

use proptest::prelude::*;
use zoa_formulas::stats::amount::{self, equal};
use zoa_formulas::{Formula, FormulaFault, Name, Names, Values};

const NAMES: [&str; 3] = ["a", "b", "target.c"];

#[derive(Debug, Clone)]
enum Expression {
    Number(u32),
    Percent(u32),
    Name(usize),
    Dice(u32, u32),
    List(Vec<Expression>),
    Before(&'static str, Box<Expression>),
    Between(Box<Expression>, &'static str, Box<Expression>),
    Call(&'static str, Vec<Expression>),
}

fn binding(operator: &str) -> u8 {
    match operator {
        "or" => 1,
        "and" => 2,
        "+" | "-" => 5,
        "*" | "/" => 6,
        "^" => 8,
        _ => 4,
    }
}

impl Expression {
    /// With only the brackets that it needs, where it must bind at least as tightly as `least`.
    fn written(&self, least: u8) -> String {
        let list = |all: &[Self]| all.iter().map(|it| it.written(0)).collect::<Vec<_>>().join(", ");
        let (own, text) = match self {
            Self::Number(quarters) => (9, (f64::from(*quarters) / 4.0).to_string()),
            Self::Percent(number) => (9, format!("{number}%")),
            Self::Name(position) => (9, NAMES[*position].into()),
            Self::Dice(count, sides) => (9, format!("{count}d{sides}")),
            Self::List(items) => (9, format!("[{}]", list(items))),
            Self::Call(function, arguments) => (9, format!("{function}({})", list(arguments))),
            Self::Before("not", inner) => (3, format!("not {}", inner.written(3))),
            Self::Before(_, inner) => (7, format!("-{}", inner.written(7))),
            Self::Between(left, operator, right) => {
                let own = binding(operator);
                let (before, after) = match own {
                    4 => (5, 5),
                    8 => (9, 7),
                    _ => (own, own + 1),
                };
                (own, format!("{} {operator} {}", left.written(before), right.written(after)))
            }
        };
        if own < least { format!("({text})") } else { text }
    }

    fn value(&self, game: &mut Game) -> f64 {
        let flag = |holds| if holds { 1.0 } else { 0.0 };
        let holds = |it: &Self, game: &mut Game| it.value(game).abs() >= 1e-9;
        let value = match self {
            Self::Number(quarters) => f64::from(*quarters) / 4.0,
            Self::Percent(number) => f64::from(*number) / 100.0,
            Self::Name(position) => game.values[*position],
            Self::Dice(count, sides) => {
                (0..*count).map(|_| 1.0 + (game.random() * f64::from(*sides)).floor()).sum()
            }
            Self::List(items) => items[(game.rank as usize).min(items.len()) - 1].value(game),
            Self::Before("not", inner) => flag(!holds(inner, game)),
            Self::Before(_, inner) => -inner.value(game),
            Self::Between(left, "and", right) => flag(holds(left, game) && holds(right, game)),
            Self::Between(left, "or", right) => flag(holds(left, game) || holds(right, game)),
            Self::Call("if", it) => it[if holds(&it[0], game) { 1 } else { 2 }].value(game),
            Self::Between(left, operator, right) => {
                let (a, b) = (left.value(game), right.value(game));
                match *operator {
                    "+" => a + b,
                    "-" => a - b,
                    "*" => a * b,
                    "/" if b == 0.0 => 0.0,
                    "/" => a / b,
                    // It is held against `powf` below, to a tolerance that would grow here.
                    "^" => two_names("a ^ b", a, b),
                    "<" => flag(a < b && !equal(a, b)),
                    "<=" => flag(a < b || equal(a, b)),
                    ">" => flag(a > b && !equal(a, b)),
                    ">=" => flag(a > b || equal(a, b)),
                    "==" => flag(equal(a, b)),
                    _ => flag(!equal(a, b)),
                }
            }
            Self::Call(function, arguments) => {
                let mut all: Vec<_> = arguments.iter().map(|it| it.value(game)).collect();
                match (*function, all.as_slice()) {
                    ("abs", [x]) => x.abs(),
                    ("sqrt", [x]) if *x < 0.0 => 0.0,
                    ("sqrt", [x]) => x.sqrt(),
                    ("floor", [x]) => amount::floor(*x),
                    ("ceil", [x]) => amount::ceil(*x),
                    ("round", [x]) => amount::round(*x),
                    ("clamp", [x, low, high]) if x < low || high < low => *low,
                    ("clamp", [x, low, high]) => x.clamp(*low, *high),
                    ("random", [a, b]) => a + (b - a).clamp(f64::MIN, f64::MAX) * game.random(),
                    _ => {
                        all.sort_by(f64::total_cmp);
                        all[if *function == "min" { 0 } else { all.len() - 1 }]
                    }
                }
            }
        };
        value.clamp(f64::MIN, f64::MAX)
    }
}

fn expression() -> impl Strategy<Value = Expression> {
    use prop::collection::vec;
    use prop::sample::select;

    let leaf = prop_oneof![
        (0..20_u32).prop_map(Expression::Number),
        (0..200_u32).prop_map(Expression::Percent),
        (0..NAMES.len()).prop_map(Expression::Name),
        (1..4_u32, 1..21_u32).prop_map(|(count, sides)| Expression::Dice(count, sides)),
    ];
    let between = &["or", "and", "<", "<=", ">", ">=", "==", "!=", "+", "-", "*", "/", "^"];
    leaf.prop_recursive(6, 60, 3, move |inner| {
        let call = |functions: &'static [&'static str], arity| {
            (select(functions), vec(inner.clone(), arity))
                .prop_map(|(function, arguments)| Expression::Call(function, arguments))
        };
        prop_oneof![
            8 => (inner.clone(), select(between), inner.clone())
                .prop_map(|(a, operator, b)| Expression::Between(a.into(), operator, b.into())),
            2 => (select(&["not", "-"]), inner.clone())
                .prop_map(|(operator, it)| Expression::Before(operator, it.into())),
            1 => vec(inner.clone(), 1..4).prop_map(Expression::List),
            1 => call(&["abs", "sqrt", "floor", "ceil", "round"], 1..2),
            1 => call(&["min", "max"], 2..5),
            1 => call(&["clamp", "if"], 3..4),
            1 => call(&["random"], 2..3),
        ]
    })
}

#[derive(Debug, Clone, PartialEq)]
struct Game {
    values: [f64; 3],
    rank: u32,
    draws: u32,
}

impl Names for Game {
    type Bound = usize;

    fn bind(&mut self, name: &Name<'_>) -> Result<usize, FormulaFault> {
        (&NAMES).bind(name)
    }

    fn check_dice(&self) -> Result<(), String> {
        Ok(())
    }
}

impl Values<usize> for Game {
    fn value(&mut self, position: &usize) -> f64 {
        self.values[*position]
    }

    fn rank(&self) -> u32 {
        self.rank
    }

    fn random(&mut self) -> f64 {
        self.draws += 1;
        (f64::from(self.draws) * 0.618_033_988).fract()
    }
}

fn two_names(text: &str, a: f64, b: f64) -> f64 {
    Formula::compile(text, &mut &NAMES).expect("it is sound").evaluate(&mut [a, b])
}

#[expect(clippy::disallowed_methods, reason = "it is the reference")]
fn error_of_power(base: f64, exponent: f64) -> f64 {
    let expected = base.powf(exponent);
    ((two_names("a ^ b", base, exponent) - expected) / expected).abs()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(3000))]

    #[test]
    fn a_formula_gives_the_bits_and_takes_the_draws_of_a_plain_evaluator(
        expression in expression(),
        a in -9.0..9.0_f64,
        b in prop::sample::select(&[0.0, 1e-10, 2.0, -1e300]),
        rank in 1..5_u32,
    ) {
        let mut game = Game { values: [a, b, 0.3], rank, draws: 0 };
        let mut reference = game.clone();
        let text = expression.written(0);

        let found = Formula::compile(&text, &mut game)?.evaluate(&mut game);

        let expected = expression.value(&mut reference) + 0.0;
        prop_assert_eq!((found.to_bits(), game), (expected.to_bits(), reference), "{}", text);
    }

    #[test]
    fn a_power_is_right_to_one_part_in_a_trillion(
        digits in 1.0..10.0_f64,
        size in -300..300_i32,
        near_one in -1e-9..1e-9_f64,
        share in -1.0..1.0_f64,
    ) {
        let far: f64 = format!("{digits}e{size}").parse()?;
        prop_assert!(error_of_power(far, share * 300.0 / f64::from(size.abs() + 1)) < 1e-12);
        prop_assert!(error_of_power(1.0 + near_one, share * 6e11) < 1e-12);
        prop_assert!(error_of_power(-digits, (share * 300.0).round()) < 1e-12);
    }

    #[test]
    fn a_remainder_of_hundredths_is_that_of_whole_numbers(a in -9999..9999_i32, b in -99..99_i32) {
        let whole = if b == 0 { 0 } else { (a % b + b) % b };
        let found = two_names("mod(a / 100, b / 100)", a.into(), b.into());
        prop_assert!(equal(found, f64::from(whole) / 100.0), "{}", found);
    }

    #[test]
    fn any_text_gives_a_finite_number_or_faults_inside_it(
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..9),
    ) {
        let text = pieces.concat();
        let mut game = Game { values: [1e308, -2.0, 0.0], rank: 2, draws: 0 };
        match Formula::compile(&text, &mut game) {
            Ok(formula) => prop_assert!(formula.evaluate(&mut game).is_finite()),
            Err(faults) => {
                prop_assert!(!faults.is_empty());
                prop_assert!(faults.iter().all(|fault| text.get(fault.span.clone()).is_some()));
            }
        }
    }
}

const PIECES: &[&str] = &[
    "a", "b", "target", ".", "1", "0", "e", "d", "%", " ", "(", ")", "[", "]", ",", "`", "-", "*",
    "^", "<", "=", "not ", "min", "é", "×",
];
