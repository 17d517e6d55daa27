extension HookScript {
    static let bash: HookScript = HookScript(shell: "bash") { file, _ in
        #"""
        __checkem_file=\#(file) __checkem_line='' __checkem_start=0 __checkem_end=0 __checkem_text='' CHECKEM_PROMPT=''

        __checkem_parse() {
          __checkem_line=$1 __checkem_end=0
          local name start end clock
          name=${1%% *} start=${1#* }
          end=${start#* }
          start=${start%% *} end=${end%% *}
          # Arithmetic would run commands hidden in anything but digits.
          [[ $name && $start && $end && $name != *[!a-zA-Z0-9-]* && $start$end != *[!0-9]* ]] || return 0
          ((${#name} < 33 && ${#start} < 13 && ${#end} < 13)) || return 0
          __checkem_start=$((10#$start)) __checkem_end=$((10#$end))
          printf -v clock '%(%H:%M:%S)T' "$__checkem_end"
          [[ $name == GET ]] || name+=' GET'
          __checkem_text="$name until $clock"
        }

        checkem_refresh() {
          CHECKEM_PROMPT=
          [[ -f $__checkem_file && -O $__checkem_file && ! -L $__checkem_file ]] || return 0
          local line now=${EPOCHSECONDS-}
          # The agent can remove the file at any moment, and that must not print an error.
          read -r -n 100 line 2>&- <"$__checkem_file" || return 0
          [[ $line == "$__checkem_line" ]] || __checkem_parse "$line"
          [[ $now ]] || printf -v now '%(%s)T' -1
          ((now < __checkem_start || now >= __checkem_end)) || CHECKEM_PROMPT=$__checkem_text
        }

        # The segment stands between two marks, so it can be found even in a prompt that was saved or rebuilt.
        __checkem_prompt() {
          local result=$?
          [[ ! $__checkem_is_early ]] || __checkem_rearm
          checkem_refresh
          case ${PS1-} in *'\[\]\[\]'*'\[\]\[\] '*) PS1=${PS1%%'\[\]\[\]'*}${PS1##*'\[\]\[\] '} ;; esac
          case ${CHECKEM_PROMPT_AUTO-1}:$CHECKEM_PROMPT in
            0:*) return "$result" ;;
            *:) ;;
            *) if [[ ${NO_COLOR-} || ${TERM-dumb} == dumb ]]; then
                PS1='\[\]\[\]['$CHECKEM_PROMPT']\[\]\[\] '${PS1-}
              else
                PS1='\[\]\[\]\[\e[1;38;5;166m\]['$CHECKEM_PROMPT']\[\e[0m\]\[\]\[\] '${PS1-}
              fi ;;
          esac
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

        # bash-preexec installs itself during the first prompt, and takes whatever runs after that for a user's command.
        __checkem_rearm() {
          __checkem_is_early=
          [[ ! ${__bp_preexec_interactive_mode+set} ]] || __bp_preexec_interactive_mode=on
        }
        [[ ${PROMPT_COMMAND-} == *__bp_precmd_invoke_cmd* ]] && __checkem_is_early= || __checkem_is_early=1

        if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 501)); then
          __checkem_install
        else
          # Before 5.1, bash runs only the first element.
          __checkem_install() { :; }
          [[ ${PROMPT_COMMAND-} == *__checkem_prompt* ]] || PROMPT_COMMAND[0]=${PROMPT_COMMAND-}$'\n__checkem_prompt'
        fi
        """#
    }
}
