//! Prints a dictionary for the targets `pack` and `scenario`, to pass with `-dict=`.

/// Numbers at the edges of what content may hold.
const NUMBERS: [&str; 11] = [
    "inf",
    "-inf",
    "nan",
    "1e308",
    "1e-300",
    "0.000001",
    "10000",
    "1000000",
    "4294967295",
    "9223372036854775807",
    "3155760000",
];

fn main() {
    for word in NUMBERS.into_iter().chain(zoa_content::keys_and_words()) {
        println!("\"{word}\"");
    }
}
