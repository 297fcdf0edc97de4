//! The words that come with a pattern.

use super::text::{after, trim};

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(any(test, fuzzing, feature = "page"), derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Notes {
    /// Each is one line, or empty.
    pub name: String,
    pub author: String,
    /// Each line ends in a newline.
    pub comments: String,
}

impl Notes {
    /// No more than a page can lay out without a pause.
    pub fn abridged(&self) -> Self {
        let cut = |text: &str, length| {
            text.char_indices().nth(length).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
        };
        Self {
            name: cut(&self.name, 200),
            author: cut(&self.author, 200),
            comments: cut(&self.comments, 30_000),
        }
    }

    pub fn add_comment(&mut self, line: &str) {
        self.comments.push_str(trim(line));
        self.comments.push('\n');
    }

    /// Reads a line of a format whose marks for the three are `[name, author, comment]`.
    /// Returns whether it was one of them.
    pub fn read(&mut self, line: &str, [name, author, comment]: Marks) -> bool {
        let marked =
            |mark: &str| after(line, mark).or(line.eq_ignore_ascii_case(mark.trim_end()).then_some(""));
        for (field, text) in [(&mut self.name, marked(name)), (&mut self.author, marked(author))] {
            match text {
                Some(text) if field.is_empty() => text.clone_into(field),
                Some(text) => self.comments += &format!("{text}\n"),
                None => continue,
            }
            return true;
        }
        marked(comment).inspect(|text| self.add_comment(text)).is_some()
    }

    /// Reads `#N`, `#O`, and any other `#` line as a comment.
    pub fn read_hash_line(&mut self, line: &str) {
        if !self.read(line, HASH_MARKS) {
            let unmarked = line.trim_start_matches('#');
            let text = after(unmarked, "D ")
                .or(unmarked.strip_prefix(['C', 'D']).filter(|rest| !rest.starts_with(char::is_lowercase)));
            self.add_comment(text.unwrap_or(unmarked));
        }
    }

    pub fn write(&self, text: &mut String, [name, author, comment]: Marks) {
        let fields =
            [(name, &*self.name), (author, &*self.author)].into_iter().filter(|(_, field)| !field.is_empty());
        for (mark, line) in fields.chain(self.comments.lines().map(|line| (comment, line))) {
            let mut written = format!("{mark}{line}");
            // A comment such as "Name: Fred" must not come back as the name.
            if mark == comment
                && [name, author].iter().any(|other| after(&written, other.trim_end()).is_some())
            {
                written = format!("{mark} {line}");
            }
            text.push_str(written.trim_end());
            text.push('\n');
        }
    }
}

pub(super) type Marks = [&'static str; 3];
pub(super) const HASH_MARKS: Marks = ["#N ", "#O ", "#C "];
