function __tickyard_complete
    for word in (tickyard complete --line (string replace -r '^\S+' '' -- (commandline -cp)) 2>/dev/null)
        if test $word = /
            __fish_complete_path (commandline -ct)
        else
            echo $word
        end
    end
end
complete -c tickyard -f -a '(__tickyard_complete)'
