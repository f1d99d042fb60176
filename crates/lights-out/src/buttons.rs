//! What each button does, with amounts and names, and reading that from a list or a table.

use std::io::Read;

use grid_core::text::{Scanner, plural};
use grid_core::{Error, InputError, memory, require};
use itertools::Itertools;

use crate::graph::reading::natural_key;
use crate::syntax::table::{self, Style};
use crate::syntax::{self, Fault, Source};

/// The most buttons, and the most lights.
pub(crate) const MAX_BUTTONS: usize = 10_000;
/// The largest amount, either way.
const MAX_AMOUNT: i32 = 1_000_000;

/// A wiring in which each button adds an amount of its own to each of its lights.
///
/// ```
/// use lights_out::{Buttons, Puzzle, Rules, SearchOptions};
///
/// let rings = Buttons::read("left: outer +2, inner\nright: inner -1".as_bytes())?;
/// let puzzle = Puzzle::read("outer=2 inner=0".as_bytes(), Rules::default().states(4).buttons(rings))?;
/// let mut text = Vec::new();
/// puzzle.write_solution(&puzzle.solve(&SearchOptions::default())?, &mut text)?;
/// assert_eq!(text, b"2\n11\n");
/// # Ok::<(), lights_out::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Buttons {
    pub(crate) lights: usize,
    /// For each button, its lights in rising order, each with an amount that is not 0.
    pub(crate) effects: Vec<Vec<(usize, i32)>>,
    light_names: Option<Vec<String>>,
    button_names: Option<Vec<String>>,
    warnings: Vec<InputError>,
}

impl Buttons {
    /// The buttons that each add some amounts to some of so many `lights`, which count from 0. The
    /// amounts for a repeated light add up.
    ///
    /// # Errors
    /// If there is no button or no light, a light is not there, or a limit is passed.
    pub fn new(lights: usize, effects: Vec<Vec<(usize, i32)>>) -> Result<Self, Error> {
        require!(
            [lights, effects.len()].iter().all(|count| (1..=MAX_BUTTONS).contains(count)),
            "there must be from 1 to {MAX_BUTTONS} buttons, and as many lights"
        );
        let mut summed = Vec::new();
        for mut effect in effects {
            effect.sort_unstable();
            let mut sums = Vec::new();
            for repeats in effect.chunk_by(|a, b| a.0 == b.0) {
                let amount: i64 = repeats.iter().map(|&(_, amount)| i64::from(amount)).sum();
                require!(repeats[0].0 < lights, "a button lists a light that is not there");
                require!(amount.abs() <= MAX_AMOUNT.into(), "an amount is at most {MAX_AMOUNT}");
                sums.extend((amount != 0).then_some((repeats[0].0, amount as i32)));
            }
            summed.push(sums);
        }
        Ok(Self {
            lights,
            effects: summed,
            light_names: None,
            button_names: None,
            warnings: vec![],
        })
    }

    /// Reads either of two forms. `#` starts a line of comment.
    ///
    /// - A **list** has a line such as `first: outer +2, middle, inner -1` for each button. No amount
    ///   means +1. The lights are in the natural order of their names, in which `v2` is before `v10`.
    /// - A **table** has a row for each button and a column for each light. Its first row and its
    ///   first column may be names, and a blank cell is 0. A row of digits needs no gaps.
    ///
    /// # Errors
    /// If the text can't be read, or is neither form.
    pub fn read(source: impl Read) -> Result<Self, Error> {
        Scanner::decode(source, Self::scan)
    }

    pub(crate) fn scan(scanner: &mut Scanner) -> Result<Self, Error> {
        let mut source = Source::scan(scanner)?;
        source.blank(|line| if syntax::is_comment(line) { line } else { &line[..0] });
        let text = source.body();
        let is_list = syntax::lines(text).any(|line| line.contains(':') && !table::is_rule(line));
        let read = if is_list { read_list(text) } else { read_table(&source) };
        read.map_err(|fault| source.report(fault))
    }

    /// The names of the lights in their order, if the text gave any.
    pub fn light_names(&self) -> Option<&[String]> {
        self.light_names.as_deref()
    }

    /// The names of the buttons in their order, if the text gave any.
    pub fn button_names(&self) -> Option<&[String]> {
        self.button_names.as_deref()
    }

    /// The places where the text could have been read in another way.
    pub fn warnings(&self) -> &[InputError] {
        &self.warnings
    }

    fn named<'a>(
        self,
        lights: Option<Vec<&'a str>>,
        buttons: Option<Vec<&'a str>>,
    ) -> Result<Self, Fault<'a>> {
        let owned = |names: Option<Vec<&'a str>>| {
            let Some(names) = names else { return Ok(None) };
            if let Some(name) = names.iter().find(|name| name.is_empty()) {
                return Err(Fault::Expected(name, "a name".into()));
            }
            match names.iter().duplicates().next() {
                Some(name) => Err(Fault::Wrong(name, "this name is given twice".into())),
                None => Ok(Some(names.into_iter().map(String::from).collect())),
            }
        };
        Ok(Self { light_names: owned(lights)?, button_names: owned(buttons)?, ..self })
    }
}

/// Equal buttons may come from different texts, so their warnings are not compared.
impl PartialEq for Buttons {
    fn eq(&self, other: &Self) -> bool {
        (self.lights, &self.effects, &self.light_names, &self.button_names)
            == (other.lights, &other.effects, &other.light_names, &other.button_names)
    }
}

impl Eq for Buttons {}

/// The value of a word such as `2`, `+2`, `-1` or `1.0`.
fn amount(word: &str) -> Option<i32> {
    let (sign, digits) = match word.strip_prefix(['-', '−']) {
        Some(digits) => (-1, digits),
        None => (1, word.strip_prefix('+').unwrap_or(word)),
    };
    Some(sign * i32::try_from(syntax::whole_number(digits.trim_start())?).ok()?)
}

fn read_list(text: &str) -> Result<Buttons, Fault<'_>> {
    let (mut buttons, mut lists) = (Vec::new(), Vec::new());
    memory::ensure(text.len().saturating_mul(32))?;
    for line in syntax::lines(text) {
        let line = line.split(" #").next().unwrap_or(line);
        let Some((name, entries)) = line.split_once(':') else {
            return Err(Fault::Expected(
                line,
                "a button's name and `:`, as in `a: b +2, c`".into(),
            ));
        };
        buttons.push(name.trim_end());
        let entries = entries.trim_end_matches([' ', ',']);
        let entries = entries.split(',').filter(|_| !entries.is_empty());
        lists.push(
            entries.map(|entry| light_and_amount(entry.trim())).collect::<Result<Vec<_>, _>>()?,
        );
    }
    let names = lists.iter().flatten().map(|&(name, _)| name).unique();
    let names = names
        .sorted_unstable_by(|a, b| natural_key(a).cmp(natural_key(b)).then(a.cmp(b)))
        .collect_vec();
    let number: std::collections::HashMap<&str, usize> = names.iter().copied().zip(0..).collect();
    // Beside a light `outer`, the name `outer 2` or `outer inner` lacks a sign or a comma.
    for name in &names {
        if let Some((first, _)) = name.split_once(' ')
            && (number.contains_key(first) || name.split(' ').all(|word| word.chars().count() == 1))
        {
            let message = "put a comma between two lights, and a sign before an amount";
            return Err(Fault::Wrong(name, message.into()));
        }
    }
    let effect =
        |list: &Vec<(&str, i32)>| list.iter().map(|&(name, by)| (number[name], by)).collect();
    Buttons::new(names.len(), lists.iter().map(effect).collect())?.named(Some(names), Some(buttons))
}

/// Reads `outer +2` or `outer`.
fn light_and_amount(entry: &str) -> Result<(&str, i32), Fault<'_>> {
    let sign = entry.rfind(['+', '-', '−']).filter(|&at| amount(&entry[at..]).is_some());
    let (name, by) = sign.map_or((entry, "+1"), |at| (entry[..at].trim_end(), &entry[at..]));
    if sign.is_some() && by.starts_with('-') && name.len() + by.len() == entry.len() {
        let message = "this may be one name; put a space before an amount, or rename the light";
        return Err(Fault::Wrong(entry, message.into()));
    }
    let is_in_name = |c: char| !c.is_ascii_punctuation() || "_-'.".contains(c);
    match name.find(|c| !is_in_name(c)).or(name.find(" -")) {
        None if !name.is_empty() && !name.starts_with('-') => Ok((name, amount(by).unwrap_or(1))),
        at => {
            let what = "a light with its amount, as in `outer`, `outer +2` or `outer -1`";
            Err(Fault::Expected(&entry[at.unwrap_or(0)..], what.into()))
        }
    }
}

fn read_table(source: &Source) -> Result<Buttons, Fault<'_>> {
    let mut rows = table::fields(source.body())?;
    let Some(first) = rows.first() else {
        return Err(Fault::Expected(source.body(), "a line for each button".into()));
    };
    let is_name = |field: &&str| !field.is_empty() && amount(field).is_none() && !is_digits(field);
    let is_spaced = Style::of(source.body()).is_none();
    // A first row with only a name at its start is a button.
    let has_header = first.iter().skip(1).any(is_name)
        || (first.len() == 1 && is_name(&first[0]))
        || (first[0].is_empty() && rows[1..].iter().any(|row| is_name(&row[0])));
    // A column with neither a name nor an amount is only padding.
    for col in (0..if has_header { first.len() } else { 0 }).rev() {
        if rows.iter().all(|row| row.get(col) == Some(&"")) {
            rows.iter_mut().for_each(|row| _ = row.remove(col));
        }
    }
    let mut lights = has_header.then(|| rows.remove(0));
    let mut buttons = None;
    if rows.iter().any(|row| is_name(&row[0])) {
        buttons = Some(rows.iter_mut().map(|row| row.remove(0)).collect_vec());
    }
    if is_spaced && rows.iter().all(|row| matches!(row[..], [word] if is_digits(word))) {
        for row in &mut rows {
            *row = (0..row[0].len()).map(|at| &row[0][at..=at]).collect();
        }
    }
    let width = rows.first().map_or(0, Vec::len);
    let mut warnings = Vec::new();
    match &mut lights {
        // The corner above the buttons' names.
        Some(names) if buttons.is_some() && names.len() == width + 1 => drop(names.remove(0)),
        Some(names) if names.len() != width => {
            let what = format!("{}, one for each column", plural(width, "name"));
            return Err(Fault::Expected(names[0], what));
        }
        _ => {}
    }
    let counts_up = |column: Vec<&str>| {
        let numbers = column.iter().map(|field| amount(field)).skip_while(Option::is_none);
        let numbers = numbers.collect::<Option<Vec<_>>>().unwrap_or_default();
        numbers.len() > 2 && numbers[0] <= 1 && numbers.windows(2).all(|two| two[1] == two[0] + 1)
    };
    if width > 0
        && ((lights.is_none() && counts_up(rows[0].clone()))
            || (buttons.is_none() && counts_up(rows.iter().map(|row| row[0]).collect())))
    {
        let message = "numbers that count up were read as amounts, not as names";
        warnings.push(source.warning(
            rows[0][0],
            message,
            "if they are names, add a letter to each",
        ));
    }
    let mut effects = Vec::new();
    for row in &rows {
        if row.len() != width {
            let place = row.first().copied().unwrap_or(source.body());
            return Err(Fault::Expected(place, format!("a row of {}", plural(width, "amount"))));
        }
        let mut effect = Vec::new();
        for (light, &field) in row.iter().enumerate().filter(|(_, field)| !field.is_empty()) {
            let by =
                amount(field).ok_or_else(|| Fault::Expected(field, "a whole number".into()))?;
            effect.push((light, by));
        }
        effects.push(effect);
    }
    let adds_up = |numbers: Vec<&str>| {
        let numbers = numbers.iter().map(|field| i64::from(amount(field).unwrap_or(0)));
        matches!(&numbers.collect_vec()[..], [parts @ .., last] if parts.iter().sum::<i64>() == *last)
    };
    let has_total_row = (0..width).all(|col| adds_up(rows.iter().map(|row| row[col]).collect()));
    let totals = [(&buttons, has_total_row), (&lights, rows.iter().cloned().all(adds_up))];
    for (names, is_total) in totals {
        if let (Some([_, _, .., last]), true) = (names.as_deref(), is_total) {
            let message = "this holds the sums of the others, and was read as one more of them";
            warnings.push(source.warning(last, message, "if it is only a total, delete it"));
        }
    }
    Buttons { warnings, ..Buttons::new(width, effects)? }.named(lights, buttons)
}

fn is_digits(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// What a button does, as a list writes it: `outer +2, middle`.
pub(crate) fn effect_text(effect: &[(usize, i32)], name: impl Fn(usize) -> String) -> String {
    let entry = |&(light, amount): &(usize, i32)| match amount {
        1 => name(light),
        _ => format!("{} {amount:+}", name(light)),
    };
    if effect.is_empty() { "nothing".into() } else { effect.iter().map(entry).join(", ") }
}
