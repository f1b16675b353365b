#compdef tickyard
local -a found=(${(f)"$(${~words[1]} complete --line " ${words[2,CURRENT]}" 2>/dev/null)"})
compset -P '--[^=]#='
compadd -- ${found:#/}
if (( ${found[(Ie)/]} )); then
    _files
fi
(( compstate[nmatches] ))
