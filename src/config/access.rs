//! Which destinations a profile may publish to, consume from and administer.

use wildmatch::WildMatch;

use super::destination::Destination;
use super::profile::Profile;
use crate::model::code::Code;
use crate::model::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Publish,
    Consume,
    Administer,
}

/// Each list holds names or globs, and is `None` where the profile does not write it.
#[derive(Clone, Debug, Default)]
pub struct Access {
    pub publish: Option<Vec<String>>,
    pub consume: Option<Vec<String>>,
    pub administer: Option<Vec<String>>,
    pub undeclared_topics: bool,
}

impl Profile {
    fn list(&self, action: Action) -> Option<&[String]> {
        let access = self.access.as_ref()?;
        match action {
            Action::Publish => access.publish.as_deref(),
            Action::Consume => access.consume.as_deref(),
            Action::Administer => access.administer.as_deref(),
        }
    }

    /// Whether the action's list names the destination, if there is such a list.
    pub fn lists(&self, action: Action, destination: &Destination) -> Option<bool> {
        Some(self.list(action)?.iter().any(|pattern| WildMatch::new(pattern).matches(&destination.name)))
    }

    pub fn lists_nothing(&self, action: Action) -> bool {
        self.list(action).is_some_and(<[_]>::is_empty)
    }

    pub fn permit_route(&self, route: &Destination) -> Result<()> {
        let refused = |error: Error| Error { cause: format!("{}, where failures or outputs go", error.cause), ..error };
        self.permit(Action::Publish, route).map_err(refused)
    }

    /// With no profile there are no rules, and everything is permitted.
    pub fn permit(&self, action: Action, destination: &Destination) -> Result<()> {
        let Some((profile, rules)) = self.name.as_ref().zip(self.access.as_ref()) else { return Ok(()) };
        let (code, verb) = match action {
            Action::Publish => (Code::PublishForbidden, "publish to"),
            Action::Administer => (Code::AdministerForbidden, "administer"),
            Action::Consume => (Code::ConsumeForbidden, "consume or read"),
        };
        let name = &destination.name;
        if !destination.declared && !rules.undeclared_topics {
            let cause = format!("no destination declares the topic `{name}`, and profile `{profile}` permits no other");
            return Err(Error::new(code, cause)
                .then("Declare a destination for the topic, or set the profile's `access.undeclared_topics = true`."));
        }
        if !self.lists(action, destination).unwrap_or(action == Action::Publish) {
            return Err(Error::new(code, format!("profile `{profile}` may not {verb} `{name}`")));
        }
        Ok(())
    }
}
