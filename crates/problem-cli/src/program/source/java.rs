//! Compiling Java, and finding the class to run.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::Path;

use cafebabe::{MethodAccessFlags, MethodInfo, ParseOptions};

use super::compiler::{Compiled, Workbench, broken, no_main, tool};
use crate::failure::Failure;
use crate::program::{NoProgram, temporary_failure};
use crate::streams::escaped_path;

/// The version of the class files that JDK 25 writes.
const JAVA_25: u16 = 69;

/// The types of `void main(String[] args)` and `void main()`, as a class file writes them.
const MAIN_TYPES: [&str; 2] = ["([Ljava/lang/String;)V", "()V"];

/// A compiled class that has a `main`.
struct MainClass {
    /// With its package, as in `my.own.Main`.
    name: String,
    /// Before Java 25, only `public static void main(String[] args)` can start a program.
    can_start: bool,
}

/// Builds `source`, which holds `bytes`, and returns the command that runs it.
pub(super) fn build(
    source: &Path,
    bytes: &[u8],
    bench: &Workbench,
) -> Result<Vec<OsString>, NoProgram> {
    let classes = bench.folder.join("classes");
    let javac = |file: &Path| -> Result<Compiled, NoProgram> {
        let options = "-nowarn -encoding UTF-8 -J-Duser.language=en -d";
        bench.compile(tool("javac", options).args([&classes, file]))
    };
    fs::create_dir(&classes).map_err(|error| temporary_failure(&error))?;
    let mut file = source.to_path_buf();
    let mut compiled = javac(&file)?;
    if let Err(messages) = &compiled
        && let Some(name) = wanted_file_name(messages)
    {
        file = bench.write(name, bytes)?;
        compiled = javac(&file)?;
    }
    if let Err(messages) = compiled {
        let messages = messages.replace(&escaped_path(&file), &escaped_path(source));
        if let Err(complaint) = javac(&bench.write("Empty.java", "class Empty {}")?)? {
            return Err(broken("javac", &complaint).into());
        }
        if looks_like_java_25(&String::from_utf8_lossy(bytes))
            && javac(&bench.write("Empty.java", "void main() {}")?)?.is_err()
        {
            return Err(needs_java_25(&messages).into());
        }
        return Err(NoProgram::CompileError(messages));
    }

    let file_name = file.file_stem().unwrap_or_default().to_string_lossy();
    let mut found = main_classes(&classes).map_err(|error| {
        Failure::usage(format_args!("cannot read the classes that `javac` wrote: {error}"))
    })?;
    found.sort_by_key(|class| {
        let name = class.name.rsplit('.').next();
        (!class.can_start, name != Some(&file_name), name != Some("Main"), class.name.clone())
    });
    let class = found.first().ok_or_else(no_main)?;
    if !class.can_start {
        return Err(needs_java_25("").into());
    }
    // The heap starts small, so that the resident set shows what the program needs.
    let options = ["java", "-XX:+UseSerialGC", "-Xms8m", "-Xss64m", "-cp"].map(OsString::from);
    Ok([&options[..], &[classes.into(), (&class.name).into()]].concat())
}

/// A name that `javac` would accept, if it refused that of the file. A file must be named after its
/// public class, which judges want to be Main. One with no class gives its own name to a class.
fn wanted_file_name(messages: &str) -> Option<&str> {
    if messages.contains("error: bad file name") {
        return Some("Main.java");
    }
    let (_, rest) = messages.split_once("should be declared in a file named ")?;
    Path::new(rest.lines().next()?).file_name()?.to_str()
}

/// Whether `text` seems to use the short `main`, the class `IO` or the module imports of Java 25.
fn looks_like_java_25(text: &str) -> bool {
    let words: Vec<_> = text
        .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
        .collect();
    let has = |phrase: &[&str]| words.windows(phrase.len()).any(|window| window == phrase);
    let has_short_main =
        text.contains("void main()") || (has(&["void", "main"]) && !has(&["static"]));
    let calls_io = ["print", "println", "readln"].iter().any(|method| has(&["IO", method]));
    has_short_main || (calls_io && !has(&["class", "IO"])) || has(&["import", "module"])
}

fn needs_java_25(messages: &str) -> Failure {
    let advice = "this file needs Java 25, and `javac` is older; install JDK 25, or write a class with \
                  `public static void main(String[] args)` that prints with `System.out`";
    Failure::usage(format!("{advice}\n{messages}").trim_end())
}

/// The classes in or below `folder` that have a `main`.
fn main_classes(folder: &Path) -> io::Result<Vec<MainClass>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(main_classes(&path)?);
            continue;
        }
        let bytes = fs::read(&path)?;
        let class = cafebabe::parse_class_with_options(
            &bytes,
            ParseOptions::default().parse_bytecode(false),
        )
        .map_err(io::Error::other)?;
        for main in class.methods.iter().filter(|method| is_main(method)) {
            let is_classic = !main.descriptor.parameters.is_empty()
                && main
                    .access_flags
                    .contains(MethodAccessFlags::PUBLIC | MethodAccessFlags::STATIC);
            found.push(MainClass {
                name: class.this_class.replace('/', "."),
                can_start: is_classic || class.major_version >= JAVA_25,
            });
        }
    }
    Ok(found)
}

fn is_main(method: &MethodInfo) -> bool {
    method.name == "main"
        && MAIN_TYPES.contains(&method.descriptor.to_string().as_str())
        && !method.access_flags.contains(MethodAccessFlags::PRIVATE)
}
