//! What the page may ask. `app/engine/protocol.ts` has the same types.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;
use specdef::{Attack, DefenseKind, Options, Ruleset, Severity, Span, page};

use crate::shelf::{Governed, ReadRequest, Shelf};
use crate::{offsets, settings, views};

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
enum Request {
    Sort { paths: Vec<String>, tomls: BTreeMap<String, String> },
    IsText,
    Read(ReadRequest),
    Close { ids: Vec<u32> },
    Explain { id: u32, index: usize },
    Fix { id: u32, only: Option<Span> },
    Encode { text: String, encoding: String },
    Versus { ids: Vec<u32>, weapon: Option<String>, effect: Option<String>, caster_level: Option<u32> },
    Export { ids: Vec<u32>, to: Target },
    Settings { toml: String },
    SetRuleset { toml: String, ruleset: Option<Ruleset> },
    SetMeaning { toml: String, words: String, meaning: Option<String> },
    TryMeaning { meaning: String, ruleset: Ruleset, settings: Governed },
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Target {
    Json,
    Csv,
}

/// The reply to a request that succeeds.
fn ok(value: impl Serialize) -> Vec<u8> {
    #[derive(Serialize)]
    struct Reply<T> {
        ok: T,
    }
    let mut line = serde_json::to_vec(&Reply { ok: value }).unwrap_or_default();
    line.push(b'\n');
    line
}

fn ok_bytes(bytes: &[u8]) -> Vec<u8> {
    [&ok(()), bytes].concat()
}

pub fn answer(shelf: &mut Shelf, json: &[u8], bytes: &[u8], progress: &dyn Fn(usize, usize)) -> Vec<u8> {
    let request = serde_json::from_slice(json).map_err(|fault| fault.to_string());
    let reply = request.and_then(|request| carry_out(shelf, request, bytes, progress));
    reply.unwrap_or_else(|message| format!("{}\n", json!({ "refused": message })).into_bytes())
}

fn carry_out(
    shelf: &mut Shelf,
    request: Request,
    bytes: &[u8],
    progress: &dyn Fn(usize, usize),
) -> Result<Vec<u8>, String> {
    Ok(match request {
        Request::Sort { paths, tomls } => ok(page::treatments(&paths, &tomls)),
        Request::IsText => ok(page::is_text(bytes)),
        Request::Read(request) => ok(shelf.read(request, bytes, progress)?),
        Request::Close { ids } => {
            shelf.close(&ids);
            ok(())
        }
        Request::Explain { id, index } => {
            let book = shelf.book(id)?;
            ok(views::explanation(book, book.creatures.get(index).ok_or("that creature is gone")?))
        }
        Request::Fix { id, only } => {
            let book = shelf.book(id)?;
            let new = book.opened.mended(&book.path, &book.options, only).map_err(|fault| fault.message)?;
            let edits = offsets::edits(book.opened.text(), &new.text);
            ok(json!({ "text": new.text, "edits": edits, "fixed": new.changes, "refusals": new.refusals }))
        }
        Request::Encode { text, encoding } => ok_bytes(
            &page::encode(bytes, &encoding, &text).ok_or("the file's encoding cannot hold all of the new text")?,
        ),
        Request::Versus { ids, weapon, effect, caster_level } => {
            let mut attack = Attack::default();
            (attack.weapon, attack.effect, attack.caster_level) = (weapon, effect, caster_level);
            ok(page::versus(&attack, shelf.creatures(&ids)).map_err(|fault| fault.to_string())?)
        }
        Request::Export { ids, to: Target::Json } => {
            ok_bytes(page::to_json(shelf.creatures(&ids).map(|(one, _)| one), shelf.strays(&ids)).as_bytes())
        }
        Request::Export { ids, to: Target::Csv } => ok_bytes(page::to_csv(shelf.creatures(&ids)).as_bytes()),
        Request::Settings { toml } => ok(settings::summary(&toml)),
        Request::SetRuleset { toml, ruleset } => ok(settings::with_ruleset(&toml, ruleset)?),
        Request::SetMeaning { toml, words, meaning } => ok(settings::with_meaning(&toml, &words, meaning.as_deref())?),
        Request::TryMeaning { meaning, ruleset, settings } => {
            ok(understood(&meaning, ruleset, shelf.options(&settings)?.unwrap_or_default())?)
        }
    })
}

/// What a meaning says in plain English, or why it cannot be used.
fn understood(meaning: &str, ruleset: Ruleset, mut options: Options) -> Result<Vec<String>, String> {
    options.ruleset = Some(ruleset);
    let parsed = specdef::parse(meaning, &options);
    let has_unread = parsed.defenses.iter().any(|defense| defense.kind == DefenseKind::Unread);
    match parsed.diagnostics.iter().find(|fault| has_unread || fault.severity == Severity::Error) {
        Some(fault) => {
            let help = page::unread_words(fault).map_or(&*fault.help, |(_, advice)| advice);
            Err(format!("{}; {help}", fault.message))
        }
        None if let Some(other) = parsed.defenses.iter().find(|defense| defense.kind == DefenseKind::Other) => {
            Err(format!("specdef has no rule for `{}`; say what it does, as in `half damage from fire`", other.text))
        }
        None => Ok(page::sentences(&parsed.defenses, ruleset, &options).into_iter().map(|(text, _)| text).collect()),
    }
}
