//! Which destinations a profile may publish to, consume from and administer.

use wildmatch::WildMatch;

use super::destination::Destination;
use super::profile::Profile;
use crate::model::code::Code;
use crate::model::error::{Error, Result};

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Publish,
    Consume,
    Administer,
}

impl Profile {
    /// With no profile there are no rules, and everything is permitted.
    pub fn permit(&self, action: Action, destination: &Destination) -> Result<()> {
        let Some((profile, rules)) = self.name.as_ref().zip(self.access.as_ref()) else { return Ok(()) };
        let (code, verb, patterns) = match action {
            Action::Publish => (Code::PublishForbidden, "publish to", rules.publish.as_ref()),
            Action::Administer => (Code::AdministerForbidden, "administer", Some(&rules.administer)),
            Action::Consume => (Code::ConsumeForbidden, "consume or read", Some(&rules.consume)),
        };
        let name = &destination.name;
        if !destination.declared && !rules.undeclared_topics {
            let cause = format!("no destination declares the topic `{name}`, and profile `{profile}` permits no other");
            return Err(Error::new(code, cause)
                .then("Declare a destination for the topic, or set the profile's `access.undeclared_topics = true`."));
        }
        if patterns.is_some_and(|patterns| !patterns.iter().any(|pattern| WildMatch::new(pattern).matches(name))) {
            return Err(Error::new(code, format!("profile `{profile}` may not {verb} `{name}`")));
        }
        Ok(())
    }
}
