#!/bin/sh
# Prints the licence of everything that is built into the program. Run it from the checkout's root.
set -eu

modules=$(go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}' ./cmd/simdesk)
{
	echo "$(go env GOVERSION) $(go env GOROOT)"
	echo "$modules" | sort -u
	for folder in static/lib/*; do echo "$(tr ' ' @ < "$folder/VERSION") $folder"; done
} | while read -r name folder; do
	printf '\n======== %s ========\n\n' "$name"
	find "$folder/" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) -exec cat {} + | grep '' ||
		{ echo "$name has no licence file" >&2; exit 1; }
done
