# shellcheck shell=bash
# checkem's prompt hook. `checkem hook bash` prints it, after setting __checkem_file, __checkem_vault and
# __checkem_socket.
#
# PS1 is never touched. Readline can put a string of its own in front of the line that is typed on, meant for showing
# the editing mode, and the segment goes there. So no theme can overwrite it, and no venv can save it.

: "${__checkem_file=}" "${__checkem_vault=}" "${__checkem_socket=}" "${__checkem_shown=}" "${__checkem_greeted=}"
__checkem_hint='run checkem to see GETs here'
__checkem_line='' __checkem_start=0 __checkem_end=0 __checkem_text='' __checkem_colour=166 CHECKEM_PROMPT=''

__checkem_parse() {
    __checkem_line=$1
    __checkem_end=0
    local name=${1%% *} start=${1#* } end clock
    end=${start#* }
    end=${end%% *}
    start=${start%% *}

    # Arithmetic would run commands hidden in anything but digits.
    [[ $name && $start && $end && $name != *[!a-zA-Z0-9-]* && $start$end != *[!0-9]* ]] || return 0
    ((${#name} < 33 && ${#start} < 13 && ${#end} < 13)) || return 0

    __checkem_start=$((10#$start))
    __checkem_end=$((10#$end))
    printf -v clock '%(%H:%M:%S)T' "$__checkem_end"
    [[ $name == GET ]] || name+=' GET'
    __checkem_text="$name until $clock"
    [[ $1 != *' new '* ]] || __checkem_text+=', new card'
    [[ $1 != *' grace '* ]] || __checkem_text="$name, collect by ${clock%:*}"
    __checkem_colour=${1##* }
    [[ $__checkem_colour && $__checkem_colour != *[!0-9]* ]] || __checkem_colour=166
}

checkem_refresh() {
    CHECKEM_PROMPT=
    [[ -f $__checkem_file && -O $__checkem_file && ! -L $__checkem_file ]] || return 0

    local line now=${EPOCHSECONDS-}
    # The agent can remove the file at any moment, and that must not print an error.
    IFS='' read -r -n 100 line 2>&- <"$__checkem_file" || return 0
    [[ $line == "$__checkem_line" ]] || __checkem_parse "$line"

    [[ $now ]] || printf -v now '%(%s)T' -1
    ((now < __checkem_start || now >= __checkem_end)) || CHECKEM_PROMPT=$__checkem_text
}

# Notes the user's own mode strings, to be shown after the segment and put back afterwards.
__checkem_save_modes() {
    local line name value
    __checkem_modes=()
    __checkem_showed_mode=off

    # Writing into the here-string's own pipe captures the output without a subshell.
    {
        [[ $__checkem_settings ]] || bind -v >|/proc/self/fd/0
        while IFS='' read -r line; do
            line=${line#set }
            name=${line%% *}
            value=${line#* }
            value=${value//\\/\\\\}
            case $name in
            show-mode-in-prompt) __checkem_showed_mode=$value ;;
            *-mode-string) __checkem_modes+=("$name ${value//\"/\\\"}") ;;
            esac
        done
    } <<<"$__checkem_settings"
}

# Before bash 5.1 a here-string is a read-only file, so there the settings are taken once, now.
if [[ -z ${__checkem_settings+set} ]]; then
    __checkem_settings=
    [[ $- != *i* || -p /proc/self/fd/0 ]] <<<'' || __checkem_settings=$(bind -v 2>/dev/null)
fi

__checkem_show() {
    [[ $- == *i* && (-o emacs || -o vi) ]] || return 0
    [[ $__checkem_shown ]] || __checkem_save_modes
    __checkem_shown=$1

    local segment='' shows=$__checkem_showed_mode style="1;38;5;$__checkem_colour" mode own
    [[ $1 != "$__checkem_hint" ]] || style=2
    if [[ $1 ]]; then
        shows=on
        segment="[$1] "
        [[ ${NO_COLOR-} || ${TERM-dumb} == dumb ]] || segment="\\1\\e[${style}m\\2[$1]\\1\\e[0m\\2 "
    fi

    for mode in "${__checkem_modes[@]}"; do
        own=${mode#* }
        [[ $shows == "$__checkem_showed_mode" ]] || own=
        bind "set ${mode%% *} \"$segment$own\""
    done
    bind "set show-mode-in-prompt $shows"
}

# Whether the prompt's last line moves the cursor to a column and leaves it there, and so would write over the segment.
__checkem_prompt_moves() {
    local line=${PS1-} escape=$'(\e|\\\\e|\\\\033)'
    line=${line##*$'\n'}
    line=${line##*\\n}
    [[ ! $line =~ $escape(8|\[u)|tput\ rc && $line =~ $escape\[[^mK]*[0-9}\)][DG]|$escape\[G|\\r|$'\r'|tput\ (hpa|cr|cub) ]]
}

__checkem_prompt() {
    local result=$? wanted=''
    checkem_refresh
    if [[ ! $__checkem_greeted ]]; then
        __checkem_greeted=1
        [[ ! -f $__checkem_vault || -S $__checkem_socket || ${CHECKEM_AGENT-} == [oO][fF][fF] ]] || wanted=$__checkem_hint
    fi

    wanted=${CHECKEM_PROMPT:-$wanted}
    [[ ${CHECKEM_PROMPT_AUTO-} != 0 ]] || wanted=
    if [[ $wanted ]] && __checkem_prompt_moves; then
        printf '[%s]\n' "$wanted" >&2
        wanted=
    fi
    [[ $wanted == "$__checkem_shown" ]] || __checkem_show "$wanted"

    if [[ $__checkem_net ]]; then
        PS0=${PS0-}
        PS0=${PS0//"$__checkem_net"/}
        __checkem_net=
    fi
    return "$result"
}

# If the rest of ~/.bashrc assigns PROMPT_COMMAND, the hook is lost. Until it has run once, PS0 holds an expansion that
# prints nothing and would put it back.
: "${__checkem_net=}"
if [[ ! $__checkem_net ]] && ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 501)) && shopt -q promptvars; then
    # shellcheck disable=SC2016 # expanded by bash, later
    __checkem_net='${__checkem_net##*"${PROMPT_COMMAND[99]:=__checkem_prompt}"*}'
    PS0=${PS0-}$__checkem_net
fi

# Where PROMPT_COMMAND is exported, a shell without the hook inherits it. There, this expands to nothing.
# shellcheck disable=SC2016 # expanded by bash, later
__checkem_call='${__checkem_call+__checkem_prompt}'

# The hook joins PROMPT_COMMAND once, and never moves. It goes last, so that the others still see PIPESTATUS, unless a
# DEBUG trap would then take it for the user's command.
# shellcheck disable=SC2128,SC2178 # tools expect the first element, whether or not this is an array
if [[ ${PROMPT_COMMAND[*]-} == *__checkem_prompt* || ${precmd_functions[*]-} == *__checkem_prompt* ]]; then
    :
elif declare -F __bp_precmd_invoke_cmd >/dev/null; then
    precmd_functions+=(__checkem_prompt)
elif [[ ! ${PROMPT_COMMAND-} ]]; then
    PROMPT_COMMAND=$__checkem_call
elif [[ $(trap -p DEBUG) ]]; then
    PROMPT_COMMAND=$__checkem_call$'\n'$PROMPT_COMMAND
else
    PROMPT_COMMAND+=$'\n'$__checkem_call
fi
