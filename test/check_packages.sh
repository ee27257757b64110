#!/usr/bin/env bash
# Makes the Debian packages of a build, installs them in a fresh Debian 12, and uses them there. Then it builds an
# outside project that takes the last commit with FetchContent. It needs root. Usage: check_packages.sh BUILD_FOLDER
# shellcheck source=test/common.sh
source "$(dirname "$0")/common.sh"

install_packages debootstrap dpkg-dev file git
system=$scratch/system
inside() {
    # shellcheck disable=SC2016 # the inner shell expands them
    unshare --mount sh -c 'mount -t proc proc "$0/proc" && exec chroot "$0" "$@"' "$system" \
        env -i -C /tmp PATH=/usr/sbin:/usr/bin:/sbin:/bin http_proxy="${http_proxy:-}" DEBIAN_FRONTEND=noninteractive "$@"
}

debootstrap --variant=minbase bookworm "$system" "$(debian_mirror)" >"$scratch/debootstrap.log"
cp /etc/hosts /etc/resolv.conf "$system/etc"
expect 0 cpack -G DEB --config "$1/CPackConfig.cmake" -B "$scratch/packages"
cp -r "$scratch"/packages/*.deb "$root/test/consumer" "$root/samples/data/page.jpg" "$system/tmp"
expect 0 inside apt-get update

# The program's own dependencies must be enough.
expect 0 inside sh -c 'apt-get install -y --no-install-recommends ./libopencv-nick3_*.deb ./opencv-nick_*.deb'
expect 0 inside nick binarize page.jpg -o page.bmp
expect 0 inside nick binarize page.jpg -o page.pdf
expect 0 inside nick ocr page.pdf page.bmp
[ "$(grep -c "$(head -n 1 "$root/samples/data/page.txt")" "$scratch/out")" = 2 ] || fail "the pages were not read"

expect 0 inside sh -c 'apt-get install -y --no-install-recommends ./libopencv-nick-dev_*.deb g++ cmake make pkg-config'
expect 0 inside sh -c 'cmake -S consumer -B build && cmake --build build && build/my_program'
printed out '^ink pixels: 100$'
# shellcheck disable=SC2016 # the inner shell expands it
expect 0 inside sh -c 'c++ consumer/consumer.cpp $(pkg-config --cflags --libs opencv_nick) && ./a.out && ldd a.out'
printed out 'libopencv_nick_core\.so\.3 '

git init --quiet --bare --initial-branch=main "$scratch/nick.git"
git -C "$scratch/nick.git" fetch --quiet "$root" HEAD:main
expect 0 cmake -S "$root/test/consumer" -B "$scratch/fetched" -DNICK_URL="file://$scratch/nick.git"
expect 0 cmake --build "$scratch/fetched" --parallel "$(nproc)"
! grep -E 'opencv_(test|perf)_nick|example_nick|target nick$' "$scratch/out" || fail "more than the library was built"
expect 0 "$scratch/fetched/my_program"
printed out '^ink pixels: 100$'
echo "The packages and FetchContent work."
