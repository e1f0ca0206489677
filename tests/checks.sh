# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154 # tests/run sets `scratch`, and reads `skipped`.
# The parts of tests/run.

cortex_m4=thumbv7em-none-eabihf
# The most RAM that a node of `company` may take on a board, with its stack.
company_ram_kib=448

install_tools() {
    need_component fmt rustfmt
    need_component clippy clippy
    need_program shellcheck shellcheck shellcheck
    need_program qemu-system-arm qemu-system-arm qemu
    need_program qemu-riscv32 qemu-user qemu
    need_program tshark tshark wireshark
    need_program cbindgen cbindgen cbindgen
    need_program arm-none-eabi-gcc gcc-arm-none-eabi arm-none-eabi-gcc
    need_program chromium chromium chromium
    have firefox || need_program firefox-esr firefox-esr firefox
    need_program pdftotext poppler-utils poppler
    have ip || ! have apt-get || install_package iproute2 iproute2
    need_node
    need_python_packages opendis==1.0 iceoryx2==0.10.0 ruff==0.17.8 mypy==2.5.0
    need_target "$cortex_m4"
    say "installing the pages' linter and browser driver with npm"
    npm ci --prefix tests/web --silent --no-audit --no-fund
}

# The browser driver needs Node.js 20, and Debian 12 has 18.
need_node() {
    local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/spm/nodejs-22
    if ! has_node && have micromamba; then
        say "using Node.js from conda-forge, in $prefix"
        [[ -x $prefix/bin/npm ]] || micromamba create -q -y -p "$prefix" -c conda-forge nodejs=22 >&2
        PATH=$prefix/bin:$PATH
    fi
    need_program npm npm node
    has_node || die "Node.js 20 or later is needed: install it, or install micromamba"
}

has_node() {
    have npm && (($(node --print 'parseInt(process.versions.node)') >= 20))
}

build_tests() {
    cargo test --locked --workspace --no-run --quiet
}

check_style() {
    cargo fmt --all --check
    cargo fmt --all --check --manifest-path vehicle-fw/Cargo.toml
    cargo fmt --check --manifest-path fuzz/Cargo.toml
    git grep -lzE '^(#!/usr/bin/env bash|# shellcheck shell)' -- ':!*.md' ':!*.rs' | xargs -0 shellcheck -x
    git ls-files -z '*.py' | xargs -0 ruff format --no-cache --check
    git ls-files -z '*.py' | xargs -0 ruff check --no-cache
    # The tests' Python calls opendis, which is not marked as typed.
    git ls-files -z '*.py' ':!tests/' | xargs -0 mypy --strict --cache-dir target/mypy
    npm run --prefix tests/web --silent lint
    engine/c/build check-header
    tests/planted-bugs --check
}

check_lint() {
    cargo clippy --locked --quiet --workspace --all-targets --test nucleo -- -D warnings
    # Apart, since the runners' features would give a board a second panic handler and the engine's insides.
    # The HAL, too, is for one chip at a time.
    firmware_cargo "$cortex_m4" clippy --quiet --workspace --exclude 'spm-runner*' --exclude '*-h753zi' -- -D warnings
    firmware_cargo "$cortex_m4" clippy --quiet --package '*-h753zi' -- -D warnings
    firmware_cargo "$cortex_m4" clippy --quiet --package 'spm-runner*' -- -D warnings
    # The crates as users see them. Any other member would turn on their unstable features.
    cargo clippy --locked --quiet --package spm-engine --package spm-firmware --lib --examples -- -D warnings
    # The tests run the example, but only this shows that it needs nothing unstable. With the workspace's
    # versions and profiles, what it depends on has been checked already.
    cp Cargo.lock examples/rust/
    cargo clippy --quiet --manifest-path examples/rust/Cargo.toml --config Cargo.toml \
        --target-dir "${CARGO_TARGET_DIR:-target}" -- -D warnings
}

check_docs() {
    local -x RUSTDOCFLAGS="-D warnings"
    cargo doc --locked --quiet --workspace --no-deps --lib
    cargo doc --locked --quiet --package spm-engine --package spm-firmware --no-deps
}

# Each board's link map holds it to the budgets.
check_boards() {
    local board
    run_c_on_cortex_m4
    for board in vehicle-fw/boards/*; do
        vehicle-fw/build "${board##*/}"
    done
    vehicle-fw/replay all --build
}

# One C program must print the same digests on the host and on the Cortex-M4.
run_c_on_cortex_m4() {
    local work=$scratch/c-board sources=tests/c/board host_archive board_archive
    local options=(-std=c99 -O1 -Wall -Wextra -Wpedantic -Werror -I engine/c/include -I "$work")
    host_archive=$(engine/c/build)
    board_archive=$(engine/c/build "$cortex_m4")
    mkdir "$work"
    "$SPM" build tests/c/pool.toml -o "$work/pool.spmx" >/dev/null
    od -An -v -tu1 "$work/pool.spmx" | sed -E 's/[0-9]+/&,/g' >"$work/image.inc"

    cc "${options[@]}" "$sources"/{main,host}.c "$host_archive" -o "$work/host"
    # With no C library and no sections dropped, so that every function is shown to need nothing more.
    arm-none-eabi-gcc "${options[@]}" -mcpu=cortex-m4 -mfloat-abi=hard -ffreestanding -nostdlib \
        -Wl,-z,noexecstack -T "$sources/mps2.ld" "$sources"/{main,mps2}.c "$board_archive" -o "$work/board.elf"

    "$work/host" >"$work/host.txt" || fail "the C program failed on the host: $(cat "$work/host.txt")"
    timeout 120 qemu-system-arm -M mps2-an386 -display none -monitor none -serial none \
        -chardev "file,id=output,path=$work/board.txt" -semihosting-config enable=on,chardev=output \
        -kernel "$work/board.elf" </dev/null || fail "the C program failed on the Cortex-M4: $(cat "$work/board.txt")"
    diff "$work/host.txt" "$work/board.txt" || fail "the C program's digests on the Cortex-M4 are not the host's"
    say "the C library gives the host's digests on the Cortex-M4"
    cat "$work/board.txt"
}

check_tests() {
    # The tests of real nodes mostly sleep, so they gain from more threads than there are cores.
    local -x RUST_TEST_THREADS=${RUST_TEST_THREADS:-12}
    # Tests are ignored only for needing other people's recordings, which are not in the repository.
    if [[ -d ../shared/data ]]; then
        cargo test --locked --workspace --no-fail-fast -- --include-ignored
    else
        local listed
        listed=$(cargo test --locked --quiet --workspace --tests -- --list --ignored)
        mapfile -t -O "${#skipped[@]}" skipped < <(sed -n 's|: test$|, since there is no ../shared/data|p' <<<"$listed")
        cargo test --locked --workspace --no-fail-fast
    fi
}

check_campaign() {
    "$SPM" soak --seeds 0..200
}

check_pages() {
    npm test --prefix tests/web --silent | tee "$scratch/pages"
    mapfile -t -O "${#skipped[@]}" skipped < <(sed -n 's/^.* - \(.*\) # SKIP /\1, since /p' "$scratch/pages")
}

fail() {
    say "failed: $*"
    exit 1
}

# replay_everywhere FOLDER
# Replays a run's recording on the three other processors, which must end on the host's digest.
replay_everywhere() {
    local digest
    digest=$(sed -n 's/^  "digest": "\(.*\)".*/\1/p' "$1/summary.json")
    vehicle-fw/replay all "$1/A11.spmrec" | tee "$scratch/held"
    [[ $(grep -cx "$digest" "$scratch/held") -eq 3 ]] || fail "a target's last digest is not the host's"
}

check_emulation() {
    local name
    "$SPM" run company --loss 10% --fault crash:A11@60s+30s --fault partition:A12,A21@3m+60s \
        --fault late:A14@5m --out "$scratch/company"
    [[ $(wc -c <"$scratch/company/report.html") -le 5000000 ]] || fail "the review is over 5 MB"
    replay_everywhere "$scratch/company"

    for name in breach night-march; do
        "$SPM" run "$name" --loss 10% --fault crash:A12@150s+40s --out "$scratch/$name" >/dev/null
        replay_everywhere "$scratch/$name"
    done

    say "a flipped bit, which the Cortex-M4 must find:"
    # A lone node has nobody to tell it that it is wrong, so its recording keeps the wrong digests.
    "$SPM" run meeting --duration 30s --fault corrupt:host@10s --out "$scratch/faulty" >/dev/null || true
    if vehicle-fw/replay cortex-m4 "$scratch/faulty/host.spmrec" >"$scratch/failed"; then
        fail "the target agreed with a faulty recording"
    fi
    grep DIFFERENT "$scratch/failed"

    vehicle-fw/exercise platoon --duration 50s --fault reset:A11@15s --fault hang:A12@30s | tee "$scratch/boards"
    [[ $(grep -o '"boots":2,"joins":2' "$scratch/boards" | wc -l) -eq 2 ]] || fail "a board did not rejoin"
    measure_company
}

# The file that one would flash: among simulated nodes, and then among real ones.
check_nucleo() {
    need_renode
    vehicle-fw/exercise platoon --board nucleo-h753zi --boards 1 --duration 80s \
        --fault hang:A11@15s --fault power:A11@45s | tee "$scratch/nucleo"
    local key least
    for least in boots:3 joins:3 shots:2 lamp_flashes:1; do
        key=${least%:*}
        (($(tail -n 1 "$scratch/nucleo" | json_field nodes 0 "$key") >= ${least#*:})) || fail "the board has too few $key"
    done
    grep -q '"heard_bus":true' "$scratch/nucleo" || fail "the board did not hear its CAN bus"
    SPM_NUCLEO=$(vehicle-fw/build nucleo-h753zi) cargo test --locked --workspace --test nucleo
}

# The largest scenario must leave room on a board, and keep to its instructions.
measure_company() {
    local said taken stack_left
    "$SPM" check company --json >"$scratch/said"
    vehicle-fw/exercise company --boards 1 --duration 10s --fault none --sight 20deg | tee "$scratch/taken"
    said=$(json_field computer ram_bytes <"$scratch/said")
    taken=$(tail -n 1 "$scratch/taken" | json_field nodes 0 ram_bytes)
    stack_left=$(($(json_field computer stack_bytes <"$scratch/said") -
        $(tail -n 1 "$scratch/taken" | json_field nodes 0 stack_bytes)))
    ((said <= company_ram_kib * 1024)) || fail "company takes $said bytes of RAM, over $company_ram_kib KiB"
    # The profile allows for the statics of the board that has most, which is not the emulated one.
    ((taken <= said && said - taken <= 4096)) || fail "spm check says $said bytes of RAM, and the board takes $taken"
    (($(tail -n 1 "$scratch/taken" | json_field nodes 0 sight_pictures) >= 90)) || fail "the board gave too few sight pictures"
    # So short a run does not take every path.
    ((stack_left >= 4096)) || fail "only $stack_left bytes of the stack were never used"
}

# json_field KEY...
# Prints the value that the keys and indexes lead to, in the JSON on standard input.
json_field() {
    python3 -c 'import json, sys
value = json.load(sys.stdin)
for key in sys.argv[1:]:
    value = value[int(key) if key.isdigit() else key]
print(value)' "$@"
}
