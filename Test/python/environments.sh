# shellcheck shell=bash
# The virtual environments of the Python tests, which are made in $build on first use. Source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export PIP_DISABLE_PIP_VERSION_CHECK=1 OMP_WAIT_POLICY=passive

# environment NAME PACKAGE...: prints the path of its Python.
environment() {
    local folder=$build/$1
    if [[ $(cat "$folder/packages" 2>/dev/null) != "${*:2}" ]]; then
        echo "Installing with pip, in $folder: ${*:2}" >&2
        python3 -m venv --clear "$folder"
        "$folder/bin/pip" install --quiet --no-compile "${@:2}" >&2 || return
        echo "${*:2}" >"$folder/packages"
    fi
    echo "$folder/bin/python"
}

# Each prints a Python whose binding is for that version of SuiteSparse:GraphBLAS.
python_9() {
    echo "${PYTHON_9:-$(environment python-9 python-graphblas==2025.2.0 suitesparse-graphblas==9.4.5.0 \
        numpy==2.4.6 numba==0.68.1 'pandas<3' scipy==1.17.1 networkx pytest==9.2.0)}"
}

python_10() {
    echo "${PYTHON_10:-$(environment python-10 suitesparse-graphblas==10.5.1.1 pytest==9.2.0)}"
}

# Moves to an empty folder outside the checkout, which is removed at the end.
enter_scratch() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    cd "$scratch" || exit
}
