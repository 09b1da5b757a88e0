#!/usr/bin/env bash
# Installs the browsers that the tests drive, if they are missing. Neither needs a driver.
# `debian` needs no Python, so it can run while that is set up. `playwright` fetches what is left.
set -euo pipefail
cd "$(dirname "$0")/../.."

# Ubuntu's browser packages are only stubs for snaps, which cannot read the tests' folders.
can_use_apt() { [ "$(id -u)" = 0 ] && grep -qx 'ID=debian' /etc/os-release 2>/dev/null; }

case $1 in
  debian)
    if can_use_apt && ! hash chromium firefox-esr 2>/dev/null; then
      apt-get update -qq
      DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
        chromium firefox-esr fonts-liberation
    fi
    ;;
  playwright)
    for browser in chromium firefox; do
      .venv/bin/python -m tests.browser.harness.programs $browser ||
        .venv/bin/playwright install $browser
    done
    ;;
esac
