//! Saves as JSON and as bytes. `docs/saves.md` states both forms.

use serde::Serialize;
use serde::de::DeserializeOwned;
use twox_hash::XxHash64;
use zoa_stats::saving::NEWEST_FORMAT;

/// Why bytes could not be read as a save, a delta or a client's packet.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// It ends too soon, as after a crash in the middle of writing.
    #[error("it is cut off")]
    CutOff,
    /// It was changed into something that could never have been written, in the way given.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// A later version of ZOA wrote it, in this format.
    #[error("it has format {0}, which is newer than this version reads ({NEWEST_FORMAT})")]
    Newer(u64),
    /// It is something else than the thing given.
    #[error("it is not {0}")]
    WrongKind(&'static str),
}

/// How one kind of thing is told from the others.
pub(crate) struct Kind {
    pub(crate) name: &'static str,
    pub(crate) magic: &'static [u8; 4],
    /// A key that its JSON has in every format.
    pub(crate) key: &'static str,
}

const BINARY: &[u8] = b"ZOA";

pub(crate) fn hash(value: &impl Serialize) -> u64 {
    XxHash64::oneshot(0, &compact(value))
}

fn compact(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("every list in these types knows its length")
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("every key in these types is text") + "\n"
}

impl Kind {
    pub(crate) fn write(&self, value: &impl Serialize) -> Vec<u8> {
        let body = compact(value);
        let (length, hash) = (body.len() as u64, XxHash64::oneshot(0, &body));
        [self.magic, &length.to_le_bytes()[..], &hash.to_le_bytes(), &body].concat()
    }

    pub(crate) fn read<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, ReadError> {
        match bytes.starts_with(BINARY) || BINARY.starts_with(bytes) {
            true => self.read_binary(bytes),
            false => self.read_json(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)),
        }
    }

    fn read_binary<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, ReadError> {
        let (magic, rest) = bytes.split_first_chunk().ok_or(ReadError::CutOff)?;
        if magic != self.magic {
            return Err(ReadError::WrongKind(self.name));
        }
        let (length, rest) = rest.split_first_chunk().ok_or(ReadError::CutOff)?;
        let (hash, body) = rest.split_first_chunk().ok_or(ReadError::CutOff)?;
        let is_intact = XxHash64::oneshot(0, body) == u64::from_le_bytes(*hash);
        match (is_intact, (body.len() as u64).cmp(&u64::from_le_bytes(*length))) {
            (true, std::cmp::Ordering::Equal) => {}
            (false, std::cmp::Ordering::Less) => return Err(ReadError::CutOff),
            _ => return Err(ReadError::Damaged("its bytes do not match their checksum".into())),
        }
        refuse_newer(postcard::from_bytes(body).ok())?;
        match postcard::take_from_bytes(body) {
            Ok((value, [])) => Ok(value),
            _ => Err(ReadError::Damaged("it holds a value that is out of range".into())),
        }
    }

    fn read_json<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, ReadError> {
        serde_json::from_slice(bytes).or_else(|error| {
            match serde_json::from_slice::<serde_json::Value>(bytes) {
                Ok(json) if json.get(self.key).is_none() || !json["format"].is_number() => {
                    return Err(ReadError::WrongKind(self.name));
                }
                Ok(json) => refuse_newer(json["format"].as_u64())?,
                Err(syntax) if syntax.is_eof() => return Err(ReadError::CutOff),
                Err(_) if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") => {
                    return Err(ReadError::Damaged("it was saved as UTF-16, not UTF-8".into()));
                }
                Err(_) if !String::from_utf8_lossy(bytes).contains("\"format\"") => {
                    return Err(ReadError::WrongKind(self.name));
                }
                Err(_) => {}
            }
            Err(ReadError::Damaged(error.to_string()))
        })
    }
}

fn refuse_newer(format: Option<u64>) -> Result<(), ReadError> {
    format.filter(|format| *format > NEWEST_FORMAT.into()).map(ReadError::Newer).map_or(Ok(()), Err)
}

/// Gives a type its two written forms.
macro_rules! encoded {
    ($type:ty, $kind:expr) => {
        impl $type {
            /// As JSON, to read, compare and edit.
            pub fn to_json(&self) -> String {
                $crate::saves::encoding::to_json(self)
            }

            /// In a compact form with a checksum, so that any damage is noticed.
            pub fn to_bytes(&self) -> Vec<u8> {
                $kind.write(self)
            }

            /// Reads what either [`to_json`](Self::to_json) or [`to_bytes`](Self::to_bytes) wrote, and
            /// checks it. Time and memory are in proportion to its size, whatever it holds.
            ///
            /// # Errors
            /// If it is cut off, damaged, of a newer format or something else altogether.
            pub fn from_bytes(bytes: impl AsRef<[u8]>) -> Result<Self, $crate::ReadError> {
                $kind.read(bytes.as_ref())
            }
        }
    };
}

pub(crate) use encoded;
