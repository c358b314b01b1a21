# shellcheck shell=bash
# Sourced by ./run, ./test and .ci/run: installs what is missing, and builds. All that it prints
# goes to standard error.
#
#   WARPLIFE_CONDA=1 or 0    take everything from conda-forge, or never do
#   WARPLIFE_CUDA_ARCH=89    build for this GPU architecture, and not for this machine's cards

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
build=$root/build
conda_prefix=${XDG_CACHE_HOME:-$HOME/.cache}/warplife/conda

build_packages=(g++ cmake ninja-build pkg-config libglfw3-dev libgl-dev python3-glad libimgui-dev
  libstb-dev libglm-dev libhwy-dev libcli11-dev nlohmann-json3-dev libfmt-dev zlib1g-dev libpng-dev
  libgif-dev libarchive-dev libfontconfig-dev libgmp-dev libssl-dev fonts-inter
  fonts-jetbrains-mono libgl1-mesa-dri)
test_packages=(libgtest-dev libgmock-dev libboost-context-dev golly xvfb xdotool xclip
  x11-xserver-utils x11-xkb-utils openbox wmctrl weston wl-clipboard shared-mime-info libglib2.0-bin)

say() { echo "warplife: $*" >&2; }
fail() { say "$@" && exit 1; }
have() { command -v "$1" >/dev/null; }

conda_program() {
  local name
  for name in micromamba mamba conda; do
    have "$name" && echo "$name" && return
  done
  # An interactive shell has these as functions, and leaves their paths behind.
  [[ -x ${MAMBA_EXE:-${CONDA_EXE:-}} ]] && echo "${MAMBA_EXE:-$CONDA_EXE}"
}

has_recent_nvcc() {
  local banner
  banner=$(PATH=$PATH:/usr/local/cuda/bin:/opt/cuda/bin "${CUDACXX:-nvcc}" --version 2>/dev/null)
  [[ $banner =~ release\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 12))
}

has_nvidia_driver() { [[ -e /proc/driver/nvidia/version ]] || have nvidia-smi; }

missing_packages() {
  local installed package
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || echo "$package"
  done
}

apt_can_serve() {
  have apt-get || return 1
  ! has_nvidia_driver || has_recent_nvcc || return 1
  ((EUID == 0)) || have sudo || [[ -z $(missing_packages "$@") ]]
}

wants_conda() {
  if [[ -n ${WARPLIFE_CONDA:-} ]]; then
    [[ $WARPLIFE_CONDA != 0 ]]
  else
    [[ -e $build/uses-conda ]] || { ! apt_can_serve "$@" && conda_program >/dev/null; }
  fi
}

install_with_apt() {
  local missing as_root=()
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0
  say "installing ${missing[*]}"
  if ((EUID != 0)); then
    have sudo || fail "that takes root. Without it, install micromamba and try again."
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

install_with_conda() {
  conda=$(conda_program) || fail "conda-forge's packages need micromamba, mamba or conda."
  cmp -s "$root/environment.yml" "$conda_prefix/environment.yml" && return
  say "installing the packages of environment.yml in $conda_prefix"
  rm -rf "$conda_prefix"
  # Given the file itself, some versions of conda take its "nodefaults" for a channel to fetch.
  local packages
  mapfile -t packages < <(sed -n '/^dependencies:/,$ s/^  - //p' "$root/environment.yml")
  "$conda" create --yes --prefix "$conda_prefix" --override-channels --channel conda-forge \
    "${packages[@]}"
  cp "$root/environment.yml" "$conda_prefix/"
}

# Installs these packages, or conda-forge's set, and sets `tools` to the prefix of a build command.
install_packages() {
  local source=system
  tools=()
  if wants_conda "$@"; then
    source=conda
    install_with_conda
    tools=("$conda" run --prefix "$conda_prefix")
    [[ $(basename "$conda") != conda ]] || tools+=(--no-capture-output)
  elif have apt-get; then
    install_with_apt "$@"
  elif [[ ! -e $build/build.ninja ]]; then
    say "there is no apt, micromamba, mamba or conda; trying the libraries that are installed"
  fi
  # CMake cannot change compilers within one build folder.
  if [[ -e $build/uses-conda && $source == system || ! -e $build/uses-conda && $source == conda ]]; then
    rm -rf "$build"
  fi
  mkdir -p "$build"
  [[ $source == system ]] || touch "$build/uses-conda"
} >&2 </dev/null

# build_target TARGET [-DNAME=VALUE]...: configures only if the cache lacks one of the values.
build_target() {
  local target=$1 setting stale=
  shift
  [[ -z ${WARPLIFE_CUDA_ARCH:-} ]] || set -- "$@" "-DWARPLIFE_CUDA_ARCH=$WARPLIFE_CUDA_ARCH"
  [[ -e $build/build.ninja ]] || stale=yes
  for setting in "$@"; do
    setting=${setting#-D}
    grep -qsx "${setting%%=*}:[A-Z]*=${setting#*=}" "$build/CMakeCache.txt" || stale=yes
  done
  # A CUDA Toolkit that was installed after the first build.
  ! has_recent_nvcc || grep -qs '^CMAKE_CUDA_COMPILER:' "$build/CMakeCache.txt" || stale=yes
  [[ -z $stale ]] || "${tools[@]}" cmake -S "$root" --preset default "$@"
  "${tools[@]}" cmake --build "$build" --target "$target" --parallel "$(nproc)"
} >&2 </dev/null
