# shellcheck shell=bash
# Installs Debian packages for the scripts that source this file.

# shellcheck disable=SC2034 # for those scripts
{
    build_packages=(g++ make cmake pkg-config libopencv-dev libtesseract-dev libleptonica-dev tesseract-ocr-eng
        libjpeg-dev libpng-dev libtiff-dev libgif-dev libopenjp2-7-dev libheif-dev libqpdf-dev liblcms2-dev zlib1g-dev
        libcli11-dev nlohmann-json3-dev opencl-c-headers libyaml-cpp-dev libicu-dev libxml2-dev libxlsxwriter-dev
        tesseract-ocr-osd)
    test_packages=(libgtest-dev libopencv-contrib-dev pocl-opencl-icd ocl-icd-opencl-dev oclgrind
        python3-numpy python3-matplotlib python3-pil fonts-dejavu-core fonts-liberation poppler-utils qpdf libtiff-tools
        python3-dev python3-venv ghostscript python3-pikepdf python3-reportlab libheif-examples cmark-gfm python3-openpyxl
        tesseract-ocr-ara tesseract-ocr-deu tesseract-ocr-heb tesseract-ocr-jpn tesseract-ocr-jpn-vert fonts-ipafont-gothic)
}

# install_packages NAME...: installs those that are missing, and says which.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt-get here, so this goes on as if the equivalents of these were installed: $*" >&2
        return
    fi
    local name missing=() as_root=()
    for name in "$@"; do
        dpkg-query -W -f '${Status}\n' "$name" 2>/dev/null | grep -q 'ok installed' || missing+=("$name")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if [ "$(id -u)" != 0 ]; then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# unpack_wheel REQUIREMENT FOLDER: puts the files of one Python package, without its dependencies, into the folder.
unpack_wheel() {
    install_packages python3-pip
    /usr/bin/python3 -m pip install --quiet --no-deps --no-compile --only-binary :all: --root-user-action ignore \
        --target "$2" "$1" >&2
}

# install_onnx_headers: Debian 12 has no ONNX Runtime, and its wheel has no headers. This takes them, and nothing else,
# from the package of Debian 13, unless the system has some.
install_onnx_headers() {
    local folder apt as_root=()
    if compgen -G '/usr/include/onnxruntime/*.h' >/dev/null || compgen -G '/usr/local/include/onnxruntime/*.h' >/dev/null ||
        ! command -v apt-get >/dev/null; then
        return
    fi
    echo "Installing the headers of ONNX Runtime in /usr/local/include/onnxruntime" >&2
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    debian_mirror >/dev/null 2>&1 || "${as_root[@]}" apt-get update -qq >&2
    folder=$(mktemp -d)
    chmod 755 "$folder"
    if private_apt "$folder" deb "" trixie >&2 && (cd "$folder" && "${apt[@]}" download libonnxruntime-dev 2>/dev/null); then
        dpkg-deb --extract "$folder"/*.deb "$folder/files"
        "${as_root[@]}" install -D --mode 644 --target-directory /usr/local/include/onnxruntime \
            "$folder"/files/usr/include/onnxruntime/*.h
    else
        echo "They could not be fetched, so the build will lack the neural engines." >&2
    fi
    rm -rf "$folder"
}

# private_apt FOLDER deb|deb-src [ARCHITECTURE [RELEASE]]: sets the array $apt to an apt-get that keeps its lists in FOLDER and
# knows of no installed package. It uses the machine's own Debian mirror, and changes nothing on the machine.
private_apt() {
    local folder=$1 architecture=${3:-$(dpkg --print-architecture)}
    mkdir -p "$folder"/{lists/partial,archives/partial}
    : >"$folder/status"
    echo "$2 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(debian_mirror) ${4:-bookworm} main" >"$folder/sources.list"
    apt=(apt-get -qq -o "Dir::Etc::SourceList=$folder/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::Cache=$folder"
        -o "Dir::State::Lists=$folder/lists" -o "Dir::State::status=$folder/status" -o Debug::NoLocking=1
        -o "APT::Architecture=$architecture" -o "APT::Architectures::=$architecture")
    "${apt[@]}" update
}

debian_mirror() {
    # shellcheck disable=SC2016 # apt-get expands it
    apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Codename: bookworm' | sed -n 1p | grep . || {
        echo "This needs Debian 12, after 'apt-get update'." >&2
        return 1
    }
}

# debian_source FOLDER PACKAGE: unpacks Debian's source of a package, unless it is there, and prints its path.
debian_source() {
    if [ ! -d "$1/$2" ]; then
        install_packages dpkg-dev
        private_apt "$1/apt" deb-src >&2
        (cd "$1" && "${apt[@]}" source "$2" >&2 && mv "$2"-*/ "$2") || return
    fi
    echo "$1/$2"
}

# build_from_source WORK_FOLDER PACKAGE OPTION...: builds Debian's source of a library with CMake, and installs it in
# WORK_FOLDER/prefix, unless an earlier run has.
build_from_source() {
    local work=$1 name=$2 folder
    shift 2
    [ ! -e "$work/$name.done" ] || return 0
    install_packages cmake ninja-build
    folder=$(debian_source "$work/src" "$name")
    cmake -S "$folder" -B "$work/$name" -G Ninja -DCMAKE_INSTALL_PREFIX="$work/prefix" -DCMAKE_INSTALL_LIBDIR:PATH=lib \
        -DBUILD_SHARED_LIBS=ON -DCMAKE_BUILD_TYPE=Release "$@"
    cmake --build "$work/$name" --parallel "$(nproc)" --target install
    touch "$work/$name.done"
}

# OpenCV's options for the three modules that the library uses. It reads and writes PNG and TIFF itself.
# shellcheck disable=SC2034 # for the scripts that source this file
small_opencv=("-DBUILD_LIST=core,imgproc,imgcodecs" -DBUILD_{opencv_apps,opencv_highgui,TESTS,PERF_TESTS,ZLIB,JAVA}"=OFF"
    -DWITH_{IPP,ITT,ADE,FFMPEG,GSTREAMER,GTK,1394,VTK,VA,VA_INTEL,DIRECTX,QUIRC,PROTOBUF,LAPACK,EIGEN}"=OFF"
    -DWITH_{OPENEXR,JASPER,PNG,TIFF}"=OFF")
