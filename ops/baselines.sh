#!/usr/bin/env bash
# `check` gates the built-in composers on evals/baselines; `write` makes those files anew.
# Both leave their runs in CUE_LEDGER_DB, or in a temporary ledger when that is unset.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CUE_LEDGER_DB=${CUE_LEDGER_DB:-$scratch/ledger.db}

mkdir -p evals/baselines
for pair in {surface,accumulation,multiplicative,chain,reader}@confusers-v{1,2} \
  reader@{dev,public,holdings,validation,validation-v2}; do
  composer=${pair%@*} suite=${pair#*@} role=() leeway=()
  [[ $suite = validation* ]] && role=(--role heldout)
  [ "$composer" = surface ] && leeway=(--no-new-wrongs) # it is there to be wrong
  cue-ledger run "$suite" --composer "$composer" "${role[@]}" >/dev/null || [ $? = 1 ]
  file=evals/baselines/$composer.$suite.json
  case ${1:-} in
    write) cue-ledger baseline export "$pair" --output "$file" ;;
    check) cue-ledger gate "$pair" --baseline "$file" "${leeway[@]}" ;;
    *) echo "usage: $0 check|write" >&2; exit 2 ;;
  esac
done
