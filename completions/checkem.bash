# bash completion for checkem. It works with or without the bash-completion package.
# checkem itself reads the line and quotes the answers, so nothing here evaluates a label.

_checkem() {
    local program=$1 replaced=$2 reply=()
    [[ $program != \~/* ]] || program=$HOME/${program#*/}
    # The line goes by pipe, because it may hold a key and arguments are public.
    mapfile -t reply < <(
        printf '%s\n%s' "$replaced" "${COMP_LINE:0:COMP_POINT}" | command "$program" complete-line bash 2>/dev/null
    )
    COMPREPLY=("${reply[@]:1}")
    case ${reply[0]-} in
    files) compopt -o default 2>/dev/null ;;
    folders) compopt -o dirnames 2>/dev/null ;;
    esac
    return 0
}

complete -F _checkem checkem
