# shellcheck shell=bash
# shellcheck disable=SC2154 # tests/run sets `scratch`.
# The part `api` of tests/run: a program that was written against a release must still work.

release=0.1.0
release_commit=399aa973c63ecb1f37edcac7f6cbd18a43cb7f25
semver_checks_version=0.51.0
stable_crates=(spm-engine spm-firmware spm-geo)

has_release() {
    git cat-file -e "$release_commit^{commit}" 2>/dev/null
}

# Builds the tool that `check_api` would otherwise have to wait for.
prepare_api() {
    if has_release; then need_semver_checks; fi
}

check_api() {
    compare_header
    run_released_c
    if has_release; then
        compare_rust
    else
        skipped+=("the comparison of the Rust API with $release, since this clone lacks commit $release_commit")
    fi
}

compare_header() {
    local header compiler
    for header in tests/api/*/spm.h; do
        python3 tests/api/header.py <"$header" >"$scratch/header.c"
        for compiler in cc "arm-none-eabi-gcc -ffreestanding"; do
            $compiler -std=c11 -Werror -fsyntax-only -I engine/c/include "$scratch/header.c"
        done
        say "spm.h has all that $header has"
    done
}

# The release's test of every call and its example, with its own header and today's library.
run_released_c() (
    local released=$PWD/tests/api/$release library program own peer digest
    library=$(engine/c/build)
    mkdir "$scratch/c"
    cd "$scratch/c" || exit
    for program in api node; do
        cc -std=c99 "$released/$program.c" "$library" -o "$program"
    done
    "$SPM" build "$released/lone.toml" -o lone.spmx >/dev/null
    ./api lone.spmx

    "$SPM" keygen >/dev/null
    "$SPM" build platoon --link lan -o lan.spmx >/dev/null
    read -r own peer <<<"$(free_udp_ports)"
    timeout 90 ./node lan.spmx exercise.key A12 "$own" "$peer" >c.json 2>c.log &
    digest=$(timeout 90 "$SPM" node lan.spmx --key exercise.key --as A11 --json --start now --keepers A12 \
        --duration 8s --linger 3s --radio "udp://127.0.0.1:$peer?peers=127.0.0.1:$own" 2>spm.log </dev/null |
        json_field digest) || fail "the Rust node did not end its run: $(cat spm.log c.log)"
    wait $! || fail "the C example of $release did not end its run: $(cat c.log)"
    [[ $(json_field digest <c.json) == "$digest" ]] || fail "the C example of $release ended on another digest"
    grep -q "is confirmed" c.log || fail "the shot of the C example of $release was not confirmed"
    say "the C programs of $release run on today's library"
)

free_udp_ports() {
    python3 -c 'import socket
both = [socket.socket(type=socket.SOCK_DGRAM) for _ in range(2)]
print(*(it.bind(("127.0.0.1", 0)) or it.getsockname()[1] for it in both))'
}

compare_rust() {
    local crate work old=$scratch/released
    work=$(realpath -m "${CARGO_TARGET_DIR:-target}/api")
    need_semver_checks
    mkdir "$old"
    git archive "$release_commit" | tar -xm -C "$old"
    # The tool takes an item that another crate now defines for one that is gone, so these are
    # hidden from it. vehicle-fw/firmware/tests/released.rs holds them to the release instead.
    sed -Ei.whole 's/^pub (mod provision;|struct (Boresight|Mount|Tilt) )/#[doc(hidden)] &/' \
        "$old"/vehicle-fw/firmware/src/{lib,sensors/mod}.rs
    describe_api "$old" "$work" "$scratch/old"
    describe_api . "$work" "$scratch/new"
    for crate in "${stable_crates[@]//-/_}"; do
        # Left to the versions, it would allow any break from 0.1 to 0.2.
        cargo-semver-checks semver-checks --release-type minor \
            --baseline-rustdoc "$scratch/old/$crate.json" --current-rustdoc "$scratch/new/$crate.json"
    done
}

# describe_api WORKSPACE TARGET_DIR OUT
# The tool can do this itself, but builds every dependency again for each crate and each release.
describe_api() {
    local options=(--locked --quiet --manifest-path "$1/Cargo.toml" --target-dir "$2"
        "${stable_crates[@]/#/--package=}")
    # Cargo would take what it has built of the other release's crates for these.
    cargo clean "${options[@]}"
    rm -rf "$2/doc"
    # Only rustdoc's JSON is unstable.
    RUSTC_BOOTSTRAP=1 RUSTDOCFLAGS="-Z unstable-options --output-format json --cap-lints allow \
        --document-private-items --document-hidden-items" \
        cargo doc "${options[@]}" --lib --no-deps --features spm-firmware/defmt
    mv "$2/doc" "$3"
}

need_semver_checks() {
    local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/spm/cargo-semver-checks-$semver_checks_version
    PATH=$PATH:$prefix/bin
    have cargo-semver-checks && return
    say "installing cargo-semver-checks in $prefix with cargo, which takes some minutes"
    # Optimising it takes far longer than it would ever save on crates of this size.
    CARGO_PROFILE_DEV_DEBUG=0 CARGO_INCREMENTAL=0 cargo install --quiet --locked --debug \
        --config 'profile.dev.package."*".opt-level=0' \
        --target-dir "$scratch/semver-checks" --root "$prefix" "cargo-semver-checks@$semver_checks_version" ||
        die "cannot install cargo-semver-checks"
}
