extension HookScript {
    // The functions that run at every prompt are written to work under any options, because `emulate` is slow.
    static let zsh: HookScript = HookScript(shell: "zsh") { file, doorbell in
        #"""
        zmodload zsh/datetime
        zmodload -F zsh/system b:sysopen b:sysread
        typeset -g __checkem_file=\#(file) __checkem_doorbell=\#(doorbell) __checkem_fd=${__checkem_fd-}
        typeset -g __checkem_line='' __checkem_read='' __checkem_start=0 __checkem_end=0 __checkem_text=''
        typeset -g __checkem_mark='%{%}%{%}' CHECKEM_PROMPT=''

        __checkem_parse() {
          emulate -L zsh
          __checkem_line=$__checkem_read __checkem_end=0
          local clock
          local -a word=(${(s: :)${__checkem_line%$'\n'}})
          # Arithmetic would run commands hidden in anything but digits.
          [[ -n ${word[3]-} && $word[1] != *[^a-zA-Z0-9-]* && $word[2]$word[3] != *[^0-9]* ]] || return 0
          (( $#word[1] < 33 && $#word[2] < 13 && $#word[3] < 13 )) || return 0
          __checkem_start=$(( word[2] )) __checkem_end=$(( word[3] ))
          strftime -s clock %H:%M:%S $__checkem_end
          [[ $word[1] == GET ]] || word[1]+=' GET'
          __checkem_text="$word[1] until $clock"
        }

        checkem_refresh() {
          CHECKEM_PROMPT=
          [[ -f $__checkem_file && -O $__checkem_file && ! -L $__checkem_file ]] || return 0
          sysread -s 100 __checkem_read 2>&- <"$__checkem_file" || return 0
          [[ $__checkem_read == "$__checkem_line" ]] || __checkem_parse
          # EPOCHSECONDS lags by a few milliseconds, which is just when the agent rings.
          (( EPOCHREALTIME < __checkem_start || EPOCHREALTIME >= __checkem_end )) || CHECKEM_PROMPT=$__checkem_text
        }

        # The segment stands between two marks, so it can be found even in a prompt that was saved or rebuilt.
        __checkem_prompt() {
          checkem_refresh
          [[ $__checkem_doorbell -ef /dev/fd/$__checkem_fd ]] || __checkem_listen
          [[ ${PROMPT-} != *"$__checkem_mark "* ]] || PROMPT=${PROMPT%%"$__checkem_mark"*}${PROMPT##*"$__checkem_mark "}
          [[ ${CHECKEM_PROMPT_AUTO-} != 0 ]] || return 0
          [[ ${precmd_functions[*]} == *__checkem_prompt ]] || __checkem_install
          if [[ -z $CHECKEM_PROMPT ]]; then
            return 0
          elif [[ -n ${NO_COLOR-} || ${TERM-} == dumb ]]; then
            PROMPT="${__checkem_mark}[${CHECKEM_PROMPT}]${__checkem_mark} ${PROMPT-}"
          else
            PROMPT="${__checkem_mark}%B%F{166}[${CHECKEM_PROMPT}]%f%b${__checkem_mark} ${PROMPT-}"
          fi
        }

        # The agent opens and closes a pipe when a GET starts or ends, which wakes the line editor.
        __checkem_listen() {
          emulate -L zsh
          if [[ -n $__checkem_fd ]]; then
            zle -F $__checkem_fd 2>/dev/null
            exec {__checkem_fd}<&-
          fi
          __checkem_fd=''
          [[ -o zle && -p $__checkem_doorbell && -O $__checkem_doorbell && ! -L $__checkem_doorbell ]] || return 0
          sysopen -r -o nonblock,cloexec -u __checkem_fd $__checkem_doorbell 2>/dev/null || return 0
          zle -F -w $__checkem_fd __checkem_wake
        }

        __checkem_wake() {
          local before=$CHECKEM_PROMPT
          __checkem_listen
          __checkem_prompt
          [[ $CHECKEM_PROMPT == "$before" ]] || zle reset-prompt
        }

        # Runs last, after any theme that rewrites the prompt.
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
