//! The flags of the command line, in camel case. A flag that names a file takes that file's text.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::time::Duration;

use grid_core::text::Scanner;
use grid_core::{Error, InputError, SearchOptions, require};
use lights_out::{FrontEnd, Puzzle, Rules, Setting, Settings, Takes};
use serde::Deserialize;
use serde_json::Value;

/// The default for the search's tables, in megabytes. A phone may end a page that takes more.
const MEMORY_LIMIT: usize = 500;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Options {
    any: bool,
    time_limit: Option<f64>,
    memory_limit: Option<usize>,
    threads: Option<NonZeroUsize>,
    pub(crate) method: Method,

    pub(crate) k: Option<NonZeroUsize>,
    pub(crate) with_count: bool,

    /// All other keys. They must be settings of Lights Out.
    #[serde(flatten)]
    lights: Given,
}

#[derive(Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Method {
    #[default]
    Fast,
    Textbook,
}

/// The value of each setting that was given, by its name. One that is turned on has an empty value.
#[derive(Default, Deserialize)]
#[serde(try_from = "BTreeMap<String, Value>")]
struct Given(BTreeMap<&'static str, String>);

impl TryFrom<BTreeMap<String, Value>> for Given {
    type Error = String;

    fn try_from(keys: BTreeMap<String, Value>) -> Result<Self, String> {
        let mut values = BTreeMap::new();
        for (key, value) in keys {
            let setting = Setting::ALL.iter().find(|setting| camel_case(setting.name) == key);
            let setting = setting.ok_or_else(|| format!("unknown field `{key}`"))?;
            let text = match (setting.takes, value) {
                (_, Value::Null) | (Takes::Nothing, Value::Bool(false)) => continue,
                (Takes::Nothing, Value::Bool(true)) => String::new(),
                (Takes::Nothing, _) => return Err(format!("`{key}` must be true or false")),
                (_, Value::String(text)) => text,
                (Takes::Value(_), Value::Number(number)) => number.to_string(),
                _ => return Err(format!("`{key}` must be a string")),
            };
            values.insert(setting.name, text);
        }
        Ok(Self(values))
    }
}

/// `goal-board` as `goalBoard`.
pub(crate) fn camel_case(name: &str) -> String {
    let mut words = name.split('-');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |key, word| key + &word[..1].to_uppercase() + &word[1..])
}

impl FrontEnd for Options {
    type Error = Error;

    fn spelled(&self, name: &str) -> String {
        format!("the option `{}`", camel_case(name))
    }

    fn has(&self, name: &str) -> bool {
        self.lights.0.contains_key(name)
    }

    fn value(&self, name: &str) -> Option<String> {
        self.lights.0.get(name).cloned()
    }

    fn read<T>(
        &self,
        name: &str,
        read: impl FnOnce(&mut Scanner) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let read = Scanner::decode(self.lights.0[name].as_bytes(), read);
        read.map_err(|error| Error::Invalid(format!("{}: {error}", self.spelled(name))))
    }

    /// A reply takes these warnings from the rules.
    fn warn(&self, _: &str, _: &InputError) {}
}

impl Options {
    pub(crate) fn search(&self) -> Result<SearchOptions, Error> {
        let megabytes = self.memory_limit.unwrap_or(MEMORY_LIMIT);
        let mut search = SearchOptions::default()
            .any(self.any)
            .memory_limit(megabytes.saturating_mul(1_000_000));
        if let Some(threads) = self.threads {
            search = search.threads(threads);
        }
        let Some(seconds) = self.time_limit else { return Ok(search) };
        let limit = Duration::try_from_secs_f64(seconds)
            .map_err(|error| Error::Invalid(format!("the option `timeLimit`: {error}")))?;
        Ok(search.time_limit(limit))
    }

    pub(crate) fn rules(&self) -> Result<Rules, Error> {
        Ok(Settings::new(self)?.rules().clone())
    }

    /// The Lights Out puzzles in `text`, or the one that `fill` asks for.
    pub(crate) fn puzzles(&self, text: &str) -> Result<Vec<Puzzle>, Error> {
        let settings = Settings::new(self)?;
        let Some(filled) = settings.filled() else { return settings.read(text.as_bytes()) };
        require!(text.trim().is_empty(), "the option `fill` gives the board, so it takes no text");
        filled
    }

    /// The same, for a text of one puzzle.
    pub(crate) fn puzzle(&self, text: &str) -> Result<Puzzle, Error> {
        if self.has("fill") {
            return Ok(self.puzzles(text)?.remove(0));
        }
        Puzzle::read(text.as_bytes(), self.rules()?)
    }
}
