#!/bin/sh
# Have Handbell start whenever you log in to this Mac. Give --remove to undo that.
set -eu

label=org.handbell.serve
agent="$HOME/Library/LaunchAgents/$label.plist"
launchctl bootout "gui/$(id -u)/$label" 2>/dev/null || true
if [ "${1:-}" = --remove ]; then
  rm -f "$agent"
  exit
fi

handbell=$(command -v handbell) || { echo "Install Handbell with pipx first." >&2; exit 1; }
log="$HOME/Library/Logs/handbell.log"
xml() { printf %s "$1" | sed 's/&/\&amp;/g; s/</\&lt;/g'; }

mkdir -p "$HOME/Library/LaunchAgents" "$HOME/Library/Logs"
cat > "$agent" <<PLIST
<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
  <key>Label</key><string>$label</string>
  <key>ProgramArguments</key><array><string>$(xml "$handbell")</string><string>serve</string></array>
  <key>KeepAlive</key><true/>
  <key>StandardOutPath</key><string>$(xml "$log")</string>
  <key>StandardErrorPath</key><string>$(xml "$log")</string>
</dict>
</plist>
PLIST
launchctl bootstrap "gui/$(id -u)" "$agent"
echo "Handbell now starts when you log in, at http://127.0.0.1:8000. Its log is $log."
