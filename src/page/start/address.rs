//! What the page's address asks for.

use crate::error::quoted;
use crate::page::rule_text;
use crate::protocol::{Soup, Source};
use crate::{parse_count, parse_size};

const PARAMETERS: [&str; 7] = ["random", "density", "seed", "pattern", "rule", "zoom", "play"];

/// Both parts are without their leading `?` or `#`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Address {
    pub query: String,
    pub fragment: String,
}

impl Address {
    /// Reads what [`Self::text`] writes.
    pub(in crate::page) fn parse(text: &str) -> Self {
        let (query, fragment) = text.split_once('#').unwrap_or((text, ""));
        Self { query: query.trim_start_matches('?').into(), fragment: fragment.into() }
    }

    pub(in crate::page) fn text(&self) -> String {
        format!("?{}#{}", self.query, self.fragment)
    }

    fn parameter(&self, name: &str) -> Option<String> {
        form_urlencoded::parse(self.query.as_bytes())
            .find(|(key, _)| key == name)
            .map(|(_, value)| value.into())
    }

    fn is_on(&self, name: &str) -> bool {
        self.parameter(name).is_some_and(|value| !matches!(value.as_str(), "0" | "false"))
    }

    pub fn is_embedded(&self) -> bool {
        self.is_on("embed")
    }

    /// The rest, as it follows the site's address.
    pub(in crate::page) fn without_embed(&self) -> String {
        let is_embed = |pair: &str| form_urlencoded::parse(pair.as_bytes()).any(|(key, _)| key == "embed");
        let query = self.query.split('&').filter(|pair| !is_embed(pair)).collect::<Vec<_>>().join("&");
        let marked = |mark, part: &str| if part.is_empty() { String::new() } else { format!("{mark}{part}") };
        marked('?', &query) + &marked('#', &self.fragment)
    }

    pub(super) fn has_parameters(&self) -> bool {
        PARAMETERS.into_iter().any(|name| self.parameter(name).is_some())
    }

    pub(in crate::page) fn asks_anything(&self) -> bool {
        self.has_parameters() || !self.fragment.is_empty()
    }

    pub(in crate::page) fn link(&self) -> Option<Source> {
        (!self.fragment.is_empty()).then(|| Source::Link(self.fragment.clone()))
    }

    /// As [`Self::link`], for an address that may be any site's. A share link's fragment starts like `v2.`.
    pub(in crate::page) fn shared_board(&self) -> Option<Source> {
        let version = self.fragment.strip_prefix('v')?.split_once('.')?.0;
        version.parse::<u32>().ok().and_then(|_| self.link())
    }

    pub(super) fn board(&self) -> Option<Result<Source, String>> {
        let soup = || self.parameter("random").map(|size| self.soup(&size).map(Source::Soup));
        self.link().map(Ok).or_else(soup).or_else(|| self.parameter("pattern").map(Source::Classic).map(Ok))
    }

    /// Its text, if that is a rule or names one of `rule_files`.
    pub(super) fn rule(&self, rule_files: &[String]) -> Option<Result<String, String>> {
        // In a query a plus is a space, but a shifted grid and a MAP rule have real ones.
        let written = Self { query: self.query.replace('+', "%2B"), ..Self::default() }.parameter("rule")?;
        let name = rule_text::name_of(&written);
        let grid = written[name.len()..].replace(",+", ",");
        let checked = |name: &str| {
            let text = format!("{name}{grid}");
            rule_text::check(&text, rule_files).map(|()| text).map_err(|error| error.to_string())
        };
        Some(checked(name).or_else(|why| checked(&name.replace('+', " ")).map_err(|_| why)))
    }

    pub(super) fn zoom(&self) -> Option<Result<f64, String>> {
        let text = self.parameter("zoom")?;
        Some(
            number(&text)
                .filter(|&zoom| zoom > 0.0)
                .ok_or_else(|| format!("zoom {} is not a number above 0", quoted(&text))),
        )
    }

    pub(super) fn plays(&self) -> bool {
        self.is_on("play")
    }

    fn soup(&self, size: &str) -> Result<Soup, String> {
        let (width, height) = parse_size(size).map_err(|error| error.to_string())?;
        let density = match self.parameter("density") {
            Some(text) => {
                number(&text).ok_or_else(|| format!("density {} is not a number", quoted(&text)))?
            }
            None => 0.5,
        };
        let seed = self
            .parameter("seed")
            .map_or(Ok(0), |text| parse_count(&text))
            .map_err(|error| format!("seed {error}"))?;
        Ok(Soup { width, height, density, seed, wrap: None })
    }
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}
