//! The files in which outside judges want the checker's message.

use std::path::PathBuf;

use crate::failure::Failure;
use crate::files::write_all;

/// testlib's names for the statuses 0 to 3.
const OUTCOMES: [&str; 4] = ["accepted", "wrong-answer", "presentation-error", "fail"];

pub(super) struct ReportFile {
    pub(super) path: PathBuf,
    pub(super) is_xml: bool,
}

impl ReportFile {
    pub(super) fn write(&self, status: u8, message: &str) -> Result<(), Failure> {
        let text = if self.is_xml {
            // The text is in ASCII, so it suits the encoding that testlib declares.
            let mut body = String::new();
            for c in message.chars() {
                match c {
                    ' '..='~' if !"<>&".contains(c) => body.push(c),
                    _ => body += &format!("&#{};", u32::from(c)),
                }
            }
            let outcome = OUTCOMES[usize::from(status)];
            format!(
                r#"<?xml version="1.0" encoding="windows-1251"?><result outcome = "{outcome}">{body}</result>"#
            )
        } else {
            message.into()
        };
        write_all(&[(&self.path, text + "\n")])
    }
}
