# checkem's prompt hook. `checkem hook fish` prints it, after setting __checkem_file, __checkem_vault and
# __checkem_socket.
#
# fish_prompt is wrapped only while a GET is live and a line is being edited. It is put back before any command runs,
# so a venv or a theme that copies it gets the user's own.

set -g CHECKEM_PROMPT ''
set -g __checkem_hint ''
set -q __checkem_wrap_count; or set -g __checkem_wrap_count 0

function checkem_refresh
    set -g CHECKEM_PROMPT ''
    test -f $__checkem_file -a -O $__checkem_file -a ! -L $__checkem_file; or return 0
    builtin -q path; or return 0

    read -l -n 100 line <$__checkem_file; or return 0
    set -l word (string match -r '^([a-zA-Z0-9-]+) ([0-9]{1,12}) ([0-9]{1,12}) ([0-9:]{8})( [a-z]+|)( [0-9]+|)$' -- $line); or return 0

    # fish has no clock of its own, but a file's time plus its age is the present.
    set -l times (path mtime $__checkem_file) (path mtime --relative $__checkem_file)
    set -q times[2]; or return 0
    set -l now (math $times[1] + $times[2])
    test $word[3] -le $now -a $now -lt $word[4]; or return 0

    test $word[2] = GET; or set word[2] "$word[2] GET"
    switch "$word[6]"
        case ' new'
            set -g CHECKEM_PROMPT "$word[2] until $word[5], new card"
        case ' grace'
            set -g CHECKEM_PROMPT "$word[2], collect by "(string sub --length 5 -- $word[5])
        case '*'
            set -g CHECKEM_PROMPT "$word[2] until $word[5]"
    end

    # fish takes a colour by its red, green and blue.
    switch "$word[7]"
        case ' 163'
            set -g __checkem_colour d700af
        case ' 32'
            set -g __checkem_colour 0087d7
        case '*'
            set -g __checkem_colour d75f00
    end
end

function __checkem_segment
    # Ctrl-L and Ctrl-C draw the prompt again without its event.
    checkem_refresh
    test -n "$CHECKEM_PROMPT$__checkem_hint"; or return 0

    if test -n "$CHECKEM_PROMPT"
        test -n "$NO_COLOR"; or set_color --bold $__checkem_colour
        printf '[%s]' $CHECKEM_PROMPT
    else
        test -n "$NO_COLOR"; or set_color --dim
        printf '[%s]' $__checkem_hint
    end
    test -n "$NO_COLOR"; or set_color normal
    printf ' '
end

# Each wrapping has a name of its own. If a key binding copies the wrapper after all, that copy goes on calling the
# prompt that it wrapped, and draws nothing.
function __checkem_wrap
    set -g __checkem_wrap_count (math $__checkem_wrap_count + 1)
    set -l own __checkem_own_prompt_$__checkem_wrap_count
    functions --copy fish_prompt $own
    set -g __checkem_own $own

    function fish_prompt --inherit-variable own --description $own
        # The user's prompt runs first, so that it sees the command's own $status and $pipestatus.
        set -l lines ($own $argv)
        set -q lines[1]; or set lines ''

        if test "$own" = "$__checkem_own"; and not contains -- --final-rendering $argv
            set -l segment (__checkem_segment)
            set lines[-1] "$segment"$lines[-1]
        end
        string join \n -- $lines
    end
end

function __checkem_unwrap --on-event fish_preexec
    set -q __checkem_own; or return 0

    set -l details (functions --details --verbose fish_prompt)
    if contains -- $__checkem_own $details
        functions --erase fish_prompt
        functions --copy $__checkem_own fish_prompt
    end
    set -e __checkem_own
end

function __checkem_prompt --on-event fish_prompt
    __checkem_unwrap
    checkem_refresh

    set -g __checkem_hint ''
    if not set -q __checkem_greeted
        set -g __checkem_greeted
        if test -f $__checkem_vault -a ! -S $__checkem_socket; and not string match -qi off -- "$CHECKEM_AGENT"
            set -g __checkem_hint 'run checkem to see GETs here'
        end
    end

    if test -n "$CHECKEM_PROMPT$__checkem_hint" -a "$CHECKEM_PROMPT_AUTO" != 0; and functions -q fish_prompt
        __checkem_wrap
    end
end
