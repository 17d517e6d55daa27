# shellcheck shell=bash
# The keys of checkem's hook. `checkem hook bash --key KEY` prints it, after setting __checkem_program and
# __checkem_vault.

: "${__checkem_program=}" "${__checkem_vault=}"

# bash takes the line off the screen while a key's command runs, so one row of it is put back.
__checkem_show_line() {
    local prompt=${PS1-}
    # A prompt that runs commands would hold up the picker.
    [[ $prompt != *\$\(* && $prompt != *\`* ]] || prompt='> '
    prompt=${prompt@P}
    prompt=${prompt##*$'\n'}
    printf '\e[?7l%s%s\e[?7h' "${prompt//[$'\1\2']/}" "${READLINE_LINE//[[:cntrl:]]/ }"
}

# Replaces its subshell with checkem, and gives that the line. A pipeline would take one more process, and a here-string
# may be a file. In POSIX mode bash 5.0 cannot parse <(...), so eval parses it only once that mode is off.
__checkem_exec() {
    set +o posix
    eval 'exec "$__checkem_program" --vault "$__checkem_vault" hotkey "$1" 2>&1 < <(printf %s "$READLINE_LINE")'
}

# The reply is messages, and after success a last line of = and the text to insert.
__checkem_key() {
    local reply
    # bash exports the line, and an agent that starts now would keep it.
    export -n READLINE_LINE
    [[ ${TERM-dumb} == dumb ]] || __checkem_show_line >&2

    if reply=$(__checkem_exec "$1"); then
        local last=${reply##*$'\n'} step=0
        # In vi's command mode the text goes after the character under the cursor, as with p.
        [[ $2 != vi-command || $last == = ]] || step=1
        local place=$((READLINE_POINT + step > ${#READLINE_LINE} ? ${#READLINE_LINE} : READLINE_POINT + step))
        READLINE_LINE=${READLINE_LINE:0:place}${last#=}${READLINE_LINE:place}
        READLINE_POINT=$((place + ${#last} - 1 - step))
        reply=${reply%"$last"}
    fi

    [[ ${TERM-dumb} == dumb ]] || printf '\r\e[K' >&2
    # The picker has turned the marks around a paste off, and bash turns them on only as a line starts.
    [[ ${TERM-dumb} == dumb || $(bind -v) != *'enable-bracketed-paste on'* ]] || printf '\e[?2004h' >&2
    [[ ! $reply ]] || printf '%s\n' "${reply%$'\n'}" >&2
}

__checkem_bind() {
    local keymap
    [[ $- == *i* && (-o emacs || -o vi) ]] || return 0
    for keymap in emacs vi-insert vi-command; do
        # bash sets $_ to the last argument, so this keeps the user's.
        bind -m "$keymap" -x "\"$1\": __checkem_key $2 $keymap \"\$_\""
    done
}
