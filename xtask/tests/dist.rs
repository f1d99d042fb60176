//! The archive, unpacked somewhere else.

use crate::common::*;

#[test]
fn the_archive_holds_working_binaries_pages_and_completions() {
    let desk = Desk::new();
    std::fs::write(desk.path("index.html"), "the page").unwrap();
    xtask::dist::write(&PROBLEMS, &[desk.path("index.html")], &desk.path("dist")).unwrap();
    let unpack = "cd dist && ls -A | wc -l && sha256sum -c *.sha256 && tar xzf *.gz -C .. --strip-components 1";
    expect(&desk.bash(unpack), 0, "2\nhanten-");
    assert_eq!(desk.read("share/hanten/index.html"), "the page");
    for name in PROBLEMS.iter().map(|problem| &problem.name) {
        let solve = format!("bin/{name} gen > in && bin/{name} in | bin/{name} check in -");
        expect(&desk.bash(&solve), 0, "accepted");
        assert!(desk.read(&format!("share/man/man1/{name}.1")).contains("Example:"));
        assert!(desk.read(&format!("share/man/man1/{name}-stress.1")).contains("timeout"));
        assert!(desk.read(&format!("share/zsh/site-functions/_{name}")).starts_with("#compdef"));

        let complete = format!(
            "source share/bash-completion/completions/{name}
            COMP_WORDS=({name} gen --ki) COMP_CWORD=2
            $(complete -p {name} | grep -o ' _[^ ]*') {name} --ki gen; echo ${{COMPREPLY[@]}}"
        );
        expect(&desk.bash(&complete), 0, "--kind\n");
    }
}
