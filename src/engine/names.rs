//! Makes users' text fit to be shown and published.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

use super::Refusal;
use crate::msg;

/// The longest name of a person, in characters as a reader counts them.
pub const NAME_MAX: usize = 100;

/// Stops one "character" from being a pile of thousands of accents.
const BYTES_PER_CHARACTER_MAX: usize = 48;

/// An East Asian keyboard types the full-width one.
pub const AT_SIGNS: [char; 2] = ['@', '＠'];

/// Well-known chat bots, with a space between each two.
pub const BOTS: &str = "Nightbot StreamElements Streamlabs Moobot Fossabot Wizebot Sery_Bot SoundAlerts Botrix \
                        BotRixOficial KofiStreamBot PokemonCommunityGame PretzelRocks StreamStickers Blerp";

const QUOTES: [char; 3] = ['"', '“', '”'];
/// On one letter, beyond those that it has built in. A Burmese syllable can need this many marks.
const MARKS_MAX: usize = 6;
const ACCENTS_MAX: usize = 2;

const JOINER: char = '\u{200d}';
const ESCAPE: char = '\u{1b}';

/// The length as a reader counts it: an emoji or an accented letter is one.
pub fn length(text: &str) -> usize {
    text.graphemes(true).map(|character| character.len().div_ceil(BYTES_PER_CHARACTER_MAX)).sum()
}

/// One trimmed, NFC line with single spaces and no invisible characters. Emoji sequences stay whole.
pub fn tidy(text: &str) -> String {
    if text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return text.into();
    }
    let mut kept = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        if character.is_whitespace() || is_blank(character) {
            if !kept.is_empty() && !kept.ends_with(' ') {
                kept.push(' ');
            }
        } else if character == JOINER {
            if kept.ends_with(is_pictorial) && characters.peek().copied().is_some_and(is_pictorial) {
                kept.push(character);
            }
        } else if character == ESCAPE && characters.next_if_eq(&'[').is_some() {
            // A terminal's colour code, as in names copied from a bot's console.
            while characters.next_if(|c| c.is_ascii_digit() || *c == ';').is_some() {}
            characters.next_if_eq(&'m');
        } else if !is_invisible(character) {
            kept.push(character);
        }
    }
    kept.truncate(kept.trim_end().len());
    if kept.is_ascii() { kept } else { without_stacks(kept.nfc()) }
}

/// Drops the marks that pile up over and under a letter, and would cover the lines beside it.
fn without_stacks(characters: impl Iterator<Item = char>) -> String {
    let (mut marks, mut accents) = (Vec::new(), 0);
    let is_kept = |character: &char| {
        if !is_combining_mark(*character) {
            marks.clear();
            accents = 0;
            return true;
        }
        accents += usize::from(is_accent(*character));
        let has_room = marks.len() < MARKS_MAX && (accents <= ACCENTS_MAX || !is_accent(*character));
        let is_kept = has_room && !marks.contains(character);
        marks.extend(is_kept.then_some(*character));
        is_kept
    };
    characters.filter(is_kept).collect()
}

/// A mark that belongs to no script in particular.
fn is_accent(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36f}' | '\u{483}'..='\u{489}' | '\u{1ab0}'..='\u{1aff}')
        || matches!(character, '\u{1dc0}'..='\u{1dff}' | '\u{20d0}'..='\u{20ff}' | '\u{fe20}'..='\u{fe2f}')
}

/// Letters and symbols that are drawn as a space: Hangul's fillers, the empty Braille cell and the null notehead.
fn is_blank(character: char) -> bool {
    matches!(character, '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}' | '\u{2800}' | '\u{1d159}')
}

/// Whether it shows only as a part of the character before it.
fn is_appendage(character: char) -> bool {
    is_combining_mark(character) || matches!(character, JOINER | '\u{e0001}'..='\u{e007f}')
}

fn is_pictorial(character: char) -> bool {
    matches!(character, '\u{2190}'..='\u{2bff}' | '\u{fe0f}' | '\u{1f000}'..='\u{1faff}')
}

fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{feff}' | '\u{e0000}')
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
        || matches!(character, '\u{fff9}'..='\u{fffc}' | '\u{1d173}'..='\u{1d17a}')
}

/// Rewrites each e-mail address in the text as its first character, `***@` and its domain.
pub fn mask_addresses(text: &str) -> String {
    const DOTS: [char; 2] = ['.', '．'];
    let in_domain = |c: char| is_letter(c) || ".-．－".contains(c);
    let mut masked = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, after)) = rest.split_once(AT_SIGNS) {
        masked.push_str(before);
        let domain = after.split(|c| !in_domain(c)).next().unwrap_or_default();
        if domain.trim_matches(DOTS).contains(DOTS) {
            let lead = before_mailbox(&masked).len();
            if let Some(first) = masked[lead..].trim_start_matches(QUOTES).chars().next() {
                masked.truncate(lead);
                masked.push(first);
                masked.push_str("***");
            }
        }
        masked.push_str(&rest[before.len()..rest.len() - after.len()]);
        rest = after;
    }
    masked + rest
}

fn is_letter(character: char) -> bool {
    character.is_alphanumeric() || is_combining_mark(character)
}

/// What stands before the mailbox that ends the text. Parts of a mailbox may be quoted: `"ada l".x`.
fn before_mailbox(text: &str) -> &str {
    let lead = text.trim_end_matches(|c| is_letter(c) || "._%+-'*=#$&．＿－".contains(c));
    let is_joined = lead.len() == text.len() || text[lead.len()..].starts_with('.');
    let Some(quoted) = lead.strip_suffix(QUOTES).filter(|_| is_joined) else { return lead };
    let mut openings = quoted.rmatch_indices(QUOTES).map(|(at, _)| &quoted[..at]);
    // A reader of CSV may have taken the opening quote off.
    let lead = openings.find(|before| !before.ends_with('\\')).unwrap_or_default();
    if lead.ends_with('.') { lead.trim_end_matches(|c| is_letter(c) || c == '.') } else { lead }
}

/// Any line of text as it may be shown and published: tidy, and with no e-mail address.
pub fn public(text: &str) -> String {
    mask_addresses(&tidy(text))
}

/// A person's name as it is shown: [`public`], and without the `@` of a mention.
pub fn shown(name: &str) -> String {
    mask_addresses(tidy(name).trim_start_matches(|first| matches!(first, '@' | ' ') || is_appendage(first)))
}

/// A key under which names that differ only in case are equal.
pub fn fold(name: &str) -> String {
    if name.is_ascii() {
        name.to_ascii_lowercase()
    } else {
        caseless::default_case_fold_str(name).nfc().collect()
    }
}

/// Whether `name` holds `folded`, a text from [`fold`], ignoring case. Most names are ASCII, and need no copy.
pub fn contains(name: &str, folded: &str) -> bool {
    if name.is_ascii() && !folded.is_empty() {
        name.as_bytes().windows(folded.len()).any(|part| part.eq_ignore_ascii_case(folded.as_bytes()))
    } else {
        fold(name).contains(folded)
    }
}

/// A name from a request, as it is shown. A blank one is nobody.
pub fn person(name: Option<&str>) -> Result<Option<String>, Refusal> {
    // The size is checked first, since tidying megabytes would hold up every other draw.
    let name = Some(name.unwrap_or_default()).filter(|name| name.len() <= NAME_MAX * BYTES_PER_CHARACTER_MAX);
    match name.map(shown).filter(|name| length(name) <= NAME_MAX) {
        Some(name) => Ok(Some(name).filter(|name| !name.is_empty())),
        None => Err(Refusal::invalid(msg!("host.name_too_long", max = NAME_MAX))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn length_is_what_a_reader_counts() {
        assert_eq!(length("👨‍👩‍👧‍👦🇺🇦e\u{301}"), 3);
        assert!(length(&format!("a{}", "\u{301}".repeat(5000))) > NAME_MAX);
    }

    #[test]
    fn invisible_characters_go_and_emoji_stay_whole() {
        assert_eq!(shown(" @\u{202a}tin\u{200d}lantern\t Zoe\u{308} 👩‍🚀\n"), "tinlantern Zoë 👩‍🚀");
        assert_eq!(shown("\u{1b}[1;32mmoss\u{1b}[0m"), "moss");
    }

    #[test]
    fn a_name_made_of_blanks_is_nobody() {
        for name in [
            "\u{3164}",
            "\u{2800}\u{2800}",
            "\u{115f}\u{1160} \u{ffa0}",
            "\u{fe0f}\u{e0020}",
            "\u{17b5}",
            "\u{301}",
        ] {
            assert_eq!(person(Some(name)), Ok(None), "{name:?}");
        }
        assert_eq!(shown("\u{3164}Ada\u{2800}L\u{3164}"), "Ada L");
    }

    #[test]
    fn stacked_marks_are_cut_down_and_real_words_are_not() {
        let accents: String = ('\u{300}'..'\u{340}').cycle().take(800).collect();
        assert_eq!(shown(&format!("x{accents}y")).chars().count(), 2 + ACCENTS_MAX);
        assert_eq!(shown(&format!("ก{}", "\u{e49}".repeat(800))), "ก้");
        for word in ["Nguyễn", "ပြို့", "น้ำ", "हिन्दी", "שָּׁלוֹם", "1️⃣❤️", "🏴\u{e0067}\u{e0062}\u{e007f}"]
        {
            assert_eq!(shown(word), word.nfc().collect::<String>());
        }
    }

    #[test]
    fn addresses_are_masked_wherever_they_stand() {
        for (text, masked) in [
            ("ada@example.com", "a***@example.com"),
            ("Ada <ada.l+x@example.org>, bo@почта.рф", "Ada <a***@example.org>, b***@почта.рф"),
            ("a***@example.com", "a***@example.com"),
            ("yuki.t＠example.jp, ｙｕ＠ｅｘ．ｊｐ", "y***＠example.jp, ｙ***＠ｅｘ．ｊｐ"),
            ("ab\u{301}c@example.com, list=ada@example.com", "a***@example.com, l***@example.com"),
            (
                r#""ada l"@example.com, to <"a@b \" c"@example.org>"#,
                "a***@example.com, to <a***@example.org>",
            ),
            (r#"ada."x y".l@example.com, “bo b”@example.com"#, "a***@example.com, b***@example.com"),
            (
                r#""Ada L" <ada@example.com>, "bo@example.com""#,
                r#""Ada L" <a***@example.com>, "b***@example.com""#,
            ),
            ("dinner @ 8, m@x", "dinner @ 8, m@x"),
        ] {
            assert_eq!(mask_addresses(text), masked);
        }
    }
}
