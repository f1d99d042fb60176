//! The help of a whole binary. It starts with solving, and gives the verbs for judges their own heading.

use clap::Command;

/// The verbs that make inputs, or judge programs and their outputs.
const FOR_JUDGES: [&str; 6] = ["check", "validate", "gen", "tests", "stress", "judge"];

/// The help, with colour codes. clap has only one heading for verbs, so they are listed here.
pub(crate) fn overview(command: Command) -> String {
    let styles = command.get_styles();
    let (heading, literal) = (*styles.get_header(), *styles.get_literal());
    let width = command.get_subcommands().map(|verb| verb.get_name().len()).max().unwrap_or(0);
    let mut verbs = String::new();
    for (title, is_for_judges) in [("Commands:", false), ("Commands for judges:", true)] {
        verbs += &format!("\n{heading}{title}{heading:#}\n");
        for verb in command.get_subcommands() {
            let (name, about) = (verb.get_name(), verb.get_about().unwrap_or_default());
            if FOR_JUDGES.contains(&name) == is_for_judges {
                verbs += &format!("  {literal}{name:width$}{literal:#}  {about}\n");
            }
        }
    }
    let name = command.get_name().to_owned();
    let mut command = command
        .mut_subcommands(|verb| verb.hide(true))
        .disable_help_subcommand(true)
        .override_usage(format!("{name} [OPTIONS] [FILE]\n       {name} COMMAND [OPTIONS]"))
        .help_template("{about}\n\n{usage-heading} {usage}{after-help}\n\n{all-args}");
    format!("{}{verbs}", command.render_help().ansi())
}
