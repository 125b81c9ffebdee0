#!/bin/sh
# Runs a throwaway Cyrus on loopback until it is interrupted. As root, with Debian's cyrus-caldav,
# cyrus-imapd, sasl2-bin and curl.
set -eu
port=${1:-8008}
folder=$(mktemp -d)
trap 'kill "$(cat "$folder/pid")"; sleep 1; rm -rf "$folder"' EXIT
trap exit INT TERM
mkdir -p "$folder/state/db" "$folder/state/socket" "$folder/mail" "$folder/sieve"
cat > "$folder/imapd.conf" <<END
configdirectory: $folder/state
defaultpartition: default
partition-default: $folder/mail
sievedir: $folder/sieve
servername: localhost
httpmodules: caldav
allowplaintext: yes
autocreate_quota: 0
# Otherwise it cannot delete a calendar of the same name twice in a second.
delete_mode: immediate
sasl_pwcheck_method: auxprop
sasl_auxprop_plugin: sasldb
sasl_sasldb_path: $folder/users
END
cat > "$folder/cyrus.conf" <<END
START {
  recover cmd="/usr/lib/cyrus/bin/ctl_cyrusdb -C $folder/imapd.conf -r"
}
SERVICES {
  http cmd="/usr/lib/cyrus/bin/httpd -C $folder/imapd.conf" listen="127.0.0.1:$port" proto="tcp4"
  imap cmd="/usr/lib/cyrus/bin/imapd -C $folder/imapd.conf" listen="$folder/imap"
}
END
echo correct-horse | saslpasswd2 -p -c -f "$folder/users" -u localhost ada
chown -R cyrus:mail "$folder"
/usr/lib/cyrus/bin/master -C "$folder/imapd.conf" -M "$folder/cyrus.conf" -p "$folder/pid" -D &
sleep 2
# Calendars need a mailbox, which the first IMAP login creates.
curl -sS --noproxy '*' --unix-socket "$folder/imap" -u ada:correct-horse --login-options AUTH=PLAIN imap://localhost/ > /dev/null
echo "DAYLOOM_TEST_CALDAV=http://ada:correct-horse@127.0.0.1:$port/dav/calendars/user/ada/"
wait
