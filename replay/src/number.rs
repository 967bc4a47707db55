//! The numbers by which saves and movies know N's own levels.

/// The number of one of N's own levels, such as `04-1`, if a level's or a file's name starts with one.
pub fn level_number(name: &str) -> Option<&str> {
    let name = name.trim_start();
    let (episode, rest) = name.split_once('-')?;
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let is_number = episode.len() >= 2 && digits(episode) == episode.len() && digits(rest) == 1;
    is_number.then(|| &name[..episode.len() + 2])
}
