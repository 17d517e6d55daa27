# checkem's prompt hook. `checkem hook zsh` prints it, after setting __checkem_file, __checkem_doorbell,
# __checkem_vault and __checkem_socket.
#
# The segment is in PROMPT only while a line is being edited. It goes in once the editor has started, which is after
# every theme has had its say, and comes out before any command runs. So the order of loading does not matter.
#
# Builtins and calls are slow beside tests and assignments, so what runs at every prompt uses few of them.

zmodload zsh/datetime
zmodload -F zsh/system b:sysopen b:sysread

typeset -g __checkem_bell_fd="${__checkem_bell_fd-}" __checkem_ready_fd="${__checkem_ready_fd-}"
typeset -g __checkem_own="${__checkem_own-}" __checkem_ours="${__checkem_ours-}" __checkem_expanded=''
typeset -g __checkem_read='' __checkem_line='' __checkem_start=0 __checkem_end=0 __checkem_text=''
typeset -g __checkem_greeted="${__checkem_greeted-}" __checkem_hint=''
typeset -g __checkem_segment='' __checkem_colour=166 CHECKEM_PROMPT=''

# The functions defined in here run under zsh's own options, whatever the user's are.
__checkem_define() {
    __checkem_parse() {
        __checkem_line=$__checkem_read
        __checkem_end=0
        local clock
        local -a word
        word=(${(s: :)${__checkem_line%$'\n'}})

        # Arithmetic would run commands hidden in anything but digits.
        [[ -n ${word[3]-} && $word[1] != *[^a-zA-Z0-9-]* && $word[2]$word[3] != *[^0-9]* ]] || return 0
        (( $#word[1] < 33 && $#word[2] < 13 && $#word[3] < 13 )) || return 0

        __checkem_start=$(( word[2] ))
        __checkem_end=$(( word[3] ))
        strftime -s clock %H:%M:%S $word[3]
        [[ $word[1] == GET ]] || word[1]+=' GET'
        __checkem_text="$word[1] until $clock"
        [[ ${word[5]-} != new ]] || __checkem_text+=', new card'
        [[ ${word[5]-} != grace ]] || __checkem_text="$word[1], collect by ${clock%:*}"
        __checkem_colour=${${(M)${word[6]-}:#<0-255>}:-166}
    }

    checkem_refresh() {
        CHECKEM_PROMPT=
        [[ -f $__checkem_file && -O $__checkem_file && ! -L $__checkem_file ]] &&
            sysread -s 100 __checkem_read 2>&- <"$__checkem_file" || __checkem_read=
        [[ $__checkem_read == "$__checkem_line" ]] || __checkem_parse

        # EPOCHSECONDS lags by a few milliseconds, which is just when the agent rings.
        (( EPOCHREALTIME < __checkem_start || EPOCHREALTIME >= __checkem_end )) || CHECKEM_PROMPT=$__checkem_text
    }

    # Puts the segment at the start of the prompt's last line.
    __checkem_show() {
        if [[ ! -o prompt_percent || -n ${NO_COLOR-} || ${TERM-} == dumb ]]; then
            __checkem_segment="[${CHECKEM_PROMPT:-$__checkem_hint}] "
        elif [[ -n $CHECKEM_PROMPT ]]; then
            __checkem_segment="%B%F{$__checkem_colour}[$CHECKEM_PROMPT]%f%b "
        else
            __checkem_segment="%F{244}[$__checkem_hint]%f "
        fi

        __checkem_own=$PROMPT
        __checkem_ours=${(M)PROMPT##*$'\n'}$__checkem_segment${PROMPT##*$'\n'}
        # With substitution, where the last line starts is known only once the prompt has been expanded.
        [[ ! -o prompt_subst ]] ||
            __checkem_ours=$'${(M)${__checkem_expanded::="${(e)__checkem_own}"}##*\n}'$__checkem_segment$'${__checkem_expanded##*\n}'
        PROMPT=$__checkem_ours
    }

    # Takes the segment out of the prompt, and leaves whatever else has been done to the prompt meanwhile.
    __checkem_hide() {
        [[ -z $__checkem_ours ]] || PROMPT=${PROMPT/"$__checkem_ours"/$__checkem_own}
        __checkem_ours=
    }

    __checkem_prompt() {
        [[ -z $__checkem_ours ]] || __checkem_hide
        checkem_refresh
        [[ $__checkem_doorbell -ef /dev/fd/$__checkem_bell_fd ]] || __checkem_listen

        __checkem_hint=
        if [[ -z $__checkem_greeted ]]; then
            __checkem_greeted=1
            [[ ! -f $__checkem_vault || -S $__checkem_socket || ${CHECKEM_AGENT-} == [oO][fF][fF] ]] ||
                __checkem_hint='run checkem to see GETs here'
        fi

        # A descriptor that is always ready gets us a call as soon as the editor has started.
        [[ -z $CHECKEM_PROMPT$__checkem_hint || ${CHECKEM_PROMPT_AUTO-} == 0 || -z $__checkem_ready_fd || ! -o zle ]] ||
            zle -F -w $__checkem_ready_fd __checkem_started
    }

    # The agent opens and closes a pipe when a GET starts or ends, which wakes the line editor.
    __checkem_listen() {
        if [[ -n $__checkem_bell_fd ]]; then
            zle -F $__checkem_bell_fd 2>/dev/null
            exec {__checkem_bell_fd}<&-
        fi
        __checkem_bell_fd=

        [[ -o zle && -p $__checkem_doorbell && -O $__checkem_doorbell && ! -L $__checkem_doorbell ]] || return 0
        sysopen -r -o nonblock,cloexec -u __checkem_bell_fd $__checkem_doorbell 2>/dev/null || return 0
        zle -F -w $__checkem_bell_fd __checkem_rung
    }

    typeset -ga precmd_functions preexec_functions
    (( ${precmd_functions[(I)__checkem_prompt]} )) || precmd_functions+=(__checkem_prompt)
    (( ${preexec_functions[(I)__checkem_hide]} )) || preexec_functions+=(__checkem_hide)

    [[ -o zle ]] || return 0
    zle -N __checkem_started
    zle -N __checkem_rung
    [[ -n $__checkem_ready_fd ]] || sysopen -r -o cloexec -u __checkem_ready_fd /dev/null
}
emulate zsh -c __checkem_define
unfunction __checkem_define

# These two expand the user's prompt, so they keep the user's options, and the last command's $pipestatus.
__checkem_started() {
    local -ha pipestatus=("${pipestatus[@]}")
    zle -F "$__checkem_ready_fd"

    [[ -n "$__checkem_ours" || -z "$CHECKEM_PROMPT$__checkem_hint" ]] || __checkem_show
    zle .reset-prompt
}

__checkem_rung() {
    local -ha pipestatus=("${pipestatus[@]}")
    local before="$CHECKEM_PROMPT"
    __checkem_listen
    checkem_refresh
    [[ "$CHECKEM_PROMPT" != "$before" ]] || return 0

    __checkem_hide
    [[ -z "$CHECKEM_PROMPT" || "${CHECKEM_PROMPT_AUTO-}" == 0 ]] || __checkem_show
    zle .reset-prompt
}
