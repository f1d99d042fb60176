//! Reading the kind of a fault, and the innermost frame in the user's file, from standard error.

pub(super) const NO_STACK: &str =
    "stack overflow: the recursion is too deep, or a local array is too large";

/// The address sanitizer's names for faults, and what they mean in a contest solution.
const MEANINGS: [(&str, &str); 10] = [
    ("heap-buffer-overflow", "an index outside a vector or an allocated array"),
    ("global-buffer-overflow", "an index outside a global array"),
    ("stack-buffer-overflow", "an index outside a local array"),
    ("stack-buffer-underflow", "an index outside a local array"),
    ("dynamic-stack-buffer-overflow", "an index outside a local array"),
    ("heap-use-after-free", "memory is used after it was freed, or after its vector grew"),
    ("stack-use-after-scope", "a local variable is used after its block has ended"),
    ("stack-use-after-return", "a local variable is used after its function has returned"),
    ("SEGV", "a bad pointer, or an index far outside an array"),
    ("FPE", "a division by zero"),
];

/// The conditions that GCC's library asserts, and what it means if they fail.
const ASSERTIONS: [(&str, &str); 3] = [
    ("__n < this->size()", "an index outside a vector or another container"),
    ("__pos <= size()", "an index outside a string"),
    ("!this->empty()", "an element is taken from an empty container"),
];

#[derive(Debug, PartialEq)]
pub(super) struct Finding {
    pub(super) fault: String,
    /// In the user's file, counted from 1.
    pub(super) line: Option<usize>,
}

pub(super) fn sanitizers(lines: &[&str], file: &str) -> Option<Finding> {
    // A report's first stack ends at an empty line. Later ones say where the memory came from.
    let line_from = |start: usize| {
        let mut stack = lines[start..].iter().take_while(|text| !text.is_empty());
        stack.find_map(|text| line_after(text, file, ":"))
    };
    if let Some((start, fault)) = last_after(lines, ": runtime error: ") {
        return Some(Finding { fault: fault.into(), line: line_from(start) });
    }
    let Some((start, report)) = last_after(lines, "ERROR: AddressSanitizer: ") else {
        let (start, fault) = cause_of_abort(lines)?;
        return Some(Finding { fault, line: line_from(start) });
    };
    let name = report.split(" on ").next().unwrap_or(report);
    let fault = match (name, MEANINGS.iter().find(|known| known.0 == name)) {
        (_, Some((_, meaning))) => format!("{name}: {meaning}"),
        ("stack-overflow", _) => NO_STACK.into(),
        ("ABRT", _) => cause_of_abort(lines).map_or("a call of `abort`".into(), |cause| cause.1),
        _ => name.into(),
    };
    Some(Finding { fault, line: line_from(start) })
}

/// What the C or C++ library said before it called `abort`, and on which of `lines`.
fn cause_of_abort(lines: &[&str]) -> Option<(usize, String)> {
    if let Some((start, class)) = last_after(lines, "after throwing an instance of ") {
        let what =
            last_after(&lines[start..], "what():").map(|what| format!(": {}", what.1.trim()));
        return Some((start, format!("uncaught exception {class}{}", what.unwrap_or_default())));
    }
    let (start, condition) = last_after(lines, "Assertion ")?;
    Some(match ASSERTIONS.iter().find(|known| condition.contains(known.0)) {
        Some(&(_, meaning)) => (start, meaning.into()),
        None => (start, format!("assertion {condition}")),
    })
}

pub(super) fn rust(lines: &[&str], file: &str) -> Option<Finding> {
    // If a thread panics, `main` panics next, as it joins that thread.
    let Some(start) = lines.iter().position(|text| text.contains(" panicked at ")) else {
        last_after(lines, "has overflowed its stack")?;
        return Some(Finding { fault: NO_STACK.into(), line: None });
    };
    let mut own = lines[start..].iter().filter(|text| !text.contains("/rustc/"));
    let line = own.find_map(|text| line_after(text, file, ":"));
    Some(Finding { fault: lines.get(start + 1)?.to_string(), line })
}

/// `javac` may have been given a copy under another name, so the user's frames are known as those
/// that are not the JDK's. Of a chain of exceptions, the last is the first cause.
pub(super) fn java(lines: &[&str]) -> Option<Finding> {
    let mut found = None;
    let mut exception = None;
    for text in lines {
        if let Some(frame) = text.strip_prefix("\tat ") {
            let is_own =
                !["java.", "javax.", "jdk.", "sun."].iter().any(|jdk| frame.starts_with(jdk));
            if is_own && let Some(fault) = exception.take() {
                let line = frame.rsplit_once(':').and_then(|(_, rest)| leading_number(rest));
                found = Some(Finding { fault: String::from(fault), line });
            }
        } else if let Some((_, thread)) = text.split_once("Exception in thread \"") {
            exception = thread.split_once("\" ").map(|(_, exception)| exception);
        } else if let Some(cause) = text.strip_prefix("Caused by: ") {
            exception = Some(cause);
        }
    }
    found
}

/// Python lists the innermost frame last. The exception is the next line that is not indented.
pub(super) fn python(lines: &[&str], file: &str) -> Option<Finding> {
    let own_line = |text: &str| line_after(text.strip_prefix("  File \"")?, file, "\", line ");
    let frame = lines.iter().rposition(|text| own_line(text).is_some())?;
    let exception = lines[frame..].iter().find(|text| !text.starts_with(' '))?;
    Some(Finding { fault: exception.to_string(), line: own_line(lines[frame]) })
}

/// The index of the last line that has `phrase`, and what follows the phrase there.
fn last_after<'a>(lines: &[&'a str], phrase: &str) -> Option<(usize, &'a str)> {
    lines
        .iter()
        .enumerate()
        .rev()
        .find_map(|(index, text)| Some((index, text.split_once(phrase)?.1)))
}

/// The number after the whole name `file` and `separator`, as in `main ./mine.cpp:12:5`.
fn line_after(text: &str, file: &str, separator: &str) -> Option<usize> {
    let (before, after) = text.rsplit_once(&format!("{file}{separator}"))?;
    let is_whole = before.is_empty() || before.ends_with([' ', '/', '\\']);
    leading_number(after).filter(|_| is_whole)
}

fn leading_number(text: &str) -> Option<usize> {
    text.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}
