#!/usr/bin/env bash
# Runs the package test named by $1. CMakeLists.txt sets the variables in capitals.
set -euo pipefail
unset LD_LIBRARY_PATH

prefix=$WORK/prefix
sample=$SOURCE/clients/samples/tone.c
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig

fail() {
  echo "$1" >&2
  exit 1
}

configure_consumer() {
  cmake -S "$SOURCE/clients/tests/package/consumer" -B consumer -DSAMPLE="$sample" \
    -DSTOCKADE_PLATFORM="$PLATFORM" "$@"
}

# Everything else tests this copy, which lies where the build could not have foreseen.
test_unpack() {
  cpack --config "$BUILD/CPackConfig.cmake" -G TGZ -B .
  rm -rf "$prefix" && mkdir "$prefix"
  tar -xzf stockade-*.tar.gz --strip-components=1 -C "$prefix"
  if grep -rIlF -e "$SOURCE/" -e "$BUILD/" "$prefix"; then fail "these files name the build"; fi
  [[ ! -e $prefix/include/hip && ! -e $prefix/lib/cmake/hip ]] || fail "a real ROCm could be hidden"
}

test_deb() {
  command -v dpkg-deb || exit 77
  cpack --config "$BUILD/CPackConfig.cmake" -G DEB -B .
  dpkg-deb --extract stockade-*.deb root
  diff -r --no-dereference "$prefix" root/opt/stockade
}

declared() {
  cat "$@" | tr '\n' ' ' | grep -oP 'FFT_EXPORT[\s\w*]+\s\K(rocfft_|hipfft|stockade_)\w+(?=\()' | sort
}

exported() {
  nm --dynamic --defined-only --format=just-symbols "$1" | sort
}

test_exports() {
  diff <(declared "$prefix"/include/{rocfft,hipfft,stockade}/*.h) <(exported "$prefix/lib/librocfft.so.0")
  diff <(declared "$prefix"/include/{hipfft/*,stockade/*_hipfft}.h) <(exported "$prefix/lib/libhipfft.so.0")
  diff <("$CC" -E "$prefix/include/hipfft/hipfftw.h" | grep -oP '\bfftwf?_\w+(?=\(|\[\];)' | sort) \
    <(exported "$prefix/lib/libhipfftw.so.0" | grep ^fftw)
  readelf --dynamic "$prefix/lib/libhipfftw.so" | grep -F "soname: [libhipfftw.so.0]"
  for name in rocfft hipfft; do
    readelf --dynamic "$prefix/$name/lib/lib$name.so" | grep -F "soname: [lib$name.so.0]"
  done
  # libhipfft only translates, so it holds nothing of the engine.
  nm --demangle "$prefix/lib/librocfft.so.0" >rocfft.symbols
  nm --demangle "$prefix/lib/libhipfft.so.0" >hipfft.symbols
  for name in plan_tree kernel_code Tuning; do
    grep -q "stockade::$name" rocfft.symbols
    [[ $(grep -c "stockade::$name" hipfft.symbols) == 0 ]]
  done
}

# Twice, to test the include guard; and with the oldest standards that HIP itself accepts.
compile_alone() {
  local header=$1
  shift
  printf '#include "%s"\n#include "%s"\nint main(void) { return 0; }\n' "$header" "$header" >main.c
  "$CC" -x c -std=c99 -Wall -Wextra -Werror -fsyntax-only "$@" main.c
  "$CXX" -x c++ -std=c++11 -Wall -Wextra -Werror -fsyntax-only "$@" main.c
}

test_headers() {
  read -ra flags < <(pkg-config --cflags hipfft)
  shopt -s nullglob
  for header in "$prefix"/include/{,*/}*.h "$prefix"/{rocfft,hipfft}/include/???fft.h \
    "$prefix"/lib/stockade/include/hip/{hip,library}_*.h; do
    compile_alone "$header" -pedantic "${flags[@]}"
  done
  # rocfft.h needs no HIP header.
  if "$CC" -M "$prefix/include/rocfft/rocfft.h" | grep /hip/; then fail "rocfft.h includes HIP"; fi
}

# librocfft exports the hipfft functions too, so the one program links with either.
test_pkg_config() {
  for name in rocfft hipfft; do
    read -ra flags < <(pkg-config --cflags --libs "$name")
    "$CC" -std=c99 "$sample" "${flags[@]}" -lm -o "with_$name"
  done
  ./with_rocfft
  ./with_hipfft
}

# agree_with_fftw <tolerance> <command that compiles a program>...
agree_with_fftw() {
  read -ra flags < <(pkg-config --libs hipfftw)
  "${@:2}" "${flags[@]}" -o with_hipfftw
  "${@:2}" -lfftw3_threads -lfftw3f_threads -lfftw3 -lfftw3f -o with_fftw
  ./with_fftw >expected
  STOCKADE_KERNELS=generic ./with_hipfftw >actual
  paste expected actual | awk -v most="$1" '
    NF != 2 || $2 ~ /[nN]/ || ($1 - $2)^2 > most^2 { print "line " NR ": " $0; wrong = 1 }
    END { exit wrong || NR < 1000 }'
}

# The sample is skipped if there is no device.
require_device() {
  read -ra flags < <(pkg-config --cflags --libs hipfft)
  "$CC" "$sample" "${flags[@]}" -lm -o sample
  STOCKADE_KERNELS=generic ./sample
}

test_fftw_from_c() {
  require_device
  agree_with_fftw 1e-13 "$CC" -std=c99 -Wall -Wextra -Werror "$SOURCE/clients/tests/package/fftw_program.c"
  agree_with_fftw 5e-5 "$CC" -std=c99 -DSINGLE "$SOURCE/clients/tests/package/fftw_program.c"
}

test_fftw_from_fortran() {
  command -v gfortran || exit 77
  require_device
  agree_with_fftw 1e-12 gfortran -I"$(pkg-config --variable=includedir fftw3)" \
    "$SOURCE/clients/tests/package/fftw_program.f90"
}

# Both builds come before the runs, which are skipped if there is no device.
test_fortran() {
  command -v gfortran || exit 77
  local project=$SOURCE/clients/tests/package/fortran programs=(./tone)
  read -ra flags < <(pkg-config --libs hipfft)
  gfortran -Wall -Werror "$project/tone.f90" "${flags[@]}" -o tone
  if [[ $PLATFORM != amd ]]; then # ROCm's hip package fails without C++
    cmake -S "$project" -B build -DCMAKE_PREFIX_PATH="$prefix"
    cmake --build build
    programs+=(build/tone)
  fi
  for program in "${programs[@]}"; do STOCKADE_KERNELS=generic "$program"; done
}

# A program that reads no header, such as one in Fortran, finds every function that C does.
test_hip_symbols() {
  [[ $PLATFORM != amd ]] || exit 77
  grep -oP '^STOCKADE_HIP_API [^(]* \Khip\w+(?=\()' \
    "$prefix/lib/stockade/include/hip/runtime_functions.h" >names
  grep -x hipEventCreate names
  { sed 's/.*/void &(void);/' names && echo 'int main(void) {' && sed 's/$/();/' names && echo '}'; } >main.c
  read -ra flags < <(pkg-config --libs hipfft)
  "$CC" main.c "${flags[@]}"
}

build_rocm_project() {
  cmake -S "$SOURCE/clients/tests/package/$1" -B build --toolchain "$prefix/lib/stockade/toolchain.cmake"
  cmake --build build
}

test_hip_module() {
  [[ $PLATFORM != amd ]] || exit 77
  build_rocm_project hip_module
  build/program
  [[ $PLATFORM == nvidia ]] || return 0
  read -ra flags < <(pkg-config --cflags hipfft)
  "$NVCC" -x cu -cuda -Werror all-warnings -D__HIP_PLATFORM_AMD__ "${flags[@]}" \
    "$SOURCE/clients/tests/package/hip_module/main.cpp" -o main.ii
}

test_hip_language() {
  [[ $PLATFORM == nvidia ]] || exit 77
  printf '%s\n' 'cmake version 3.28' "$(cmake --version | head -1)" | sort --version-sort --check || exit 77
  build_rocm_project hip_language
  STOCKADE_KERNELS=generic build/tone
}

# The command in the manual turns a program that compiles with cuFFT into one that does with us.
test_renamed_cufft() {
  [[ $PLATFORM == nvidia ]] || exit 77
  read -ra flags < <(pkg-config --cflags hipfft)
  cp "$SOURCE/clients/tests/package/cufft_program.c" program.cu
  sed -n '/^sed -E -i/,/program.cu$/p' "$SOURCE/docs/migrating.md" >rename.sh
  "$CXX" -x c++ -Wall -Werror -fsyntax-only "${flags[@]}" program.cu
  bash rename.sh
  if grep -E 'cufft|CUFFT' program.cu; then fail "these names are still cuFFT's"; fi
  "$CXX" -x c++ -Wall -Werror -fsyntax-only "${flags[@]}" program.cu
}

test_nvcc() {
  [[ $PLATFORM == nvidia ]] || exit 77
  read -ra flags < <(pkg-config --cflags --libs hipfft)
  echo '#include <hipfft/hipfft.h>
    int main() { int version; return hipfftGetVersion(&version); }' >version.cu
  "$NVCC" version.cu "${flags[@]}" -o version
  ./version
}

test_find_package() {
  configure_consumer -DCMAKE_PREFIX_PATH="$prefix"
  cmake --build consumer
  rm -r consumer
  configure_consumer -DCMAKE_PREFIX_PATH="$prefix/hipfft" # the older, per-library prefix
  cmake --build consumer
  consumer/with_hipfftw
  consumer/with_rocfft
  consumer/with_hipfft
}

# Mixing our libraries with another HIP runtime would crash, so configuring must say so.
test_other_hip() {
  [[ $PLATFORM != amd ]] || exit 77
  touch hip-config.cmake
  if configure_consumer -DCMAKE_PREFIX_PATH="$prefix" -Dhip_DIR="$PWD" 2>log; then
    fail "another hip package was accepted"
  fi
  grep "needs its own hip package" log
}

test_bench() {
  ((WITH_BENCH)) || exit 77
  ldd "$prefix/bin/rocfft-bench" | grep -F "librocfft.so.0 => $prefix/"
  "$prefix/bin/rocfft-bench" --version
}

expect_status() {
  local status=0
  "${@:2}" || status=$?
  ((status == $1)) || fail "${*:2}: status $status, not $1"
}

test_tools() {
  ((WITH_BENCH)) || exit 77
  local tool tools=("$prefix"/bin/{rocfft-bench,stockade-precompile,stockade-tune})
  tools+=("$BUILD/bin/stockade-planning-bench")
  if command -v python3; then tools+=("$prefix/bin/rocfft-bench-plot"); fi
  echo 'raise ImportError' >matplotlib.py
  export PYTHONPATH=$PWD
  for tool in "${tools[@]}"; do
    "$tool" --help | grep -iF usage
    "$tool" --version | grep -E '^version .*stockade-[0-9]'
    expect_status 2 "$tool" --no-such-flag
  done
}

test_plot() {
  ((WITH_BENCH)) && python3 -c 'import matplotlib' || exit 77
  printf '%s\n' family,copy_ms,stockade_ms,peer,speedup a,1,2,, a,1,8,, >alone.csv
  "$prefix/bin/rocfft-bench-plot" alone.csv alone.svg
  grep -F "in copies" alone.svg && grep -F 4.00 alone.svg
}

# The packaged librocfft stands in for AMD's.
test_report() {
  ((WITH_BENCH)) || exit 77
  require_device
  echo 'batch=4 64 r2c' >suite
  mkdir build && ln -s "$BUILD"/{bin,CMakeCache.txt} build
  echo "add_test(Sample \"$PWD/sample\")" >build/CTestTestfile.cmake
  STOCKADE_KERNELS=generic "$SOURCE/clients/report.sh" build --suite suite \
    --peer "$prefix/lib/librocfft.so.0" | tee report
  grep -e --arch report && grep '100% tests passed' report && grep 'rocFFT ms' report
  grep -E 'batch=4( +[0-9.]+){4}$' report
}

test_fetch_content_configures() {
  git init --quiet --initial-branch=main stockade
  cp -r "$SOURCE"/{CMakeLists.txt,LICENSE,cmake,include,kernels,library} stockade
  git -C stockade add --all
  git -C stockade -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false \
    commit --quiet --message=Stockade
  configure_consumer -DSTOCKADE_URL="file://$PWD/stockade" -DSTOCKADE_WERROR="$WERROR" \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DSTOCKADE_ARCHITECTURES=
}

test_fetch_content() {
  test_fetch_content_configures
  cmake --build consumer
  consumer/with_hipfftw
  consumer/with_rocfft
  consumer/with_hipfft
}

rm -rf "${WORK:?}/$1"
mkdir -p "$WORK/$1"
cd "$WORK/$1"
"test_$1"
