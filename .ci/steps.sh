# shellcheck shell=bash
# For `check` and `run`: runs each step, and at the end lists what each took.

times=$(mktemp)

# step COMMAND...
step() (
    echo "==== $*"
    TIMEFORMAT=$'%0R\t%0U\t%0S\t'"$*"
    # Only the timing goes to the file; the command keeps its own standard error.
    { time "$@" 2>&3 3>&-; } 3>&2 2>>"$times" || { echo "==== failed: $*" >&2 && exit 1; }
)

summarise() {
    printf '\nwall\tuser\tsystem\t(seconds)\n'
    cat "$times"
    printf '%d\t\t\tin all\n' "$SECONDS"
    rm "$times"
}
trap summarise EXIT
