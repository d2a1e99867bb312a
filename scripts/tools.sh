# shellcheck shell=bash
# For scripts/run and scripts/test. It defines `provide LIST…`, which installs what is missing, and `with_tools
# COMMAND…`, which runs a command with it at hand. They use apt if there is one. Otherwise, or with
# IKLAB_PACKAGES=conda, they keep the conda-forge packages of environment.yml in build/conda.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
route=${IKLAB_PACKAGES:-$(command -v apt-get >/dev/null && echo apt || echo conda)}

# A build folder remembers its compiler and its libraries, so it cannot serve both routes.
if [[ -d $root/build/conda && -z ${IKLAB_PACKAGES:-} ]]; then
  route=conda
elif [[ -f $root/build/CMakeCache.txt && $route != $([[ -d $root/build/conda ]] && echo conda || echo apt) ]]; then
  echo "build/ was not made with IKLAB_PACKAGES=$route. Remove it, and run this again." >&2
  exit 1
fi

if [[ $route == apt ]]; then
  provide() { "$root/scripts/packages" "$@"; }
  with_tools() { "$@"; }
elif [[ $route != conda ]]; then
  echo "IKLAB_PACKAGES is apt or conda, not \"$route\"." >&2
  exit 1
elif mamba=$(command -v "${MAMBA_EXE:-micromamba}"); then
  provide() {
    cmp -s "$root/environment.yml" "$root/build/conda/environment.yml" && return
    echo "iklab will now put a compiler and its libraries from conda-forge into build/conda, about 1.5 GB." >&2
    "$mamba" create --yes --quiet --override-channels --channel conda-forge --prefix "$root/build/conda" \
      --file "$root/environment.yml" </dev/null >&2
    cp "$root/environment.yml" "$root/build/conda/"
  }
  # CMake must look there first, or it would pair the system's headers with conda-forge's libraries.
  with_tools() { CMAKE_PREFIX_PATH=$root/build/conda "$mamba" run --prefix "$root/build/conda" "$@"; }
else
  echo "Without apt, iklab needs micromamba to install its libraries. On macOS: brew install micromamba" >&2
  exit 1
fi
