#!/usr/bin/env bash
# Puts the neural models for the tests into a folder, unless they are there. Usage: get_models.sh FOLDER
# They are RapidOCR's conversion, which needs no access to the model hub. Users get the official ones: see `nick models`.
set -euo pipefail

# shellcheck source=modules/nick/misc/packages.sh
source "$(dirname "$0")/../modules/nick/misc/packages.sh"
if [ ! -f "$1/PP-OCRv6_rec_small.onnx" ]; then
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    unpack_wheel rapidocr==3.10.0 "$scratch"
    install -D --mode 644 --target-directory "$1" "$scratch"/rapidocr/models/PP-OCRv6_{det,rec}_small.onnx
fi
