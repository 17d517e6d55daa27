# The popup that checkem's keys open. A key runs it through run-shell, since display-popup does not fill in the pane's
# id.

set-option -g @__checkem_height '#{?#{e|<:#{client_height},14},#{client_height},14}'
set-option -g @__checkem_popup 'tmux display-popup -E -c #{q:client_name} -w 80% -h #{E:@__checkem_height} #{E:@__checkem_command} popup #{pane_id}'
