#!/usr/bin/env bash
# mpirun.sh RANKS PROGRAM [ARGUMENT...]
# Starts a test on this machine alone, through shared memory, however few cores there are.
set -euo pipefail

export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo
# Containers seldom let one process read another's memory.
export OMPI_MCA_btl_vader_single_copy_mechanism=none
export OMPI_MCA_mpi_yield_when_idle=1

# Open MPI wants an ordinary user, who must be able to read the build folder.
as_user=()
if ((EUID == 0)); then
  as_user=(setpriv --reuid=nobody --regid=nogroup --clear-groups
    env -u STOCKADE_CACHE_DIR -u XDG_RUNTIME_DIR HOME=/nonexistent TMPDIR=/tmp)
fi
exec "${as_user[@]}" "${MPIEXEC:-mpirun}" --oversubscribe --bind-to none -n "$@"
