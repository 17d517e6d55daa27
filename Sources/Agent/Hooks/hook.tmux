# checkem's segment for the status line. `checkem hook tmux` prints it, after setting @__checkem_program and
# @__checkem_vault.

set-option -g @__checkem_command '#{q:@__checkem_program} --vault #{q:@__checkem_vault}'
set-option -g @__checkem_segment '#[bold]#(#{E:@__checkem_command} prompt)#[nobold] '

# However often this is loaded, the segment is added once, with room for its longest text.
if-shell -F '#{m:*@__checkem_segment*,#{status-right}}' '' {
    set-option -gF status-right '##{E:@__checkem_segment}#{status-right}'
    set-option -gF status-right-length '#{e|+:#{status-right-length},50}'
}

# A GET lasts 30 seconds, and tmux usually looks every 15.
if-shell -F '#{e|>:#{status-interval},5}' 'set-option -g status-interval 5'
