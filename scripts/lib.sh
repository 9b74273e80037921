# Shared by the scripts in this folder and by .ci/run, from the project's root.

say() { printf '%s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null 2>&1; }

# install_packages WHAT APT DNF BREW
# Installs the packages listed for this system's package manager, or names the command and fails.
install_packages() {
    local what=$1 install sudo=""
    [ "$(id -u)" = 0 ] || sudo="sudo "
    if have apt-get; then
        install="${sudo}apt-get update && ${sudo}apt-get install -y --no-install-recommends $2"
    elif have dnf; then
        install="${sudo}dnf install -y $3"
    elif have brew; then
        sudo=""
        install="brew install $4"
    else
        say "Missing: $what. Install your system's equivalent of these Debian packages: $2"
        return 1
    fi
    if [ -z "${QUOTIENT_NO_SYSTEM_INSTALL:-}" ] && { [ -z "$sudo" ] || can_sudo; }; then
        say "Installing $what: $install"
        # One unreachable source fails an update, though the packages may be in another.
        DEBIAN_FRONTEND=noninteractive sh -c "${install/ && /; }" >&2 && return
    fi
    say "Missing: $what. Install with:"
    say "    $install"
    return 1
}

can_sudo() { have sudo && { sudo -n true 2>/dev/null || [ -t 0 ]; }; }
