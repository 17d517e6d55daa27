import Text

extension HookScript {
    static let fish: HookScript = HookScript(
        shell: "fish", quote: { "'" + $0.substituting("\\", with: "\\\\").substituting("'", with: "\\'") + "'" }
    ) { file, _ in
        #"""
        set -g __checkem_file \#(file)
        set -g CHECKEM_PROMPT ''

        function checkem_refresh
            set -g CHECKEM_PROMPT ''
            test -f $__checkem_file -a -O $__checkem_file -a ! -L $__checkem_file; or return 0
            builtin -q path; or return 0
            read -l -n 100 line <$__checkem_file; or return 0
            set -l word (string match -r '^([a-zA-Z0-9-]+) ([0-9]{1,12}) ([0-9]{1,12}) ([0-9:]{8})$' -- $line); or return 0
            # fish has no clock of its own, but a file's time plus its age is the present.
            set -l times (path mtime $__checkem_file) (path mtime --relative $__checkem_file)
            set -q times[2]; or return 0
            set -l now (math $times[1] + $times[2])
            test $word[3] -le $now -a $now -lt $word[4]; or return 0
            test $word[2] = GET; or set word[2] "$word[2] GET"
            set -g CHECKEM_PROMPT "$word[2] until $word[5]"
        end

        function __checkem_prompt --on-event fish_prompt
            checkem_refresh
            test "$CHECKEM_PROMPT_AUTO" != 0; and functions -q fish_prompt; or return 0
            # Wrap the prompt, and wrap it again if a theme has replaced it since.
            functions fish_prompt | string match -q '*__checkem_own_prompt*'; and return 0
            functions -e __checkem_own_prompt
            functions -c fish_prompt __checkem_own_prompt
            function fish_prompt
                # The user's prompt runs first, so that it sees the command's own $status and $pipestatus.
                set -l lines (__checkem_own_prompt)
                if test -n "$CHECKEM_PROMPT" -a "$CHECKEM_PROMPT_AUTO" != 0
                    test -n "$NO_COLOR"; or set_color --bold d75f00
                    printf '[%s] ' $CHECKEM_PROMPT
                    test -n "$NO_COLOR"; or set_color normal
                end
                string join \n -- $lines
            end
        end
        """#
    }
}
