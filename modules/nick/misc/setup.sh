#!/usr/bin/env bash
# Installs the Debian packages that building the library, the program and the Python package needs.
set -euo pipefail

# shellcheck source=modules/nick/misc/packages.sh
source "$(dirname "$0")/packages.sh"
install_packages "${build_packages[@]}" python3-dev python3-venv git poppler-utils
install_onnx_headers
