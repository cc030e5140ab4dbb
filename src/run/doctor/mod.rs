//! `doctor`: takes the way to a cluster one step at a time, and stops at the first that fails.

mod listener;
mod tls;
mod wire;

use std::task::Waker;
use std::time::Duration;

use listener::Listener;

use crate::config::profile::{addresses, host_and_port};
use crate::credentials::Cluster;
use crate::kafka::{Client, Pace, Patience, Settings};
use crate::model::cluster::{Broker, Need};
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::plan::fitness::Status;

/// Asking for its offsets finds a coordinator and makes no group.
const ANY_GROUP: &str = "msgctl-doctor";

pub struct Examination {
    pub cluster: Cluster,
    pub group: Option<String>,
    pub needs: Vec<Need>,
    /// A topic with no stated use, for which either Read or Write will do.
    pub topic: Option<String>,
    pub timeout: Duration,
}

/// Hears each step's name and result.
pub struct Log<'a>(pub &'a mut dyn FnMut(&'static str, Status));

impl Log<'_> {
    /// A fault is heard too, and ends the walk.
    fn step<T>(&mut self, name: &'static str, result: Result<T>, detail: impl FnOnce(&T) -> String) -> Result<T> {
        self.0(
            name,
            result.as_ref().map_or_else(|error| Status::Fault(error.clone()), |found| Status::Pass(detail(found))),
        );
        result
    }
}

impl Examination {
    pub fn run(&self, log: &mut Log<'_>) -> Result<()> {
        let credentials = self.cluster.credentials();
        let listener = |host, port| Listener { host, port, properties: &credentials.properties, timeout: self.timeout };
        for (host, port) in addresses(self.cluster.properties().brokers()).into_iter().filter_map(host_and_port) {
            listener(host, port).walk(log)?;
        }
        if let Some(tokens) = &credentials.tokens {
            log.step("token", tokens.current(), |_| "a token was issued".into())?;
        }
        let group = self.group.as_deref().unwrap_or(ANY_GROUP);
        let mut client = Client::new(&Settings::consumer(&self.cluster, Pace::Finite, None), Waker::noop())?;
        let connected = match client.brokers(self.patience()) {
            // Once it has heard of brokers the client drops its first connection, and may do so before it has answered.
            Err(error) if error.code == Code::ClusterUnreachable => {
                client.failed_broker().map(|broker| vec![broker.clone()]).ok_or(error)
            }
            listed => listed,
        };
        if let Some(mechanism) = credentials.properties.mechanism() {
            let refusal = connected.as_ref().err().filter(|error| error.code == Code::ClusterUnauthenticated);
            let next_step = match mechanism {
                "OAUTHBEARER" => "Check that the token's audience, issuer and scope are those that the broker expects.",
                "GSSAPI" => {
                    "Check the ticket with klist, `service_name`, and that the broker is named as in its principal."
                }
                _ => "Check the user's name and password, and that the user exists for this mechanism.",
            };
            if connected.is_ok() || refusal.is_some() {
                let login = refusal.map_or(Ok(()), |error| Err(error.clone().then(next_step)));
                log.step("sasl", login, |()| format!("the {mechanism} credentials are accepted"))?;
            }
        }
        let is_astray = connected.as_ref().is_err_and(|error| error.code == Code::AdvertisedUnreachable);
        let brokers = log.step(if is_astray { "advertised" } else { "metadata" }, connected, |_| {
            format!("the cluster's id is {}", client.cluster_id())
        })?;
        for broker in &brokers {
            let reached = self.reach(&listener(&broker.host, broker.port), broker, &client.cluster_id());
            log.step("advertised", reached, |()| format!("broker {} answers at {}", broker.id, broker.address()))?;
        }
        self.find_coordinator(&mut client, group, log)?;
        self.check_permissions(&mut client, log)
    }

    fn patience(&self) -> Patience<'static> {
        Patience::brief(self.timeout)
    }

    fn cluster_id_at(&self, broker: &Broker) -> Result<String> {
        let settings = Settings::consumer(&self.cluster, Pace::Finite, None).starting_from(&broker.address());
        let mut client = Client::new(&settings, Waker::noop())?;
        client.brokers(self.patience()).map(|_| client.cluster_id())
    }

    fn reach(&self, listener: &Listener<'_>, broker: &Broker, cluster_id: &str) -> Result<()> {
        let advertises = format!("broker {} advertises {}", broker.id, broker.address());
        let unreachable = |why: &str| Error::new(Code::AdvertisedUnreachable, format!("{advertises}, but {why}"));
        let walked = listener.walk(&mut Log(&mut |_, _| {}));
        match walked.and_then(|()| self.cluster_id_at(broker)) {
            Ok(found) if found == cluster_id => Ok(()),
            Ok(_) | Err(Error { code: Code::ClusterIdMismatch, .. }) => {
                Err(unreachable("from here that is another cluster"))
            }
            Err(Error {
                code: Code::NameUnresolved | Code::ConnectionRefused | Code::ConnectionTimedOut | Code::NotKafka,
                cause,
                ..
            }) => Err(unreachable(&cause)),
            Err(error) => Err(Error { cause: format!("{advertises}: {}", error.cause), ..error }),
        }
    }

    fn find_coordinator(&self, client: &mut Client, group: &str, log: &mut Log<'_>) -> Result<()> {
        let status = match client.groups(&[group], self.patience()) {
            Ok(_) => Status::Pass(format!("the coordinator of `{group}` answers")),
            Err(error) if error.code == Code::ClusterUnauthorized => {
                Status::Unknown(format!("ACLs hide the group `{group}`; -g names one that this user may use"))
            }
            Err(error) => {
                let cause = format!("no coordinator answers for the group `{group}`: {}", error.cause);
                return log
                    .step("coordinator", Err(Error::new(Code::CoordinatorUnavailable, cause)), |()| String::new());
            }
        };
        log.0("coordinator", status);
        Ok(())
    }

    fn check_permissions(&self, client: &mut Client, log: &mut Log<'_>) -> Result<()> {
        let either: Vec<_> =
            self.topic.iter().flat_map(|topic| [Need::Read(topic.clone()), Need::Write(topic.clone())]).collect();
        let answers: Vec<_> = self
            .needs
            .iter()
            .chain(&either)
            .map(|need| (need, client.check_permission(need, self.patience())))
            .collect();
        let has_either = answers.iter().any(|(need, answer)| either.contains(need) && answer.is_ok());
        if answers.is_empty() {
            log.0("permissions", Status::Unknown("no destination, topic or group is named".into()));
        }
        for (need, answer) in answers {
            match answer {
                Ok(false) => {
                    log.0("permissions", Status::Unknown(format!("the cluster does not say whether it allows {need}")))
                }
                Err(error) if has_either && either.contains(need) => log.0("permissions", Status::Warning(error.cause)),
                answer => drop(log.step("permissions", answer, |_| need.to_string())?),
            }
        }
        Ok(())
    }
}
