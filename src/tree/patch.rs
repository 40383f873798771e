//! Differences between two versions of a skill as git-style text: to read, and to store and apply.
//!
//! Text is compared without its line ends, so a patch holds no CR and means the same after git
//! converted it. A patched file keeps the line ends that it had.

use std::collections::BTreeSet;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD as BASE64;

use super::fingerprint::{is_binary, with_crlf, with_lf};
use super::{File, FileMap};
use crate::error::{Error, Result};
use crate::text;

const VERSION: i64 = 1;
const FIRST_LINE: &str = "# skills patch, format ";
const FILE_HEADER: &str = "diff --git a/";
const BINARY_HEADER: &str = "new content, in base64:";

/// For a person. Paths start with `prefix`, and binary content is only named.
pub(crate) fn describe(old: &FileMap, new: &FileMap, prefix: &str) -> String {
    differences(old, new, prefix, |_| "Binary files differ\n".to_owned())
}

/// A patch that [`apply`] takes, or `None` if there is nothing to change.
pub(crate) fn create(old: &FileMap, new: &FileMap) -> Option<String> {
    let encode = |content: &[u8]| {
        let lines: String = content.chunks(57).map(|chunk| format!("={}\n", BASE64.encode(chunk))).collect();
        format!("{BINARY_HEADER}\n{lines}")
    };
    let body = differences(old, new, "", encode);
    (!body.is_empty()).then(|| format!("{FIRST_LINE}{VERSION}\n{body}"))
}

fn as_text(file: Option<&File>) -> Option<String> {
    let content = with_lf(file.map_or(&[], |file| &file.content));
    String::from_utf8(content.into_owned()).ok().filter(|text| !is_binary(text.as_bytes()) && !text.contains('\r'))
}

fn differences(old: &FileMap, new: &FileMap, prefix: &str, binary: impl Fn(&[u8]) -> String) -> String {
    let mode = |file: &File| if file.executable { "100755" } else { "100644" };
    let mut text = String::new();
    for path in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
        let (before, after) = (old.get(path), new.get(path));
        let header = match (before, after) {
            (None, Some(file)) => format!("new file mode {}\n", mode(file)),
            (Some(file), None) => format!("deleted file mode {}\n", mode(file)),
            (Some(a), Some(b)) if a.executable != b.executable => {
                format!("old mode {}\nnew mode {}\n", mode(a), mode(b))
            }
            _ => String::new(),
        };
        let [old_content, new_content] = [before, after].map(|file| with_lf(file.map_or(&[], |file| &file.content)));
        let body = match (as_text(before), as_text(after)) {
            _ if old_content == new_content => String::new(),
            (Some(a), Some(b)) => {
                let name = |side, file: Option<&File>| {
                    file.map_or("/dev/null".to_owned(), |_| format!("{side}/{prefix}{path}"))
                };
                let patch = diffy::create_patch(&a, &b);
                let hunks = diffy::PatchFormatter::new().suppress_blank_empty(false).fmt_patch(&patch).to_string();
                format!(
                    "--- {}\n+++ {}\n{}",
                    name("a", before),
                    name("b", after),
                    hunks.splitn(3, '\n').nth(2).unwrap_or_default()
                )
            }
            _ => after.map_or_else(String::new, |file| binary(&file.content)),
        };
        if !header.is_empty() || !body.is_empty() {
            text += &format!("{FILE_HEADER}{prefix}{path} b/{prefix}{path}\n{header}{body}");
        }
    }
    text
}

/// `patch` must have LF line ends. The paths in the result are not checked here.
pub(crate) fn apply(files: &FileMap, patch: &str) -> Result<FileMap> {
    let patch = format!("\n{patch}");
    let mut sections = patch.split(&format!("\n{FILE_HEADER}")).map(String::from).collect::<Vec<_>>().into_iter();
    let preamble = sections.next().unwrap_or_default();
    if let Some(version) = preamble.lines().find_map(|line| line.strip_prefix(FIRST_LINE)) {
        text::check_version(version.trim().parse().unwrap_or(0), VERSION)?;
    }
    if sections.len() == 0 {
        return Err(Error::invalid("it changes no file"));
    }
    let (mut files, last) = (files.clone(), sections.len() - 1);
    for (index, mut section) in sections.enumerate() {
        if index < last || !section.ends_with('\n') {
            section.push('\n');
        }
        let (names, rest) = section.split_once('\n').unwrap_or_default();
        // Both names are the same, which settles where one with spaces ends.
        let path = names.get(..names.len().saturating_sub(3) / 2).filter(|path| names == format!("{path} b/{path}"));
        let path = path.ok_or_else(|| Error::invalid(format!("`{FILE_HEADER}{names}` does not name one file")))?;
        match apply_to_file(files.get(path), rest)
            .map_err(|cause| Error::invalid(format!("it does not fit `{path}`: {cause}")))?
        {
            Some(file) => files.insert(path.to_owned(), file),
            None => files.remove(path),
        };
    }
    Ok(files)
}

fn apply_to_file(old: Option<&File>, section: &str) -> Result<Option<File>, String> {
    let is_header = |line: &&str| !line.starts_with("@@ ") && !line.starts_with(BINARY_HEADER);
    let header: Vec<&str> = section.split_inclusive('\n').take_while(is_header).collect();
    let body = &section[header.iter().map(|line| line.len()).sum()..];
    let field = |name: &str| header.iter().find_map(|line| line.strip_prefix(name)).map(str::trim);
    match (old, field("new file mode ")) {
        (Some(_), Some(_)) => return Err("the file exists already".into()),
        _ if field("deleted file mode ").is_some() => return Ok(None),
        (None, None) => return Err("there is no such file".into()),
        _ => {}
    }
    let mode = field("new file mode ").or(field("new mode "));
    let executable = mode.map_or(old.is_some_and(|old| old.executable), |mode| mode == "100755");
    let old_content = old.map_or(&[][..], |old| &old.content);
    let content = if let Some(encoded) = body.strip_prefix(BINARY_HEADER) {
        let digits: String = encoded.lines().filter_map(|line| line.strip_prefix('=')).collect();
        BASE64.decode(digits).map_err(|_| "its base64 is damaged")?
    } else if body.is_empty() {
        old_content.to_vec()
    } else {
        let hunks = diffy::Patch::from_str(body).map_err(|error| error.to_string())?;
        let text = diffy::apply(&as_text(old).ok_or("the file is not text")?, &hunks)
            .map_err(|_| "the lines that it changes are not there")?;
        if old_content.contains(&b'\r') { with_crlf(text.as_bytes()) } else { text.into_bytes() }
    };
    Ok(Some(File::new(content, executable)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patch_reproduces_every_kind_of_change() {
        let contents: [&[u8]; 9] = [
            b"",
            b"a",
            b"a\n\nb\n",
            b"\n",
            b"-- x\n++ y\n@@ z",
            b"diff --git a/x b/x\n",
            b"\0\xff",
            b"caf\xe9\n",
            b"a\rb\n",
        ];
        let files = contents
            .iter()
            .flat_map(|content| [false, true].map(|executable| Some(File::new(content.to_vec(), executable))));
        let files: Vec<Option<File>> = files.chain([None]).collect();
        let map = |file: &Option<File>| -> FileMap {
            ["a b/收据 b/c", "z"].into_iter().filter_map(|path| Some((path.to_owned(), file.clone()?))).collect()
        };
        for (old, new) in files.iter().flat_map(|old| files.iter().map(move |new| (map(old), map(new)))) {
            let patch = create(&old, &new);
            assert_eq!(patch.as_ref().map_or(Ok(old.clone()), |patch| apply(&old, patch)).unwrap(), new, "{patch:?}");
        }
    }

    #[test]
    fn a_file_keeps_its_line_ends() {
        let map = |text: &str| FileMap::from([("a".to_owned(), File::new(text.into(), false))]);
        let patch = create(&map("1\r\n2\r\n"), &map("1\ntwo\n")).unwrap();
        assert!(!patch.contains('\r'));
        assert_eq!(apply(&map("1\r\n2\r\n"), &patch).unwrap(), map("1\r\ntwo\r\n"));
    }
}
