//! The large table of names, which comes over the network when there is first something to name.

use std::rc::Rc;

use super::bytes::Bytes;
use super::effect::Effect;
use super::outbox::Outbox;
use crate::analysis::NameTable;
use crate::protocol::Finding;

/// Whatever is in the gallery's folder is kept for use offline once it has been fetched.
pub(super) const PATH: &str = "gallery/lifewiki.txt";

/// It is empty until it has come.
#[derive(Clone, Default)]
pub(crate) struct Names {
    table: Rc<String>,
    is_asked_for: bool,
}

impl PartialEq for Names {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.table, &other.table)
    }
}

impl Names {
    /// After a failure it is asked for again the next time that it comes to be wanted.
    pub(super) fn reconcile(&mut self, is_wanted: bool, outbox: &mut Outbox) {
        if is_wanted && !self.is_asked_for && self.table.is_empty() {
            outbox.push(Effect::Fetch(PATH.into()));
        }
        self.is_asked_for = is_wanted;
    }

    pub(super) fn receive(&mut self, bytes: Option<Bytes>) {
        if let Some(text) = bytes.and_then(|bytes| String::from_utf8(bytes.to_vec()).ok()) {
            self.table = Rc::new(text);
        }
    }

    /// The name in Life of the object with this apgcode.
    pub fn of(&self, apgcode: &str) -> Option<&str> {
        Some(NameTable(&self.table).find(apgcode)?.name)
    }

    /// With the name, the discoverer and the article, if the table has them.
    #[inline(never)]
    pub fn complete(&self, finding: &Finding) -> Finding {
        let mut finding = finding.clone();
        let Some(record) = finding.keys.iter().find_map(|key| NameTable(&self.table).find(key)) else {
            return finding;
        };
        if finding.name.is_empty() {
            finding.name = record.name.into();
        }
        let credit = record.credit().filter(|credit| !finding.details.contains(credit));
        finding.details.extend(credit);
        finding.lifewiki = record.address();
        finding
    }
}
