# shellcheck shell=bash
_tickyard() {
    local line=${COMP_LINE:0:COMP_POINT} word
    COMPREPLY=()
    while read -r word; do
        if [[ $word == / ]]; then
            compopt -o filenames 2>/dev/null
            mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2")
        else
            COMPREPLY+=("$word")
        fi
    done < <("${1/#\~/$HOME}" complete --line " ${line#* }" 2>/dev/null)
}
complete -F _tickyard tickyard
