//! The only place where a plan becomes something that can be applied.

use super::Plan;
use crate::config::profile::Approval;
use crate::model::code::Code;
use crate::model::error::{Error, Result};

/// Its fields are private, so only [`approve`] makes one.
pub struct Approved {
    plan: Plan,
    source: &'static str,
}

impl Approved {
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn source(&self) -> &'static str {
        self.source
    }
}

/// The ways of asking. Each error says why the answer was no.
pub trait Approver {
    fn ask_operator(&self, plan: &Plan) -> Result<(), String>;
    fn ask_command(&self, command: &str, plan: &Plan) -> Result<(), String>;
}

pub fn approve(plan: Plan, policy: &Approval, is_saved: bool, approver: &impl Approver) -> Result<Approved> {
    let refused = |why| Error::new(Code::ApprovalRefused, why);
    let source = match policy {
        Approval::Operator => approver.ask_operator(&plan).map(|()| "operator").map_err(refused)?,
        Approval::Command(command) => approver.ask_command(command, &plan).map(|()| "command").map_err(refused)?,
        Approval::Plan if is_saved => "plan",
        Approval::Plan => return Err(Error::new(Code::ApprovalNeedsPlan, "the profile applies only saved plans")),
        Approval::Deny => return Err(Error::new(Code::ApprovalDenied, "the profile permits no changes")),
    };
    Ok(Approved { plan, source })
}
