# checkem's prompt hook. `checkem hook zsh` prints it, after setting __checkem_file and __checkem_doorbell.
#
# The segment is in PROMPT only while a line is being edited. It goes in once the editor has started, which is after
# every theme has had its say, and comes out before any command runs. So the order of loading does not matter.
#
# What runs at every prompt is written to work under any options, because `emulate` is slow.

zmodload zsh/datetime
zmodload -F zsh/system b:sysopen b:sysread

typeset -g __checkem_bell_fd="${__checkem_bell_fd-}" __checkem_ready_fd="${__checkem_ready_fd-}"
typeset -g __checkem_own="${__checkem_own-}" __checkem_ours="${__checkem_ours-}" __checkem_expanded=''
typeset -g __checkem_line='' __checkem_start=0 __checkem_end=0 __checkem_text='' CHECKEM_PROMPT=''

__checkem_parse() {
    emulate -L zsh
    typeset -g __checkem_line=$1 __checkem_end=0
    local clock
    local -a word
    word=(${(s: :)1})

    # Arithmetic would run commands hidden in anything but digits.
    [[ -n ${word[3]-} && $word[1] != *[^a-zA-Z0-9-]* && $word[2]$word[3] != *[^0-9]* ]] || return 0
    (( $#word[1] < 33 && $#word[2] < 13 && $#word[3] < 13 )) || return 0

    strftime -s clock %H:%M:%S $word[3]
    [[ $word[1] == GET ]] || word[1]+=' GET'
    typeset -g __checkem_start=$(( word[2] )) __checkem_end=$(( word[3] )) __checkem_text="$word[1] until $clock"
}

checkem_refresh() {
    typeset -g CHECKEM_PROMPT=''
    [[ -f "$__checkem_file" && -O "$__checkem_file" && ! -L "$__checkem_file" ]] || return 0

    local line
    sysread -s 100 line 2>&- <"$__checkem_file" || return 0
    [[ "$line" == "$__checkem_line" ]] || __checkem_parse "$line"

    # EPOCHSECONDS lags by a few milliseconds, which is just when the agent rings.
    (( EPOCHREALTIME < __checkem_start || EPOCHREALTIME >= __checkem_end )) || typeset -g CHECKEM_PROMPT="$__checkem_text"
}

# Puts the segment at the start of the prompt's last line.
__checkem_show() {
    local segment="[$CHECKEM_PROMPT] " newline=$'\n' ours
    if [[ -o prompt_percent && -z "${NO_COLOR-}" && "${TERM-}" != dumb ]]; then
        segment="%B%F{166}[$CHECKEM_PROMPT]%f%b "
    fi

    if [[ -o prompt_subst ]]; then
        # Where the last line starts is known only once the prompt has been expanded.
        ours='${(M)${__checkem_expanded::="${(e)__checkem_own}"}##*'$newline'}'$segment'${__checkem_expanded##*'$newline'}'
    else
        ours="${(M)PROMPT##*$newline}$segment${PROMPT##*$newline}"
    fi
    typeset -g __checkem_own="$PROMPT" __checkem_ours="$ours" PROMPT="$ours"
}

# Leaves whatever else has been done to the prompt meanwhile.
__checkem_hide() {
    [[ -n "$__checkem_ours" ]] || return 0
    typeset -g PROMPT="${PROMPT/"$__checkem_ours"/$__checkem_own}" __checkem_ours=''
}

__checkem_prompt() {
    [[ -z "$__checkem_ours" ]] || __checkem_hide
    checkem_refresh
    [[ "$__checkem_doorbell" -ef "/dev/fd/$__checkem_bell_fd" ]] || __checkem_listen

    # A descriptor that is always ready gets us a call as soon as the editor has started.
    if [[ -n "$CHECKEM_PROMPT" && "${CHECKEM_PROMPT_AUTO-}" != 0 && -n "$__checkem_ready_fd" && -o zle ]]; then
        zle -F -w "$__checkem_ready_fd" __checkem_started
    fi
}

# Draws the prompt again if the segment has changed. The arguments are the last command's $pipestatus.
__checkem_update() {
    local before="$CHECKEM_PROMPT" was="$__checkem_ours"
    local -ha pipestatus
    pipestatus=("$@")

    __checkem_hide
    checkem_refresh
    [[ -z "$CHECKEM_PROMPT" || "${CHECKEM_PROMPT_AUTO-}" == 0 ]] || __checkem_show
    [[ "$CHECKEM_PROMPT" == "$before" && "$__checkem_ours" == "$was" ]] || zle .reset-prompt
}

__checkem_started() {
    __checkem_update "${pipestatus[@]}"
    zle -F "$__checkem_ready_fd"
}

__checkem_rung() {
    set -- "${pipestatus[@]}"
    __checkem_listen
    __checkem_update "$@"
}

# The agent opens and closes a pipe when a GET starts or ends, which wakes the line editor.
__checkem_listen() {
    emulate -L zsh
    local fd=$__checkem_bell_fd
    if [[ -n $fd ]]; then
        zle -F $fd 2>/dev/null
        exec {fd}<&-
    fi
    typeset -g __checkem_bell_fd=''

    [[ -o zle && -p $__checkem_doorbell && -O $__checkem_doorbell && ! -L $__checkem_doorbell ]] || return 0
    sysopen -r -o nonblock,cloexec -u fd $__checkem_doorbell 2>/dev/null || return 0
    typeset -g __checkem_bell_fd=$fd
    zle -F -w $fd __checkem_rung
}

__checkem_install() {
    emulate -L zsh
    typeset -ga precmd_functions preexec_functions
    (( ${precmd_functions[(I)__checkem_prompt]} )) || precmd_functions+=(__checkem_prompt)
    (( ${preexec_functions[(I)__checkem_hide]} )) || preexec_functions+=(__checkem_hide)

    [[ -o zle ]] || return 0
    zle -N __checkem_started
    zle -N __checkem_rung
    [[ -n $__checkem_ready_fd ]] || sysopen -r -o cloexec -u __checkem_ready_fd /dev/null
}

__checkem_install
