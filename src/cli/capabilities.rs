//! `msgctl capabilities`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::global::{Global, Named, Output};
use super::{output, report};
use crate::capability::claims::{self, Verification};
use crate::capability::{self, Capability, Support};
use crate::config::{Job, read_text};
use crate::model::code::{Code, Exit};
use crate::model::error::Result;
use crate::model::text::count;

pub const EXAMPLES: &str = "\
Examples:
  msgctl capabilities orders
  msgctl capabilities -o markdown > support.md
  msgctl capabilities orders --verify-doc support.md";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    named: Named,
    /// Check the claims in this Markdown file's tables; exit 1 if one is wrong
    #[arg(long, value_name = "FILE")]
    verify_doc: Option<PathBuf>,
}

pub fn run(args: &Args, global: &Global) -> anyhow::Result<Exit> {
    let setup = global.setup()?;
    // Other findings show as capabilities that do not hold.
    let findings = setup.check(&Job::Connect).err().map(|findings| findings.0).unwrap_or_default();
    if let Some(error) = findings.into_iter().find(|error| error.code == Code::BrokerKindUnsupported) {
        return Err(error.into());
    }
    let destination = args.named.given().map(|target| setup.destinations.find(target)).transpose()?;
    let capabilities = capability::derive(&setup, destination.as_ref());
    if let Some(path) = &args.verify_doc {
        return Ok(verify(path, &capabilities, global)?);
    }
    let rows = capabilities.iter().map(|each| vec![each.name.into(), each.support.name().into(), each.reason.clone()]);
    output::print(&match global.output {
        Output::Table => output::table(&["CAPABILITY", "SUPPORTED", "REASON"], rows),
        Output::Markdown => {
            // A destination's name is the user's, and must not end a cell or start a link.
            let cell =
                |text: &String| output::plain(text).replace('\\', "\\\\").replace('|', "\\|").replace('<', "\\<");
            let rows = rows.map(|row| format!("| {} |\n", row.iter().map(cell).collect::<Vec<_>>().join(" | ")));
            format!("| capability | Kafka | reason |\n|---|---|---|\n{}", rows.collect::<String>())
        }
        Output::Json => {
            let entry = |Capability { name, support, reason, .. }: &Capability| {
                let supported = (*support != Support::Conditional).then_some(*support == Support::Yes);
                json!({ "name": name, "status": support.name(), "supported": supported, "reason": reason })
            };
            let (profile, destination) = (&setup.profile.name, destination.map(|destination| destination.name));
            let capabilities: Vec<_> = capabilities.iter().map(entry).collect();
            format!("{}\n", json!({ "profile": profile, "destination": destination, "capabilities": capabilities }))
        }
    })?;
    Ok(Exit::Done)
}

fn verify(path: &Path, capabilities: &[Capability], global: &Global) -> Result<Exit> {
    let text = read_text(path, Code::InputUnreadable)?;
    let Verification { claims, undecided, findings, ignored } =
        claims::verify(&text, &path.display().to_string(), capabilities);
    for (line, name) in &ignored {
        log::warn!("line {line}: `{name:.80}` is no capability that msgctl knows, so its mark is not checked");
    }
    if undecided > 0 {
        log::warn!("{} cannot be decided without a profile and a destination", count(undecided, "claim"));
    }
    if global.json() {
        let entries = findings.iter().map(|(capability, error)| {
            let mut entry = report::as_json(error);
            entry["capability"] = json!(capability);
            entry
        });
        let document = json!({ "ok": findings.is_empty(), "claims": claims, "undecided": undecided, "findings": Vec::from_iter(entries) });
        output::print(&format!("{document}\n"))?;
    } else {
        findings.iter().for_each(|(_, error)| report::error(error));
    }
    log::info!("{} read, {}", count(claims, "claim"), count(findings.len(), "finding"));
    Ok(if findings.is_empty() { Exit::Done } else { Exit::Failed })
}
