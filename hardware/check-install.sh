#!/bin/bash
# Boots a fresh Debian under systemd-nspawn and takes install.sh through its whole life there. See install.md.
set -euo pipefail

if (($# < 2 || $# > 3 || EUID != 0)); then
    echo "Usage: sudo $0 bookworm|trixie DIR [MIRROR]    DIR keeps the bare system for the next run" >&2
    exit 2
fi
readonly RELEASE=$1
REPO=$(dirname "$(dirname "$(readlink -f "$0")")")
BASE=$(readlink -m "$2/base-$RELEASE")
readonly REPO BASE
readonly INSTALL=/root/clone/hardware/install.sh
readonly PYTHON=/opt/mia/current/bin/python
mirror=${3-}
passed=0
container=""

apt_mirror() {
    # shellcheck disable=SC2016 # apt expands this
    apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p
}

make_base() {
    [[ ! -d $BASE ]] || return 0
    mirror=${mirror:-$(apt_mirror)}
    : "${mirror:?apt knows no Debian mirror, so give one}"
    rm -rf "$BASE.part"
    debootstrap --variant=minbase --include=systemd,systemd-sysv,dbus,ca-certificates "$RELEASE" "$BASE.part" "$mirror"
    mv "$BASE.part" "$BASE"
}

inside() {
    nsenter --target "$init" --all env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8 HOME=/root \
        PIP_CERT=/etc/ssl/host.crt "$@"
}

eventually() {
    for _ in $(seq 90); do
        if "$@" &>/dev/null; then return 0; fi
        sleep 1
    done
    return 1
}

find_init() { init=$(pgrep --parent "$container" --exact systemd); }
booted() { [[ $(inside systemctl is-system-running) =~ ^(running|degraded)$ ]]; }
powered_off() { ! kill -0 "$container" 2>/dev/null; }

boot() {
    SYSTEMD_NSPAWN_UNIFIED_HIERARCHY=1 systemd-nspawn --quiet --boot --register=no --keep-unit --console=passive \
        --link-journal=no --resolv-conf=copy-host --directory "$root" &
    container=$!
    eventually find_init && eventually booted
}

clean_up() {
    if [[ $container ]] && ! powered_off; then kill "$container" && wait "$container"; fi
    rm -rf --one-file-system "$work"
}

# The container shares this computer's network, so whatever would manage it or announce itself on it is shut in.
prepare_root() {
    cp --archive "$BASE" "$root"
    cp /etc/ssl/certs/ca-certificates.crt "$root/etc/ssl/host.crt"
    echo mia >"$root/etc/hostname"
    echo "127.0.0.1 localhost mia" >"$root/etc/hosts"
    systemctl --quiet --root "$root" mask avahi-daemon.{service,socket} systemd-networkd.{service,socket} &>/dev/null
    install -D -m 644 /dev/stdin "$root/etc/systemd/system/NetworkManager.service.d/check.conf" \
        <<<$'[Service]\nPrivateNetwork=yes'
    install -D -m 644 /dev/stdin "$root/etc/NetworkManager/conf.d/check.conf" <<<$'[keyfile]\nunmanaged-devices=*'
    git clone --quiet "$REPO" "$root/root/clone"
}

# What Raspberry Pi OS Lite has and a bare Debian lacks.
imitate_pi_os() {
    inside groupadd --system gpio &&
        inside apt-get -qq update &&
        inside DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends network-manager curl &&
        inside systemctl start NetworkManager
}

check() {
    if "${@:2}" >"$work/log" 2>&1; then
        passed=$((passed + 1))
        echo "ok      $1"
    else
        cat "$work/log"
        printf 'FAILED  %s\n%d passed, 1 failed\n' "$1" "$passed"
        exit 1
    fi
}

refused() {
    local output
    if output=$("${@:2}" 2>&1); then return 1; fi
    echo "$output"
    [[ $output == *"$1"* ]]
}

get() { inside curl --silent --show-error --fail --max-time 5 "${@:2}" "http://localhost$1"; }
post() { get /api/commands --header 'Content-Type: application/json' --data "$1"; }
game_is_there() { [[ $(get /api/state) == *Ann*Ben* ]]; }
service() { inside systemctl show --value --property "$1" mia.service; }
restarted_since() { [[ $(service MainPID) != "$1" && $(service ActiveState) == active ]] && game_is_there; }
marker() { inside "$PYTHON" -I -c 'import companion; print(getattr(companion, "MARKER", "none"))'; }
one_release() { [[ $(find "$root/opt/mia/releases" -mindepth 1 -maxdepth 1 | wc -l) == 1 ]]; }
working() { game_is_there && one_release && [[ $(marker) == "$1" ]]; }
installs_as() { inside "$INSTALL" "${@:2}" && working "$1"; }
fails_safely() { refused "$1" inside "$INSTALL" upgrade && working new; }

uses_system_numpy() {
    inside "$PYTHON" -I -c '
import cv2, numpy, sys
print(f"Python {sys.version.split()[0]}, numpy {numpy.__version__}, OpenCV {cv2.__version__}")
sys.exit(not numpy.__file__.startswith("/usr/lib/python3/dist-packages/"))'
}

runs_as_its_user() { [[ $(inside stat --format %U "/proc/$(service MainPID)") == mia && $(inside id mia) == *gpio* ]]; }
unit_verifies() { [[ -z $(inside systemd-analyze verify /etc/systemd/system/mia.service 2>&1) ]]; }
power_saving_is_off() { [[ $(inside NetworkManager --print-config) == *wifi.powersave=2* ]]; }

doctor_reads_dice() {
    local output
    output=$(inside mia-doctor 2>&1 </dev/null)
    echo "$output"
    [[ $output =~ ok\ +Reader && $output =~ ok\ +Database && $output != *Traceback* ]]
}

starts_read_only() {
    local folder folders=(/tmp /var/tmp /var/lib/mia)
    inside systemctl stop mia.service
    for folder in "${folders[@]}"; do inside mount --bind --read-only "$folder" "$folder" || return 1; done
    inside systemctl start mia.service && get /api/state || return 1
    inside systemctl stop mia.service && inside umount "${folders[@]}" && inside systemctl start mia.service &&
        game_is_there
}

comes_back_after() {
    local before
    before=$(service MainPID)
    inside systemctl kill --kill-whom=main --signal "$1" mia.service && eventually restarted_since "$before"
}

left_alone_by_watchdog() {
    local before
    before=$(service MainPID)
    sleep 40
    [[ $(service MainPID) == "$before" ]]
}

# Makes the clone a version that runs this Python as it is imported.
next_version() {
    git -C "$root/root/clone" show HEAD:companion/__init__.py >"$root/root/clone/companion/__init__.py"
    printf '%s\n' "$@" >>"$root/root/clone/companion/__init__.py"
}

interrupted_upgrade() {
    local old
    old=$(readlink "$root/opt/mia/current")
    # shellcheck disable=SC2016 # expanded inside
    refused "old version is running" inside bash -c \
        '"$1" & while [[ $(readlink /opt/mia/current) == "$2" ]] && kill -0 $!; do sleep 1; done; kill -HUP $!; wait $!' \
        - "$INSTALL" "$old" && working new
}

hotspot_is() { [[ $(inside nmcli --escape no --show-secrets --get-values "$1" connection show mia-hotspot) == "$2" ]]; }

hotspot_loads() {
    local name="Ann's; \"Bär\" #1" password=' two\dice; 21 '
    inside "$INSTALL" hotspot <<<"first password" && inside "$INSTALL" hotspot "$name" <<<"$password" &&
        hotspot_is 802-11-wireless.ssid "$name" && hotspot_is 802-11-wireless-security.psk "$password" &&
        hotspot_is 802-11-wireless.mode ap
}

hotspot_goes() { inside "$INSTALL" no-hotspot && ! hotspot_is 802-11-wireless.mode ap; }
as_service() { inside systemd-run --quiet --wait --pipe --uid "$1" --property NoNewPrivileges=yes "${@:2}"; }

powers_off() {
    as_service mia systemctl poweroff || true # the answer may be lost in the shutdown
    eventually powered_off
}

only_games_are_left() {
    inside "$INSTALL" uninstall && ! get / && [[ -s $root/var/lib/mia/games.sqlite3 ]] &&
        ! find "$root"/{etc,opt,usr/local} \( -name mia -o -name 'mia[-.]*' -o -name '*-mia-*' \) | grep .
}

if (: <>/dev/tcp/127.0.0.1/80) 2>/dev/null; then
    echo "Port 80 is taken on this computer. Stop what is using it." >&2
    exit 1
fi
make_base
work=$(mktemp --directory "$BASE.XXXXXX")
root=$work/root
trap clean_up EXIT
prepare_root

check "$RELEASE boots" boot
check "it gets NetworkManager and a gpio group" imitate_pi_os
check "install" inside "$INSTALL"
sed -n '/Starting the new version/,$p' "$work/log"
check "numpy is the system's own" uses_system_numpy
cat "$work/log"
check "the unit verifies" unit_verifies
check "the service runs as mia" runs_as_its_user
check "the page answers by name" get / --header 'Host: mia.local'
check "the page answers by number" get / --header 'Host: 127.0.0.1'
check "a game starts" post '{"do": "new", "players": ["Ann", "Ben"], "rules": "mia"}'
check "the doctor reads its test picture" doctor_reads_dice
check "Wi-Fi power saving is off" power_saving_is_off
check "the watchdog leaves a healthy service alone" left_alone_by_watchdog
check "a killed service comes back with its game" comes_back_after KILL
check "so does a hung one" comes_back_after STOP
check "it starts on a read-only card" starts_read_only
check "a second install keeps the game" installs_as none

next_version 'MARKER = "new"'
inside cp --archive /var/lib/mia /var/lib/mia.before-upgrade
check "so does an upgrade" installs_as new upgrade
check "and it keeps the copy left by a power cut" compgen -G "$root/var/lib/mia.before-upgrade.*/games.sqlite3"
next_version 'open("/var/lib/mia/games.sqlite3", "w").write("ruined")' 'raise SystemExit(1)'
check "an upgrade that ruins the games and crashes is undone" fails_safely "did not start"
next_version 'MARKER = "newer"'
check "so is one whose terminal hangs up" interrupted_upgrade
echo "[broken" >>"$root/root/clone/pyproject.toml"
check "so is one that pip refuses" fails_safely "pip could not"
git -C "$root/root/clone" checkout --quiet .

check "the page is served over HTTPS" inside curl --silent --fail --insecure --output /dev/null https://localhost/
check "a short hotspot password is refused" refused "8 to 63" inside "$INSTALL" hotspot <<<short
check "NetworkManager loads the hotspot, odd characters and all" hotspot_loads
check "the hotspot is removed" hotspot_goes
check "mia may not reboot" refused "Call to Reboot failed" as_service mia systemctl reboot
check "another user may not power off" refused "Call to PowerOff failed" as_service nobody systemctl poweroff
check "mia may" powers_off
check "it boots again" boot
check "and the game is back" eventually game_is_there

check "uninstall leaves only the games" only_games_are_left
check "so does a second one" only_games_are_left
next_version 'raise SystemExit(1)'
check "a first install that crashes is undone" refused "Nothing new was installed" inside "$INSTALL"
check "and leaves no service" test ! -e "$root/etc/systemd/system/mia.service"
next_version
check "a new install finds the games" installs_as none
inside touch /etc/rpi-issue
check "on Raspberry Pi OS, picamera2 is a must" refused "apt could not install python3-lgpio" inside "$INSTALL"
echo "$passed passed, 0 failed"
