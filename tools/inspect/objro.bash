# Bash completion for objro. Commands and options come from the program's own --help.
# shellcheck shell=bash

_objro_classes() {
    "$1" dump --json -- "$2" 2>/dev/null | sed -n 's/^{"name":"\([[:alnum:]_]*\)".*"instance_size".*/\1/p'
}

_objro() {
    local program=$1 current=$2 command=${COMP_WORDS[1]} words i operand=0

    # The first operand: a file to dump, or a program to run.
    for ((i = 2; i < COMP_CWORD && !operand; i++)); do
        case ${COMP_WORDS[i]} in
        -o | --output | --svg) ((i++)) ;;
        -*) ;;
        *) operand=$i ;;
        esac
    done

    if ((COMP_CWORD == 1)); then
        words="--help --version $("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')"
    elif [[ $command == run ]] && ((operand)); then
        return
    elif [[ $current == -* ]]; then
        words=$("$program" "$command" --help 2>/dev/null | sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p')
    elif [[ $command == dump ]] && ((operand)); then
        words=$(_objro_classes "$program" "${COMP_WORDS[operand]}")
    elif [[ $command == rebuild && $3 != --folder && $3 != --objro-packages ]]; then
        words=$(apt-cache --no-generate pkgnames -- "$current" 2>/dev/null)
    elif [[ $command == run && $current != */* ]] && ((i == COMP_CWORD)); then
        mapfile -t COMPREPLY < <(compgen -c -- "$current")
        return
    else
        return
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -o bashdefault -F _objro objro
