# Bash completion for grindview-cli
# shellcheck shell=bash disable=SC2034

_grindview_cli () {
  local cur prev words cword split choices
  _init_completion -s || return

  local command=${words[1]}
  local common='--help --my-code --hide='
  local metrics='total-bytes total-blocks peak-bytes peak-blocks exit-bytes exit-blocks
                 read-bytes written-bytes heap-bytes Ir'

  if ((cword == 1)); then
    choices='summary table diff export --help --version'
  else
    case $command,$prev in
      table,--view) choices='sites functions bottom-up top-down' ;;
      export,--view) choices='graph flame timeline callgrind' ;;
      *,--format) choices='text json csv markdown' ;;
      *,--sort) choices=$metrics ;;
      *,--fail-above) choices=$(compgen -W "$metrics" -S =) ;;
      *,--hide | *,--limit | *,--min-cost | *,--preset | *,--search | *,--snapshot) return ;;
      *)
        case $command,$cur in
          summary,-*) choices="$common --format=" ;;
          table,-*) choices="$common --format= --view= --sort= --limit= --snapshot= --preset= --search=" ;;
          diff,-*) choices="$common --format= --fail-above=" ;;
          export,-*) choices="$common --view= --min-cost= --output=" ;;
          *) _filedir; return ;;
        esac
        ;;
    esac
  fi

  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$cur")
  [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace
}

complete -F _grindview_cli grindview-cli
