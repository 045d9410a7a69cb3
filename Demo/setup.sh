# shellcheck shell=bash
# The set-up that Demo/run, Test/run and .ci/run share. Source it; all its output goes to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${DIOID_BUILD:-$root/build}
missing=()

# need PACKAGE COMMAND...: the Debian or Ubuntu package is wanted unless the command succeeds.
need() {
    "${@:2}" >/dev/null 2>&1 || missing+=("$1")
}

# Installs what `need` found missing. With nothing missing it touches neither apt nor the network.
install_missing() {
    ((${#missing[@]})) || return 0
    local as_root=(env)
    ((EUID == 0)) || as_root=(sudo env)
    if ! command -v apt-get >/dev/null || ! command -v "${as_root[0]}" >/dev/null; then
        echo "Cannot install packages here. Please install these, or their like: ${missing[*]}" >&2
        return 1
    fi
    echo "Installing with apt-get: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2 || echo "Going on with the package lists at hand." >&2
    "${as_root[@]}" DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2 || return
    missing=()
}

# Also installs whatever else the caller has said it needs.
install_for_build() {
    need build-essential c++ --version
    need cmake cmake --version
    need ninja-build ninja --version
    need pkg-config pkg-config --version
    need libarchive-dev pkg-config --exists libarchive
    need liblz4-dev pkg-config --exists liblz4
    need libzstd-dev pkg-config --exists libzstd
    need zlib1g-dev pkg-config --exists zlib
    install_missing
}

# configure_dioid [CMAKE OPTIONS]. The tests are left out until their framework is installed.
configure_dioid() {
    local options=(-DDIOID_TESTS=OFF)
    pkg-config --exists criterion && options=(-DDIOID_TESTS=ON)
    [[ -e $build/CMakeCache.txt ]] || options+=(-G Ninja)
    cmake -S "$root" -B "$build" --log-level=WARNING "${options[@]}" "$@" >&2
}

# build_dioid [TARGETS] leaves programs in $build/bin.
build_dioid() {
    [[ -e $build/cmake_install.cmake ]] || configure_dioid || return
    cmake --build "$build" --parallel "$(nproc)" --target "${@:-all}" >&2
}
