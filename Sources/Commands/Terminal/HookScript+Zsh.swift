extension HookScript {
    static let zsh: HookScript = HookScript(shell: "zsh") { file, doorbell in
        #"""
        zmodload zsh/datetime
        zmodload -F zsh/system b:sysopen b:sysread
        typeset -g __checkem_file=\#(file) __checkem_doorbell=\#(doorbell) CHECKEM_PROMPT=''

        checkem_refresh() {
          emulate -L zsh
          CHECKEM_PROMPT=
          [[ -f $__checkem_file && -O $__checkem_file && ! -L $__checkem_file && -O ${__checkem_file:h} ]] || return 0
          local line clock
          sysread -s 100 line 2>/dev/null <$__checkem_file || return 0
          local -a word=(${(s: :)${line%$'\n'}})
          # Arithmetic would run commands hidden in anything but digits.
          [[ -n $word[3] && $word[1] != *[^a-zA-Z0-9-]* && $word[2]$word[3] != *[^0-9]* ]] || return 0
          (( $#word[2] < 13 && $#word[3] < 13 )) && (( word[2] <= EPOCHSECONDS && EPOCHSECONDS < word[3] )) || return 0
          strftime -s clock %H:%M:%S $word[3]
          [[ $word[1] == GET ]] || word[1]+=' GET'
          CHECKEM_PROMPT="$word[1] until $clock"
        }

        __checkem_show() {
          emulate -L zsh
          local open='%{%}%{%}' close='%{%}%{%} ' on='%B%F{166}' off='%f%b'
          checkem_refresh
          # The segment is found by its marks, so it goes even from a saved or rebuilt prompt.
          [[ $PROMPT != *$open*$close* ]] || PROMPT=${PROMPT/$open*$close/}
          [[ -n $CHECKEM_PROMPT && $CHECKEM_PROMPT_AUTO != 0 ]] || return 0
          [[ -z $NO_COLOR && $TERM != dumb ]] || on='' off=''
          PROMPT="${open}${on}[${CHECKEM_PROMPT}]${off}${close}${PROMPT}"
        }

        # The agent opens and closes a pipe when a GET starts or ends, which wakes the line editor.
        __checkem_listen() {
          emulate -L zsh
          if [[ -n $__checkem_fd ]]; then
            zle -F $__checkem_fd 2>/dev/null
            exec {__checkem_fd}<&-
          fi
          typeset -g __checkem_fd=''
          [[ -o zle && -p $__checkem_doorbell && -O $__checkem_doorbell && ! -L $__checkem_doorbell ]] || return 0
          sysopen -r -o nonblock,cloexec -u __checkem_fd $__checkem_doorbell 2>/dev/null || return 0
          zle -F -w $__checkem_fd __checkem_wake
        }

        __checkem_wake() {
          local before=${CHECKEM_PROMPT-}
          __checkem_listen
          __checkem_show
          [[ $CHECKEM_PROMPT == "$before" ]] || zle reset-prompt
        }

        __checkem_prompt() {
          emulate -L zsh
          __checkem_listen
          __checkem_show
          # Run last, after any theme that rewrites the prompt.
          [[ $CHECKEM_PROMPT_AUTO == 0 || $precmd_functions[-1] == __checkem_prompt ]] || __checkem_install
        }

        __checkem_install() {
          emulate -L zsh
          typeset -ga precmd_functions
          precmd_functions=(${precmd_functions:#__checkem_prompt} __checkem_prompt)
        }

        [[ ! -o zle ]] || zle -N __checkem_wake
        __checkem_install
        """#
    }
}
