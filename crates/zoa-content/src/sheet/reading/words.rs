//! Words that programs put in cells.

/// What Excel, LibreOffice and Google Sheets show after `#` for a formula that failed, by language.
/// A comment such as `#TODO!` has the same shape, so only a list can tell them apart.
const ERRORS: [&str; 16] = [
    "NULL! DIV/0! VALUE! REF! NAME? NUM! N/A ERROR! GETTING_DATA SPILL! CALC! FIELD! BLOCKED!",
    "CONNECT! BUSY! UNKNOWN! EXTERNAL! PYTHON! TIMEOUT!",
    "WERT! BEZUG! ZAHL! NV ÜBERLAUF! KALK!",
    "NUL! VALEUR! NOM? NOMBRE! EPARS! PROPAGATION!",
    "¡NULO! ¡DIV/0! ¡VALOR! ¡REF! ¿NOMBRE? ¡NUM! N/D ¡DESBORDAMIENTO!",
    "NULLO! VALORE! RIF! NOME? ESPANSIONE!",
    "NULO! VALOR! NÚM! DESPEJAR!",
    "LEEG! DEEL/0! DELING.DOOR.0! WAARDE! VERW! NAAM? GETAL! N/B OVERLOOP!",
    "ZERO! DZIEL/0! ARG! ADR! NAZWA? LICZBA! N/D!",
    "ПУСТО! ДЕЛ/0! ЗНАЧ! ССЫЛКА! ИМЯ? ЧИСЛО! Н/Д",
    "DIVISION/0! VÄRDEFEL! REFERENS! NAMN? OGILTIGT! SAKNAS!",
    "VÆRDI! VERDI! REFERENCE! NAVN? I/T",
    "TYHJÄ! JAKO/0! ARVO! VIITTAUS! NIMI? LUKU! PUUTTUU!",
    "DĚLENÍ_NULOU! HODNOTA! ODKAZ! NÁZEV? ČÍSLO! NENÍ_K_DISPOZICI",
    "NULLA! ZÉRÓOSZTÓ! ÉRTÉK! HIV! NÉV? SZÁM! HIÁNYZIK",
    "BOŞ! SAYI/0! DEĞER! BAŞV! AD? SAYI! YOK",
];

/// How spreadsheets in other languages export flags. They always write capitals.
const TRUE: &str =
    "WAHR VRAI VERDADERO VERO VERDADEIRO WAAR PRAWDA PRAVDA ИСТИНА SANT SANN TOSI IGAZ DOĞRU";
const FALSE: &str =
    "FALSCH FAUX FALSO ONWAAR FAŁSZ NEPRAVDA ЛОЖЬ FALSKT USANN FALSK EPÄTOSI HAMIS YANLIŞ";

/// How the tools that export tables to games name a column's type, before any size or brackets.
const TYPES: &str = "array bigint bool boolean byte char datetime decimal dict double enum float \
    int integer json list long number numeric object real sbyte short single smallint str string \
    text tinyint uint ulong ushort usize varchar vec vector";

fn lists(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

/// Such as `#REF!`, `#WERT!` or `Err:502`.
pub(super) fn is_error_value(text: &str) -> bool {
    if let Some(number) = text.strip_prefix("Err:") {
        return number.len() == 3 && number.bytes().all(|byte| byte.is_ascii_digit());
    }
    text.strip_prefix('#').is_some_and(|name| ERRORS.iter().any(|words| lists(words, name)))
}

pub(super) fn flag(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" => Some(true),
        "false" | "no" => Some(false),
        _ if lists(TRUE, text) => Some(true),
        _ if lists(FALSE, text) => Some(false),
        _ => None,
    }
}

/// Such as `string`, `int32`, `f64`, `Skill[]` or `map<int, int>`.
pub(super) fn is_type(text: &str) -> bool {
    let text = text.to_lowercase();
    let base = text.split(['[', '<', '(', '?']).next().unwrap_or_default();
    let word = base.trim_end_matches(|it: char| it.is_ascii_digit());
    let size = &base[word.len()..];
    let is_sized = lists("i u f", word) && lists("8 16 32 64 128", size);
    let is_collection = !base.is_empty() && (text.ends_with("[]") || text.ends_with('>'));
    lists(TYPES, word) || is_sized || is_collection
}
