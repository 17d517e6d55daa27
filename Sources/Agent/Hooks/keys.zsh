# The keys of checkem's hook. `checkem hook zsh --key KEY` prints it, after setting __checkem_program and
# __checkem_vault.

# The reply is messages, and after success a last line of = and the text to insert.
__checkem_key() {
    emulate -L zsh
    local reply last='' place=$CURSOR

    # The picker opens under the cursor, which must not be in the middle of a command of several lines.
    CURSOR=$#BUFFER
    zle -R
    # A pipeline would take one more process, and a here-string is a file.
    if reply=$(exec "$__checkem_program" --vault "$__checkem_vault" hotkey $1 2>&1 < <(print -rn -- "$PREBUFFER$BUFFER")); then
        last=${reply##*$'\n'}
        reply=${reply%"$last"}
    fi

    CURSOR=$place
    # In vi's command mode the text goes after the character under the cursor, as with p.
    [[ $KEYMAP != vicmd || -z ${last#=} ]] || ((CURSOR += 1))
    LBUFFER+=${last#=}
    [[ $KEYMAP != vicmd || -z ${last#=} ]] || ((CURSOR -= 1))
    # The picker has turned the marks around a paste off again.
    print -rn -- "${zle_bracketed_paste[1]-}" >/dev/tty
    zle .redisplay
    [[ -n $reply ]] || return 0

    # A message from `zle -M` would go as soon as the segment changes.
    zle -I
    print -r -- "${reply%$'\n'}" >/dev/tty
}

__checkem_code() { __checkem_key code }
__checkem_collect() { __checkem_key collect }

__checkem_bind() {
    emulate -L zsh
    local keymap
    [[ -o zle ]] || return 0

    # zsh-autosuggestions does not notice a widget whose name starts with an underscore.
    zle -N checkem-$2 __checkem_$2
    for keymap in emacs viins vicmd; do
        bindkey -M $keymap $1 checkem-$2
    done
}
