# The keys of checkem's hook. `checkem hook fish --key KEY` prints it, after setting __checkem_program and
# __checkem_vault.

# The reply is messages, and after success a last line of = and the text to insert.
function __checkem_key --argument-names job
    if set -l reply (commandline | $__checkem_program --vault $__checkem_vault hotkey $job 2>&1)
        set -l text (string sub --start 2 -- $reply[-1])
        # In vi's command mode the text goes after the character under the cursor, as with p.
        set -l step 0
        test "$fish_key_bindings/$fish_bind_mode" = fish_vi_key_bindings/default -a -n "$text"; and set step 1
        # fish 4 otherwise keeps the cursor from passing the last character.
        test $step = 1; and set -g fish_cursor_end_mode exclusive
        commandline --cursor (math (commandline --cursor) + $step)
        commandline --insert -- $text
        commandline --cursor (math (commandline --cursor) - $step)
        test $step = 1; and set -g fish_cursor_end_mode inclusive
        set -e reply[-1]
    end

    # The picker has turned the marks around a paste off again.
    test "$TERM" = dumb; or printf '\e[?2004h'
    set -q reply[1]; and __checkem_tell $reply
    commandline --function repaint
end

# fish draws its prompt again from as many rows up as the cursor was below its top, so those rows follow the message.
function __checkem_tell
    set -l row (commandline --line)
    string repeat --no-newline --count (math (count (commandline)) - $row + 1) \n
    printf '\e[J'
    printf '%s\n' $argv
    string repeat --no-newline --count (math "max(1, $(count (fish_prompt))) + $row - 2") \n
end

function __checkem_bind --argument-names key job
    for mode in default insert
        bind --mode $mode $key "__checkem_key $job"
    end
end
