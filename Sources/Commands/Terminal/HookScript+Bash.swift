extension HookScript {
    static let bash: HookScript = HookScript(shell: "bash") { file, _ in
        #"""
        __checkem_file=\#(file)

        checkem_refresh() {
          CHECKEM_PROMPT=
          [[ -f $__checkem_file && -O $__checkem_file && ! -L $__checkem_file && -O ${__checkem_file%/*} ]] || return 0
          local name='' start='' end='' now
          IFS=' ' read -r -n 100 name start end now 2>/dev/null <"$__checkem_file" || return 0
          # Arithmetic would run commands hidden in anything but digits.
          [[ -n $name && $name != *[!a-zA-Z0-9-]* && $start$end != *[!0-9]* && -n $end ]] || return 0
          printf -v now '%(%s)T' -1
          ((${#start} < 13 && ${#end} < 13 && 10#$start <= now && now < 10#$end)) || return 0
          [[ $name == GET ]] || name+=' GET'
          printf -v CHECKEM_PROMPT '%s until %(%H:%M:%S)T' "$name" "$((10#$end))"
        }

        __checkem_prompt() {
          local result=$? open='\[\]\[\]' close='\[\]\[\] ' on='\[\e[1;38;5;166m\]' off='\[\e[0m\]'
          checkem_refresh
          # The segment is found by its marks, so it goes even from a saved or rebuilt prompt.
          [[ ${PS1-} != *"$open"*"$close"* ]] || PS1=${PS1/"$open"*"$close"/}
          [[ ${CHECKEM_PROMPT_AUTO-1} != 0 ]] || return "$result"
          if [[ -n $CHECKEM_PROMPT ]]; then
            [[ -z ${NO_COLOR-} && ${TERM-dumb} != dumb ]] || on='' off=''
            PS1="${open}${on}[${CHECKEM_PROMPT}]${off}${close}${PS1-}"
          fi
          case ${PROMPT_COMMAND[*]-} in
            *__checkem_prompt | *__checkem_prompt?__bp_interactive_mode) ;;
            *) __checkem_install ;;
          esac
          return "$result"
        }

        # Runs last, after any theme that rewrites the prompt, but before the mark that bash-preexec needs at the end.
        # An array element of its own keeps $? and PIPESTATUS. Element 0 is left to whoever assigns PROMPT_COMMAND.
        __checkem_install() {
          local command commands=() ending=(__checkem_prompt)
          for command in "${PROMPT_COMMAND[@]-}"; do
            if [[ $command == *__bp_interactive_mode ]]; then
              ending=(__checkem_prompt __bp_interactive_mode)
              command=${command%__bp_interactive_mode}
            fi
            [[ ${#commands[@]} -gt 0 && ($command == __checkem_prompt || -z $command) ]] || commands+=("$command")
          done
          PROMPT_COMMAND=("${commands[@]}" "${ending[@]}")
        }

        if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 501)); then
          __checkem_install
        elif [[ ${PROMPT_COMMAND-} != *__checkem_prompt* ]]; then
          # Before 5.1, bash runs only the first element.
          __checkem_install() { :; }
          PROMPT_COMMAND[0]=${PROMPT_COMMAND-}$'\n__checkem_prompt'
        fi
        CHECKEM_PROMPT=
        """#
    }
}
