//! Parts a creature's text into its named traits and actions.

use super::anchors::Anchor;
use super::run_in::{RunIn, Setting, is_special_ability};
use crate::model::{Class, Role, Section, Vocabulary};
use crate::read::block::{Field, Titled};
use crate::read::outline::{Kind, Node, Sort};
use crate::read::piece::Opening;
use crate::read::titles::{LONGEST_TITLE, is_section, unnoted, words};
use crate::text::CleanText;

const MOST_FEATURES: usize = 512;

/// What a titled paragraph is, by where it stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Region {
    /// Among or just under the statistics, where it is a trait if it reads as one.
    Block,
    Headed(Section),
    Lore,
}

struct Parter<'a> {
    nodes: &'a [Node],
    anchor: &'a Anchor,
    vocabulary: &'a Vocabulary,
    found: Vec<Titled>,
    region: Region,
    /// The heading or record that opened the region.
    head: Option<usize>,
    /// The record of a section, such as `actions`, that holds the next node.
    section_record: Option<usize>,
    /// Then its other text is lore.
    has_section_records: bool,
    /// How the last feature's title is set, while more text may be added to it.
    open: Option<Setting>,
    /// Where the record of the last feature ends. All that it holds is that feature's text.
    record_end: usize,
}

/// `owned` are the creature's nodes, in order.
pub(super) fn find(nodes: &[Node], owned: &[usize], anchor: &Anchor, vocabulary: &Vocabulary) -> Vec<Titled> {
    let mut parter = Parter {
        nodes,
        anchor,
        vocabulary,
        found: Vec::new(),
        region: Region::Block,
        head: None,
        section_record: None,
        has_section_records: owned.iter().any(|&at| section_of_record(nodes, at).is_some()),
        open: None,
        record_end: 0,
    };
    for &at in owned.iter().filter(|&&at| at >= anchor.first || anchor.home.is_some()) {
        if parter.found.len() < MOST_FEATURES {
            parter.take(at);
        }
    }
    parter.close();
    parter.found.retain(|feature| !feature.paragraphs.is_empty() || feature.setting == Setting::Record);
    parter.found
}

/// The section that a record holds, by its key or by its name.
fn section_of_record(nodes: &[Node], at: usize) -> Option<Section> {
    let node = &nodes[at];
    match node.sort()? {
        Sort::Keyed if node.text() == "spellcasting" && node.runs.is_empty() => Some(Section::Trait),
        Sort::Keyed => Section::opened_by(node.text()),
        Sort::Item if nodes[at + 1..node.end].iter().any(|inner| inner.name_field().is_some()) => {
            Section::opened_by(node.name_field()?.value.as_str())
        }
        _ => None,
    }
}

/// Whether a paragraph gives rules, and so is no lore.
fn has_rules(text: &str) -> bool {
    const SIGNS: [&str; 12] = [
        "saving",
        "save",
        "damage",
        "target",
        "action",
        "turn",
        "round",
        "check",
        "advantage",
        "spells",
        "points",
        "dc",
    ];
    words(text).any(|word| word.starts_with(char::is_numeric) || SIGNS.iter().any(|own| word.eq_ignore_ascii_case(own)))
}

impl Parter<'_> {
    fn take(&mut self, at: usize) {
        let node = &self.nodes[at];
        if at < self.record_end {
            let text = node.name_field().filter(|_| node.sort().is_some()).map(|name| &name.value);
            return text
                .or(node.sort().is_none().then_some(&node.line.text))
                .into_iter()
                .for_each(|text| self.add(text));
        }
        if self.section_record.take_if(|record| at >= self.nodes[*record].end).is_some() {
            self.enter(Region::Block, None);
        }
        match node.kind {
            Kind::Record { sort, .. } => self.record(at, sort),
            Kind::Heading(level) => self.heading(at, level),
            Kind::Cells(_) => self.close(),
            Kind::Row => self.add(&node.line.text),
            Kind::Text => self.line(at),
        }
    }

    fn enter(&mut self, region: Region, head: Option<usize>) {
        self.close();
        (self.region, self.head) = (region, head);
    }

    /// Lore may follow a section's last feature with nothing to set it off.
    fn close(&mut self) {
        if let Some(last) = self.found.last_mut().filter(|_| self.open.take().is_some_and(Setting::is_run_in)) {
            let is_own = |text: &CleanText| has_rules(text.as_str()) || !text.as_str().ends_with('.');
            last.paragraphs.truncate(last.paragraphs.iter().rposition(is_own).map_or(1, |last| last + 1));
        }
        self.open = None;
    }

    fn start(&mut self, section: Section, title: CleanText, setting: Setting) {
        self.found.push(Titled { section, title, setting, paragraphs: Vec::new() });
        self.open = Some(setting);
    }

    fn add(&mut self, text: &CleanText) {
        if let Some(last) = self.found.last_mut().filter(|_| self.open.is_some() && !text.is_empty()) {
            last.paragraphs.push(text.clone());
        }
    }

    fn record(&mut self, at: usize, sort: Sort) {
        let node = &self.nodes[at];
        let is_text = self.vocabulary.is(Class::Description, node.text());
        let is_in_section = self.section_record.is_some();
        match (section_of_record(self.nodes, at), self.region) {
            _ if at == self.anchor.first || Some(at) == self.anchor.home => {}
            (Some(section), _) if node.name_field().is_none() || sort == Sort::Item => {
                self.enter(Region::Headed(section), Some(at));
                self.section_record = Some(at);
                let is_feature = |field: &&Field| field.known.is_none() && field.value.as_str().contains(' ');
                for field in node.fields().iter().filter(is_feature).filter(|_| sort == Sort::Keyed) {
                    self.start(section, field.label.clone(), Setting::Record);
                    self.add(&field.value);
                }
                self.close();
            }
            (Some(section), _) => self.named_record(at, section),
            (None, Region::Headed(section)) if is_in_section && !is_text => self.named_record(at, section),
            _ if is_in_section => self.close(),
            _ if node.text().to_lowercase().starts_with("legendary")
                && node.text().to_lowercase().ends_with("desc") =>
            {
                self.enter(Region::Headed(Section::LegendaryAction), Some(at))
            }
            _ => self.enter(if self.has_section_records { Region::Lore } else { Region::Block }, Some(at)),
        }
    }

    /// A record of one feature, which its `name` or its key names.
    fn named_record(&mut self, at: usize, section: Section) {
        let node = &self.nodes[at];
        let is_group = ["sections", "items", "list", "value"].contains(&node.text());
        let is_named_by_key = node.sort() == Some(Sort::Keyed) && node.parent == self.section_record && !is_group;
        let name = node.name_field().map(|name| &name.value).or(is_named_by_key.then_some(&node.line.text));
        let Some(name) = name else { return };
        self.start(section, name.clone(), Setting::Record);
        self.record_end = node.end;
        let has_own_text = self.nodes[at + 1..node.end].iter().any(|node| node.kind == Kind::Text);
        for field in node.fields().iter().filter(|field| field.role() != Role::Name && !has_own_text) {
            self.add(&field.with_label());
        }
    }

    /// Whether the node is only the title of a section, which it then opens.
    fn opens_section(&mut self, at: usize) -> bool {
        let text = self.nodes[at].text();
        let title = unnoted(text).trim_matches(|letter: char| !letter.is_alphanumeric());
        let has_only_note =
            text.trim_end_matches([':', '.']).ends_with([')', ']']) || unnoted(text).len() == text.len();
        let is_short = text.len() <= LONGEST_TITLE && has_only_note && !title.contains([':', '.']);
        let is_of_block = ["combat", "offense", "offence", "defense", "defence", "statistics", "stats"]
            .iter()
            .any(|word| title.eq_ignore_ascii_case(word));
        let region = match Section::opened_by(title) {
            _ if !is_short => return false,
            Some(section) => Region::Headed(section),
            None if is_of_block => Region::Block,
            None if self.vocabulary.is(Class::Section, title) => Region::Lore,
            None => return false,
        };
        self.enter(region, Some(at));
        true
    }

    fn heading(&mut self, at: usize, level: usize) {
        let (title, nodes) = (&self.nodes[at].line.text, self.nodes);
        if self.opens_section(at) {
            return;
        }
        let is_under_head =
            self.head.is_some_and(|head| !matches!(nodes[head].kind, Kind::Heading(own) if own >= level));
        match self.region {
            _ if title.as_str().to_lowercase().starts_with("variant") => {
                self.enter(Region::Lore, Some(at));
                self.start(Section::Variant, title.clone(), Setting::Heading);
            }
            Region::Headed(section) if is_under_head => self.start(section, title.clone(), Setting::Heading),
            _ if is_special_ability(title.as_str()) || title.as_str().eq_ignore_ascii_case("spellcasting") => {
                self.start(Section::Trait, title.clone(), Setting::Heading)
            }
            _ if at <= self.anchor.last_core => self.enter(Region::Block, None),
            _ => self.enter(Region::Lore, Some(at)),
        }
    }

    fn line(&mut self, at: usize) {
        let node = &self.nodes[at];
        if self.opens_section(at) {
            return;
        }
        let run_in = RunIn::of(&node.line, self.vocabulary);
        let is_headed = matches!(self.region, Region::Headed(_)) && at > self.anchor.last_core;
        let is_statistic = node.fields().first().is_some_and(|first| first.known.is_some())
            && !run_in.as_ref().is_some_and(|own| own.is_surely_feature() || is_headed && node.is_titled_paragraph());
        if is_statistic
            && !(is_headed && self.open.is_some() && node.fields()[0].stat().is_none_or(|stat| stat.is_of_attack()))
        {
            return self.close();
        }
        let is_new = |own: &RunIn| self.open.is_none_or(|open| own.setting.ends(open)) || own.is_variant();
        let titled = run_in.filter(|own| !is_statistic && is_new(own));
        match (titled.and_then(|own| Some((self.section_of(&own)?, own))), self.region) {
            (Some((section, own)), _) => {
                // The titles that follow a variant's are its parts.
                let setting =
                    if section == Section::Variant && own.text.is_empty() { Setting::Heading } else { own.setting };
                self.start(section, own.title, setting);
                self.add(&own.text);
            }
            (None, Region::Headed(section)) if self.open.is_none_or(|open| open == Setting::Untitled) => {
                // Lair actions are often a list with no titles.
                let is_item = node.line.opening == Opening::ListItem;
                if is_item || self.open.is_none() {
                    self.start(if is_item { section } else { Section::Note }, CleanText::default(), Setting::Untitled);
                }
                self.add(&node.line.text);
            }
            _ if self.is_lore(at) => self.close(),
            _ => self.add(&node.line.text),
        }
    }

    fn is_lore(&self, at: usize) -> bool {
        RunIn::of(&self.nodes[at].line, self.vocabulary).is_some_and(|own| self.is_title_of_lore(&own))
    }

    fn is_title_of_lore(&self, run_in: &RunIn) -> bool {
        let title = run_in.title.as_str();
        let is_label = self.region == Region::Block && !run_in.is_surely_feature();
        self.vocabulary.is(Class::Lore, title)
            || is_label && is_section(title, self.vocabulary) && !title.eq_ignore_ascii_case("spellcasting")
    }

    fn section_of(&self, run_in: &RunIn) -> Option<Section> {
        let title = run_in.title.as_str();
        match self.region {
            _ if self.is_title_of_lore(run_in) => None,
            _ if run_in.is_variant() => Some(Section::Variant),
            Region::Headed(section) => Some(section),
            _ if is_special_ability(title) => Some(Section::Trait),
            Region::Block if run_in.is_attack() => Some(Section::Action),
            Region::Block => (run_in.is_surely_feature() || run_in.has_sentence()).then_some(Section::Trait),
            Region::Lore => None,
        }
    }
}
