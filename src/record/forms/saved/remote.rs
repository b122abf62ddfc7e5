//! The lines of a saved file that hold its [`Remote`].

use super::fields::{Fields, side, whole_number, yes_or_no};
use super::file_text::FileText;
use super::syntax::side_name;
use crate::record::error::ReadError;
use crate::record::remote::{Proposal, Remote};

pub fn write(file: &mut FileText, remote: Remote) {
    file.add("remote", remote.id);
    file.add("remote-side", side_name(remote.side));
    file.add("answers", remote.answers);
    if remote.was_agreed {
        file.add("agreed", "yes");
    }
    if let Some(proposal) = remote.proposal {
        file.add("proposal", proposal.as_str());
    }
}

pub fn read(fields: &Fields) -> Result<Option<Remote>, ReadError> {
    let Some(id) = fields.optional("remote", whole_number)? else {
        fields.refuse_without("remote", &["remote-side", "answers", "agreed", "proposal"])?;
        return Ok(None);
    };
    Ok(Some(Remote {
        id,
        side: fields.required("remote-side", side)?,
        answers: fields.optional("answers", whole_number)?.unwrap_or(0),
        was_agreed: fields.optional("agreed", yes_or_no)?.unwrap_or(false),
        proposal: fields.optional("proposal", proposal)?,
    }))
}

fn proposal(text: &str) -> Result<Proposal, &'static str> {
    let is_spelt = |proposal: &Proposal| proposal.as_str().eq_ignore_ascii_case(text);
    [Proposal::Undo, Proposal::Rematch]
        .into_iter()
        .find(is_spelt)
        .ok_or("it is undo or rematch")
}
