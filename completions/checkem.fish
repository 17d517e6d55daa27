# fish completion for checkem. checkem itself works out what fits, and fish quotes it.

function __checkem_complete
    set -l words (commandline -opc)
    set -l typed (commandline -ct | string unescape)
    set -l program (string replace -r '^~/' "$HOME/" -- $words[1])
    # The words go by pipe, because one may hold a key and arguments are public.
    set -l reply (begin; printf '%s\n' $words; printf '%s' "$typed"; end | command $program complete-line fish 2>/dev/null)
    switch "$reply[1]"
        case files
            __fish_complete_path "$typed"
        case folders
            __fish_complete_directories "$typed"
        case words
            string join \n -- $reply[2..]
    end
end

complete -c checkem -e
complete -c checkem -f -a '(__checkem_complete)'
