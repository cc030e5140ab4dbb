# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_msgctl_global_optspecs
    string join \n b/brokers= config= profile= X= o/output= q/quiet v/verbose h/help V/version
end

function __fish_msgctl_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_msgctl_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_msgctl_using_subcommand
    set -l cmd (__fish_msgctl_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c msgctl -n "__fish_msgctl_needs_command" -s b -l brokers -d 'Brokers to start from. With no --config or --profile, no configuration is read' -r
complete -c msgctl -n "__fish_msgctl_needs_command" -l config -d 'The configuration file [default: msgctl/config.toml in the user\'s configuration folder]' -r -F
complete -c msgctl -n "__fish_msgctl_needs_command" -l profile -d 'The configuration\'s profile to use' -r
complete -c msgctl -n "__fish_msgctl_needs_command" -s X -d 'A librdkafka client property; may be repeated' -r
complete -c msgctl -n "__fish_msgctl_needs_command" -s o -l output -d 'The form of the output' -r -f -a "table\t'For people'
json\t'One JSON object a line'"
complete -c msgctl -n "__fish_msgctl_needs_command" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c msgctl -n "__fish_msgctl_needs_command" -s v -l verbose -d 'Also print the client\'s log'
complete -c msgctl -n "__fish_msgctl_needs_command" -s h -l help -d 'Print help'
complete -c msgctl -n "__fish_msgctl_needs_command" -s V -l version -d 'Print version'
complete -c msgctl -n "__fish_msgctl_needs_command" -f -a "publish" -d 'Send messages with a deadline, and learn for each whether it is stored'
complete -c msgctl -n "__fish_msgctl_needs_command" -f -a "consume" -d 'Deliver messages to a handler in a group, with retries and dead letters'
complete -c msgctl -n "__fish_msgctl_needs_command" -f -a "read" -d 'Print or search a range, without joining a group or committing'
complete -c msgctl -n "__fish_msgctl_needs_command" -f -a "demo" -d 'See the main job on an embedded broker, with no set-up'
complete -c msgctl -n "__fish_msgctl_needs_command" -f -a "completions" -d 'Print a shell\'s completions'
complete -c msgctl -n "__fish_msgctl_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -s t -l topic -d 'A topic, in place of a destination' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -l codec -d 'What values must be [default: the destination\'s, or text with -t]' -r -f -a "text\t'UTF-8 text'
json\t'One JSON document'
bytes\t'Any bytes, unchecked'"
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -l value -d 'Send this one value' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -l file -d 'Send this file as one message' -r -F
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -l from -d 'Read the stream from this file instead of stdin' -r -F
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -l input -d 'What the stream\'s lines hold [default: lines]' -r -f -a "lines\t'Each line is a value, or with -K a key and a value'
jsonl\t'Each line is a record, as `read -o json` prints it'"
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -s K -l key-separator -d 'Split each line into key and value at the first SEP, such as \'\\t\' or \':\'' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -s k -l key -d 'The key of every message' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -s p -l partition -d 'Send to this partition, whatever the key' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -s H -l header -d 'Add a header; may be repeated. NAME alone has a null value' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -l message-id -d 'The id of the one message [default: a new UUID]' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -s z -l compression -d 'Compress batches' -r -f -a "none\t''
gzip\t''
snappy\t''
lz4\t''
zstd\t''"
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -l deadline -d 'How long each message may take, from the call or from when its line is read' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -l rate -d 'Send at most N messages a second' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -l unconfirmed -d 'Append messages that are not confirmed to this file [default: a new file in the state folder]' -r -F
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -l max-payload -d 'The largest message; it cannot raise a limit that the destination declares [default: the destination\'s, or 1MiB]' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -l ordering -d 'The order to keep; only `none` allows idempotence to be off [default: the destination\'s, or partition]' -r -f -a "none\t'No order: any messages may be in flight together'
key\t'One message at a time for each key'
partition\t'One message at a time for each partition'
destination\t'One message at a time, on a topic of one partition'"
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -l delay -d 'Refused: Kafka cannot hold a message back' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -s b -l brokers -d 'Brokers to start from. With no --config or --profile, no configuration is read' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -l config -d 'The configuration file [default: msgctl/config.toml in the user\'s configuration folder]' -r -F
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -l profile -d 'The configuration\'s profile to use' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -s X -d 'A librdkafka client property; may be repeated' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -s o -l output -d 'The form of the output' -r -f -a "table\t'For people'
json\t'One JSON object a line'"
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -l tombstone -d 'Send a null value for -k KEY or, with no -k, for the key on each line'
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -l raw -d 'Use no codec and add no header'
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -l keep-partition -d 'With --input jsonl, keep each record\'s partition'
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -l keep-timestamp -d 'With --input jsonl, keep each record\'s timestamp'
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -l keep-empty -d 'Send an empty line as an empty value, instead of passing over it'
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -l deduplicate -d 'Refused: Kafka cannot drop a second publish of a message'
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -s v -l verbose -d 'Also print the client\'s log'
complete -c msgctl -n "__fish_msgctl_using_subcommand publish" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -s t -l topic -d 'A topic, in place of a destination' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -l codec -d 'What values must be [default: the destination\'s, or text with -t]' -r -f -a "text\t'UTF-8 text'
json\t'One JSON document'
bytes\t'Any bytes, unchecked'"
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -s g -l group -d 'The consumer group' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -l handler -d 'The command that handles messages, run as `sh -c` would run it' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -s f -l format -d 'With --print, print each record like this; the tokens are those of `read -f`' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -l mode -d 'How the handler is run' -r -f -a "exec\t'Run the command for each message'
worker\t'Keep the command running: a JSON record a line in, a JSON reply a line out'"
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -l concurrency -d 'Deliveries in flight [default: 1 for exec, 16 for workers]' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -l workers -d 'Worker processes [default: 1]' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -l ordering -d 'What may not be in flight together [default: the destination\'s, or partition]' -r -f -a "none\t'No order: any messages may be in flight together'
key\t'One message at a time for each key'
partition\t'One message at a time for each partition'
destination\t'One message at a time, on a topic of one partition'"
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -l max-attempts -d 'Attempts for each message [default: the destination\'s, or 10]' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -l retry-initial -d 'The longest wait before the first retry; it doubles each time [default: the destination\'s, or 500ms]' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -l retry-max -d 'The longest wait before any retry [default: the destination\'s, or 30s]' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -l dead-letter -d 'The destination for messages that fail; with -t, a topic. With none, a failure parks its partition' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -l discard-exit-code -d 'The exit status by which an exec handler drops a message' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -l handler-timeout -d 'Kill a handler that takes longer over one message, and retry' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -l drain-timeout -d 'How long deliveries in flight may take after a signal or a rebalance' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -l max-messages -d 'Exit after settling N messages' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -l start -d 'Where a group with no offsets starts' -r -f -a "earliest\t''
latest\t''"
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -l breaker -d 'Stop dead-lettering after ten failures in a row with no ack between them' -r -f -a "on\t''
off\t''"
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -l timeout -d 'At startup and in a finite run, give up when the cluster is silent for this long' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -s b -l brokers -d 'Brokers to start from. With no --config or --profile, no configuration is read' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -l config -d 'The configuration file [default: msgctl/config.toml in the user\'s configuration folder]' -r -F
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -l profile -d 'The configuration\'s profile to use' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -s X -d 'A librdkafka client property; may be repeated' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -s o -l output -d 'The form of the output' -r -f -a "table\t'For people'
json\t'One JSON object a line'"
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -l print -d 'In place of a handler, print each message and commit what was written'
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -s e -l exit-at-end -d 'Exit at the end as it stands at launch'
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -s v -l verbose -d 'Also print the client\'s log'
complete -c msgctl -n "__fish_msgctl_using_subcommand consume" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c msgctl -n "__fish_msgctl_using_subcommand read" -s t -l topic -d 'A topic, in place of a destination' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand read" -l codec -d 'What values must be [default: the destination\'s, or text with -t]' -r -f -a "text\t'UTF-8 text'
json\t'One JSON document'
bytes\t'Any bytes, unchecked'"
complete -c msgctl -n "__fish_msgctl_using_subcommand read" -l from -d 'Where to start [default: earliest]' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand read" -l to -d 'Where to stop, exclusive [default: the end as it stands at launch]' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand read" -s g -l group -d 'Start at this group\'s offsets, without joining it' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand read" -l tail -d 'Start N records before the end of each partition' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand read" -s p -l partition -d 'Read only these partitions' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand read" -l max-messages -d 'Stop after N matching records' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand read" -s k -l key -d 'Only records with this key' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand read" -l grep -d 'Only records whose value contains this text' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand read" -l id -d 'Only records with this message id' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand read" -s f -l format -d 'Print each record like this: %s value, %k key, %S %K their lengths, %t topic, %p partition, %o offset, %T timestamp, %h headers, %i id' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand read" -l timeout -d 'Give up when the cluster is silent for this long' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand read" -s b -l brokers -d 'Brokers to start from. With no --config or --profile, no configuration is read' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand read" -l config -d 'The configuration file [default: msgctl/config.toml in the user\'s configuration folder]' -r -F
complete -c msgctl -n "__fish_msgctl_using_subcommand read" -l profile -d 'The configuration\'s profile to use' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand read" -s X -d 'A librdkafka client property; may be repeated' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand read" -s o -l output -d 'The form of the output' -r -f -a "table\t'For people'
json\t'One JSON object a line'"
complete -c msgctl -n "__fish_msgctl_using_subcommand read" -l follow -d 'Keep waiting for new records'
complete -c msgctl -n "__fish_msgctl_using_subcommand read" -l count -d 'Print only the number of matching records'
complete -c msgctl -n "__fish_msgctl_using_subcommand read" -l raw -d 'Use no codec'
complete -c msgctl -n "__fish_msgctl_using_subcommand read" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c msgctl -n "__fish_msgctl_using_subcommand read" -s v -l verbose -d 'Also print the client\'s log'
complete -c msgctl -n "__fish_msgctl_using_subcommand read" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c msgctl -n "__fish_msgctl_using_subcommand demo" -s b -l brokers -d 'Brokers to start from. With no --config or --profile, no configuration is read' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand demo" -l config -d 'The configuration file [default: msgctl/config.toml in the user\'s configuration folder]' -r -F
complete -c msgctl -n "__fish_msgctl_using_subcommand demo" -l profile -d 'The configuration\'s profile to use' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand demo" -s X -d 'A librdkafka client property; may be repeated' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand demo" -s o -l output -d 'The form of the output' -r -f -a "table\t'For people'
json\t'One JSON object a line'"
complete -c msgctl -n "__fish_msgctl_using_subcommand demo" -l serve -d 'Keep the embedded broker up afterwards, to try other commands on it'
complete -c msgctl -n "__fish_msgctl_using_subcommand demo" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c msgctl -n "__fish_msgctl_using_subcommand demo" -s v -l verbose -d 'Also print the client\'s log'
complete -c msgctl -n "__fish_msgctl_using_subcommand demo" -s h -l help -d 'Print help'
complete -c msgctl -n "__fish_msgctl_using_subcommand completions" -s b -l brokers -d 'Brokers to start from. With no --config or --profile, no configuration is read' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand completions" -l config -d 'The configuration file [default: msgctl/config.toml in the user\'s configuration folder]' -r -F
complete -c msgctl -n "__fish_msgctl_using_subcommand completions" -l profile -d 'The configuration\'s profile to use' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand completions" -s X -d 'A librdkafka client property; may be repeated' -r
complete -c msgctl -n "__fish_msgctl_using_subcommand completions" -s o -l output -d 'The form of the output' -r -f -a "table\t'For people'
json\t'One JSON object a line'"
complete -c msgctl -n "__fish_msgctl_using_subcommand completions" -s q -l quiet -d 'Print only data, warnings and errors'
complete -c msgctl -n "__fish_msgctl_using_subcommand completions" -s v -l verbose -d 'Also print the client\'s log'
complete -c msgctl -n "__fish_msgctl_using_subcommand completions" -s h -l help -d 'Print help'
complete -c msgctl -n "__fish_msgctl_using_subcommand help; and not __fish_seen_subcommand_from publish consume read demo completions help" -f -a "publish" -d 'Send messages with a deadline, and learn for each whether it is stored'
complete -c msgctl -n "__fish_msgctl_using_subcommand help; and not __fish_seen_subcommand_from publish consume read demo completions help" -f -a "consume" -d 'Deliver messages to a handler in a group, with retries and dead letters'
complete -c msgctl -n "__fish_msgctl_using_subcommand help; and not __fish_seen_subcommand_from publish consume read demo completions help" -f -a "read" -d 'Print or search a range, without joining a group or committing'
complete -c msgctl -n "__fish_msgctl_using_subcommand help; and not __fish_seen_subcommand_from publish consume read demo completions help" -f -a "demo" -d 'See the main job on an embedded broker, with no set-up'
complete -c msgctl -n "__fish_msgctl_using_subcommand help; and not __fish_seen_subcommand_from publish consume read demo completions help" -f -a "completions" -d 'Print a shell\'s completions'
complete -c msgctl -n "__fish_msgctl_using_subcommand help; and not __fish_seen_subcommand_from publish consume read demo completions help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
