#!/bin/bash
# Installs Mia Companion as a service. See install.md.
set -euo pipefail
umask 022

HERE=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
readonly HERE
readonly PREFIX=/opt/mia
readonly MODELS=$PREFIX/models
readonly DATA=/var/lib/mia
readonly DATA_COPY=/var/lib/mia.before-upgrade
readonly UNIT=/etc/systemd/system/mia.service
readonly POLKIT_RULE=/etc/polkit-1/rules.d/50-mia-poweroff.rules
readonly WIFI_CONF=/etc/NetworkManager/conf.d/mia-wifi.conf
readonly HOTSPOT=/etc/NetworkManager/system-connections/mia-hotspot.nmconnection
readonly HOTSPOT_NOTE=/etc/mia-hotspot # its name and password, for the code on the page
readonly HOTSPOT_ADDRESS=10.42.0.1
readonly PACKAGES=(avahi-daemon dnsmasq-base polkitd python3-numpy python3-venv)
readonly PI_PACKAGES=(python3-lgpio python3-picamera2)
readonly TRIAL_SECONDS=10

# How far an install has come, for undoing it.
release=""
previous=""
stopped=false
copied=false

usage() {
    cat <<END
Usage: sudo $0 [COMMAND]

  install, upgrade   Install this clone, or replace the installed version with it. The default.
  hotspot [NAME]     Open a Wi-Fi network, "Mia" unless named, when no known one is in reach. Asks for a password.
  no-hotspot         Remove that network.
  uninstall          Remove everything but the games and settings in $DATA.
END
}

say() { printf '==> %s\n' "$*"; }
warn() { printf 'Warning: %s\n' "$*" >&2; }
fail() {
    printf 'Error: %s\n' "$*" >&2
    exit 1
}

take_charge() {
    ((EUID == 0)) || fail "this needs root. Run: sudo $0"
    [[ -d /run/systemd/system ]] || fail "systemd is not running. Run this on the booted Pi."
    exec 9>/run/mia-install.lock
    flock --nonblock 9 || fail "another install.sh is running. Wait for it to end."
}

check_system() {
    local architecture codename
    architecture=$(dpkg --print-architecture) # not uname: the 32-bit system boots a 64-bit kernel
    codename=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    [[ $architecture == arm64 || $architecture == amd64 ]] ||
        fail "this system is $architecture, which has no OpenCV wheel. Flash the 64-bit Raspberry Pi OS Lite."
    [[ $codename == bookworm || $codename == trixie ]] ||
        fail "this system is ${codename:-of an unknown release}. Flash Raspberry Pi OS Bookworm or Trixie."
    [[ -f $HERE/../pyproject.toml ]] || fail "no pyproject.toml above $HERE. Run the script from a whole clone."
}

is_installed() { [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }

install_packages() {
    local package missing=() wanted=()
    for package in "${PACKAGES[@]}" "${PI_PACKAGES[@]}"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "Installing system packages"
    apt-get -qq update || warn "apt could not refresh its lists; trying with the old ones."
    for package in "${missing[@]}"; do
        if [[ " ${PI_PACKAGES[*]} " == *" $package "* && ! -f /etc/rpi-issue ]]; then
            warn "leaving out $package: it belongs to Raspberry Pi OS, and this is another system."
        else
            wanted+=("$package")
        fi
    done
    ((${#wanted[@]})) || return 0
    DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 install --no-install-recommends "${wanted[@]}" ||
        fail "apt could not install ${wanted[*]}. Is the Pi online, and its clock right?"
}

add_user() {
    local group
    id mia &>/dev/null || useradd --system --user-group --home-dir "$DATA" --shell /usr/sbin/nologin mia
    for group in gpio video render; do
        if getent group "$group" >/dev/null; then usermod --append --groups "$group" mia; fi
    done
}

# picamera2's compiled parts crash on any numpy but the system's.
constraints() {
    local numpy
    numpy=$(/usr/bin/python3 -I -c 'import numpy; print(numpy.__version__)')
    echo "numpy==$numpy"
    # Later wheels need numpy 2, and pip would download each of them to learn that.
    if [[ $numpy == 1.* ]]; then echo "opencv-python-headless<4.12"; fi
}

# Each version gets a new venv beside the running one. A venv can't be moved, so a link chooses between them.
build_release() {
    say "Building the new version; on a Zero 2 W this takes some minutes"
    mkdir -p "$PREFIX/releases"
    release=$(mktemp --directory "$PREFIX/releases/XXXXXX")
    chmod 755 "$release"
    mkdir "$release/tmp" # Trixie's /tmp is in memory, which a Zero 2 W can't spare
    constraints >"$release/constraints.txt"
    /usr/bin/python3 -m venv --system-site-packages "$release"
    TMPDIR=$release/tmp "$release/bin/python" -I -m pip install --quiet --no-cache-dir --prefer-binary \
        --disable-pip-version-check --constraint "$release/constraints.txt" "$(dirname "$HERE")[hearing]" ||
        fail "pip could not install this clone. If it names the network: is the Pi online, and its clock right?"
    rm -r "$release/tmp"
    cp "$HERE/mia.service" "$release/"
    "$release/bin/python" -I -c 'import cv2' || fail "OpenCV does not load in the new version."
    if is_installed python3-picamera2; then
        "$release/bin/python" -I -c 'import picamera2' || fail "picamera2 does not load in the new version."
    fi
}

# The service may not write outside its data, so it can't fetch the model itself. A table plays without it.
fetch_model() {
    say "Preparing the model that hears bids"
    "$release/bin/python" -I -m hearing.fetch "$MODELS" ||
        warn "bids won't be heard until this has been mended, and the installer run again."
}

make_current() {
    install -m 644 "$1/mia.service" "$UNIT"
    ln -sfn "$1" "$PREFIX/next"
    sync # a power cut must not leave the link on a half-written venv
    mv --no-target-directory "$PREFIX/next" "$PREFIX/current"
    systemctl daemon-reload
}

stop_service() { if [[ -f $UNIT ]]; then systemctl stop mia.service; fi; }
this_run() { systemctl show --property InvocationID --value mia.service; }

page_answers() {
    /usr/bin/python3 -I - <<'END'
import http.client, sys
try:
    for path in "/", "/api/state":
        page = http.client.HTTPConnection("localhost", timeout=20)
        page.request("GET", path)
        if (status := page.getresponse().status) != 200:
            sys.exit(f"{path} answers with status {status}")
except (OSError, http.client.HTTPException) as error:
    sys.exit(f"The page does not answer: {error}")
END
}

starts_and_stays_up() {
    local run
    timeout 100 systemctl start mia.service || return 1
    run=$(this_run)
    sleep "$TRIAL_SECONDS"
    systemctl is-active --quiet mia.service && [[ $(this_run) == "$run" ]] && page_answers
}

# After a power cut in an upgrade, that copy may be the only sound one.
keep_orphaned_copy() {
    local kept
    [[ -d $DATA_COPY ]] || return 0
    kept=$(mktemp --directory "$DATA_COPY.XXXXXX")
    mv --no-target-directory "$DATA_COPY" "$kept"
    warn "an earlier upgrade was cut off. The games as they were before it are in $kept."
}

restore_games() {
    find "$DATA/" -mindepth 1 -delete && cp --archive "$DATA_COPY/." "$DATA" && sync && rm -rf "$DATA_COPY"
}

try_release() {
    say "Starting the new version"
    if [[ -L $PREFIX/current ]]; then previous=$(readlink "$PREFIX/current"); fi
    keep_orphaned_copy
    stopped=true
    stop_service
    if [[ -d $DATA ]]; then # the new version may migrate the games to a form that the old one can't read
        cp --archive "$DATA/." "$DATA_COPY" || fail "could not copy the games aside. Is the card full?"
        copied=true
    fi
    make_current "$release"
    if ! starts_and_stays_up; then
        journalctl --unit mia.service --lines 20 --output cat --no-pager >&2
        fail "the new version did not start and stay up. Its last words are above."
    fi
}

# Runs when an install ends early for any reason. It speaks last, as the terminal may be gone.
roll_back() {
    set +e
    trap '' HUP INT TERM PIPE
    if $stopped; then
        stop_service
        if $copied; then restore_games; else rm -rf "$DATA_COPY"; fi
        if [[ $previous ]]; then
            make_current "$previous"
            timeout 100 systemctl start mia.service
        else
            rm -f "$UNIT" "$PREFIX/current"
            systemctl daemon-reload
        fi
    fi
    if [[ $release ]]; then rm -rf "$release"; fi
    if systemctl is-active --quiet mia.service; then
        say "The old version is running, with its games."
    else
        say "Nothing new was installed, and the service is not running."
    fi
    exit 1
}

# NetworkManager applies what it has read when it next connects, so an SSH session over Wi-Fi lives on.
reload_network_manager() {
    if systemctl is-active --quiet NetworkManager.service; then
        nmcli general reload conf
        nmcli connection reload
    fi
}

settle_in() {
    systemctl enable --quiet mia.service
    install -D -m 644 "$HERE/mia-poweroff.rules" "$POLKIT_RULE"
    install -D -m 644 "$HERE/mia-wifi.conf" "$WIFI_CONF"
    install -D -m 755 "$HERE/mia-doctor" /usr/local/bin/mia-doctor
    ln -sfn "$PREFIX/current/bin/mia" /usr/local/bin/mia
    find "$PREFIX/releases" -mindepth 1 -maxdepth 1 ! -path "$release" -exec rm -rf {} +
    rm -rf "$DATA_COPY"
    sync
    reload_network_manager
}

install_mia() {
    check_system
    install_packages
    add_user
    trap roll_back EXIT
    trap 'exit 1' HUP INT TERM PIPE
    build_release
    fetch_model
    try_release
    trap - EXIT
    settle_in
    journalctl "_SYSTEMD_INVOCATION_ID=$(this_run)" --all --output cat --no-pager
    say "Installed. Open http://$(hostname --short).local/ on the tablet, and check the parts with: sudo mia-doctor"
}

add_hotspot() {
    local name=${1-Mia} password="" profile LC_ALL=C # Wi-Fi's limits are in bytes
    command -v nmcli >/dev/null || fail "the hotspot needs NetworkManager, which Raspberry Pi OS comes with."
    { is_installed dnsmasq-base && getent group mia >/dev/null; } || fail "the hotspot needs the table and dnsmasq-base. Install first: sudo $0"
    ((${#name} >= 1 && ${#name} <= 32)) || fail "a network's name has 1 to 32 bytes."
    IFS= read -r -s -p "Password for $name: " password || true
    if [[ -t 0 ]]; then echo; fi
    password=${password%$'\r'}
    [[ $password =~ ^[[:print:]]{8,63}$ ]] || fail "a Wi-Fi password has 8 to 63 ASCII letters, digits or signs."
    # The lowest priority lets any known network win. 2.4 GHz and plain WPA2 suit every Pi and tablet.
    profile=$(LC_ALL=C.UTF-8 nmcli --offline connection add type wifi con-name mia-hotspot ssid "$name" \
        connection.autoconnect yes connection.autoconnect-priority -999 wifi.mode ap wifi.band bg \
        wifi-sec.key-mgmt wpa-psk wifi-sec.proto rsn wifi-sec.pairwise ccmp wifi-sec.group ccmp \
        wifi-sec.pmf disable wifi-sec.psk "$password" \
        ipv4.method shared ipv4.addresses "$HOTSPOT_ADDRESS/24" ipv6.method disabled)
    install -D -m 600 /dev/stdin "$HOTSPOT" <<<"$profile"
    install -m 640 -g mia /dev/stdin "$HOTSPOT_NOTE" <<<"$name"$'\n'"$password"
    sync
    reload_network_manager
    [[ $(nmcli radio wifi 2>/dev/null) == enabled ]] ||
        warn "Wi-Fi is off. Set its country in sudo raspi-config, under Localisation Options."
    say "With no known Wi-Fi in reach, the Pi opens \"$name\". Join it and open http://$HOTSPOT_ADDRESS/"
}

remove_hotspot() {
    rm -f "$HOTSPOT" "$HOTSPOT_NOTE"
    reload_network_manager
    say "The hotspot is removed."
}

# The user stays, so that the games keep an owner.
uninstall_mia() {
    if [[ -f $UNIT ]]; then systemctl disable --quiet --now mia.service; fi
    rm -rf "$PREFIX"
    rm -f "$UNIT" "$POLKIT_RULE" "$WIFI_CONF" "$HOTSPOT" "$HOTSPOT_NOTE" /usr/local/bin/mia /usr/local/bin/mia-doctor
    systemctl daemon-reload
    say "Uninstalled. Games and settings stay in $DATA."
    reload_network_manager
}

main() {
    local action
    case "$#:${1-}" in
        0: | 1:install | 1:upgrade) action=install_mia ;;
        [12]:hotspot) action=add_hotspot ;;
        1:no-hotspot) action=remove_hotspot ;;
        1:uninstall) action=uninstall_mia ;;
        1:-h | 1:--help | 1:help) usage && exit ;;
        *)
            usage >&2
            printf '\nError: "%s" is not one of these.\n' "$*" >&2
            exit 2
            ;;
    esac
    take_charge
    "$action" "${@:2}"
}

main "$@"
