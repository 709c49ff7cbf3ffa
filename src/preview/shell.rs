//! Quotes a command for the user's shell.

use crate::error::{Error, Result};

#[derive(Clone, Copy)]
pub(super) enum Shell {
    /// Also fish, which reads the same quoting.
    Posix,
    PowerShell,
}

impl Shell {
    /// Git Bash and its kin set `SHELL` on Windows too.
    pub(super) fn of_user() -> Self {
        match std::env::var("SHELL") {
            Ok(shell) if shell.contains("pwsh") => Self::PowerShell,
            Err(_) if cfg!(windows) => Self::PowerShell,
            _ => Self::Posix,
        }
    }

    pub(super) fn line(self, words: &[String]) -> Result<String> {
        match self {
            Self::Posix => {
                shlex::try_join(words.iter().map(String::as_str)).map_err(|error| Error::Input(error.to_string()))
            }
            Self::PowerShell => Ok(words.iter().map(|word| for_powershell(word)).collect::<Vec<_>>().join(" ")),
        }
    }
}

/// It takes curly quotes for straight ones, and a quote is escaped by doubling it.
fn for_powershell(word: &str) -> String {
    if word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-') {
        return word.to_owned();
    }
    let is_quote = |letter: char| ['\'', '‘', '’', '‚', '‛'].contains(&letter);
    let doubled: String =
        word.chars().flat_map(|letter| std::iter::repeat_n(letter, 1 + usize::from(is_quote(letter)))).collect();
    format!("'{doubled}'")
}

#[cfg(test)]
mod tests {
    use super::Shell;

    #[test]
    fn powershell_gets_each_word_as_text() {
        let words = ["emberwood", "--set", "a=[1, 2]", "it's $HOME’s;`x"].map(String::from);
        assert_eq!(Shell::PowerShell.line(&words).unwrap(), "emberwood --set 'a=[1, 2]' 'it''s $HOME’’s;`x'");
    }
}
