complete --keep-order --exclusive --command msgctl --arguments "(MSGCTL_COMPLETE=fish msgctl -- (commandline --current-process --tokenize --cut-at-cursor) (commandline --current-token))"
