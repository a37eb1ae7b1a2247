#!/usr/bin/env bash
# mpirun.sh RANKS PROGRAM [ARGUMENT...]
# Starts a test on this machine alone, through shared memory, however few cores there are.
set -euo pipefail

export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo
# Containers seldom let one process read another's memory.
export OMPI_MCA_btl_vader_single_copy_mechanism=none
export OMPI_MCA_mpi_yield_when_idle=1

ranks=$1 program=$2 as_user=()
shift 2

# Open MPI wants an ordinary user, who may not be able to read root's build folder. So root runs a
# copy of the program and of the libraries beside it.
if ((EUID == 0)); then
  copy=$(mktemp -d -p /tmp)
  trap 'rm -rf "$copy"' EXIT
  mkdir "$copy/bin"
  cp "$program" "$copy/bin"
  cp -a "$(dirname "$program")/../lib" "$copy"
  chmod -R a+rX "$copy"
  program=$copy/bin/$(basename "$program")
  cd "$copy"
  as_user=(setpriv --reuid=nobody --regid=nogroup --clear-groups
    env -u STOCKADE_CACHE_DIR -u XDG_RUNTIME_DIR HOME=/nonexistent TMPDIR=/tmp)
fi
"${as_user[@]}" "${MPIEXEC:-mpirun}" --oversubscribe --bind-to none -n "$ranks" "$program" "$@"
